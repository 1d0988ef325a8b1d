import StayModel
import StayRecords
import StayRules
import StaySupport
import Synchronization

/// An immutable index of some listings. Its columns and records are valid for as long as it is alive.
package final class Segment: Sendable {
    /// Grows whenever a column changes its meaning. A snapshot with an older one is indexed again from its records.
    /// The second number makes a new standard field count as such a change.
    package static let revision = [17, Schema.standard.count]

    package let settings: CatalogSettings
    let settingsHash: UInt64
    package let shape: Shape
    /// The row of each listing. The others are padding, or stand for a hotel's room types.
    let occupied: Bitmap
    let listingCount: Int
    /// The wrapping sum of the listings' hashes.
    let contentHash: UInt64
    let ratings: RatingCounts

    /// Each listing's own values, whatever its offers have.
    package let fields: FieldColumns
    /// The first tiles. A home is its own offer, and has the same row here as there.
    package let homes: OfferTable
    /// The other tiles. Nil if there are none.
    package let hotels: HotelIndex?
    package let text: TextIndex
    /// Each place, and each wider area that it names, for suggestions.
    package let places: LabelIndex
    package let byID, byName, byPosition: Ordering
    package let geo: GeoColumns
    package let markets: Markets
    /// The rows with an open question. Nil if there are none.
    package let questionedRows: Bitmap?
    let questions: OpenQuestions
    /// The rows that have a title or an amenity by language.
    let translatedRows: Bitmap
    /// For each of the settings' boosts, the rows that pass its filter.
    let boostedRows: [Bitmap]
    /// Each row's `ListingRecord.group`. Empty without `varyBy`.
    package let groups: Column<Int>
    package let sections: Sections
    private let records: StoredRecords
    /// The top half of each id's hash, above its row, in order.
    private let idHashes: Column<UInt64>
    private let knownLexicon = Mutex<Lexicon?>(nil)

    /// Finds the columns. Unless `sections` were just built, check their `misfit` before any use.
    package init(sections: Sections, settings: CatalogSettings) {
        self.sections = sections
        self.settings = settings
        settingsHash = settings.contentHash
        shape = Shape(sections.column("tiles"))
        occupied = sections.column("occupied", count: shape.paddedWordCount)

        contentHash = sections.column("contentHash", count: 1).first ?? 0
        ratings = sections.column("ratings", count: 1).first ?? RatingCounts()
        records = StoredRecords(in: sections, shape: shape)
        idHashes = sections.column("id.hashes")
        listingCount = idHashes.count

        fields = FieldColumns(settings.schema.fields, in: sections, shape: shape)
        text = TextIndex(in: sections, shape: shape)
        places = LabelIndex("places", in: sections, shape: shape)
        byID = Ordering("byID", in: sections, shape: shape)
        byName = Ordering("byName", in: sections, shape: shape)
        byPosition = Ordering("byPosition", in: sections, shape: shape)
        geo = GeoColumns(in: sections, shape: shape)
        markets = Markets(in: sections, shape: shape, settings: settings)
        let kindStarts: Column<Int> = sections.column("tiles.kinds", count: 2)
        let homeTiles = shape.tiles.part(from: 0, count: (kindStarts.first ?? 0).clamped(to: 0...shape.tiles.count))
        homes = OfferTable(
            in: sections, shape: Shape(homeTiles), settings: settings, markets: markets, fields: fields,
            records: records)
        hotels =
            homeTiles.count == shape.tiles.count
            ? nil : HotelIndex(in: sections, shape: shape, kindStarts: kindStarts, settings: settings, records: records)
        questions = OpenQuestions(in: sections)
        questionedRows = questions.isEmpty ? nil : sections.column("questions.rows", count: shape.paddedWordCount)
        translatedRows = sections.column("translatedRows", count: shape.paddedWordCount)
        boostedRows = settings.boosts.indices.map { [shape] in
            sections.column("boost\($0)", count: shape.paddedWordCount)
        }
        groups = sections.column("groups", count: settings.varyBy == nil ? 0 : shape.rowCount)
    }

    /// That of its settings, made when a search first needs it.
    package var lexicon: Lexicon {
        knownLexicon.withLock { known in
            let lexicon = known ?? Lexicon(settings)
            known = lexicon
            return lexicon
        }
    }

    /// Those whose filters the row passes.
    package func boosts(ofRow row: Int) -> [Boost] {
        boostedRows.isEmpty ? [] : zip(boostedRows, settings.boosts).filter { $0.0.contains(row: row) }.map(\.1)
    }

    package func record(atRow row: Int) -> ListingRecord { records[row] }

    /// Quicker than the whole record.
    package func pieces(atRow row: Int) -> RecordPieces { records.pieces(atRow: row) }

    /// Starts loading these rows' records, so that the waits overlap instead of coming one after another.
    package func prefetchRecords(atRows rows: Column<Int>, isForNames: Bool = false) {
        records.prefetch(rows, isForNames: isForNames)
    }

    /// - Complexity: O(log n).
    package func row(of id: ListingID) -> Int? { row(withHashPrefix: Self.hashPrefix(of: id)) { $0 == id } }

    /// The row whose id has this `shortHash`.
    package func row(withShortHash hash: Int) -> Int? {
        row(withHashPrefix: (UInt64(truncatingIfNeeded: hash) >> 16) << 32) { Self.shortHash(of: $0) == hash }
    }

    /// 48 bits, which stand for an id in a cursor.
    package static func shortHash(of id: ListingID) -> Int { Int(Hashing.hash(id.identity) >> 16) }

    private func row(withHashPrefix hash: UInt64, where isSought: (ListingID) -> Bool) -> Int? {
        let first = idHashes.indices.partitionPoint { idHashes[$0] >= hash }
        return idHashes[first...].prefix { $0 >> 32 == hash >> 32 }
            .map { Int($0 & 0xFFFF_FFFF) }
            .first { isSought(pieces(atRow: $0).id) }
    }

    static func hashPrefix(of id: ListingID) -> UInt64 { Hashing.hash(id.identity) & 0xFFFF_FFFF_0000_0000 }
}
