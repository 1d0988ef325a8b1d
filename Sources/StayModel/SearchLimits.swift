/// What the server accepts in one request.
public enum SearchLimits {
    public static let maxPageSize = 500
    public static let maxPage = 1_000_000
    public static let maxIDs = 500
    public static let maxIDBytes = 128
    public static let maxAmenities = 50
    public static let maxCategories = 50
    public static let maxWords = 32
    public static let maxTextBytes = 1_024
    public static let maxSortKeys = 3
    public static let maxFields = 200
    public static let maxFilters = 30
    /// Over all of a request's filters.
    public static let maxFilterTests = 200
    public static let maxFilterDepth = 20
    public static let maxFacetValues = 2_000
    public static let polygonCorners = 3...500
    /// Also the most children, pets and bedrooms.
    public static let maxGuests = 1_000
    public static let maxRooms = 8
    /// Of a party that `rooms` divides.
    public static let maxDividedGuests = 16
    public static let maxPromoCodeBytes = 128
    public static let maxNights = 365
    public static let maxFlexibleWindow = 186
    /// The check-in days of one `/api/dates`.
    public static let maxGridDays = 366
    public static let maxCalendarDays = 731
    public static let maxURLBytes = 24 * 1_024
}
