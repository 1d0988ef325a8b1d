import StaySupport

/// A measure that is stored rather than estimated.
package final class ColumnMeasure: Measure {
    private let column: RangedColumn
    private let exact: (_ row: Int) -> Int
    /// The values in order, if the column holds their ranks rather than the values.
    private let ranked: SlicedColumn?

    private init(_ column: RangedColumn, ranked: SlicedColumn? = nil, exact: @escaping (_ row: Int) -> Int) {
        self.column = column
        self.ranked = ranked
        self.exact = exact
    }

    package static func basePrice(in segment: Segment) -> ColumnMeasure {
        ColumnMeasure(segment.prices.base, exact: segment.basePrice)
    }

    /// In millionths, or `Segment.missing`.
    package static func rating(in segment: Segment) -> ColumnMeasure {
        ColumnMeasure(segment.ratingRanks, ranked: segment.ratings) { row in
            let rank = segment.ratingRanks.values[row]
            guard rank >= Interval.exactBelow else { return segment.ratings.distinct[Int(rank)] }
            return segment.record(atRow: row).rating?.millionths ?? Segment.missing
        }
    }

    /// Ranks mean nothing outside their segment: compare rows of different segments by their keys.
    package static func rank(in ordering: Ordering) -> ColumnMeasure {
        ColumnMeasure(ordering.ranks) { Int(ordering.ranks.values[$0]) }
    }

    package func bounds(of tile: Tile) -> Interval { column.bounds(of: tile) }

    package func prefetch(_ block: Block) { column.prefetch(block) }

    package func estimate(_ block: Block) -> Estimates { column.estimates(for: block) }

    package func value(ofRow row: Int) -> Int { exact(row) }

    package func position(of value: Int) -> Interval {
        guard let ranked else { return Interval(low: Float(value), high: Float(value)) }
        let rank = ranked.rank(of: value)
        return Interval(rank: rank, isPresent: rank < ranked.distinct.count && ranked.distinct[rank] == value)
    }
}
