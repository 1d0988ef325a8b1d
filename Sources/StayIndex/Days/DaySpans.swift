/// The day columns in brief, eight days at a time, so that a flexible search reads little of a long window.
struct DaySpans: Sendable {
    static let length = 8
    /// The longest stay that they tell of.
    static let maxNights = 7

    /// Where each span's part of a column starts.
    struct Layout {
        let spanCount: Int
        let wordStride: Int
        let rowCount: Int

        init(_ days: DayColumns.Layout) {
            spanCount = (days.horizon.dayCount + DaySpans.length - 1) / DaySpans.length
            wordStride = days.wordStride
            rowCount = days.rowCount
        }

        var boundsLength: Int { spanCount * wordStride }

        @inline(__always)
        func offsetOfOpen(nights: Int, span: Int) -> Int { ((nights &- 1) &* spanCount &+ span) &* wordStride }
    }

    private let layout: Layout
    private let open: Column<UInt64>
    private let lows, highs: Column<Float>
    /// For each span and row, by how many of its word's `sharedUnits` its cheapest open night is above the word's, up to 255.
    private let rises: Column<UInt8>

    init(in sections: Sections, layout days: DayColumns.Layout) {
        layout = Layout(days)
        open = sections.column("spans.open", count: Self.maxNights * layout.boundsLength)
        lows = sections.column("spans.low", count: layout.boundsLength)
        highs = sections.column("spans.high", count: layout.boundsLength)
        rises = sections.column("spans.rises", count: layout.spanCount * layout.rowCount)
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

    /// The rows of a word that may have an open night at this price or less in the span.
    /// - Parameter unit: The one that they share, which divides all their prices.
    @inline(__always)
    func rows(ofWord word: Int, span: Int, from price: Float, unit: Float) -> UInt64 {
        let rise = (price - lows[span &* layout.wordStride &+ word]) / unit
        guard rise >= 0 else { return 0 }
        return rises.lanes(from: span &* layout.rowCount &+ word &* 64).lanes(atMost: UInt8(min(rise, 255)))
    }

    struct Builder {
        private let layout: Layout
        private let open: MutableBitmap
        private let lows, highs: MutableColumn<Float>
        private let rises: MutableColumn<UInt8>

        init(into sections: SectionWriter, layout days: DayColumns.Layout) {
            layout = Layout(days)
            open = sections.allocate("spans.open", count: maxNights * layout.boundsLength)
            lows = sections.allocate("spans.low", count: layout.boundsLength)
            highs = sections.allocate("spans.high", count: layout.boundsLength)
            rises = sections.allocate("spans.rises", count: layout.spanCount * layout.rowCount)
        }

        /// - Parameter planes: The word's bits, day after day, each in the order of `DayColumns.Plane`.
        /// - Parameter nights: The bounds of its prices on each day.
        /// - Parameter cheapest: For each span, each row's cheapest open night.
        func add(word: Int, planes: Column<UInt64>, nights: Column<Interval>, cheapest: Column<Float>, unit: Float) {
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
                let (own, stored) = (
                    cheapest.lanes(ofWord: span), rises.lanes(from: span * layout.rowCount + word * 64)
                )
                for group in 0..<8 {
                    let rise: Floats = (own[group: group] - prices.low) / max(1, unit)
                    stored[group: group] = SIMD8(truncatingIfNeeded: rise.lesser(Floats(repeating: 255)).smallIntegers)
                }
            }
        }
    }
}
