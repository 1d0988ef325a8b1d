import StayRecords
import StaySupport

/// The records of a segment, by row.
struct StoredRecords: Sendable {
    /// The cache lines of most of a record.
    private static let usualLines = 10

    private let bytes: Column<UInt8>
    private let offsets: Column<Int>

    init(in sections: Sections, shape: Shape) {
        bytes = sections.column("records")
        offsets = sections.column("records.offsets", count: shape.rowCount)
    }

    subscript(row: Int) -> ListingRecord { ListingRecord(startOf: bytes(fromRow: row)) }

    func pieces(atRow row: Int) -> RecordPieces { RecordPieces(ofRecordAtStartOf: bytes(fromRow: row)) }

    /// - Parameter isForNames: Whether no more than their ids and titles will be read.
    func prefetch(_ rows: Column<Int>, isForNames: Bool) {
        for row in rows { offsets.prefetch(row) }
        for row in rows { prefetch(row: row, lines: isForNames ? 5 : Self.usualLines) }
    }

    /// Gives the records of some rows in order. They lie in the source's order, so each is fetched ahead.
    @inline(__always)
    func forEach(in rows: Range<Int>, _ body: (_ row: Int, ListingRecord) throws -> Void) rethrows {
        for row in rows {
            if row + 2 < offsets.count { prefetch(row: row + 2, lines: Self.usualLines) }
            try body(row, self[row])
        }
    }

    private func bytes(fromRow row: Int) -> Bytes { bytes.bytes.part(offsets[row]..<bytes.count) }

    private func prefetch(row: Int, lines: Int) {
        let start = offsets[row]
        for line in 0..<lines { bytes.prefetch(start + 64 * line) }
    }
}
