import Foundation

extension Coordinate {
    private static let earthRadiusMeters = 6_371_008.8

    /// Along a great circle.
    func meters(to other: Coordinate) -> Double {
        let radian = Double.pi / 180
        let northward = sin((other.latitude - latitude) * radian / 2)
        let eastward = sin((other.longitude - longitude) * radian / 2)
        let narrowing = cos(latitude * radian) * cos(other.latitude * radian)
        let haversine = northward * northward + narrowing * eastward * eastward
        return 2 * Self.earthRadiusMeters * asin(min(1, haversine.squareRoot()))
    }
}

extension BoundingBox {
    /// The server keeps positions to a millionth of a degree, so an edge may be half of that further out.
    private static let slack = 0.6e-6

    func contains(_ point: Coordinate) -> Bool {
        guard point.latitude >= south - Self.slack, point.latitude <= north + Self.slack else { return false }
        func degreesEast(_ degrees: Double) -> Double { degrees - 360 * (degrees / 360).rounded(.down) }
        return east - west >= 360
            || degreesEast(point.longitude - west + Self.slack) <= degreesEast(east - west) + 2 * Self.slack
    }
}
