/// One room type under one rate plan.
public struct StayOffer: Hashable, Codable, Sendable {
    /// A room type or a rate plan, with the fields that it sets itself.
    public struct Part: Identifiable, Hashable, Sendable {
        public let id: ListingID
        public let title: String?
        public let amenities: [String]
        /// Every other field that has the shape of an attribute, by name.
        public let attributes: [String: AttributeValue]
    }

    private enum CodingKeys: String, CodingKey {
        case roomType, ratePlan, roomsLeft, quote, pricePerNight, guests, adults, children
        case writtenOccupancy = "occupancy"
        case givenReasons = "unavailable"
    }

    /// Nil if the listing has no room types.
    public let roomType: Part?
    /// Nil if the listing has no rate plans.
    public let ratePlan: Part?
    /// With dates: the fewest on any night.
    public let roomsLeft: Int?
    /// With dates, unless it cannot be booked.
    public let quote: Quote?
    /// These two come with `SearchClient.offers`.
    public let pricePerNight: Amount?
    public let guests: Int?
    /// With `Filter.rooms`: how many of the party sleep in it.
    public let adults, children: Int?
    private let writtenOccupancy: String?
    private let givenReasons: [UnavailableReason]?

    /// The same with the children's ages, if those are known.
    public var occupancy: Occupancy? { writtenOccupancy.flatMap(Occupancy.init) }

    /// Names it to `SearchClient.quote`.
    public var choice: OfferChoice { OfferChoice(roomType: roomType?.id, ratePlan: ratePlan?.id) }

    /// Every reason why it cannot be booked.
    public var unavailable: [UnavailableReason] { givenReasons ?? [] }
}

/// Every offer of one listing.
public struct ListingOffers: Hashable, Codable, Sendable {
    public struct Room: Hashable, Codable, Sendable {
        /// The size of its party.
        public let guests: Int
        /// The cheapest first, and those that cannot be booked last.
        public let offers: [StayOffer]
    }

    public let id: ListingID
    public let currency: String
    /// One for each `occupancy`, or for each room of the cheapest division.
    public let rooms: [Room]
    /// As in `Page`.
    public let staleSeconds: Int?
}

extension StayOffer.Part: Codable {
    private enum CodingKeys: CodingKey {
        case id, title, amenities
    }

    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        id = try container.decode(ListingID.self, forKey: .id)
        title = try container.decodeIfPresent(String.self, forKey: .title)
        amenities = try container.decodeIfPresent([String].self, forKey: .amenities) ?? []
        attributes = try decoder.attributes(besides: CodingKeys.self)
    }

    public func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encode(id, forKey: .id)
        try container.encodeIfPresent(title, forKey: .title)
        try container.encode(amenities, forKey: .amenities)
        try encoder.encode(attributes: attributes)
    }
}
