/// A listing's standard fields, for an app that has no type of its own.
public struct StayListing: Identifiable, Hashable, Codable, Sendable {
    public let id: ListingID
    public let title: String
    /// With dates, the average over the stay.
    public let pricePerNight: Amount
    public let guests: Int
    public let amenities: [String]
    public let place: String?
    public let category: String?
    public let bedrooms: Int?
    public let rating: Double?
    public let reviewCount: Int?
    public let petsAllowed: Bool?
    public let latitude: Double?
    public let longitude: Double?
    /// With dates.
    public let quote: Quote?
    /// With `near`.
    public let distanceKm: Double?
    /// From 0 to 100, in the recommended order.
    public let score: Double?
    /// With `explain`.
    public let scoreParts: [String: Double]?

    public var coordinate: Coordinate? {
        guard let latitude, let longitude else { return nil }
        return Coordinate(latitude: latitude, longitude: longitude)
    }
}

extension StayListing: Filterable {
    public var facts: ListingFacts {
        ListingFacts(
            id: id, title: title, rating: .known(rating), bedrooms: .known(bedrooms), coordinate: .known(coordinate),
            petsAllowed: petsAllowed ?? false, quote: quote, score: score)
    }
}
