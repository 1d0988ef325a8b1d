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

    /// By the even-odd rule. A point on an edge is inside, since the server's exact arithmetic may have it so.
    func isInside(_ polygon: [Coordinate]) -> Bool {
        let slack = BoundingBox.slack
        guard let west = polygon.map(\.longitude).min() else { return true }
        let first = longitude + 360 * ((west - slack - longitude) / 360).rounded(.up)
        return [first, first + 360, first + 720].contains { longitude in
            var isInside = false
            for (start, end) in zip(polygon, polygon.dropFirst() + polygon.prefix(1))
            where (start.latitude > latitude) != (end.latitude > latitude) {
                let share = (latitude - start.latitude) / (end.latitude - start.latitude)
                let crossing = start.longitude + share * (end.longitude - start.longitude)
                if abs(crossing - longitude) <= slack { return true }
                if longitude < crossing { isInside.toggle() }
            }
            return isInside
        }
    }
}

extension BoundingBox {
    /// The server keeps positions to a millionth of a degree, so an edge may be half of that further out.
    fileprivate static let slack = 0.6e-6

    func contains(_ point: Coordinate) -> Bool {
        guard point.latitude >= south - Self.slack, point.latitude <= north + Self.slack else { return false }
        func degreesEast(_ degrees: Double) -> Double { degrees - 360 * (degrees / 360).rounded(.down) }
        return east - west >= 360
            || degreesEast(point.longitude - west + Self.slack) <= degreesEast(east - west) + 2 * Self.slack
    }
}
