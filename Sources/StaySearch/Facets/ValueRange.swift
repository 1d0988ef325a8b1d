import StaySupport

/// One bucket of the facet of a number or a day. Both ends are values that some match has.
package struct ValueRange: Equatable {
    package static let maxCount = 40

    package let min: Int
    package private(set) var max: Int
    package private(set) var count: Int

    /// One for each value if they are few. Otherwise steps of a round width, with the outermost hundredth at each end
    /// in a bucket of its own, so that one stray value flattens no chart. Empty steps are left out.
    /// - Parameter values: Ascending and distinct.
    static func ranges(of values: [(value: Int, count: Int)]) -> [ValueRange] {
        guard values.count > maxCount else {
            return values.map { ValueRange(min: $0.value, max: $0.value, count: $0.count) }
        }
        let spare = values.reduce(0) { $0 + $1.count } / 100
        let low = firstValue(of: values, past: spare)
        let high = firstValue(of: values.reversed(), past: spare)
        let width = roundWidth(from: low, through: high)
        func step(of value: Int) -> Int {
            value < low ? .min : value > high ? .max : value.dividedRoundingDown(by: width)
        }

        var ranges: [ValueRange] = []
        for (value, count) in values {
            if let last = ranges.last, step(of: last.min) == step(of: value) {
                ranges[ranges.count - 1].max = value
                ranges[ranges.count - 1].count += count
            } else {
                ranges.append(ValueRange(min: value, max: value, count: count))
            }
        }
        return ranges
    }

    private static func firstValue(of values: some Sequence<(value: Int, count: Int)>, past skipped: Int) -> Int {
        var seen = 0
        return values.first {
            seen += $0.count
            return seen > skipped
        }?.value ?? 0
    }

    /// The least of 1, 2, 5, 10, 20… that leaves room for the two outer buckets.
    private static func roundWidth(from low: Int, through high: Int) -> Int {
        sequence(first: 1) { $0 * 10 }.lazy.flatMap { [$0, 2 * $0, 5 * $0] }
            .first { high.dividedRoundingDown(by: $0) - low.dividedRoundingDown(by: $0) < maxCount - 2 } ?? 1
    }
}
