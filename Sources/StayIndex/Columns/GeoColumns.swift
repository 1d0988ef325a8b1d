import StayModel
import StayRules

/// Where each row is: in degrees for boxes and exact answers, and on the unit sphere for estimating distances.
package struct GeoColumns: Sendable {
    /// A ball that holds all of a tile's points.
    struct Ball: BitwiseCopyable {
        var x, y, z, radius: Float
    }

    /// The latitude of a row with no location.
    private static let nowhere = Int32.min

    package let latitudes, longitudes: Column<Int32>
    let x, y, z: Column<Float>
    let balls: Column<Ball>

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

    private static func ball(around points: ArraySlice<SIMD3<Float>>) -> Ball {
        let centre = SIMD3<Float>(points.reduce(SIMD3<Double>.zero) { $0 + SIMD3($1) } / Double(points.count))
        let farthest = points.reduce(0) { max($0, (($1 - centre) * ($1 - centre)).sum()) }
        return Ball(x: centre.x, y: centre.y, z: centre.z, radius: farthest.squareRoot())
    }
}
