/// What a catalog may hold, beside `FormatLimits` for its file and `Limits` for its numbers.
package enum CatalogLimits {
    package static let rows = 50_000_000
    /// Rows of a calendar, bookings or amenities table.
    package static let relatedRows = 1_000_000_000
    /// Different field names, over all rows.
    package static let fieldNames = 10_000
    package static let nameBytes = 1024
    /// The bytes of one text or one published field.
    package static let fieldBytes = 1 << 20
    package static let amenities = 10_000
    /// Reading stops once this many rows have been skipped and not one in a hundred was usable.
    package static let hopelessRows = 100_000
    /// The newest `stayedgeFormat` of a catalog, and the newest `version` of a config file.
    package static let formatVersion = 2
}
