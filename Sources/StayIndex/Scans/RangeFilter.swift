/// Keeps the rows whose measure lies in a range, exactly: whole tiles and words by their bounds, then rows by
/// theirs, and the few that are still in doubt by their values.
package final class RangeFilter: RowFilter {
    private let measure: any Measure
    private let range: ClosedRange<Int>
    /// Bounds that reach into `possible` may be in the range; bounds inside `certain` are.
    private let possible: Interval
    private let certain: Interval

    /// `measure` must bound its values themselves, rather than their ranks.
    package init(_ measure: any Measure, in range: ClosedRange<Int>) {
        self.measure = measure
        self.range = range
        // No value is negative, though a lower bound can be.
        let low = range.lowerBound > 0 ? Float(range.lowerBound) : -.infinity
        let high = range.upperBound < .max ? Float(range.upperBound) : .infinity
        possible = Interval(low: low, high: high)
        certain = Interval(
            low: low < Interval.exactBelow ? low : low.nextUp,
            high: high < Interval.exactBelow || high == .infinity ? high : high.nextDown)
    }

    package func prefetch(_ tile: Tile) { measure.prefetch(Block(tile)) }

    package func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) {
        let bounds = measure.bounds(of: tile)
        if bounds.low >= certain.low && bounds.high <= certain.high { return }
        guard bounds.high >= possible.low && bounds.low <= possible.high else { return rows.fill(with: 0) }
        let (inside, doubtful) = classify(measure.estimate(Block(tile)))
        rows.keepWords(inside | doubtful)
        var pending = doubtful & tile.wordMask & rows.readOnly.wordsOverlapping(rows.readOnly)
        if let prices = measure.wholePrices(in: tile) {
            pending &= ~prices.narrow(rows, inWords: pending, of: tile, to: range)
        }
        measure.forEachEstimate(ofWords: pending, in: tile, rows: rows.readOnly) { lane, estimates in
            var (inside, doubtful) = classify(estimates)
            (doubtful & rows[lane]).forEachBit { bit in
                if range.contains(measure.value(ofRow: (tile.firstWord + lane) * 64 + bit)) {
                    inside |= 1 << UInt64(bit)
                }
            }
            rows[lane] &= inside
        }
    }

    @inline(__always)
    private func classify(_ estimates: Estimates) -> (inside: UInt64, doubtful: UInt64) {
        let low = estimates.low
        let high = estimates.high
        let inside = lanesMask { low[group: $0] .>= certain.low .& high[group: $0] .<= certain.high }
        let touching = lanesMask { high[group: $0] .>= possible.low .& low[group: $0] .<= possible.high }
        return (inside, touching & ~inside)
    }
}
