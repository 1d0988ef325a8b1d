import StaySupport

/// A measure that is stored rather than estimated.
package final class ColumnMeasure: Measure {
    private let column: RangedColumn
    private let exact: (_ row: Int) -> Int
    private let shortlist: Shortlist?

    private init(_ column: RangedColumn, shortlist: Shortlist? = nil, exact: @escaping (_ row: Int) -> Int) {
        self.column = column
        self.shortlist = shortlist
        self.exact = exact
    }

    static func undatedPrice(in table: OfferTable) -> ColumnMeasure {
        ColumnMeasure(table.prices.undated, exact: table.undatedPrice)
    }

    /// Ranks mean nothing outside their segment: compare rows of different segments by their keys.
    package static func rank(in ordering: Ordering, scratch: Scratch) -> ColumnMeasure {
        ColumnMeasure(ordering.ranks, shortlist: Shortlist(of: ordering, scratch: scratch)) {
            [ranks = ordering.ranks] in
            Int(ranks.values[$0])
        }
    }

    package func bounds(of tile: Tile) -> Interval { column.bounds(of: tile) }

    package func prefetch(_ block: Block) { column.prefetch(block) }

    package func estimate(_ block: Block) -> Estimates { column.estimates(for: block) }

    package func contenders(in tile: Tile, within range: Interval) -> Lanes<UInt64>? {
        shortlist?.contenders(in: tile, within: range)
    }

    package func value(ofRow row: Int) -> Int { exact(row) }
}
