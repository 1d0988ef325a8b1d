import StayModel
import StayRules
import StaySupport

/// Builds the columns of a segment's own rows, but those of their days, in one pass.
struct RowIndexer {
    /// Of one place. Each is indexed with all that follows it, so without a limit the cost would be quadratic.
    private static let maxWiderAreas = 10

    private let sections: SectionWriter
    private let shape: Shape
    /// By tag.
    private var fields: [(any FieldColumnBuilder)?]
    private let places: LabelIndex.Builder
    private let homeShape: Shape
    private let markets: Markets
    private var homes = OfferTable.Builder(forHotels: false)
    private let format2Rows: MutableBitmap
    private var positions: [Int] = []
    private var locations: [Location?] = []
    private var ids: [ListingID] = []
    private var idHashes: [UInt64] = []
    private var names: [[UInt8]] = []

    init(sections: SectionWriter, shape: Shape, homes homeShape: Shape, markets: Markets, settings: CatalogSettings) {
        self.homeShape = homeShape
        self.markets = markets
        self.sections = sections
        self.shape = shape
        fields = Array(repeating: nil, count: settings.schema.tagCount)
        for field in settings.schema.fields { fields[field.tag] = FieldColumn.builder(for: field, shape: shape) }
        places = LabelIndex.Builder("places", shape: shape)
        format2Rows = sections.allocate("format2Rows", count: shape.paddedWordCount)
    }

    var hasThroughRules: Bool { homes.hasThroughRules }

    /// Takes every row, in order. Padding has values like any row, but cannot be looked up.
    mutating func add(row: Int, _ record: ListingRecord, isPadding: Bool) {
        for member in record.members { fields[member.tag]?.add(member, row: row, isPadding: isPadding) }
        if row < homeShape.rowCount {
            homes.add(RowTerms(Offer(record), wholeUnit: markets.wholeUnit(ofWord: row / 64)), isPadding: isPadding)
        }
        if record.needsFormat2 { format2Rows.insert(row: row) }
        positions.append(record.position)
        locations.append(record.terms.location)
        let id = record.id
        ids.append(id)
        names.append(record.nameKey)
        guard !isPadding else { return }

        idHashes.append(Segment.hashPrefix(of: id) | UInt64(row))
        for place in record.texts(tag: StandardField.place.tag) { addAreas(of: place, row: row) }
    }

    func finish() {
        for field in fields { field?.build(into: sections) }
        places.build(into: sections)
        homes.build(into: sections, shape: homeShape)
        sections.store("id.hashes", idHashes.sorted())
        GeoColumns.build(into: sections, shape: shape, locations: locations)
        Ordering.build("byID", into: sections, shape: shape, keys: ids) { $0.precedes($1) }
        Ordering.build("byName", into: sections, shape: shape, keys: names) { $0.lexicographicallyPrecedes($1) }
        Ordering.build("byPosition", into: sections, shape: shape, keys: positions, by: <)
    }

    /// "Alfama, Lisbon" is in "Lisbon" too. An area is suggested as a `q`, so it is no longer than one.
    private func addAreas(of place: String, row: Int) {
        var area = place.utf8[...]
        var widerCount = area.count { $0 == UInt8(ascii: ",") }
        while !area.isEmpty {
            let isWanted = area.startIndex == place.startIndex || widerCount < Self.maxWiderAreas
            if isWanted, area.count <= SearchLimits.maxTextBytes {
                places.add(row: row, label: String(decoding: area, as: UTF8.self))
            }
            area = area.drop { $0 != UInt8(ascii: ",") }.dropFirst().drop { $0 == UInt8(ascii: " ") }
            widerCount -= 1
        }
    }

}
