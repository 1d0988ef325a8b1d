import StayModel
import StayRules
import StaySupport

/// Takes listings one at a time and keeps only their compact records, then indexes them all at once.
package final class SegmentBuilder {
    private final class Records {
        var buffer = ByteBuffer()
    }

    /// For fewer listings, neither giving memory back nor a second thread is worth its time.
    private static let largeAbove = 8_192
    /// What a row takes for each indexed day, and for its scores while they are worked out.
    private static let bytesADay = 3
    private static let scoreBytes = 64

    private let settings: CatalogSettings
    private let records = Records()
    private var encoder: RecordEncoder
    private var entries: [Tiling.Entry] = []
    private var survey = Horizon.Survey()
    private var contentHash: UInt64 = 0
    /// The number of each `Market.key`, from 1.
    private var markets: [String: Int] = [:]

    package init(settings: CatalogSettings) {
        self.settings = settings
        encoder = RecordEncoder(settings: settings)
    }

    /// The number of listings so far.
    package var count: Int { entries.count }

    /// Adds a listing whose id is new to this builder. An inactive one is left out, since no route shows it.
    package func add(_ listing: Listing) {
        guard listing.isActive else { return }
        let offset = records.buffer.count
        encoder.append(listing, to: &records.buffer)
        register(offset)
    }

    /// Copies a record that was written under the same settings.
    package func add(_ record: ListingRecord) {
        let offset = records.buffer.count
        records.buffer.append(contentsOf: record.bytes)
        register(offset)
    }

    /// Copies the live listings of a part that has the same settings.
    func add(contentsOf part: Snapshot.Part) { part.forEachRecord(add) }

    /// What the next step of the work can take at once, as when an array doubles or is sorted.
    package var workingBytes: Int { count * 160 + records.buffer.count / 8 }

    /// Builds the index. The builder must not be used afterwards.
    /// - Parameter tileCapacity: Less than the most gives a small catalog the many tiles of a large one.
    package func finish(tileCapacity: Int = Tile.capacity) -> Segment {
        finish(tileCapacity: tileCapacity, onTwoThreads: count > Self.largeAbove) { _, _ in }
    }

    /// As `finish`, but gives up rather than run out of memory. A job with a limit runs beside a catalog in service,
    /// and so keeps to one thread.
    package func finish(within budget: MemoryBudget) throws -> Segment {
        guard budget !== MemoryBudget.unlimited else { return finish() }
        return try finish(tileCapacity: Tile.capacity, onTwoThreads: false) { bytes, isRoutine in
            try isRoutine ? budget.check(needing: bytes) : budget.require(bytes)
        }
    }

    /// The days are indexed last, once the working memory of the other columns has been given back. They are half of
    /// most segments, so the peak is then little more than the finished size.
    private func finish(
        tileCapacity: Int, onTwoThreads: Bool, willNeed: (_ bytes: Int, _ isRoutine: Bool) throws -> Void
    ) rethrows
        -> Segment
    {
        let listingCount = count
        let workingBytes = workingBytes
        func tidy() {
            if listingCount > Self.largeAbove { returnFreedMemory() }
        }
        tidy()
        try willNeed(workingBytes, false)
        let tiling = Tiling(entries, capacity: min(tileCapacity, Tile.capacity))
        entries = []
        let sections = SectionWriter()
        sections.store("settings", settings.encoded)
        sections.store("revision", Segment.revision)
        sections.store("contentHash", [contentHash])
        sections.store("tiles", tiling.tiles)
        sections.store("records.offsets", tiling.records)
        records.buffer.withBytes { sections.add("records", bytes: $0, owner: records) }

        sections.store("tiles.kinds", tiling.kindStarts)
        let shape = Shape(sections.sections.column("tiles"))
        let homes = Shape(shape.tiles.part(from: 0, count: tiling.kindStarts[0]))
        let occupied: MutableBitmap = sections.allocate("occupied", count: shape.paddedWordCount)
        for (word, bits) in tiling.occupied.enumerated() { occupied[word] = bits }

        let marketKeys = self.markets.sorted { $0.value < $1.value }.map(\.key)
        Markets.build(into: sections, keys: marketKeys, byWord: tiling.markets)
        let markets = Markets(in: sections.sections, shape: shape, settings: settings)

        let stored = StoredRecords(in: sections.sections, shape: shape)
        func run(_ pass: some RowPass, willNeed: (Int, Bool) throws -> Void) rethrows {
            try stored.forEach(in: 0..<shape.rowCount) { row, record in
                if row.isMultiple(of: 64) { try willNeed(workingBytes, true) }
                pass.add(row: row, record, isPadding: !occupied.readOnly.contains(row: row))
            }
            try willNeed(2 * workingBytes, false)
            pass.build(into: sections)
        }
        func newFieldIndexer() -> FieldIndexer { FieldIndexer(shape: shape, settings: settings) }
        func newTextIndexer() -> TextIndexer { TextIndexer(shape: shape, settings: settings) }
        func newRowIndexer() -> RowIndexer {
            RowIndexer(
                sections: sections, shape: shape, homes: homes, markets: markets, hasGroups: settings.varyBy != nil)
        }
        if onTwoThreads {
            func indexFieldsAndRows() {
                run(newFieldIndexer()) { _, _ in }
                run(newRowIndexer()) { _, _ in }
            }
            inParallel(if: true, indexFieldsAndRows, { run(newTextIndexer()) { _, _ in } })
        } else {
            try run(newFieldIndexer(), willNeed: willNeed)
            try run(newTextIndexer(), willNeed: willNeed)
            try run(newRowIndexer(), willNeed: willNeed)
        }
        tidy()

        let horizon = survey.horizon(today: CalendarDay(number: secondsSince1970() / 86_400))
        if homes.wordCount < shape.wordCount {
            var hotels = HotelIndexer(
                into: sections, shape: shape, tiling: tiling, markets: markets, record: record(at:))
            try hotels.indexOffers(settings: settings, marketKeys: marketKeys, willNeed: willNeed)
            tidy()
            try willNeed(hotels.dayRowCount * horizon.dayCount * (Self.bytesADay + 1), false)
            hotels.indexDays(of: horizon, onTwoThreads: onTwoThreads)
        }
        try willNeed(homes.rowCount * horizon.dayCount * Self.bytesADay + shape.rowCount * Self.scoreBytes, false)
        let days = DayColumns.Builder(
            into: sections, shape: homes, horizon: horizon,
            hasThroughRules: StayLimits(in: sections.sections, shape: homes).hasThroughRules, countsRooms: false)
        func addRows(ofWord word: Int, to filler: DayFiller) {
            stored.forEach(in: word * 64..<word * 64 + 64) { row, record in
                filler.add(row: row, Offer(record), wholeUnit: markets.wholeUnit(ofWord: word))
            }
        }
        // Scores read no day, so they need not wait for the days to be filled.
        func scoreAndThenFill() {
            let unscored = Segment(sections: sections.sections, settings: settings)
            ScoreTable.build(into: sections, for: unscored, statistics: PriceStatistics(unscored))
            days.fill(addRows)
        }
        inParallel(if: onTwoThreads, scoreAndThenFill, { days.fill(addRows) })
        return Segment(sections: sections.sections, settings: settings)
    }

    private func register(_ offset: Int) {
        let record = record(at: offset)
        var market = 0
        if !record.marketKey.isEmpty {
            let key = record.marketKey.string
            market = markets[key] ?? markets.count + 1
            markets[key] = market
        }
        entries.append(
            Tiling.Entry(
                record: offset, price: record.lowestPrice, location: record.terms.location, market: Int32(market),
                footprint: record.isHotel
                    ? HotelLayout(record).footprint : HotelLayout.Footprint(depth: record.lists.rules.isEmpty ? 0 : 1)))
        survey.add(record)
        contentHash &+= record.contentHash
    }

    private func record(at offset: Int) -> ListingRecord {
        records.buffer.withBytes { ListingRecord(startOf: Bytes(rebasing: $0[offset...])) }
    }
}
