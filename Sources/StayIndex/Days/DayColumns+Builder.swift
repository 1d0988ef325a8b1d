import Synchronization

extension DayColumns {
    /// The columns while they are filled. Threads may share that work.
    final class Builder: @unchecked Sendable {
        /// So many that two threads seldom write to one cache line.
        private static let wordsAtOnce = 64

        let layout: Layout
        let planes, irregularBefore, irregularAfter: MutableBitmap
        let runningSums: MutableColumn<UInt16>
        let priceUnits, sharedUnits, wordLows, wordHighs: MutableColumn<Float>
        let through, spareRooms: MutableBitmap?
        let spans: DaySpans.Builder
        let rates: RateFactors.Builder?

        private let wordCount: Int
        private let nextWord = Atomic(0)

        /// - Parameter offers: The shape of the table whose other columns `sections` has.
        /// - Parameter offerWords: For hotels, the word of offers that each word of the days is taken from.
        init(into sections: SectionWriter, of offers: Shape, offerWords: [Int]? = nil, horizon: Horizon) {
            let shape = offerWords.map { Shape(wordCount: $0.count) } ?? offers
            let hasThroughRules = StayLimits(in: sections.sections, shape: offers).hasThroughRules
            let countsRooms = offerWords != nil
            rates = RateFactors.Builder(
                into: sections, shape: shape, prices: PriceColumns(in: sections.sections, shape: offers)
            ) { offerWords?[$0] ?? $0 }
            wordCount = shape.wordCount
            sections.store("horizon", [horizon])
            layout = Layout(horizon: horizon, rowCount: shape.rowCount, wordStride: shape.paddedWordCount)
            planes = sections.allocate("days.planes", count: layout.planesLength)
            through = hasThroughRules ? sections.allocate("days.through", count: layout.boundsLength) : nil
            spareRooms =
                countsRooms ? sections.allocate("days.spareRooms", count: spareRoomBits * layout.boundsLength) : nil
            runningSums = sections.allocate("days.sums", count: layout.sumsLength)
            priceUnits = sections.allocate("days.units", count: shape.rowCount)
            sharedUnits = sections.allocate("days.sharedUnits", count: shape.paddedWordCount)
            wordLows = sections.allocate("days.low", count: layout.boundsLength)
            wordHighs = sections.allocate("days.high", count: layout.boundsLength)
            irregularBefore = sections.allocate("days.irregularBefore", count: shape.paddedWordCount)
            irregularAfter = sections.allocate("days.irregularAfter", count: shape.paddedWordCount)
            spans = DaySpans.Builder(into: sections, layout: layout)
        }

        /// Fills words until none is left.
        /// - Parameter addRows: Gives the filler all the rows of a word, in order.
        func fill(_ addRows: (_ word: Int, DayFiller) -> Void) {
            let filler = DayFiller(self)
            while case let first = nextWord.add(Self.wordsAtOnce, ordering: .relaxed).oldValue, first < wordCount {
                for word in first..<min(first + Self.wordsAtOnce, wordCount) { addRows(word, filler) }
            }
        }
    }
}
