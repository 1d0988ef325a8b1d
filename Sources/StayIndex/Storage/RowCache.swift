/// What has lately been worked out for some rows. It holds about a page, and forgets all when it is full.
struct RowCache<Value: BitwiseCopyable> {
    private static var capacity: Int { 96 }

    private let scratch: Scratch
    /// Open addressing. A row, and above it its place in `values` from 1; or zero.
    private var slots: MutableColumn<Int>
    private var values: MutableColumn<Value>
    private var count = 0

    init(scratch: Scratch) {
        self.scratch = scratch
        (slots, values) = (MutableColumn(), MutableColumn())
    }

    subscript(row: Int) -> Value? {
        guard count > 0, case let slot = slots[place(of: row)], slot != 0 else { return nil }
        return values[slot >> 32 &- 1]
    }

    /// - Precondition: It has nothing for the row.
    mutating func insert(_ value: Value, for row: Int) {
        if slots.count == 0 { (slots, values) = (scratch.column(count: 256), scratch.column(count: Self.capacity)) }
        if count == 0 || count == Self.capacity {
            slots.fill(with: 0)
            count = 0
        }
        values[count] = value
        count += 1
        slots[place(of: row)] = count << 32 | row
    }

    private func place(of row: Int) -> Int {
        var place = Int((UInt64(truncatingIfNeeded: row) &* 0x9E37_79B9_7F4A_7C15) >> 56)
        while slots[place] != 0, slots[place] & 0xFFFF_FFFF != row { place = (place &+ 1) & 255 }
        return place
    }
}
