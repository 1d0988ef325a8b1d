import StayModel
import StayRecords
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
    /// In `ListingRecord.weight`.
    private static let outsizeAbove = 64

    private let settings: CatalogSettings
    private let records = Records()
    private var encoder: RecordEncoder
    private var entries: [Tiling.Entry] = []
    private var survey = Horizon.Survey()
    private var contentHash: UInt64 = 0
    private var ratings = RatingCounts()
    private var hotelOffers = 0
    /// The sum of the records' weights.
    private(set) var weight = 0
    private var heaviest = 0
    /// The number of each `ListingRecord.marketKey`, from 1.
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
        finish(tileCapacity: tileCapacity, onTwoThreads: count + hotelOffers > Self.largeAbove) { _, _ in }
    }

    /// As `finish`, but gives up rather than run out of memory. A job with a limit runs beside a catalog in service,
    /// and so keeps to one thread.
    package func finish(within budget: MemoryBudget) throws -> Segment {
        guard budget !== MemoryBudget.unlimited else { return finish() }
        return try finish(tileCapacity: Tile.capacity, onTwoThreads: false) { bytes, isRoutine in
            try isRoutine ? budget.check(needing: bytes) : budget.require(bytes)
        }
    }

    /// As `finish(within:)`, but leaves out its heaviest listings until the others fit or none is outsize.
    func finishWhatFits(in budget: MemoryBudget) -> (segment: Segment, leftOut: [ListingID]) {
        guard heaviest > Self.outsizeAbove else { return (finish(), []) }
        let offsets = entries.map(\.record)
        if let segment = try? finish(within: budget) { return (segment, []) }
        returnFreedMemory()
        let lighter = SegmentBuilder(settings: settings)
        var leftOut: [ListingID] = []
        for record in offsets.lazy.map(record(at:)) {
            if record.weight > max(heaviest / 2, Self.outsizeAbove) {
                leftOut.append(record.id)
            } else {
                lighter.add(record)
            }
        }
        let rest = lighter.finishWhatFits(in: budget)
        return (rest.segment, leftOut + rest.leftOut)
    }

    /// The days are indexed last, once the working memory of the other columns has been given back. They are half of
    /// most segments, so the peak is then little more than the finished size.
    private func finish(tileCapacity: Int, onTwoThreads: Bool, willNeed: WillNeed) rethrows -> Segment {
        let isLarge = count > Self.largeAbove
        let workingBytes = workingBytes
        func tidy() {
            if isLarge { returnFreedMemory() }
        }
        tidy()
        try willNeed(workingBytes, false)
        let plan = MarketPlan(entries, recordKeys: markets.sorted { $0.value < $1.value }.map(\.key))
        let tiling = Tiling(entries, plan: plan, capacity: min(tileCapacity, Tile.capacity))
        entries = []
        let draft = SegmentDraft(tiling, settings: settings, plan: plan, onTwoThreads: onTwoThreads)
        draft.sections.store("contentHash", [contentHash])
        draft.sections.store("ratings", [ratings])
        records.buffer.withBytes { draft.sections.add("records", bytes: $0, owner: records) }
        try draft.indexRows(workingBytes: workingBytes, willNeed: willNeed)
        tidy()

        let horizon = survey.horizon(today: settings.now().day(in: nil))
        let bytesARow = horizon.dayCount * Self.bytesADay
        if draft.homes.wordCount < draft.shape.wordCount {
            try willNeed(hotelOffers * HotelIndexer.workingBytes, false)
            let hotels = HotelIndexer(
                into: draft.sections, shape: draft.shape, tiling: tiling, markets: draft.markets, record: record(at:))
            try hotels.indexOffers(settings: settings, plan: plan, onTwoThreads: onTwoThreads, willNeed: willNeed)
            tidy()
            try willNeed(hotels.dayRowCount * (bytesARow + horizon.dayCount), false)
            hotels.indexDays(of: horizon, onTwoThreads: onTwoThreads)
        }
        try willNeed(draft.homes.rowCount * bytesARow + draft.shape.rowCount * Self.scoreBytes, false)
        draft.scoreAndIndexDays(of: horizon)
        return Segment(sections: draft.sections.sections, settings: settings)
    }

    private func register(_ offset: Int) {
        let record = record(at: offset)
        var market = 0
        if !record.marketKey.isEmpty {
            let key = record.marketKey.string
            market = markets[key] ?? markets.count + 1
            markets[key] = market
        }
        let layout = record.isHotel ? HotelLayout(record) : nil
        entries.append(
            Tiling.Entry(
                record: offset, price: layout?.lowestPrice ?? record.terms.pricePerNight,
                location: record.terms.location,
                market: Int32(market),
                footprint: layout?.footprint
                    ?? HotelLayout.Footprint(
                        depth: (record.lists.rules.isEmpty ? 0 : 1) + (record.lists.book.isEmpty ? 0 : 2))))
        survey.add(record)
        ratings.count(record, by: 1)
        if record.isHotel { hotelOffers += record.mostOffers }
        let weight = record.weight
        self.weight += weight
        heaviest = max(heaviest, weight)
        contentHash &+= record.contentHash
    }

    private func record(at offset: Int) -> ListingRecord {
        records.buffer.withBytes { ListingRecord(startOf: Bytes(rebasing: $0[offset...])) }
    }
}
