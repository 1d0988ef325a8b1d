import StayIndex
import StayModel
import StayRules
import StaySupport

/// Exact counts of matches between round amounts, of the price or of the total.
struct AmountHistogram {
    /// In major units: 0 to 9, then sixteen steps to each power of ten.
    private static let roundPrices: [Int] =
        Array(0..<10)
        + sequence(first: 1) { $0 * 10 }.prefix(11).flatMap { scale in
            [10, 12, 14, 16, 18, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90].map { $0 * scale }
        }
    private static let maxBuckets = 40
    /// By a currency's fraction digits.
    private static let roundBuckets = [1, 10, 100, 1_000, 10_000].map { Buckets(edges: roundPrices, wholeUnit: $0) }

    /// Bucket i runs from round price i to the next.
    private let counts: [Int]

    init(of matches: Matches, by measure: (Measures) -> (any Measure)?) throws {
        let counter = BucketCounter(Self.roundBuckets[matches.currency.fractionDigits])
        for part in matches.parts where part.rows.count > 0 {
            guard let price = measure(part.measures) else { continue }
            for (place, tile) in part.rows.tiles.enumerated() {
                try matches.context.deadline.check()
                if place + 1 < part.rows.tiles.count { price.prefetch(Block(part.rows.tiles[place + 1])) }
                counter.add(part.rows.words, in: tile, by: price)
            }
        }
        counts = counter.counts
        try matches.context.deadline.checkWorkIsWhole()
    }

    /// From the cheapest match on. The dearest fiftieth share the last bucket, so that one palace flattens no chart.
    var buckets: [Facets.PriceBucket] {
        guard let cheapest = counts.firstIndex(where: { $0 > 0 }) else { return [] }
        let total = counts.reduce(0, +)
        var last = counts.count - 1
        var beyond = 0
        while (beyond + counts[last]) * 50 <= total {
            beyond += counts[last]
            last -= 1
        }
        let starts = [cheapest] + (cheapest...last).dropFirst().suffix(Self.maxBuckets - 1)
        return zip(starts, starts.dropFirst().map(Optional.init) + [nil]).map { start, end in
            Facets.PriceBucket(
                from: Amount(Self.roundPrices[start]), to: end.map { Amount(Self.roundPrices[$0]) },
                count: counts[start..<(end ?? counts.count)].reduce(0, +))
        }
    }

}
