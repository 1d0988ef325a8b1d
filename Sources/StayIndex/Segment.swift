import StayModel
import StayRules
import StaySupport

/// An immutable index of some listings. Its columns and records are valid for as long as it is alive.
package final class Segment: Sendable {
    /// Grows whenever a column changes its meaning. A snapshot with an older one is indexed again from its records.
    /// The second number makes a new standard field count as such a change.
    package static let revision = [3, Schema.standard.count]

    package let settings: CatalogSettings
    /// The `ContentDigest` of the settings.
    let settingsHash: UInt64
    package let shape: Shape
    /// The rows that hold an offer rather than padding.
    let occupied: Bitmap
    /// The first row of each listing. Any further offers of it follow, and point to the same record.
    let listingRows: Bitmap
    let listingCount: Int
    /// The wrapping sum of the listings' hashes.
    let contentHash: UInt64

    /// By tag.
    private let columns: [FieldColumn?]
    /// The tags of the fields that `q` searches, the title first.
    package let searchedTags: [Int]
    /// Each place, and each wider area that it names, for suggestions.
    package let places: LabelIndex
    package let byID, byName, byPosition: Ordering
    package let geo: GeoColumns
    let prices: PriceColumns
    let days: DayColumns
    package let limits: StayLimits
    package let markets: Markets
    let twins: Twins
    /// The rows that have something that a catalog of format 1 could not say.
    let format2Rows: Bitmap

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
        settingsHash = ContentDigest.hash(of: settings)
        taxRegions = TaxRegions(settings)
        let tiles: Column<Tile> = sections.column("tiles")
        shape = Shape(wordCount: tiles.last.map { max(0, $0.firstWord + $0.wordCount) } ?? 0, tiles: tiles)
        occupied = sections.column("occupied", count: shape.paddedWordCount)
        listingRows = sections.column("listingRows", count: shape.paddedWordCount)
        contentHash = sections.column("contentHash", count: 1).first ?? 0
        records = sections.column("records")
        recordOffsets = sections.column("records.offsets", count: shape.rowCount)
        idHashes = sections.column("id.hashes")
        listingCount = idHashes.count

        let fields = settings.schema.fields
        var columns = [FieldColumn?](repeating: nil, count: settings.schema.tagCount)
        for field in fields { columns[field.tag] = FieldColumn(field, in: sections, shape: shape) }
        self.columns = columns
        searchedTags = fields.filter { $0.uses.contains(.searched) }.map(\.tag)
        places = LabelIndex("places", in: sections, shape: shape)
        byID = Ordering("byID", in: sections, shape: shape)
        byName = Ordering("byName", in: sections, shape: shape)
        byPosition = Ordering("byPosition", in: sections, shape: shape)
        geo = GeoColumns(in: sections, shape: shape)
        prices = PriceColumns(in: sections, shape: shape)
        days = DayColumns(in: sections, shape: shape)
        limits = StayLimits(in: sections, shape: shape)
        markets = Markets(in: sections, shape: shape, settings: settings)
        twins = Twins(in: sections, shape: shape)
        format2Rows = sections.column("format2Rows", count: shape.paddedWordCount)
    }

    /// - Precondition: The field is an attribute, or is searched. The typed forms below need it to be of their type.
    package func column(tag: Int) -> FieldColumn {
        guard let column = columns[tag] else { preconditionFailure("Field \(tag) has no column") }
        return column
    }

    package func orderedColumn(tag: Int) -> OrderedColumn {
        guard case .ordered(let column) = column(tag: tag) else { preconditionFailure("Field \(tag) has no order") }
        return column
    }

    package func labelIndex(tag: Int) -> LabelIndex {
        guard case .labels(let index) = column(tag: tag) else { preconditionFailure("Field \(tag) has no labels") }
        return index
    }

    package func textIndex(tag: Int) -> TextIndex {
        guard case .text(let index) = column(tag: tag) else { preconditionFailure("Field \(tag) has no text") }
        return index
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
    /// - Parameter today: In the row's time zone, if it has one.
    package func tariff(atRow row: Int, during window: DateRange, today: CalendarDay?) -> Tariff {
        let record = record(atRow: row)
        let turnover = record.terms[.turnoverNights] ?? 0
        var rules = record.rules
        if !settings.fees.isEmpty { rules.fees = settings.fees + rules.fees }
        if !settings.promotions.isEmpty { rules.promotions = settings.promotions + rules.promotions }
        return Tariff(
            terms: record.terms,
            schedule: record.schedule(
                covering: window.checkIn.advanced(by: -turnover)...window.checkOut.advanced(by: turnover)),
            rules: rules, serviceFee: settings.serviceFee, taxes: taxRegions.rules[record.taxRegion],
            wholeUnit: markets.wholeUnit(ofWord: row / 64), today: today)
    }

    /// The listing's own price, without reading its record unless a `Float` cannot hold it.
    package func basePrice(ofRow row: Int) -> Money {
        let price = prices.base.values[row]
        return price < Interval.exactBelow ? Money(price) : record(atRow: row).terms.pricePerNight
    }

    static func hashPrefix(of id: ListingID) -> UInt64 { Hashing.hash(id.identity) & 0xFFFF_FFFF_0000_0000 }
}
