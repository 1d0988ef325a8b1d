import StayModel
import StayRules
import StaySupport

/// An immutable index of some listings. Its columns and records are valid for as long as it is alive.
package final class Segment: Sendable {
    /// The rating and the bedrooms of a listing that has none.
    package static let missing = -1

    package let settings: CatalogSettings
    package let shape: Shape
    /// The rows that hold a listing rather than padding.
    let occupied: Bitmap
    let listingCount: Int
    /// The wrapping sum of the listings' hashes.
    let contentHash: UInt64

    package let guests, bedrooms, ratings: SlicedColumn
    /// Each row's index into `ratings.distinct`.
    let ratingRanks: RangedColumn
    package let petsAllowed: Bitmap
    package let amenities, categories, places: LabelIndex
    package let titleTokens, placeTokens: TextIndex
    package let byID, byName, byPosition: Ordering
    package let geo: GeoColumns
    let prices: PriceColumns
    let days: DayColumns
    /// The least and the greatest `maxNights` in force on any day.
    let shortestLimit, longestLimit: SlicedColumn
    let noticeDays: SlicedColumn

    package let sections: Sections
    let taxRegions: TaxRegions
    private let records: Column<UInt8>
    private let recordOffsets: Column<Int>
    /// The top half of each id's hash, above its row, in order.
    private let idHashes: Column<UInt64>

    /// Finds the columns. Unless `sections` were just built, check their `misfit` before any use.
    package init(sections: Sections, settings: CatalogSettings) {
        self.sections = sections
        self.settings = settings
        taxRegions = TaxRegions(settings)
        let tiles: Column<Tile> = sections.column("tiles")
        shape = Shape(wordCount: tiles.last.map { max(0, $0.firstWord + $0.wordCount) } ?? 0, tiles: tiles)
        occupied = sections.column("occupied", count: shape.paddedWordCount)
        contentHash = sections.column("contentHash", count: 1).first ?? 0
        records = sections.column("records")
        recordOffsets = sections.column("records.offsets", count: shape.rowCount)
        idHashes = sections.column("id.hashes")
        listingCount = idHashes.count

        guests = SlicedColumn("guests", in: sections, shape: shape)
        bedrooms = SlicedColumn("bedrooms", in: sections, shape: shape)
        ratings = SlicedColumn("rating", in: sections, shape: shape)
        ratingRanks = RangedColumn("ratingRank", in: sections, shape: shape)
        petsAllowed = sections.column("petsAllowed", count: shape.paddedWordCount)
        amenities = LabelIndex("amenities", in: sections, shape: shape)
        categories = LabelIndex("categories", in: sections, shape: shape)
        places = LabelIndex("places", in: sections, shape: shape)
        titleTokens = TextIndex("titleTokens", in: sections, shape: shape)
        placeTokens = TextIndex("placeTokens", in: sections, shape: shape)
        byID = Ordering("byID", in: sections, shape: shape)
        byName = Ordering("byName", in: sections, shape: shape)
        byPosition = Ordering("byPosition", in: sections, shape: shape)
        geo = GeoColumns(in: sections, shape: shape)
        prices = PriceColumns(in: sections, shape: shape)
        days = DayColumns(in: sections, shape: shape)
        shortestLimit = SlicedColumn("shortestLimit", in: sections, shape: shape)
        longestLimit = SlicedColumn("longestLimit", in: sections, shape: shape)
        noticeDays = SlicedColumn("noticeDays", in: sections, shape: shape)
    }

    package func record(atRow row: Int) -> ListingRecord {
        ListingRecord(startOf: Bytes(rebasing: records.bytes[recordOffsets[row]...]))
    }

    /// Starts loading these rows' records, so that the waits overlap instead of coming one after another.
    package func prefetchRecords(atRows rows: [Int]) {
        for row in rows { recordOffsets.prefetch(row) }
        for row in rows {
            for line in 0..<10 { records.prefetch(recordOffsets[row] + 64 * line) }
        }
    }

    /// - Complexity: O(log n).
    package func row(of id: ListingID) -> Int? {
        let hash = Self.hashPrefix(of: id)
        let first = idHashes.indices.partitionPoint { idHashes[$0] >= hash }
        return idHashes[first...].prefix { $0 >> 32 == hash >> 32 }
            .map { Int($0 & 0xFFFF_FFFF) }
            .first { record(atRow: $0).id == id }
    }

    /// The listing's prices and rules for the days of `window`, check-out included.
    package func tariff(of record: ListingRecord, during window: DateRange) -> Tariff {
        Tariff(
            terms: record.terms, schedule: record.schedule(covering: window.checkIn...window.checkOut),
            serviceFee: settings.serviceFee, taxes: taxRegions.rules[record.taxRegion])
    }

    /// The listing's own price, without reading its record unless a `Float` cannot hold it.
    package func basePrice(ofRow row: Int) -> Money {
        let price = prices.base.values[row]
        return price < Interval.exactBelow ? Money(price) : record(atRow: row).terms.pricePerNight
    }

    static func hashPrefix(of id: ListingID) -> UInt64 { Hashing.hash(id.identity) & 0xFFFF_FFFF_0000_0000 }
}
