import StaySupport

/// Seeded choices. They use only arithmetic that is exact or IEEE-rounded, so a seed means the same everywhere.
struct Dice {
    private var random: SeededRandom

    /// Each `stream` of a seed is independent of the others.
    init(seed: UInt64, stream: Int) {
        var seeds = SeededRandom(seed: seed)
        var streams = SeededRandom(seed: seeds.next() ^ UInt64(stream))
        random = SeededRandom(seed: streams.next())
    }

    /// From 0 up to 1.
    mutating func fraction() -> Double { Double(random.next() >> 11) * 0x1p-53 }

    mutating func chance(_ probability: Double) -> Bool { fraction() < probability }

    mutating func roll(_ range: ClosedRange<Int>) -> Int {
        range.lowerBound + Int(fraction() * Double(range.upperBound - range.lowerBound + 1))
    }

    mutating func between(_ low: Double, _ high: Double) -> Double { low + (high - low) * fraction() }

    /// Bell-shaped around 0, with a standard deviation of 1, and never beyond 3.
    mutating func bell() -> Double { 2 * (fraction() + fraction() + fraction()) - 3 }

    mutating func pick<Option>(_ options: [Option]) -> Option { options[roll(0...options.count - 1)] }

    /// What `make` gives, with this probability; otherwise nil.
    mutating func maybe<Value>(_ probability: Double, _ make: (inout Dice) -> Value) -> Value? {
        chance(probability) ? make(&self) : nil
    }
}

/// Options that are drawn in proportion to their weights.
struct WeightedOptions<Option: Sendable>: Sendable {
    private let options: [Option]
    private let runningTotals: [Double]

    init(_ options: [Option], weight: (_ offset: Int, Option) -> Double) {
        var total = 0.0
        self.options = options
        runningTotals = options.enumerated().map { offset, option in
            total += weight(offset, option)
            return total
        }
    }

    func draw(with dice: inout Dice) -> Option {
        let mark = dice.between(0, runningTotals[options.count - 1])
        return options[runningTotals.firstIndex { $0 >= mark } ?? 0]
    }
}
