import StayModel
import StaySupport

/// Keeps the rows inside a polygon, by the even-odd rule, in whole billionths of a degree and so exactly.
package final class PolygonFilter: RowFilter {
    /// A side that is not level, from its southern end.
    private struct Edge {
        let x, y, width, height: Int

        /// Whether a line due east from the point crosses it. It holds its southern end, but not its northern.
        @inline(__always)
        func isCrossed(x pointX: Int, y pointY: Int) -> Bool {
            pointY >= y && pointY - y < height
                && Int128(pointX - x) * Int128(height) < Int128(pointY - y) * Int128(width)
        }
    }

    private static let circle = 360_000_000_000
    private static let bandCount = 64

    private let geo: GeoColumns
    /// Moved by whole turns, so that `west` is within ±180°.
    private let west, east, south, north: Int
    private let edges: [Edge]
    /// The edges that reach into each strip of latitude, so that a point is held against only a few.
    private var bands = [[Edge]](repeating: [], count: bandCount)
    private let bandShift: Int

    /// - Precondition: There are corners, and they span at most two turns.
    package init(_ corners: [Coordinate], in segment: Segment) {
        let xs = corners.map(\.longitude.billionths)
        let ys = corners.map(\.latitude.billionths)
        let turns = ((xs.min() ?? 0) + Self.circle / 2).dividedRoundingDown(by: Self.circle) * Self.circle
        geo = segment.geo
        west = (xs.min() ?? 0) - turns
        east = (xs.max() ?? 0) - turns
        south = ys.min() ?? 0
        north = ys.max() ?? 0
        bandShift = Int.bitWidth - ((north - south) / Self.bandCount).leadingZeroBitCount
        edges = corners.indices.compactMap { one in
            let other = (one + 1) % corners.count
            let low = ys[one] < ys[other] ? one : other
            let high = one + other - low
            let edge = Edge(x: xs[low] - turns, y: ys[low], width: xs[high] - xs[low], height: ys[high] - ys[low])
            return edge.height > 0 ? edge : nil
        }
        for edge in edges {
            for band in band(of: edge.y)...band(of: edge.y + edge.height) { bands[band].append(edge) }
        }
    }

    package func mayKeep(_ tile: Tile) -> Bool {
        guard tile.isLocated, Int(tile.north) * 1_000 >= south, Int(tile.south) * 1_000 <= north else { return false }
        return (-1...2).contains { turn in
            Int(tile.east) * 1_000 + turn * Self.circle >= west && Int(tile.west) * 1_000 + turn * Self.circle <= east
        }
    }

    package func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) {
        guard mayKeep(tile) else { return rows.fill(with: 0) }
        guard mayCut(tile) else {
            if !contains(latitude: tile.south, longitude: tile.west) { rows.fill(with: 0) }
            return
        }
        for lane in 0..<tile.wordCount where rows[lane] != 0 {
            let latitudes = geo.latitudes.lanes(ofWord: tile.firstWord + lane)
            let longitudes = geo.longitudes.lanes(ofWord: tile.firstWord + lane)
            rows[lane].forEachBit { bit in
                if !contains(latitude: latitudes[bit], longitude: longitudes[bit]) { rows[lane] &= ~(1 << UInt64(bit)) }
            }
        }
    }

    /// False only if the whole tile is on one side of the outline.
    private func mayCut(_ tile: Tile) -> Bool {
        let latitudes = Int(tile.south) * 1_000...Int(tile.north) * 1_000
        return edges.contains { edge in
            // A level side is not among the edges, but it lies at the latitude where two of them end.
            if latitudes.contains(edge.y) || latitudes.contains(edge.y + edge.height) { return true }
            guard latitudes.overlaps(edge.y...edge.y + edge.height) else { return false }
            return (-1...2).contains { turn in
                Int(tile.east) * 1_000 + turn * Self.circle >= edge.x + min(0, edge.width)
                    && Int(tile.west) * 1_000 + turn * Self.circle <= edge.x + max(0, edge.width)
            }
        }
    }

    private func contains(latitude: Int32, longitude: Int32) -> Bool {
        let y = Int(latitude) * 1_000
        guard y >= south, y < north else { return false }
        var x = Int(longitude) * 1_000 - Self.circle
        while x < west { x += Self.circle }
        while x < east {
            var isInside = false
            for edge in bands[band(of: y)] where edge.isCrossed(x: x, y: y) { isInside.toggle() }
            if isInside { return true }
            x += Self.circle
        }
        return false
    }

    private func band(of y: Int) -> Int { (y - south) >> bandShift }
}
