/// How the 64 rows of one word fall to hotels. Each has a lane for each room type, and the last is the hotel's own row.
///
/// So a carry moves from any of a hotel's lanes to its row and no further, and a test of all 64 is a few instructions.
struct RoomLanes {
    /// The hotels' own rows.
    let rows: UInt64

    /// The rows of the hotels that have any of `lanes`.
    @inline(__always)
    func hotels(with lanes: UInt64) -> UInt64 { ((lanes & ~rows) &+ ~rows | lanes) & rows }

    /// All the lanes of some hotels.
    @inline(__always)
    func lanes(of hotels: UInt64) -> UInt64 {
        var lanes = hotels
        var joined = ~rows
        for step: UInt64 in 0..<6 {
            lanes |= joined & lanes &>> (1 &<< step)
            joined &= joined &>> (1 &<< step)
        }
        return lanes
    }

    /// `lanes` without the first that each hotel has among them.
    @inline(__always)
    func droppingFirst(of lanes: UInt64) -> UInt64 { lanes & ((lanes | rows) &- (rows << 1 | 1)) }

    /// The row of the hotel that has a lane.
    @inline(__always)
    func row(ofLane lane: Int) -> Int { lane &+ (rows &>> UInt64(lane)).trailingZeroBitCount }

    /// The lanes of the hotel in a row.
    @inline(__always)
    func lanes(ofRow row: Int) -> Range<Int> {
        Range(uncheckedBounds: (64 &- (rows & ((1 &<< UInt64(row)) &- 1)).leadingZeroBitCount, row &+ 1))
    }
}
