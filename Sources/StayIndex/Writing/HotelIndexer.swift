import StayRecords
import StayRules
import StaySupport

/// Lays out and indexes the offers of a segment's hotels, as `HotelIndex` reads them.
struct HotelIndexer {
    private typealias Slot = HotelLayout.Slot

    /// About what one offer takes while its columns are built, without its labels and its rules.
    static let workingBytes = 300
    private static let bytesAnAttribute = 12
    private static let bytesARule = 40

    private let sections: SectionWriter
    private let tiling: Tiling
    private let markets: Markets
    private let record: (_ offset: Int) -> ListingRecord
    private let folded, countingRoomsByPlan: MutableBitmap

    private var layers: [Tile] = []
    private var firstLayers: [Int32]
    /// For each layer, the first word of its days.
    private var firstDayWords: [Int32] = []
    /// For each word of the day columns, the word of offers that they are taken from.
    private var dayWords: [Int] = []
    private var owners: [Int32] = []
    private var slots: [Slot?] = []

    init(
        into all: SectionWriter, shape: Shape, tiling: Tiling, markets: Markets,
        record: @escaping (_ offset: Int) -> ListingRecord
    ) {
        sections = all.under(HotelIndex.prefix)
        self.tiling = tiling
        self.markets = markets
        self.record = record
        folded = sections.allocate("folded", count: shape.paddedWordCount)
        countingRoomsByPlan = sections.allocate("countingRoomsByPlan", count: shape.paddedWordCount)
        firstLayers = Array(repeating: 0, count: tiling.kindStarts[0] + 1)
        for tile in tiling.tiles.dropFirst(tiling.kindStarts[0]) { addLayers(of: tile) }
        sections.store("tiles", layers)
        sections.store("firstLayers", firstLayers)
        sections.store("owners", owners)
        sections.store("keys", slots.map { $0?.key ?? Offer.Key() })
    }

    var dayRowCount: Int { dayWords.count * 64 }

    func indexOffers(settings: CatalogSettings, plan: MarketPlan, onTwoThreads: Bool, willNeed: WillNeed) rethrows {
        let bytesARow = Self.workingBytes + settings.schema.declared.count * Self.bytesAnAttribute
        try willNeed(slots.count * bytesARow, false)
        let shape = Shape(sections.sections.column("tiles"))
        Markets.build(
            into: sections, from: plan, byWord: owners.map { tiling.markets[Int($0)] },
            zones: tiling.zones.isEmpty ? [] : slots.indices.map { tiling.zones[listingRow(ofOffer: $0)] })
        guard !onTwoThreads else {
            return inParallel(
                if: true, { indexFields(settings.schema, shape: shape) { _, _ in } },
                { indexPrices(shape: shape) { _, _ in } })
        }
        try indexFields(settings.schema, shape: shape, willNeed: willNeed)
        try indexPrices(shape: shape, willNeed: willNeed)
    }

    private func indexFields(_ schema: Schema, shape: Shape, willNeed: WillNeed) rethrows {
        let occupied: MutableBitmap = sections.allocate("occupied", count: shape.paddedWordCount)
        var fields = OfferFields(schema, shape: shape)
        for word in owners.indices {
            try willNeed(nextBytes(gathered: fields.labelBytes), true)
            forEachOffer(ofWord: word) { _, own, slot in
                let offset = tiling.records[listingRow(ofOffer: own)]
                occupied.insert(row: own)
                fields.add(slot.key, of: record(offset), at: offset, row: own)
            }
        }
        try willNeed(nextBytes(gathered: fields.labelBytes), false)
        fields.build(into: sections)
    }

    private func indexPrices(shape: Shape, willNeed: WillNeed) rethrows {
        var table = OfferTable.Builder(forHotels: true)
        var ruleBytes = 0
        for word in owners.indices {
            let wholeUnit = markets.wholeUnit(ofWord: Int(owners[word]))
            try willNeed(nextBytes(gathered: ruleBytes), true)
            forEachOffer(ofWord: word) { rows, own, slot in
                let offer = Offer(slot.key, of: record(tiling.records[listingRow(ofOffer: own)]))
                let terms = RowTerms(offer, wholeUnit: wholeUnit, sharesDays: slot.isDerived)
                for row in rows { table.add(terms, isPadding: row != own) }
                ruleBytes += rows.count * (terms.rules.promotions.count + terms.rules.fees.count) * Self.bytesARule
            }
        }
        try willNeed(nextBytes(gathered: ruleBytes), false)
        table.build(into: sections, shape: shape)
    }

    /// An array that grows or is stored is held twice, and then the larger copy may be twice its size.
    private func nextBytes(gathered: Int) -> Int { slots.count * 8 + 2 * gathered }

    func indexDays(of horizon: Horizon, onTwoThreads: Bool) {
        sections.store("days.firstWords", firstDayWords)
        sections.store("days.sharedWords", [dayWords.count])
        let days = DayColumns.Builder(
            into: sections, of: Shape(sections.sections.column("tiles")), offerWords: dayWords, horizon: horizon)
        func addRows(ofWord dayWord: Int, to filler: DayFiller) {
            let word = dayWords[dayWord]
            let wholeUnit = markets.wholeUnit(ofWord: Int(owners[word]))
            forEachOffer(ofWord: word) { rows, own, slot in
                let record = record(tiling.records[listingRow(ofOffer: own)])
                let offer =
                    slot.isDerived ? Offer(slot.key.withoutPlan, of: record).unadjusted : Offer(slot.key, of: record)
                let first = dayWord * 64 + rows.lowerBound % 64
                filler.add(rows: first..<first + rows.count, offer, wholeUnit: wholeUnit)
            }
        }
        inParallel(if: onTwoThreads, { days.fill(addRows) }, { days.fill(addRows) })
    }

    /// Gives each offer's own row, among the rows that it fills. Padding repeats an offer of its word, so that it
    /// widens no bounds.
    private func forEachOffer(ofWord word: Int, _ body: (_ rows: Range<Int>, _ own: Int, Slot) -> Void) {
        let end = word * 64 + 64
        var start = word * 64
        for own in word * 64..<end {
            guard let slot = slots[own] else { continue }
            let next = (own + 1..<end).first { slots[$0] != nil } ?? end
            body(start..<next, own, slot)
            start = next
        }
        precondition(start == end, "Every word of a layer has an offer")
    }

    private func listingRow(ofOffer row: Int) -> Int { Int(owners[row / 64]) * 64 + row % 64 }

    private mutating func addLayers(of tile: Tile) {
        var lanes = [HotelLayout.Lane](repeating: HotelLayout.Lane(), count: tile.rows.count)
        for word in tile.words {
            tiling.occupied[word].forEachBit { bit in
                let row = word * 64 + bit
                let layout = HotelLayout(record(tiling.records[row]))
                let end = row + 1 - tile.rows.lowerBound
                lanes.replaceSubrange(end - layout.lanes.count..<end, with: layout.lanes)
                if layout.isFolded { folded.insert(row: row) }
                if layout.countsRoomsByPlan { countingRoomsByPlan.insert(row: row) }
            }
        }
        let sharedDays = dayWords.count
        dayWords += owners.count..<owners.count + tile.wordCount
        addLayers(of: tile, stacks: lanes.map(\.sharing), sharedDays: sharedDays)
        addLayers(of: tile, stacks: lanes.map(\.separate), sharedDays: nil)
        firstLayers.append(Int32(layers.count))
    }

    /// Adds a layer for each depth and each run of words that have an offer at that depth.
    /// - Parameter stacks: The offers of each of the tile's rows.
    /// - Parameter sharedDays: The first word of the days that they read; nil if each has its own.
    private mutating func addLayers(of tile: Tile, stacks: [[Slot]], sharedDays: Int?) {
        let depths = (0..<tile.wordCount).map { stacks[($0 * 64)...].prefix(64).reduce(0) { max($0, $1.count) } }
        for depth in 0..<(depths.max() ?? 0) {
            for run in depths.indices.split(whereSeparator: { depths[$0] <= depth }) {
                let first = owners.count
                layers.append(tile.moved(toWord: first, count: run.count, index: layers.count))
                firstDayWords.append(Int32(sharedDays.map { $0 + run.lowerBound } ?? dayWords.count))
                if sharedDays == nil { dayWords += first..<first + run.count }
                owners += run.map { Int32(tile.firstWord + $0) }
                slots += stacks[run.lowerBound * 64..<run.upperBound * 64].map { depth < $0.count ? $0[depth] : nil }
            }
        }
    }
}
