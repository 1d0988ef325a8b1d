import StayModel
import StayRecords
import StayRules
import StaySupport

/// A whole catalog at one moment: a base segment, and smaller ones of the listings that changed since.
///
/// It never changes. A request holds one snapshot from start to end, and all that it reads is valid until then.
package final class Snapshot: Sendable {
    /// A segment, less the rows that later changes replaced or removed.
    package struct Part: Sendable {
        package let segment: Segment
        package private(set) var live: Bitmap
        package private(set) var listingCount: Int
        package internal(set) var scores: ScoreTable
        private(set) var ratings: RatingCounts
        private(set) var contentHash: UInt64
        private(set) var questions: OpenQuestions
        /// Owns `live` once it differs from the segment's own bitmap.
        private var liveMemory: Allocation?

        init(_ segment: Segment) {
            self.segment = segment
            live = segment.occupied
            listingCount = segment.listingCount
            scores = ScoreTable(in: segment.sections, for: segment)
            ratings = segment.ratings
            contentHash = segment.contentHash
            questions = segment.questions
        }

        package var hasRemovals: Bool { listingCount < segment.listingCount }

        /// Gives the record of each live listing.
        func forEachRecord(_ body: (ListingRecord) throws -> Void) rethrows {
            try live.forEachRow { try body(segment.record(atRow: $0)) }
        }

        package func row(of id: ListingID) -> Int? {
            segment.row(of: id).flatMap { live.contains(row: $0) ? $0 : nil }
        }

        /// How many of `rows` are live.
        package func liveCount(in rows: Postings.Rows) -> Int {
            switch rows {
            case .bitmap(let rows): live.indices.reduce(0) { $0 + (live[$1] & rows[$1]).nonzeroBitCount }
            case .list(let rows) where !hasRemovals: rows.count
            case .list(let rows): rows.count { live.contains(row: Int($0)) }
            }
        }

        /// Takes distinct live rows. Copies of this part keep them.
        mutating func remove(rows: [Int]) {
            guard !rows.isEmpty else { return }
            let memory = Allocation(byteCount: live.bytes.count)
            let remaining = MutableBitmap(memory.bytes)
            memory.bytes.fill(from: live.bytes)
            for row in rows {
                remaining.remove(row: row)
                let record = segment.record(atRow: row)
                contentHash &-= record.contentHash
                questions.count(record, by: -1)
                ratings.count(record, by: -1)
            }
            live = remaining.readOnly
            liveMemory = memory
            listingCount -= rows.count
        }
    }

    /// Its exchange rates may be newer than those of its segments.
    package let settings: CatalogSettings
    /// The base first. No id is live in two of them.
    package let parts: [Part]
    package let listingCount: Int
    /// Depends only on the listings and the settings, never on how they were loaded.
    package let version: String
    package let questions: OpenQuestions

    /// Whether a request's `language` can mean anything.
    package let hasLanguages: Bool
    private let areScoresCurrent: Bool

    package convenience init(_ segment: Segment) {
        self.init(parts: [Part(segment)], rates: segment.settings.exchangeRates)
    }

    /// - Precondition: There is at least one part.
    /// - Parameter areScoresCurrent: If not, it answers as no fresh load would, and so gets a version that none has.
    init(parts: [Part], rates: ExchangeRates?, areScoresCurrent: Bool = true) {
        var settings = parts[0].segment.settings
        settings.exchangeRates = rates
        self.parts = parts
        self.settings = settings
        self.areScoresCurrent = areScoresCurrent
        hasLanguages =
            !settings.languages.isEmpty || parts.contains { $0.liveCount(in: .bitmap($0.segment.translatedRows)) > 0 }
        listingCount = parts.reduce(0) { $0 + $1.listingCount }
        questions = parts.reduce(into: OpenQuestions()) { $0.add($1.questions) }

        var hash = parts.reduce(parts[0].segment.settingsHash) { $0 &+ $1.contentHash }
        if rates != nil { hash &+= Hashing.hash(settings.encodedRates) }
        version = Hashing.hex(areScoresCurrent ? hash : .random(in: 0...UInt64.max))
    }

    /// The same listings at other rates. Nothing is indexed again.
    /// - Precondition: It has rates already, since only then do its records leave room for converted amounts.
    package func with(_ rates: ExchangeRates) -> Snapshot {
        Snapshot(parts: parts, rates: rates, areScoresCurrent: areScoresCurrent)
    }

    /// The catalog's own, and those of its listings. A listing whose currency has no rate is in no answer.
    package var currencies: Set<Currency> {
        parts.reduce(into: [settings.currency]) { found, part in
            for tile in part.segment.shape.tiles where tile.words.contains(where: { part.live[$0] != 0 }) {
                found.insert(part.segment.markets[row: tile.rows.lowerBound].currency)
            }
        }
    }

    package func find(_ id: ListingID) -> StoredListing? {
        for part in parts {
            if let row = part.row(of: id) { return StoredListing(segment: part.segment, row: row) }
        }
        return nil
    }

    package func contains(_ id: ListingID) -> Bool { find(id) != nil }

    /// The listings that were added, replaced or removed since the base was built.
    package var changedIDs: [ListingID] {
        var ids = Set<ListingID>()
        let base = parts[0]
        for word in base.live.indices where base.hasRemovals {
            (base.segment.occupied[word] & ~base.live[word]).forEachBit {
                ids.insert(base.segment.pieces(atRow: word * 64 + $0).id)
            }
        }
        for part in parts.dropFirst() { part.forEachRecord { ids.insert($0.id) } }
        return Array(ids)
    }

    /// The same listings as one segment.
    package func merged() -> Segment {
        if parts.count == 1, !parts[0].hasRemovals { return parts[0].segment }
        let builder = SegmentBuilder(settings: settings)
        for part in parts { builder.add(contentsOf: part) }
        return builder.finish()
    }
}
