import Glibc
import StayRules

/// A real city, with invented prices.
struct City: Sendable {
    struct Neighbourhood: Sendable {
        let name: String
        /// As listings give it: "Le Marais, Paris".
        let place: String
        let latitude: Double
        let longitude: Double
    }

    let name: String
    /// What a couple pays for a night in an ordinary flat, in dollars.
    let usualPrice: Double
    let taxRegion: String
    /// The busiest month, from 1.
    let peakMonth: Int
    let neighbourhoods: [Neighbourhood]
    /// Degrees of longitude that span as much ground as one of latitude.
    private let stretch: Double

    /// The largest first.
    static let all = table.split(separator: "\n").map { City(row: $0) }

    private init(row: Substring) {
        let cells = row.split(separator: "|").map { $0.split(separator: " ").joined(separator: " ") }
        let numbers = cells[1].split(separator: " ").compactMap { Double($0) }
        let name = cells[0]
        let latitude = numbers[0]
        let longitude = numbers[1]
        self.name = name
        usualPrice = numbers[2]
        peakMonth = Int(numbers[3])
        taxRegion = cells[2]
        stretch = (100 / cos(latitude * .pi / 180)).rounded() / 100
        let districts = cells[3].split(separator: ",").map { String($0.drop { $0 == " " }) }
        neighbourhoods = zip(districts, Self.layout).map { district, offset in
            let centre = Self.knownCentres[district] ?? (latitude + offset.north, longitude + offset.east)
            return Neighbourhood(name: district, place: "\(district), \(name)", latitude: centre.0, longitude: centre.1)
        }
    }

    /// A point within about two kilometres of the neighbourhood's centre.
    func location(in neighbourhood: Neighbourhood, with dice: inout Dice) -> Location {
        Location(
            latitude: Int((neighbourhood.latitude + 0.006 * dice.bell()) * 1e6),
            longitude: Int((neighbourhood.longitude + 0.006 * dice.bell() * stretch) * 1e6))
    }

    /// Where neighbourhoods go whose centres are not known, in degrees from the city's.
    private static let layout: [(north: Double, east: Double)] = [
        (0, 0), (0.018, 0.012), (-0.014, 0.022), (0.008, -0.026), (-0.022, -0.01), (0.03, -0.008),
    ]
}
