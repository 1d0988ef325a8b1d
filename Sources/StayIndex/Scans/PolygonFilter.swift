import StayModel
import StaySupport

/// Keeps the rows inside a polygon, which may cross the antimeridian.
package final class PolygonFilter: RowFilter {
    private static let circle = 360_000_000_000

    private let geo: GeoColumns
    /// Moved by whole turns, so that its west is within ±180°.
    private let outline: Outline
    private let box: BoxFilter

    /// - Precondition: There are corners, and they span at most two turns.
    package init(_ corners: [Coordinate], in segment: Segment) {
        let points = corners.map { SIMD2($0.longitude.billionths, $0.latitude.billionths) }
        let west = points.reduce(Int.max) { min($0, $1.x) }
        let turns = (west + Self.circle / 2).dividedRoundingDown(by: Self.circle) * Self.circle
        geo = segment.geo
        outline = Outline(points.map { SIMD2($0.x - turns, $0.y) })
        box = BoxFilter(west: outline.west, south: outline.south, east: outline.east, north: outline.north, in: segment)
    }

    package func mayKeep(_ tile: Tile) -> Bool { tile.isLocated && box.mayKeep(tile) }

    package func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) {
        guard mayKeep(tile) else { return rows.fill(with: 0) }
        guard mayCut(tile) else {
            if !contains(latitude: tile.south, longitude: tile.west) { rows.fill(with: 0) }
            return
        }
        box.narrow(rows, in: tile)
        let outline = outline
        // Away from the antimeridian, a row that is in the box is in it as it stands.
        let isPlain = outline.west > -Self.circle / 2 && outline.east < Self.circle / 2
        for lane in 0..<tile.wordCount where rows[lane] != 0 {
            let latitudes = geo.latitudes.lanes(ofWord: tile.firstWord + lane)
            let longitudes = geo.longitudes.lanes(ofWord: tile.firstWord + lane)
            var inside: UInt64 = 0
            var cut = rows[lane]
            if isPlain {
                cut = 0
                rows[lane].forEachBit { bit in
                    let cell = outline.cell(x: Int(longitudes[bit]) &* 1_000, y: Int(latitudes[bit]) &* 1_000)
                    inside |= cell.isInside &<< UInt64(truncatingIfNeeded: bit)
                    cut |= cell.isCut &<< UInt64(truncatingIfNeeded: bit)
                }
                inside &= ~cut
            }
            cut.forEachBit { bit in
                inside |= (contains(latitude: latitudes[bit], longitude: longitudes[bit]) ? 1 : 0) << UInt64(bit)
            }
            rows[lane] = inside
        }
    }

    private func mayCut(_ tile: Tile) -> Bool {
        (-1...2).contains { turn in
            outline.mayCut(
                xs: Int(tile.west) * 1_000 + turn * Self.circle...Int(tile.east) * 1_000 + turn * Self.circle,
                ys: Int(tile.south) * 1_000...Int(tile.north) * 1_000)
        }
    }

    @inline(__always)
    private func contains(latitude: Int32, longitude: Int32) -> Bool {
        var x = Int(longitude) * 1_000 - Self.circle
        while x < outline.west { x += Self.circle }
        while x < outline.east {
            if outline.contains(x: x, y: Int(latitude) * 1_000) { return true }
            x += Self.circle
        }
        return false
    }
}
