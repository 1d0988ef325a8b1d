/// The day columns in brief, eight days at a time, so that a flexible search reads little of a long window.
struct DaySpans: Sendable {
    static let length = 8
    /// The longest stay that they tell of.
    static let maxNights = 7

    /// Where each span's part of a column starts.
    struct Layout {
        let spanCount: Int
        let wordStride: Int

        init(_ days: DayColumns.Layout) {
            spanCount = (days.horizon.dayCount + DaySpans.length - 1) / DaySpans.length
            wordStride = days.wordStride
        }

        var boundsLength: Int { spanCount * wordStride }

        @inline(__always)
        func offsetOfOpen(nights: Int, span: Int) -> Int { ((nights &- 1) &* spanCount &+ span) &* wordStride }
    }

    private let layout: Layout
    private let open: Column<UInt64>
    private let lows, highs: Column<Float>

    init(in sections: Sections, layout days: DayColumns.Layout) {
        layout = Layout(days)
        open = sections.column("spans.open", count: Self.maxNights * layout.boundsLength)
        lows = sections.column("spans.low", count: layout.boundsLength)
        highs = sections.column("spans.high", count: layout.boundsLength)
    }

    /// The rows whose day planes allow a stay of `nights` from some day of the span, if it ends within the horizon.
    @inline(__always)
    func openRows(nights: Int, span: Int, in tile: Tile) -> Lanes<UInt64> {
        open.lanes(from: layout.offsetOfOpen(nights: nights, span: span) &+ tile.firstWord)
    }

    /// The cheapest and the dearest open night of the span, for the words from `word` on.
    @inline(__always)
    func nightBounds(span: Int, from word: Int) -> Estimates {
        let start = span &* layout.wordStride &+ word
        return Estimates(low: lows.lanes(from: start), high: highs.lanes(from: start))
    }

    struct Builder {
        private let layout: Layout
        private let open: MutableBitmap
        private let lows, highs: MutableColumn<Float>

        init(into sections: SectionWriter, layout days: DayColumns.Layout) {
            layout = Layout(days)
            open = sections.allocate("spans.open", count: maxNights * layout.boundsLength)
            lows = sections.allocate("spans.low", count: layout.boundsLength)
            highs = sections.allocate("spans.high", count: layout.boundsLength)
        }

        /// - Parameter planes: The word's bits, day after day, each in the order of `DayColumns.Plane`.
        /// - Parameter nights: The bounds of its prices on each day.
        func add(word: Int, planes: Column<UInt64>, nights: Column<Interval>) {
            typealias Plane = DayColumns.Plane
            for span in 0..<layout.spanCount {
                var rows = Words.zero
                var prices = Interval.empty
                for slot in span * length..<min((span + 1) * length, nights.count) {
                    prices.low = min(prices.low, nights[slot].low)
                    prices.high = max(prices.high, nights[slot].high)
                    let minimums = planes.part(from: slot * Plane.count + Plane.minimumStay.rawValue, count: 4)
                    var free = UInt64.max
                    for stay in 0..<min(maxNights, nights.count - 1 - slot) {
                        free &= ~planes[(slot + stay) * Plane.count + Plane.blocked.rawValue]
                        let noCheckOut = planes[(slot + stay + 1) * Plane.count + Plane.noCheckOut.rawValue]
                        // The class of so short a stay is its nights less one.
                        let tooShort = (0..<4).reduce(0) { stay >> $1 & 1 == 0 ? $0 | minimums[$1] : $0 & minimums[$1] }
                        rows[stay] |= free & ~(noCheckOut | tooShort)
                    }
                }
                for stay in 0..<maxNights {
                    open[layout.offsetOfOpen(nights: stay + 1, span: span) + word] = rows[stay]
                }
                lows[span * layout.wordStride + word] = prices.low
                highs[span * layout.wordStride + word] = prices.high
            }
        }
    }
}
