import Glibc
import StayModel
import StaySupport

/// Moves each listing by up to `meters`, the same way on every load and every replica.
///
/// The true point is first snapped to a grid and then shifted by a keyed hash of the id. The shift spreads the pins
/// out; the snap means that even someone who has the key learns only the grid cell.
package struct LocationBlur: Sendable {
    private let meters: Double
    private let key: UInt64

    /// Nil if the settings ask for no blur.
    package init?(_ settings: CatalogSettings) {
        guard settings.blurMeters > 0 else { return nil }
        meters = Double(settings.blurMeters)
        key = Hashing.hash(settings.blurKey ?? "")
    }

    package func apply(to location: Location, id: ListingID) -> Location {
        // Each of the two steps moves a point by less than half of `meters`.
        let reach = 0.48 * meters / Location.earthRadiusMeters
        let cell = reach * 2 / 3.0.squareRoot()
        let centre = (location.coordinate.unitVector / cell).rounded(.toNearestOrEven) * cell
        let hash = Hashing.hash(id.identity, seed: key)
        let fractions = SIMD3<Double>(SIMD3(hash, hash >> 21, hash >> 42) & 0x1F_FFFF) / 0x1p21
        let point = centre + (fractions - 0.5) * cell
        let unitsPerRadian = 180e6 / Double.pi
        return Location(
            latitude: Int((atan2(point.z, hypot(point.x, point.y)) * unitsPerRadian).rounded()),
            longitude: Int((atan2(point.y, point.x) * unitsPerRadian).rounded()))
    }
}
