/// One bit for each row, 64 rows to a word, with spare words at the end so that any tile's `lanes` are in bounds.
@usableFromInline package typealias Bitmap = Column<UInt64>
@usableFromInline package typealias MutableBitmap = MutableColumn<UInt64>

extension Column<UInt64> {
    static func length(forWords words: Int) -> Int { (words + 64 + 7) / 8 * 8 }

    @inlinable
    package func contains(row: Int) -> Bool { self[row >> 6] >> UInt64(row & 63) & 1 != 0 }

    package func forEachRow(_ body: (Int) throws -> Void) rethrows {
        for word in indices { try self[word].forEachBit { try body(word * 64 + $0) } }
    }
}

extension MutableColumn<UInt64> {
    @inlinable
    package func insert(row: Int) { self[row >> 6] |= 1 << UInt64(row & 63) }

    @inlinable
    package func remove(row: Int) { self[row >> 6] &= ~(1 << UInt64(row & 63)) }
}
