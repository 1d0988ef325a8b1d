import StayModel
import StayRules
import StaySupport

/// Builds every column of a segment in one pass over its rows.
struct RowIndexer {
    private let sections: SectionWriter
    private let shape: Shape
    private var prices = PriceColumns.Builder()
    private let days: DayColumns.Builder
    private let petsAllowed: MutableBitmap
    private var amenities = LabelIndex.Builder()
    private var categories = LabelIndex.Builder()
    private var places = LabelIndex.Builder()
    private var titleTokens = TextIndex.Builder()
    private var placeTokens = TextIndex.Builder()
    private var guests = [Int]()
    private var bedrooms = [Int]()
    private var ratings = [Int]()
    private var positions = [Int]()
    private var shortestLimits = [Int]()
    private var longestLimits = [Int]()
    private var noticeDays = [Int]()
    private var locations: [Location?] = []
    private var ids: [ListingID] = []
    private var idHashes: [UInt64] = []
    private var names: [[UInt8]] = []

    init(sections: SectionWriter, shape: Shape, horizon: Horizon, currency: Currency) {
        self.sections = sections
        self.shape = shape
        days = DayColumns.Builder(into: sections, shape: shape, horizon: horizon, currency: currency)
        petsAllowed = sections.allocate("petsAllowed", count: shape.paddedWordCount)
    }

    /// Takes every row, in order. Padding has values like any row, but cannot be looked up.
    mutating func add(row: Int, _ record: ListingRecord, isPadding: Bool) {
        prices.add(record)
        days.add(row: row, record)
        addStayRules(of: record)
        if record.terms.petsAllowed == true { petsAllowed.insert(row: row) }
        guests.append(record.guests)
        bedrooms.append(record.bedrooms ?? Segment.missing)
        ratings.append(record.rating?.millionths ?? Segment.missing)
        positions.append(record.position)
        locations.append(record.location)
        let id = record.id
        let title = record.title
        ids.append(id)
        names.append(ListingRecord.nameKey(of: title))
        guard !isPadding else { return }

        idHashes.append(Segment.hashPrefix(of: id) | UInt64(row))
        titleTokens.add(row: row, text: title)
        for amenity in StoredText(json: record.amenitiesJSON) { amenities.add(row: row, label: amenity) }
        if let category = record.category { categories.add(row: row, label: category) }
        if let place = record.place {
            // "Alfama, Lisbon" is in "Lisbon" too.
            var area = place.utf8[...]
            while !area.isEmpty {
                places.add(row: row, label: String(decoding: area, as: UTF8.self))
                area = area.drop { $0 != UInt8(ascii: ",") }.dropFirst().drop { $0 == UInt8(ascii: " ") }
            }
            placeTokens.add(row: row, text: place)
        }
    }

    func finish() {
        prices.build(into: sections, shape: shape)
        sections.store("id.hashes", idHashes.sorted())
        GeoColumns.build(into: sections, shape: shape, locations: locations)
        amenities.build("amenities", into: sections, shape: shape)
        categories.build("categories", into: sections, shape: shape)
        places.build("places", into: sections, shape: shape)
        titleTokens.build("titleTokens", into: sections, shape: shape)
        placeTokens.build("placeTokens", into: sections, shape: shape)
        SlicedColumn.build("guests", into: sections, shape: shape, values: guests)
        SlicedColumn.build("bedrooms", into: sections, shape: shape, values: bedrooms)
        SlicedColumn.build("shortestLimit", into: sections, shape: shape, values: shortestLimits)
        SlicedColumn.build("longestLimit", into: sections, shape: shape, values: longestLimits)
        SlicedColumn.build("noticeDays", into: sections, shape: shape, values: noticeDays)
        let ratingRanks = SlicedColumn.build("rating", into: sections, shape: shape, values: ratings)
        RangedColumn.build("ratingRank", into: sections, shape: shape, values: ratingRanks.map { Float($0) })
        Ordering.build("byID", into: sections, shape: shape, keys: ids) { $0.precedes($1) }
        Ordering.build("byName", into: sections, shape: shape, keys: names) { $0.lexicographicallyPrecedes($1) }
        Ordering.build("byPosition", into: sections, shape: shape, keys: positions, by: <)
    }

    private mutating func addStayRules(of record: ListingRecord) {
        func capped(_ nights: Int?) -> Int { min(nights ?? .max, SearchLimits.maxNights) }
        var shortest = capped(record.terms.maxNights)
        var longest = capped(record.terms.maxNights)
        for span in record.spans where span.rules.maxNights != nil {
            shortest = min(shortest, capped(span.rules.maxNights))
            longest = max(longest, capped(span.rules.maxNights))
        }
        shortestLimits.append(shortest)
        longestLimits.append(longest)
        noticeDays.append(record.terms.advanceNoticeDays ?? 0)
    }
}
