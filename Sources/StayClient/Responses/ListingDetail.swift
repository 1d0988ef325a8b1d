/// One listing, and whether it can be booked for the stay that was asked about.
public struct ListingDetail<Listing: Decodable & Sendable>: Decodable, Sendable {
    private enum CodingKeys: CodingKey {
        case currency, quote, unavailable, staleSeconds
    }

    public let listing: Listing
    public let currency: String
    /// Nil without dates, or when the stay cannot be booked.
    public let quote: Quote?
    /// Every reason why the stay cannot be booked.
    public let unavailable: [UnavailableReason]
    /// As in `Page`.
    public let staleSeconds: Int?

    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        listing = try decoder.singleValueContainer().decode(Listing.self)
        currency = try container.decode(String.self, forKey: .currency)
        quote = try container.decodeIfPresent(Quote.self, forKey: .quote)
        unavailable = try container.decodeIfPresent([UnavailableReason].self, forKey: .unavailable) ?? []
        staleSeconds = try container.decodeIfPresent(Int.self, forKey: .staleSeconds)
    }
}

/// It is not an enum, so that an older app can read a newer server's reasons.
public struct UnavailableReason: RawRepresentable, Hashable, Codable, Sendable {
    public let rawValue: String

    public init(rawValue: String) {
        self.rawValue = rawValue
    }

    public static let blocked = Self(rawValue: "blocked")
    public static let minNights = Self(rawValue: "minNights")
    public static let maxNights = Self(rawValue: "maxNights")
    public static let noCheckIn = Self(rawValue: "noCheckIn")
    public static let noCheckOut = Self(rawValue: "noCheckOut")
    public static let outsideBookableDates = Self(rawValue: "outsideBookableDates")
    public static let tooSoon = Self(rawValue: "tooSoon")
    public static let tooFarAhead = Self(rawValue: "tooFarAhead")
    public static let tooManyGuests = Self(rawValue: "tooManyGuests")
    public static let noPets = Self(rawValue: "noPets")
    /// Its calendar has no price for some night, for this length or for this party.
    public static let noRate = Self(rawValue: "noRate")
    /// The catalog's owner has yet to say how some of its data is meant.
    public static let openQuestion = Self(rawValue: "openQuestion")
}
