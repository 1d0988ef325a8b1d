import StaySupport

/// Ranges of amounts. Bucket i runs from edge i to the next, and the last has no end.
package struct Buckets: Sendable {
    /// The first of a float's bits cut each doubling into 32 cells, and no two edges may share one.
    private static let cellShift = 18

    /// In major units, ascending from zero.
    fileprivate let edges: [Int]
    private let wholeUnit: Int
    /// For each bucket, the bits of two floats. Bounds from the first and below the second are surely in it.
    private var ranges: [SIMD2<Int32>] = []
    /// For each cell, the last bucket that starts before it.
    private var byCell: [UInt8] = []

    /// - Precondition: There are at most 256 edges, each over a sixteenth above the one before, and the last is above
    ///   every one of the `WholePrices`.
    package init(edges: [Int], wholeUnit: Int) {
        self.edges = edges
        self.wholeUnit = wholeUnit
        for bucket in edges.indices {
            let start = Float(edges[bucket] * wholeUnit)
            let end = bucket + 1 < edges.count ? Int32(Float(edges[bucket + 1] * wholeUnit).bitPattern) : .max
            ranges.append(SIMD2(Int32((start < Interval.exactBelow ? start : start.nextUp).bitPattern), end))
            byCell += repeatElement(UInt8(bucket), count: Int(end >> Self.cellShift) + 1 - byCell.count)
        }
    }

    /// It compares the floats' bits, which are in the same order, since that takes no branch that could be mispredicted.
    @inline(__always)
    fileprivate func bucket(near amount: Float) -> Int {
        let bits = max(0, Int32(bitPattern: amount.bitPattern))
        let guess = Int(byCell[Int(bits >> Self.cellShift)])
        return guess &+ Int(UInt32(bitPattern: ranges[guess].y &- 1 &- bits) >> 31)
    }

    @inline(__always)
    fileprivate func sureBucket(low: Float, high: Float) -> Int? {
        let bucket = bucket(near: low)
        let isAbove = max(0, Int32(bitPattern: low.bitPattern)) &- ranges[bucket].x
        let isBelow = ranges[bucket].y &- 1 &- max(0, Int32(bitPattern: high.bitPattern))
        return isAbove | isBelow >= 0 ? bucket : nil
    }

    fileprivate func bucket(of value: Int) -> Int {
        max(0, edges.indices.partitionPoint { edges[$0] * wholeUnit > value } - 1)
    }
}

/// Counts rows exactly in buckets: whole words by their bounds, rows by theirs, and the rest by their values.
package struct BucketCounter: ~Copyable {
    private let buckets: Buckets
    private var tallies = GrowingColumn<Int>()

    package init(_ buckets: Buckets) {
        self.buckets = buckets
        tallies.reset(count: buckets.edges.count, to: 0)
    }

    package var counts: [Int] { Array(tallies.all.readOnly) }

    /// `measure` must bound its values themselves, rather than their ranks.
    package func add(_ matches: Bitmap, in tile: Tile, by measure: any Measure) {
        let (rows, buckets, tallies) = (matches.lanes(from: tile.firstWord), buckets, tallies.all)
        let words = measure.estimate(Block(tile))
        var mixed: UInt64 = 0
        (tile.wordMask & rows.wordsOverlapping(rows)).forEachBit { lane in
            if let bucket = buckets.sureBucket(low: words.low[lane], high: words.high[lane]) {
                tallies[bucket] &+= rows[lane].nonzeroBitCount
            } else {
                mixed |= 1 &<< UInt64(truncatingIfNeeded: lane)
            }
        }
        if let prices = measure.wholePrices(in: tile) {
            mixed &= ~prices.count(rows, inWords: mixed, of: tile, between: buckets.edges, into: tallies) {
                buckets.bucket(near: words.low[$0])
            }
        }
        measure.forEachEstimate(ofWords: mixed, in: tile, rows: rows) { lane, estimates in
            rows[lane].forEachBit { bit in
                let bucket =
                    buckets.sureBucket(low: estimates.low[bit], high: estimates.high[bit])
                    ?? buckets.bucket(of: measure.value(ofRow: (tile.firstWord + lane) * 64 + bit))
                tallies[bucket] &+= 1
            }
        }
    }
}
