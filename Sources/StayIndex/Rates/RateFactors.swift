import StayRules

/// For rated rows, how far the accommodation of a stay can be from the sum of its indexed nights.
///
/// A row has a least and a greatest factor for each class of party and, if it has totals, of length. A stay's are the
/// products of the two. Where a class may have no rate, or no such factors, the row is in doubt.
struct RateFactors: Sendable {
    /// A class for each number of heads up to these, and one for more. The same for nights.
    static let mostHeads = 8
    static let mostNights = 31
    static let headClasses = mostHeads + 1
    static let classCount = headClasses + mostNights + 1

    static func classOf(heads: Int) -> Int { min(heads, headClasses) - 1 }
    static func classOf(nights: Int) -> Int { headClasses + min(nights, mostNights + 1) - 1 }

    /// For each word and one more, its first block of `rows`. It has none, one for each class of party, or one for each class.
    private let starts: Column<Int>
    /// Blocks of 64 least and 64 greatest factors.
    private let rows: Column<Float>
    /// For each class and word.
    private let lows, highs: Column<Float>
    private let doubts: Bitmap
    private let stride: Int

    init?(in sections: Sections, shape: Shape) {
        guard sections.has("rates.starts") else { return nil }
        stride = shape.paddedWordCount
        starts = sections.column("rates.starts", count: shape.wordCount + 1)
        rows = sections.column("rates.rows", count: 128 * (starts.last ?? 0))
        lows = sections.column("rates.low", count: Self.classCount * stride)
        highs = sections.column("rates.high", count: Self.classCount * stride)
        doubts = sections.column("rates.doubts", count: Self.classCount * stride)
    }

    /// Nil if all are one.
    @inline(__always)
    func rows(ofClass place: Int, word: Int) -> Estimates? {
        guard case let block = starts[word] &+ place, block < starts[word &+ 1] else { return nil }
        return Estimates(low: rows.lanes(ofWord: 2 &* block), high: rows.lanes(ofWord: 2 &* block &+ 1))
    }

    @inline(__always)
    func words(ofClass place: Int, from word: Int) -> Estimates {
        Estimates(low: lows.lanes(from: place &* stride &+ word), high: highs.lanes(from: place &* stride &+ word))
    }

    func doubts(ofClass place: Int, from word: Int) -> Lanes<UInt64> { doubts.lanes(from: place * stride + word) }

    /// Threads may fill different words.
    struct Builder {
        private let starts: [Int]
        private let rows, lows, highs: MutableColumn<Float>
        private let doubts: MutableBitmap
        private let stride: Int

        /// Nil if no row is rated.
        /// - Parameter offerWord: That whose caveats tell of a word of the days.
        init?(into sections: SectionWriter, shape: Shape, prices: PriceColumns, offerWord: (Int) -> Int) {
            guard let caveats = prices[Caveats.column] else { return nil }
            starts = (0..<shape.wordCount).reduce(into: [0]) { starts, word in
                let flags = caveats[offerWord(word)].reduce(Caveats.Entry.Flags()) { $0.union($1.flags) }
                starts.append(
                    starts[word]
                        + (flags.contains(.hasTotals) ? classCount : flags.contains(.isRated) ? headClasses : 0))
            }
            guard starts[shape.wordCount] > 0 else { return nil }
            stride = shape.paddedWordCount
            sections.store("rates.starts", starts)
            rows = sections.allocate("rates.rows", count: 128 * starts[shape.wordCount])
            lows = sections.allocate("rates.low", count: classCount * stride)
            highs = sections.allocate("rates.high", count: classCount * stride)
            doubts = sections.allocate("rates.doubts", count: classCount * stride)
            for column in [rows, lows, highs] { column.fill(with: 1) }
        }

        /// - Parameter factors: By class. An infinite one is a doubt, and an empty one tells of no stay.
        func add(_ factors: Column<Interval>, toRows lanes: UInt64, ofWord word: Int) {
            for place in 0..<starts[word + 1] - starts[word] {
                let (given, slot, block) = (factors[place], place * stride + word, starts[word] + place)
                guard given.high < .infinity else {
                    doubts[slot] |= lanes
                    continue
                }
                guard given.low <= given.high, given.low != 1 || given.high != 1 else { continue }
                // For the rounding of the factors, and of their products with a sum.
                let (low, high) = (given.low * (1 - 0x1p-19), given.high * (1 + 0x1p-19))
                lanes.forEachBit { (rows[128 * block + $0], rows[128 * block + 64 + $0]) = (low, high) }
            }
        }

        func finish(word: Int) {
            for place in 0..<starts[word + 1] - starts[word] {
                let block = rows.readOnly.part(from: 128 * (starts[word] + place), count: 128)
                lows[place * stride + word] = block.prefix(64).min() ?? 1
                highs[place * stride + word] = block.suffix(64).max() ?? 1
            }
        }
    }
}

/// The factors of one request.
final class RateBounds {
    private let factors: RateFactors
    private let days: DayColumns
    private let heads, length: Int

    init(_ factors: RateFactors, for request: StayRequest, days: DayColumns) {
        self.factors = factors
        self.days = days
        heads = RateFactors.classOf(heads: request.party.guests)
        length = RateFactors.classOf(nights: request.nights)
    }

    func addDoubts(in tile: Tile, to doubtful: MutableLanes<UInt64>) {
        for place in [heads, length] {
            let rows = factors.doubts(ofClass: place, from: days.tile(tile).firstWord)
            for group in tile.groups { doubtful[group: group] |= rows[group: group] }
        }
    }

    func range(inWord word: Int, of tile: Tile) -> Interval {
        let (party, stay) = words(from: days.word(word, of: tile))
        return Interval(low: party.low[0] * stay.low[0], high: party.high[0] * stay.high[0])
    }

    func applies(in block: Block) -> Bool {
        block.word.map { range(inWord: $0, of: block.tile) }.map { $0.low != 1 || $0.high != 1 } ?? true
    }

    func untouchedWords(of tile: Tile) -> UInt64 {
        let (party, stay) = words(from: days.tile(tile).firstWord)
        return lanesMask {
            party.low[group: $0] * stay.low[group: $0] .== 1 .& party.high[group: $0] * stay.high[group: $0] .== 1
        }
    }

    func scaled(_ sums: Bounds, group: Int, of block: Block) -> Bounds {
        var sums = sums
        func scale(byClass place: Int) {
            let lanes =
                block.word.map { factors.rows(ofClass: place, word: days.word($0, of: block.tile)) }
                ?? factors.words(ofClass: place, from: days.tile(block.tile).firstWord)
            guard let lanes else { return }
            sums = Bounds(low: sums.low * lanes.low[group: group], high: sums.high * lanes.high[group: group])
        }
        scale(byClass: heads)
        scale(byClass: length)
        return sums
    }

    private func words(from word: Int) -> (party: Estimates, stay: Estimates) {
        (factors.words(ofClass: heads, from: word), factors.words(ofClass: length, from: word))
    }
}
