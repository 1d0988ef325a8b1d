/// A listing with the server's id for it, which the app's own type may leave out.
struct Identified<Listing: Decodable & Sendable>: Decodable, Sendable {
    private enum CodingKeys: CodingKey {
        case id
    }

    let id: ListingID?
    let listing: Listing

    init(from decoder: any Decoder) throws {
        id = try decoder.container(keyedBy: CodingKeys.self).decodeIfPresent(ListingID.self, forKey: .id)
        listing = try decoder.singleValueContainer().decode(Listing.self)
    }
}
