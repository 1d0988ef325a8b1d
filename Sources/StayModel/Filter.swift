/// What a guest asks of a stay. Every condition must hold, every bound is inclusive, and `Filter()` hides nothing.
public struct Filter: Hashable, Sendable {
    /// Bounds on the price per night; with dates, on the stay's average.
    public var minPrice: Amount?
    public var maxPrice: Amount?
    /// The size of the party, infants not counted.
    public var minGuests: Int
    /// How many of the party are children, whom some taxes leave out.
    public var children: Int
    public var pets: Int
    public var requiredAmenities: Set<String>
    /// The stay or, with `nights`, the window to find one in.
    public var dateRange: DateRange?
    /// Flexible dates: the cheapest stay of this length within `dateRange`.
    public var nights: Int?
    /// Bounds on what the guest pays in all. They need `dateRange`.
    public var minTotal: Amount?
    public var maxTotal: Amount?
    public var minRating: Double?
    public var minBedrooms: Int?
    /// Only these listings. An empty set matches nothing.
    public var ids: Set<ListingID>?
    public var boundingBox: BoundingBox?
    /// Where distances are measured from. By itself it hides nothing.
    public var near: Coordinate?
    /// Needs `near`.
    public var radiusKm: Double?
    /// The corners of an area drawn on a map, 3 to 500. Longitudes past ±180 cross the antimeridian.
    public var polygon: [Coordinate]?
    /// Tests of attributes. Each is one `filter`, and so is lifted by its own facet and relaxed by itself.
    public var expressions: [FilterExpression] = []
    /// The party with its children's ages, one for each room, in place of `minGuests` and `children`.
    public var occupancy: [Occupancy] = []
    /// Divides the party among rooms, with an adult in each, in each hotel's cheapest way. It takes one `occupancy` at most.
    public var rooms: RoomCount?
    /// With `nights`, only stays that begin on these days. Empty is any.
    public var checkInDays: Set<Weekday> = []
    /// Only stays that can still be cancelled for free.
    public var freeCancellation = false

    public init(
        minPrice: Amount? = nil, maxPrice: Amount? = nil, minGuests: Int = 1, children: Int = 0, pets: Int = 0,
        requiredAmenities: Set<String> = [], dateRange: DateRange? = nil, nights: Int? = nil,
        minTotal: Amount? = nil, maxTotal: Amount? = nil, minRating: Double? = nil, minBedrooms: Int? = nil,
        ids: Set<ListingID>? = nil, boundingBox: BoundingBox? = nil, near: Coordinate? = nil, radiusKm: Double? = nil
    ) {
        self.minPrice = minPrice
        self.maxPrice = maxPrice
        self.minGuests = minGuests
        self.children = children
        self.pets = pets
        self.requiredAmenities = requiredAmenities
        self.dateRange = dateRange
        self.nights = nights
        self.minTotal = minTotal
        self.maxTotal = maxTotal
        self.minRating = minRating
        self.minBedrooms = minBedrooms
        self.ids = ids
        self.boundingBox = boundingBox
        self.near = near
        self.radiusKm = radiusKm
    }

    /// Whether anything is set, as for the dot on a filter button.
    public var isActive: Bool { self != Filter() }
}

extension Filter: Codable {
    /// Every key is optional, so that a filter saved today still opens when more are added.
    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        func read<Value: Decodable>(_ key: CodingKeys) throws -> Value? {
            try container.decodeIfPresent(Value.self, forKey: key)
        }
        try self.init(
            minPrice: read(.minPrice), maxPrice: read(.maxPrice), minGuests: read(.minGuests) ?? 1,
            children: read(.children) ?? 0, pets: read(.pets) ?? 0, requiredAmenities: read(.requiredAmenities) ?? [],
            dateRange: read(.dateRange), nights: read(.nights), minTotal: read(.minTotal), maxTotal: read(.maxTotal),
            minRating: read(.minRating), minBedrooms: read(.minBedrooms), ids: read(.ids),
            boundingBox: read(.boundingBox), near: read(.near), radiusKm: read(.radiusKm))
        polygon = try read(.polygon)
        expressions = try read(.expressions) ?? []
        occupancy = try read(.occupancy) ?? []
        rooms = try read(.rooms)
        checkInDays = try read(.checkInDays) ?? []
        freeCancellation = try read(.freeCancellation) ?? false
    }
}
