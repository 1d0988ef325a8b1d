import StaySupport

/// Counts rows exactly between amounts: whole words by their bounds, rows by theirs, and the rest by their values.
package struct BucketCounter {
    /// The first of a float's bits cut each doubling into 32 cells, and no two edges may share one.
    private static let cellShift = 18
    private static let cellCount = 1 << (31 - cellShift)

    /// Ascending from zero. Bucket i runs from edge i to the next, and the last has no end.
    private let edges: [Int]
    private let scratch = Scratch()
    private let tallies: MutableColumn<Int>
    /// For each bucket, the bits of two floats. Bounds from the first and below the second are surely in it.
    private let ranges: MutableColumn<SIMD2<Int32>>
    /// For each cell, the last bucket that starts before it.
    private let buckets: MutableColumn<UInt8>
    /// The rows that were counted by `WholePrices`, at each price.
    private let byWholePrice: MutableColumn<Int32>
    private let wholeUnit: Int

    /// - Parameter wholeEdges: In major units.
    /// - Precondition: There are at most 256 edges, each over a sixteenth above the one before, and the last
    ///   is no less than `WholePrices.limit`.
    package init(edges wholeEdges: [Int], wholeUnit: Int) {
        self.wholeUnit = wholeUnit
        edges = wholeEdges.map { $0 * wholeUnit }
        byWholePrice = scratch.column(count: WholePrices.limit)
        byWholePrice.fill(with: 0)
        tallies = scratch.column(count: edges.count)
        tallies.fill(with: 0)
        ranges = scratch.column(count: edges.count)
        buckets = scratch.column(count: Self.cellCount)
        var cell = 0
        for bucket in edges.indices {
            let start = Float(edges[bucket])
            let end = bucket + 1 < edges.count ? Int32(Float(edges[bucket + 1]).bitPattern) : .max
            ranges[bucket] = SIMD2(Int32((start < Interval.exactBelow ? start : start.nextUp).bitPattern), end)
            let last = Int(end >> Self.cellShift)
            buckets.fill(cell..<last + 1, with: UInt8(bucket))
            cell = last + 1
        }
    }

    package var counts: [Int] {
        edges.indices.map { bucket in
            let start = min(edges[bucket] / wholeUnit, WholePrices.limit)
            let end = bucket + 1 < edges.count ? min(edges[bucket + 1] / wholeUnit, WholePrices.limit) : start
            return tallies[bucket] + Int(byWholePrice.readOnly.part(from: start, count: end - start).reduce(0, &+))
        }
    }

    /// `measure` must bound its values themselves, rather than their ranks.
    package func add(_ matches: Bitmap, in tile: Tile, by measure: any Measure) {
        let rows = matches.lanes(from: tile.firstWord)
        var pending = tile.wordMask & rows.wordsOverlapping(rows)
        if let prices = measure.wholePrices(in: tile) {
            pending &= ~prices.count(rows, inWords: pending, of: tile, into: byWholePrice)
        }
        guard pending != 0 else { return }
        let words = measure.estimate(Block(tile))
        var mixed: UInt64 = 0
        pending.forEachBit { lane in
            if let bucket = sureBucket(low: words.low[lane], high: words.high[lane]) {
                tallies[bucket] &+= rows[lane].nonzeroBitCount
            } else {
                mixed |= 1 &<< UInt64(truncatingIfNeeded: lane)
            }
        }
        measure.forEachEstimate(ofWords: mixed, in: tile, rows: rows) { lane, estimates in
            rows[lane].forEachBit { bit in
                let bucket =
                    sureBucket(low: estimates.low[bit], high: estimates.high[bit])
                    ?? bucket(of: measure.value(ofRow: (tile.firstWord + lane) * 64 + bit))
                tallies[bucket] &+= 1
            }
        }
    }

    /// It compares the floats' bits, which are in the same order, since that takes no branch that could be mispredicted.
    @inline(__always)
    private func sureBucket(low: Float, high: Float) -> Int? {
        let least = max(0, Int32(bitPattern: low.bitPattern))
        let guess = Int(buckets[Int(least >> Self.cellShift)])
        let bucket = guess &+ Int(UInt32(bitPattern: ranges[guess].y &- 1 &- least) >> 31)
        let isAbove = least &- ranges[bucket].x
        let isBelow = ranges[bucket].y &- 1 &- max(0, Int32(bitPattern: high.bitPattern))
        return isAbove | isBelow >= 0 ? bucket : nil
    }

    private func bucket(of value: Int) -> Int { max(0, edges.indices.partitionPoint { edges[$0] > value } - 1) }

}
