import StaySupport

/// Each row's rank in an order that is not a number's: by id, by name, or by position in the source.
package struct Ordering: Sendable {
    /// Equal keys share a rank.
    let ranks: RangedColumn
    /// One row of each rank.
    private let rows: Column<UInt32>

    init(_ name: String, in sections: Sections, shape: Shape) {
        ranks = RangedColumn(name, in: sections, shape: shape)
        rows = sections.column(name + ".rows")
    }

    static func build<Key>(
        _ name: String, into sections: SectionWriter, shape: Shape, keys: [Key], by precedes: (Key, Key) -> Bool
    ) {
        var ranks = [Float](repeating: 0, count: keys.count)
        var firsts: [UInt32] = []
        for row in keys.indices.sorted(by: { precedes(keys[$0], keys[$1]) }) {
            if firsts.last.map({ precedes(keys[Int($0)], keys[row]) }) ?? true { firsts.append(UInt32(row)) }
            ranks[row] = Float(firsts.count - 1)
        }
        RangedColumn.build(name, into: sections, shape: shape, values: ranks)
        sections.store(name + ".rows", firsts)
    }

    /// Where a key falls on the scale of the ranks: on a rank, or between two.
    /// - Parameter compare: Negative, zero or positive as a row's key is before, the same as or after that key.
    package func position(where compare: (_ row: Int) -> Int) -> Interval {
        let rank = rows.indices.partitionPoint { compare(Int(rows[$0])) >= 0 }
        return Interval(rank: rank, isPresent: rank < rows.count && compare(Int(rows[rank])) == 0)
    }
}
