import StayModel
import StayRecords
import StayRules
import StaySupport

/// One pass over a segment's rows, which builds some of its columns.
protocol RowPass: AnyObject {
    /// Takes every row, in order. Padding has values like any row, but cannot be looked up.
    func add(row: Int, _ record: ListingRecord, isPadding: Bool)
    func build(into sections: SectionWriter)
}

/// Builds the columns of prices and limits, locations, ids and orders.
final class RowIndexer: RowPass {
    private let shape: Shape
    private let homeShape: Shape
    private let markets: Markets
    private var homes = OfferTable.Builder(forHotels: false)
    private let translatedRows: MutableBitmap
    private var questions = OpenQuestions()
    private var questionedRows: [Int] = []
    /// Empty without `varyBy`.
    private let groups: MutableColumn<Int>
    private var locations: [Location?] = []
    private var idHashes = GrowingColumn<Keyed>()
    private var byID = Ordering.Builder()
    private var byName = Ordering.Builder()
    private var byPosition = Ordering.Builder()
    /// That of the row at hand, kept for its memory.
    private var nameKey: [UInt8] = []

    init(sections: SectionWriter, shape: Shape, homes homeShape: Shape, markets: Markets, hasGroups: Bool) {
        self.homeShape = homeShape
        self.markets = markets

        self.shape = shape
        translatedRows = sections.allocate("translatedRows", count: shape.paddedWordCount)
        groups = sections.allocate("groups", count: hasGroups ? shape.rowCount : 0)
    }

    func add(row: Int, _ record: ListingRecord, isPadding: Bool) {
        if row < homeShape.rowCount {
            homes.add(RowTerms(Offer(record), wholeUnit: markets.wholeUnit(ofWord: row / 64)), isPadding: isPadding)
        }
        if record.hasTranslations { translatedRows.insert(row: row) }
        if !groups.indices.isEmpty { groups[row] = record.group }
        byPosition.add(record.position)
        locations.append(record.terms.location)
        let id = record.id
        byID.add(id)
        record.pieces.makeNameKey(in: &nameKey)
        nameKey.withBytes { byName.add($0) }
        guard !isPadding else { return }
        questions.count(record, by: 1)
        if record.hasQuestions { questionedRows.append(row) }
        idHashes.append(Keyed(key: Segment.hashPrefix(of: id), place: row))
    }

    func build(into sections: SectionWriter) {
        homes.build(into: sections, shape: homeShape)
        questions.build(into: sections, shape: shape, rows: questionedRows)
        idHashes.sortByKey()
        sections.store("id.hashes", idHashes.all.readOnly.map { $0.key | UInt64($0.place) })
        GeoColumns.build(into: sections, shape: shape, locations: locations)
        byID.build("byID", into: sections, shape: shape)
        byName.build("byName", into: sections, shape: shape)
        byPosition.build("byPosition", into: sections, shape: shape)
    }
}
