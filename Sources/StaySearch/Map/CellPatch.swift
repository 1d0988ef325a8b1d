import StayIndex

/// Gathers the points of a tile that lies within eight cells by eight, each of which has a place here. A point then
/// takes no search of the grid's table, and only two vector operations.
struct CellPatch {
    /// Where the patch lies on the grid.
    struct Frame {
        /// The offsets of a tile's points must add up within 32 bits.
        private static let maxOffset = Int(UInt32.max) / Tile.capacity

        /// The corner of its first cell.
        fileprivate let origin: Cluster.Point
        private let firstCell: Int
        private let shift: Int32

        /// Nil if the tile is too wide.
        init?(around tile: Tile, in grid: ClusterGrid) {
            firstCell = grid.cell(of: tile.southWest)
            origin = grid.corner(of: firstCell)
            shift = Int32(grid.shift)
            let extent = Int((tile.northEast &- origin).max())
            guard extent >> shift < 8, extent <= Self.maxOffset else { return nil }
        }

        @inline(__always)
        fileprivate func places(xs: SIMD8<Int32>, ys: SIMD8<Int32>) -> SIMD8<Int32> {
            let rows: SIMD8<Int32> = (ys &- origin.y) &>> shift
            let columns: SIMD8<Int32> = (xs &- origin.x) &>> shift
            return rows &* 8 &+ columns
        }

        func cell(at place: Int) -> Int { firstCell + (place / 8) << 32 + place % 8 }
    }

    /// Of offsets from the origin, and then of their complements: the least of those gives the greatest offset, and
    /// their sum gives the count.
    private struct Tally: BitwiseCopyable {
        var least = SIMD4<Int32>(repeating: .max)
        var sums = SIMD4<Int32>.zero
    }

    /// For each place in use: where its cluster is in the grid, and one of its rows. The caller writes both.
    let slots: MutableLanes<Int32>
    let rows: MutableLanes<Int>
    /// The place of each row of the word that was added last.
    let places: MutableLanes<Int32>
    private let tallies: MutableColumn<Tally>

    init(scratch: Scratch) {
        slots = scratch.lanes()
        rows = scratch.lanes()
        places = scratch.lanes()
        tallies = scratch.column(count: 64)
        tallies.fill(with: Tally())
    }

    /// Returns a bit for each place that these rows of a word are in.
    @inline(__always)
    func add(_ rows: UInt64, xs: Lanes<Int32>, ys: Lanes<Int32>, in frame: Frame) -> UInt64 {
        for group in 0..<8 { places[group: group] = frame.places(xs: xs[group: group], ys: ys[group: group]) }
        var used: UInt64 = 0
        rows.forEachBit { lane in
            let (x, y) = (xs[lane] &- frame.origin.x, ys[lane] &- frame.origin.y)
            let place = Int(places[lane])
            let both = SIMD4(x, y, x, y) ^ SIMD4(0, 0, -1, -1)
            let tally = tallies[place]
            tallies[place] = Tally(least: pointwiseMin(tally.least, both), sums: tally.sums &+ both)
            used |= 1 &<< UInt64(truncatingIfNeeded: place)
        }
        return used
    }

    /// Leaves the place empty.
    func move(place: Int, in frame: Frame, to cluster: inout Cluster, part: Int) {
        let tally = tallies[place]
        tallies[place] = Tally()
        let count = -Int(tally.sums[0] &+ tally.sums[2])
        let offsets = SIMD2<Int>(truncatingIfNeeded: SIMD2<UInt32>(truncatingIfNeeded: tally.sums.lowHalf))
        cluster.add(
            count, from: frame.origin &+ tally.least.lowHalf, through: frame.origin &+ ~tally.least.highHalf,
            sum: offsets &+ SIMD2(truncatingIfNeeded: frame.origin) &* count, part: part, row: rows[place])
    }
}
