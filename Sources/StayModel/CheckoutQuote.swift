/// The room type and the rate plan that a guest has chosen for one room.
public struct OfferChoice: Hashable, Sendable {
    /// Nil where the listing has none.
    public var roomType: ListingID?
    public var ratePlan: ListingID?

    public init(roomType: ListingID? = nil, ratePlan: ListingID? = nil) {
        self.roomType = roomType
        self.ratePlan = ratePlan
    }
}

/// What the rooms of one stay cost now, judged together.
public struct CheckoutQuote: Hashable, Decodable, Sendable {
    public struct Room: Hashable, Decodable, Sendable {
        private struct Part: Hashable, Decodable {
            let id: ListingID
        }

        private enum CodingKeys: String, CodingKey {
            case roomType, ratePlan, roomsLeft, quote
            case writtenOccupancy = "occupancy"
        }

        private let roomType, ratePlan: Part?
        /// With `Filter.rooms`: who sleeps in it, if every child's age is known.
        public var occupancy: Occupancy? { writtenOccupancy.flatMap(Occupancy.init) }
        private let writtenOccupancy: String?
        public let roomsLeft: Int
        public let quote: Quote

        public var choice: OfferChoice { OfferChoice(roomType: roomType?.id, ratePlan: ratePlan?.id) }
    }

    public let id: ListingID
    /// One for each room. Empty for a listing with neither room types nor rate plans.
    public let offers: [Room]
    /// Of all the rooms, with `nightly`.
    public let quote: Quote
    public let currency: String
    public let catalogVersion: String
}

extension SearchQuery {
    package func quoteQueryString(offers: [OfferChoice], expectedTotal: Amount?) -> String {
        let names = offers.map { "\($0.roomType?.description ?? "")/\($0.ratePlan?.description ?? "")" }
        // A flexible window is kept, so that it is refused and not taken for the stay.
        return
            ([queryString(keeping: .offers)] + names.map { "offer=" + $0.percentEncoded }
            + (expectedTotal.map { ["expectedTotal=\($0)"] } ?? []))
            .filter { !$0.isEmpty }.joined(separator: "&")
    }
}
