import StaySupport

/// Each row's rank in an order that is not a number's: by id, by name, or by position in the source.
package struct Ordering: Sendable {
    /// How many rows have earlier keys, so equal keys share a rank.
    let ranks: RangedColumn
    /// Every row, in the order.
    private let rows: Column<UInt32>

    init(_ name: String, in sections: Sections, shape: Shape) {
        ranks = RangedColumn(name, in: sections, shape: shape)
        rows = sections.column(name + ".rows", count: shape.rowCount)
    }

    static func build<Key>(
        _ name: String, into sections: SectionWriter, shape: Shape, keys: [Key], by precedes: (Key, Key) -> Bool
    ) {
        var ranks = [Float](repeating: 0, count: keys.count)
        let rows = keys.indices.sorted { precedes(keys[$0], keys[$1]) }
        var rank = 0
        for (place, row) in rows.enumerated() {
            if precedes(keys[rows[rank]], keys[row]) { rank = place }
            ranks[row] = Float(rank)
        }
        RangedColumn.build(name, into: sections, shape: shape, values: ranks)
        sections.store(name + ".rows", rows.map(UInt32.init))
    }

    /// - Complexity: O(log n).
    func rows(rankedWithin range: Interval) -> Column<UInt32> {
        let first = rows.indices.partitionPoint { ranks.values[Int(rows[$0])] >= range.low }
        let end = (first..<rows.count).partitionPoint { ranks.values[Int(rows[$0])] > range.high }
        return rows.part(from: first, count: end - first)
    }

    /// Where a key falls on the scale of the ranks: on a rank, or between two.
    /// - Parameter compare: Negative, zero or positive as a row's key is before, the same as or after that key.
    package func position(where compare: (_ row: Int) -> Int) -> Interval {
        let rank = rows.indices.partitionPoint { compare(Int(rows[$0])) >= 0 }
        return Interval(rank: rank, isPresent: rank < rows.count && compare(Int(rows[rank])) == 0)
    }
}
