import StayModel
import StayRecords
import StayRules
import StaySupport

/// Builds the columns of the schema's fields, of the boosts, and of the places to suggest.
final class FieldIndexer: RowPass {
    /// Of one place. Each is indexed with all that follows it, so without a limit the cost would be quadratic.
    private static let maxWiderAreas = 10

    /// By tag.
    private var fields: [(any FieldColumnBuilder)?]
    private let places: LabelIndex.Builder
    private let shape: Shape
    private let settings: CatalogSettings

    init(shape: Shape, settings: CatalogSettings) {
        self.shape = shape
        self.settings = settings
        let schema = settings.schema
        fields = Array(repeating: nil, count: schema.tagCount)
        for field in schema.fields { fields[field.tag] = FieldColumn.builder(for: field, shape: shape) }
        places = LabelIndex.Builder("places", shape: shape)
    }

    func add(row: Int, _ record: ListingRecord, isPadding: Bool) {
        record.forEachField { fields[$0.tag]?.add($0, row: row, isPadding: isPadding) }
        guard !isPadding else { return }
        record.texts(tag: StandardField.place.tag).forEachText { addAreas(of: $0, row: row) }
    }

    func build(into sections: SectionWriter) {
        for field in fields { field?.build(into: sections) }
        places.build(into: sections)
        buildBoosts(into: sections)
    }

    private func buildBoosts(into sections: SectionWriter) {
        guard !settings.boosts.isEmpty else { return }
        let columns = FieldColumns(settings.schema.fields, in: sections.sections, shape: shape)
        for (number, boost) in settings.boosts.enumerated() {
            let rows: MutableBitmap = sections.allocate("boost\(number)", count: shape.paddedWordCount)
            let scratch = Scratch()
            defer { withExtendedLifetime(scratch) {} }
            let compiler = ConditionCompiler(for: columns, shape: shape, tiles: Array(shape.tiles), scratch: scratch)
            // The reader has held the filter to this schema.
            guard let filters = compiler.filters(for: [(try? Condition(boost.filter, in: settings)) ?? .never]) else {
                continue
            }
            let passing: MutableLanes<UInt64> = scratch.lanes()
            for tile in shape.tiles {
                passing.fill(with: ~0)
                passing.keepWords(tile.wordMask)
                for filter in filters { filter.narrow(passing, in: tile) }
                for word in tile.words { rows[word] = passing[word - tile.firstWord] }
            }
        }
    }

    /// "Alfama, Lisbon" is in "Lisbon" too. An area is suggested as a `q`, so it is no longer than one.
    private func addAreas(of place: Bytes, row: Int) {
        var widerCount = place.reduce(0) { $0 &+ ($1 == UInt8(ascii: ",") ? 1 : 0) }
        var start = 0
        while start < place.count {
            let isWanted = start == 0 || widerCount < Self.maxWiderAreas
            if isWanted, place.count - start <= SearchLimits.maxTextBytes {
                places.add(row: row, label: place.part(start..<place.count))
            }
            start = place.place(of: ",", from: start) + 1
            while start < place.count, place[start] == UInt8(ascii: " ") { start += 1 }
            widerCount -= 1
        }
    }
}
