import StayModel
import StayRules

/// Where each row is: in degrees for boxes and exact answers, and on the unit sphere for estimating distances.
package struct GeoColumns: Sendable {
    /// A ball that holds all of a tile's points.
    private struct Ball: BitwiseCopyable {
        var x, y, z, radius: Float
    }

    /// The latitude of a row with no location.
    private static let nowhere = Int32.min

    package let latitudes, longitudes: Column<Int32>
    private let x, y, z: Column<Float>
    private let balls: Column<Ball>

    init(in sections: Sections, shape: Shape) {
        latitudes = sections.column("latitude", count: shape.rowCount)
        longitudes = sections.column("longitude", count: shape.rowCount)
        x = sections.column("x", count: shape.rowCount)
        y = sections.column("y", count: shape.rowCount)
        z = sections.column("z", count: shape.rowCount)
        balls = sections.column("balls", count: shape.tiles.count)
    }

    static func build(into sections: SectionWriter, shape: Shape, locations: [Location?]) {
        let points = locations.map { SIMD3<Float>($0?.coordinate.unitVector ?? .zero) }
        sections.store("latitude", locations.map { $0.map { Int32($0.latitude) } ?? nowhere })
        sections.store("longitude", locations.map { Int32($0?.longitude ?? 0) })
        sections.store("x", points.map(\.x))
        sections.store("y", points.map(\.y))
        sections.store("z", points.map(\.z))
        sections.store("balls", shape.tiles.map { ball(around: points[$0.rows]) })
    }

    package func location(ofRow row: Int) -> Location? {
        latitudes[row] == Self.nowhere ? nil : Location(latitude: Int(latitudes[row]), longitude: Int(longitudes[row]))
    }

    /// Bounds on the straight lines from a point to those of a located tile, on a sphere of radius 1.
    func chords(from point: SIMD3<Float>, to tile: Tile) -> Interval {
        let ball = balls[tile.index]
        let offset = SIMD3(ball.x, ball.y, ball.z) - point
        let chord = (offset * offset).sum().squareRoot()
        let margin = ball.radius + (chord + ball.radius) * 0x1p-20
        return Interval(low: max(0, chord - margin), high: chord + margin)
    }

    @inline(__always)
    func prefetchPoints(ofWord word: Int, groups: Range<Int>) {
        x.lanes(ofWord: word).prefetch(groups)
        y.lanes(ofWord: word).prefetch(groups)
        z.lanes(ofWord: word).prefetch(groups)
    }

    @inline(__always)
    func squaredChords(from point: SIMD3<Float>, toWord word: Int, group: Int) -> Floats {
        let dx = x.lanes(ofWord: word)[group: group] - point.x
        let dy = y.lanes(ofWord: word)[group: group] - point.y
        let dz = z.lanes(ofWord: word)[group: group] - point.z
        let across: Floats = dx * dx + dy * dy
        return across + dz * dz
    }

    private static func ball(around points: ArraySlice<SIMD3<Float>>) -> Ball {
        let centre = SIMD3<Float>(points.reduce(SIMD3<Double>.zero) { $0 + SIMD3($1) } / Double(points.count))
        let farthest = points.reduce(0) { max($0, (($1 - centre) * ($1 - centre)).sum()) }
        return Ball(x: centre.x, y: centre.y, z: centre.z, radius: farthest.squareRoot())
    }
}
