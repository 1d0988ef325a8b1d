import StayModel
import StayRecords
import StayRules
import StaySupport

/// Told of memory that is about to be taken, so that it can stop the work. A routine call may be checked less closely.
typealias WillNeed = (_ bytes: Int, _ isRoutine: Bool) throws -> Void

/// A segment whose listings have their rows, and whose columns are being written.
struct SegmentDraft {
    let sections = SectionWriter()
    let shape, homes: Shape
    let markets: Markets
    private let occupied: Bitmap
    private let settings: CatalogSettings
    private let onTwoThreads: Bool

    init(_ tiling: Tiling, settings: CatalogSettings, plan: MarketPlan, onTwoThreads: Bool) {
        self.settings = settings
        self.onTwoThreads = onTwoThreads
        sections.store("settings", settings.encoded)
        sections.store("revision", Segment.revision)
        sections.store("tiles", tiling.tiles)
        sections.store("tiles.kinds", tiling.kindStarts)
        sections.store("records.offsets", tiling.records)
        shape = Shape(sections.sections.column("tiles"))
        homes = Shape(shape.tiles.part(from: 0, count: tiling.kindStarts[0]))

        let occupied: MutableBitmap = sections.allocate("occupied", count: shape.paddedWordCount)
        for (word, bits) in tiling.occupied.enumerated() { occupied[word] = bits }
        self.occupied = occupied.readOnly
        Markets.build(into: sections, from: plan, byWord: tiling.markets, zones: tiling.zones)
        markets = Markets(in: sections.sections, shape: shape, settings: settings)
    }

    /// Writes every column that is not of days or of offers.
    func indexRows(workingBytes: Int, willNeed: WillNeed) rethrows {
        let stored = StoredRecords(in: sections.sections, shape: shape)
        func run(_ pass: some RowPass, willNeed: WillNeed) rethrows {
            try stored.forEach(in: 0..<shape.rowCount) { row, record in
                if row.isMultiple(of: 64) { try willNeed(workingBytes, true) }
                pass.add(row: row, record, isPadding: !occupied.contains(row: row))
            }
            try willNeed(2 * workingBytes, false)
            pass.build(into: sections)
        }
        func indexText(willNeed: WillNeed) rethrows {
            try run(TextIndexer(shape: shape, settings: settings), willNeed: willNeed)
        }
        func indexTheRest(willNeed: WillNeed) rethrows {
            try run(FieldIndexer(shape: shape, settings: settings), willNeed: willNeed)
            try run(
                RowIndexer(
                    sections: sections, shape: shape, homes: homes, markets: markets, hasGroups: settings.varyBy != nil),
                willNeed: willNeed)
        }
        guard !onTwoThreads else {
            return inParallel(if: true, { indexTheRest { _, _ in } }, { indexText { _, _ in } })
        }
        try indexText(willNeed: willNeed)
        try indexTheRest(willNeed: willNeed)
    }

    func scoreAndIndexDays(of horizon: Horizon) {
        let stored = StoredRecords(in: sections.sections, shape: shape)
        let days = DayColumns.Builder(into: sections, of: homes, horizon: horizon)
        func addRows(ofWord word: Int, to filler: DayFiller) {
            stored.forEach(in: word * 64..<word * 64 + 64) { row, record in
                filler.add(rows: row..<row + 1, Offer(record), wholeUnit: markets.wholeUnit(ofWord: word))
            }
        }
        // Scores read no day, so they need not wait for the days to be filled.
        func scoreAndThenFill() {
            let unscored = Segment(sections: sections.sections, settings: settings)
            ScoreTable.build(into: sections, for: unscored, scale: unscored.ratings.scale(under: settings))
            days.fill(addRows)
        }
        inParallel(if: onTwoThreads, scoreAndThenFill, { days.fill(addRows) })
    }
}
