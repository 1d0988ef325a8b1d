/// The numbers of the log entries that a reader has seen.
///
/// Numbers are given out as rows are written, and commit in any order. So a hole may fill at any time, or never, and a
/// reader remembers every run of numbers rather than the highest.
struct SeenSequences: Equatable {
    private(set) var runs: [ClosedRange<Int>] = []

    init(runs: [ClosedRange<Int>] = []) { self.runs = runs }

    var highest: Int? { runs.last?.upperBound }

    /// Quickest in rising order.
    mutating func insert(_ number: Int) {
        let place = (runs.lastIndex { $0.lowerBound <= number } ?? -1) + 1
        guard place == 0 || runs[place - 1].upperBound < number else { return }
        let start = place > 0 && runs[place - 1].upperBound == number - 1 ? place - 1 : place
        let end = place < runs.count && runs[place].lowerBound == number + 1 ? place + 1 : place
        let run = (start < place ? runs[start].lowerBound : number)...(end > place ? runs[place].upperBound : number)
        runs.replaceSubrange(start..<end, with: CollectionOfOne(run))
    }

    func includes(_ other: SeenSequences) -> Bool {
        var rest = runs[...]
        return other.runs.allSatisfy { run in
            rest = rest.drop { $0.upperBound < run.upperBound }
            return rest.first?.contains(run.lowerBound) == true
        }
    }

    /// Forgets those up to a number, and returns how many they were.
    mutating func remove(through last: Int) -> Int {
        let count = runs.reduce(0) { $0 + max(0, min($1.upperBound, last) - $1.lowerBound + 1) }
        runs = runs.filter { $0.upperBound > last }.map { max($0.lowerBound, last + 1)...$0.upperBound }
        return count
    }

    /// SQL conditions for the numbers that have not been seen, the newest first.
    var holes: some Sequence<String> {
        (0...runs.count).reversed().lazy.map { [runs] place in
            let first = place == 0 ? 0 : runs[place - 1].upperBound + 1
            return "sequence BETWEEN \(first) AND \(place == runs.count ? .max : runs[place].lowerBound - 1)"
        }
    }
}
