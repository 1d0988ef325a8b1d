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

    /// Bucket i runs from round price i to the next.
    private var counts = [Int](repeating: 0, count: roundPrices.count)

    init(of matches: Matches, by measure: (Measures) -> (any Measure)?) throws {
        let unit = matches.currency.wholeUnit
        for part in matches.parts {
            guard let price = measure(part.measures) else { continue }
            var below = [RangeFilter?](repeating: nil, count: counts.count)
            for tile in part.rows.tiles {
                try matches.context.deadline.check()
                count(part.rows.words, in: tile, by: price, unit: unit, below: &below)
            }
        }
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

    /// - Parameter below: For each bucket, the filter for prices below its end, made when first needed.
    private mutating func count(
        _ matches: Bitmap, in tile: Tile, by price: any Measure, unit: Money, below: inout [RangeFilter?]
    ) {
        let words = price.estimate(Block(tile))
        let edges = Self.roundPrices
        var bucket = 0
        for word in tile.words where matches[word] != 0 {
            // Words are in price order, so the last word's bucket is a good place to start looking.
            let lane = word - tile.firstWord
            while bucket > 0, Float(edges[bucket] * unit) >= words.low[lane] { bucket -= 1 }
            while bucket + 2 < edges.count, Float(edges[bucket + 1] * unit) < words.low[lane] { bucket += 1 }
            var rest = matches[word]
            var next = bucket
            if words.high[lane] >= Float(edges[next + 1] * unit) {
                if word + 1 < tile.words.upperBound, matches[word + 1] != 0 {
                    price.prefetch(Block(tile, word: word + 1, rows: matches[word + 1]))
                }
                let estimates = price.estimate(Block(tile, word: word, rows: rest))
                while rest != 0, next + 1 < edges.count {
                    let filter = below[next] ?? RangeFilter(price, in: 0...edges[next + 1] * unit - 1)
                    below[next] = filter
                    let cheaper = filter.select(rest, ofWord: word, by: estimates)
                    counts[next] += cheaper.nonzeroBitCount
                    rest = rest & ~cheaper
                    next = next + 1
                }
            }
            counts[next] += rest.nonzeroBitCount
        }
    }
}
