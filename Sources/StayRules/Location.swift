import Glibc
import StayModel
import StaySupport

/// A point on Earth, in millionths of a degree.
@usableFromInline
package struct Location: Hashable, Sendable {
    package static let unitsPerDegree = 1_000_000
    package static let earthRadiusMeters = 6_371_008.8

    /// Within ±90°.
    @usableFromInline package var latitude: Int
    /// Within ±180°.
    @usableFromInline package var longitude: Int

    @inlinable
    package init(latitude: Int, longitude: Int) {
        self.latitude = latitude
        self.longitude = longitude
    }

    /// Nil if either is.
    @inlinable
    package init?(latitude: Int?, longitude: Int?) {
        guard let latitude, let longitude else { return nil }
        self.latitude = latitude
        self.longitude = longitude
    }

    /// Nil if either is out of range.
    package init?(latitude: DecimalNumber, longitude: DecimalNumber) {
        guard let north = latitude.scaled(fractionDigits: 6), let east = longitude.scaled(fractionDigits: 6),
            north.magnitude <= 90_000_000, east.magnitude <= 180_000_000
        else { return nil }
        self.init(latitude: Int(north), longitude: Int(east))
    }

    package var coordinate: Coordinate {
        Coordinate(latitude: Double(latitude) / 1e6, longitude: Double(longitude) / 1e6)
    }

    /// The great-circle distance, to the metre.
    package func meters(from origin: Coordinate) -> Int {
        let here = coordinate.unitVector
        let there = origin.unitVector
        // Unlike the haversine, this stays accurate on the far side of the Earth.
        let across = here - there
        let along = here + there
        let angle = 2 * atan2((across * across).sum().squareRoot(), (along * along).sum().squareRoot())
        return Int((angle * Self.earthRadiusMeters).rounded())
    }
}

extension Coordinate {
    /// The point on a sphere of radius 1.
    package var unitVector: SIMD3<Double> {
        let north = latitude * .pi / 180
        let east = longitude * .pi / 180
        return SIMD3(cos(north) * cos(east), cos(north) * sin(east), sin(north))
    }
}
