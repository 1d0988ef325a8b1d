/// One page of results, holding the app's own listing type.
public struct Page<Listing> {
    public var listings: [Listing]
    /// From 1.
    public var page: Int
    public var limit: Int
    /// The exact number of matches on all pages.
    public var totalCount: Int
    public var totalPages: Int
    public var hasNextPage: Bool
    public var hasPreviousPage: Bool
    /// Continues after this page, even if the catalog changes. Nil on the last page.
    public var nextCursor: String?
    /// The ISO 4217 code of every amount.
    public var currency: String
    public var catalogVersion: String
    /// Present while the server knows that it is behind its source: by how much.
    public var staleSeconds: Int?
    /// Present when the query asked for some.
    public var facets: Facets?
    /// With no match: the filters whose removal gives some.
    public var relaxations: [Relaxation]?
    /// With no match: a spelling of the text that has results.
    public var didYouMean: String?
    /// With no match: up to three stays of the same length within a week that have some, the nearest first.
    public var nearbyDates: [NearbyDates]?
    /// Of a forgiving search: the typos that were mended.
    public var correctedWords: [CorrectedWord]?
    /// Of a forgiving search: the words without which it found these, when all of them together found too few.
    public var leftOutWords: [String]?
    /// Of a forgiving search: how each word was taken, in order.
    public var words: [TakenWord]?
    /// Present when the query asked for one.
    public var interpretation: Interpretation?
    public var ignoredParameters: [String]?
}

/// Other dates to try for a search that found nothing.
public struct NearbyDates: Hashable, Codable, Sendable {
    public let checkIn: CalendarDay
    public let checkOut: CalendarDay
    /// The number of matches on them.
    public let totalCount: Int
}

extension Page: Decodable where Listing: Decodable {}
extension Page: Encodable where Listing: Encodable {}
extension Page: Equatable where Listing: Equatable {}
extension Page: Sendable where Listing: Sendable {}

/// One filter to remove from a search that found nothing.
public struct Relaxation: Hashable, Codable, Sendable {
    /// The parameter's name. `checkIn` stands for the dates and all that needs them.
    public let drop: String
    /// The one amenity to drop, with `requiredAmenities`; the text of the one expression, with `filter`.
    public let value: String?
    /// The number of matches without it.
    public let totalCount: Int

    package init(drop: String, value: String?, totalCount: Int) {
        self.drop = drop
        self.value = value
        self.totalCount = totalCount
    }
}
