import StayModel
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

    /// Takes a key for each row, in order. They sort as bytes.
    struct Builder: ~Copyable {
        private var keys = ByteBuffer()
        private var ends = GrowingColumn<Int>()

        mutating func add(_ key: Bytes) {
            keys.append(contentsOf: key)
            ends.append(keys.count)
        }

        mutating func add(_ number: Int) { withBytes(of: (number ^ .min).bigEndian) { add($0) } }

        /// As `ListingID.precedes` has them.
        mutating func add(_ id: ListingID) {
            switch id {
            case .integer(let number):
                keys.append(0)
                add(Int(number))
            case .string(let text):
                keys.append(1)
                text.withBytes { add($0) }
            }
        }

        func build(_ name: String, into sections: SectionWriter, shape: Shape) {
            var ranks = [Float](repeating: 0, count: ends.count)
            let rows: MutableColumn<UInt32> = sections.allocate(name + ".rows", count: ends.count)
            keys.withBytes { [ends = ends.all] keys in
                let order = GrowingColumn(ranking: ends.count) { keys.part(($0 == 0 ? 0 : ends[$0 - 1])..<ends[$0]) }
                for (place, row) in order.all.readOnly.enumerated() {
                    (rows[place], ranks[row.place]) = (UInt32(row.place), Float(row.key))
                }
                _ = consume order
            }
            RangedColumn.build(name, into: sections, shape: shape, values: ranks)
        }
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
