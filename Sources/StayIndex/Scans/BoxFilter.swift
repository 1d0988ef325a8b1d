import StayModel
import StaySupport

/// Keeps the rows inside a bounding box.
package final class BoxFilter: RowFilter {
    private static let fullCircle = 360_000_000

    private let geo: GeoColumns
    private let south, north: Int32
    /// The box and, where it reaches the antimeridian, its part on the other side. Otherwise the same twice.
    private let spans: (first: Span, second: Span)

    private struct Span {
        let west, east: Int32
    }

    package convenience init(_ box: BoundingBox, in segment: Segment) {
        self.init(
            west: box.west.billionths, south: box.south.billionths, east: box.east.billionths,
            north: box.north.billionths, in: segment)
    }

    /// In billionths of a degree.
    init(west: Int, south: Int, east: Int, north: Int, in segment: Segment) {

        func down(_ nanos: Int) -> Int { nanos.dividedRoundingDown(by: 1_000) }
        func up(_ nanos: Int) -> Int { down(nanos + 999) }
        let circle = Self.fullCircle * 1_000
        let extent = east - west
        let start = (west + circle / 2).modulo(circle) - circle / 2
        let west = up(start)
        let east = down(start + (extent >= circle ? circle : extent.modulo(circle)))
        // A listing may be stored at −180° or at 180°.
        let turn = east >= Self.fullCircle / 2 ? -Self.fullCircle : west == -Self.fullCircle / 2 ? Self.fullCircle : 0
        geo = segment.geo
        self.south = Int32(up(south))
        self.north = Int32(down(north))
        spans = (Span(west: Int32(west), east: Int32(east)), Span(west: Int32(west + turn), east: Int32(east + turn)))
    }

    /// Those that reach into the box.
    package func tiles(among all: Column<Tile>) -> [Tile] {
        var kept: [Tile] = []
        kept.reserveCapacity(16)
        for tile in all where mayKeep(tile) { kept.append(tile) }
        return kept
    }

    @inline(__always)
    func mayKeep(_ tile: Tile) -> Bool {
        func touches(_ span: Span) -> Bool { tile.east >= span.west && tile.west <= span.east }
        return tile.north >= south && tile.south <= north && (touches(spans.first) || touches(spans.second))
    }

    package func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) {
        guard mayKeep(tile) else { return rows.fill(with: 0) }
        let (first, second) = spans
        let south = south
        let north = north
        func holds(_ span: Span) -> Bool { tile.west >= span.west && tile.east <= span.east }
        // Most tiles are cut by one edge, and so only one of their coordinates need be read.
        if tile.south < south || tile.north > north {
            narrow(rows, in: tile, by: geo.latitudes, from: south, through: north)
        }
        guard !holds(first), !holds(second) else { return }
        guard first.west != second.west else {
            return narrow(rows, in: tile, by: geo.longitudes, from: first.west, through: first.east)
        }
        var across = InlineArray<64, UInt64>(repeating: 0)
        for lane in across.indices { across[lane] = rows[lane] }
        narrow(rows, in: tile, by: geo.longitudes, from: second.west, through: second.east)
        for lane in across.indices { (across[lane], rows[lane]) = (rows[lane], across[lane]) }
        narrow(rows, in: tile, by: geo.longitudes, from: first.west, through: first.east)
        for lane in across.indices { rows[lane] |= across[lane] }
    }

    private func narrow(
        _ rows: MutableLanes<UInt64>, in tile: Tile, by degrees: Column<Int32>, from low: Int32, through high: Int32
    ) {
        guard low <= high else { return rows.fill(with: 0) }
        // Moved so that `low` is the least number there is, and one comparison tests both ends.
        let shift = SIMD8(repeating: Int32.min &- low)
        let limit = SIMD8(repeating: Int32.min &+ (high &- low))
        (tile.wordMask & rows.readOnly.wordsOverlapping(rows.readOnly)).forEachBit { lane in
            let word = tile.firstWord &+ lane
            for line in 0..<4 { degrees.prefetch((word &+ 4) &* 64 &+ 16 &* line) }
            let values = degrees.lanes(ofWord: word)
            rows[lane] &= ~lanesMask { values[group: $0] &+ shift .> limit }
        }
    }
}
