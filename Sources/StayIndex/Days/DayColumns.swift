import StayModel
import StayRules

/// Availability and prices day by day, laid out so that one day of many rows is contiguous.
struct DayColumns: Sendable {
    /// The bitmaps that each day has, in their stored order.
    enum Plane: Int {
        /// Also set with no room left, and outside the listing's bookable dates.
        case blocked
        case noCheckOut
        /// The first of the four bits of a `MinimumStay` class.
        case minimumStay

        static let count = 6
    }

    /// The most nights whose running sum is sure not to wrap around.
    static let longestRun = 32
    /// Enough to tell apart the numbers of rooms that a search can ask for.
    static let spareRoomBits = 3

    /// Where each day's part of a column starts.
    struct Layout {
        let horizon: Horizon
        let rowCount: Int
        let wordStride: Int

        @inline(__always)
        func offset(of plane: Plane, slot: Int) -> Int { (slot &* Plane.count &+ plane.rawValue) &* wordStride }

        @inline(__always)
        func offsetOfSums(before slot: Int, word: Int) -> Int { slot &* rowCount &+ word &* 64 }

        @inline(__always)
        func offsetOfBounds(slot: Int, word: Int) -> Int { slot &* wordStride &+ word }

        var planesLength: Int { offset(of: .blocked, slot: horizon.dayCount) }
        var sumsLength: Int { offsetOfSums(before: horizon.dayCount + 1, word: 0) }
        var boundsLength: Int { offsetOfBounds(slot: horizon.dayCount, word: 0) }
    }

    private let layout: Layout
    let planes: Column<UInt64>
    /// For each slot, the rows whose night has a `minNightsThrough` above 1. Empty if no row has any.
    private let through: Column<UInt64>
    /// For each slot, how many rooms a row has left beyond one, up to seven. Empty for homes.
    private let spareRooms: Column<UInt64>
    /// For each tile, the first of its words here. Nil where no two rows share their days.
    private let firstWords: Column<Int32>?
    /// For each slot and row: the price of all earlier nights, in the row's `priceUnits`, rounded down, modulo 2¹⁶.
    /// So any stay is two reads of two bytes, and is off by less than 1.001 units.
    let runningSums: Column<UInt16>
    /// Negative where the unit does not divide every price, so that sums are not exact.
    let priceUnits: Column<Float>
    /// The unit that all of a word's rows share, which saves reading theirs; 0 if they differ.
    let sharedUnits: Column<Float>
    /// For each slot and word: the cheapest and the dearest night among the rows that are not blocked.
    let wordLows, wordHighs: Column<Float>
    /// The rows whose calendars change before or after the horizon's busy days.
    let irregularBefore, irregularAfter: Bitmap

    let spans: DaySpans
    /// Nil if no row is rated.
    let rates: RateFactors?

    var horizon: Horizon { layout.horizon }

    /// - Parameter rows: The shape of the table that they describe.
    init(in sections: Sections, for rows: Shape) {
        let isShared = sections.has("days.firstWords")
        let shape = isShared ? Shape(wordCount: (sections.column("days.sharedWords", count: 1)).first ?? 0) : rows
        firstWords = isShared ? sections.column("days.firstWords", count: rows.tiles.count) : nil
        let stored = (sections.column("horizon", count: 1) as Column<Horizon>).first
        let horizon = stored.flatMap { $0.isPlausible ? $0 : nil } ?? .empty
        layout = Layout(horizon: horizon, rowCount: shape.rowCount, wordStride: shape.paddedWordCount)
        spans = DaySpans(in: sections, layout: layout)
        rates = RateFactors(in: sections, shape: shape)
        planes = sections.column("days.planes", count: layout.planesLength)
        through =
            sections.has("days.through") ? sections.column("days.through", count: layout.boundsLength) : Column(.empty)
        spareRooms =
            isShared
            ? sections.column("days.spareRooms", count: Self.spareRoomBits * layout.boundsLength) : Column(.empty)
        runningSums = sections.column("days.sums", count: layout.sumsLength)
        priceUnits = sections.column("days.units", count: shape.rowCount)
        sharedUnits = sections.column("days.sharedUnits", count: shape.paddedWordCount)
        wordLows = sections.column("days.low", count: layout.boundsLength)
        wordHighs = sections.column("days.high", count: layout.boundsLength)
        irregularBefore = sections.column("days.irregularBefore", count: shape.paddedWordCount)
        irregularAfter = sections.column("days.irregularAfter", count: shape.paddedWordCount)
    }

    /// Where the days of a tile lie. Every other method takes tiles and words as this and `word` give them.
    @inline(__always)
    func tile(_ tile: Tile) -> Tile { firstWords.map { tile.moved(toWord: Int($0[tile.index])) } ?? tile }

    @inline(__always)
    func word(_ word: Int, of tile: Tile) -> Int { word &- tile.firstWord &+ self.tile(tile).firstWord }

    func spareRooms(slot: Int) -> BitPlanes {
        let length = Self.spareRoomBits * layout.wordStride
        return BitPlanes(
            words: spareRooms.part(from: slot * length, count: length), planeLength: layout.wordStride,
            count: Self.spareRoomBits)
    }

    @inline(__always)
    func bits(_ plane: Plane, slot: Int, in tile: Tile) -> Lanes<UInt64> {
        planes.lanes(from: layout.offset(of: plane, slot: slot) &+ tile.firstWord)
    }

    func throughBits(slot: Int, in tile: Tile) -> Lanes<UInt64> {
        through.lanes(from: layout.offsetOfBounds(slot: slot, word: tile.firstWord))
    }

    @inline(__always)
    func minimumStays(slot: Int) -> BitPlanes {
        let words = planes.part(from: layout.offset(of: .minimumStay, slot: slot), count: 4 * layout.wordStride)
        return BitPlanes(words: words, planeLength: layout.wordStride, count: 4)
    }

    /// `slot` may be one past the last.
    @inline(__always)
    func sums(before slot: Int, word: Int) -> Lanes<UInt16> {
        runningSums.lanes(from: layout.offsetOfSums(before: slot, word: word))
    }

    @inline(__always)
    func sums(of run: StayRuns.Run, word: Int) -> RunSums {
        RunSums(start: sums(before: run.start, word: word), end: sums(before: run.end, word: word))
    }

    /// Neither need be in bounds.
    @inline(__always)
    func prefetchSums(before slot: Int, word: Int) {
        let start = layout.offsetOfSums(before: slot, word: word)
        runningSums.prefetch(start)
        runningSums.prefetch(start &+ 32)
    }

    /// The bounds of one night for the words from `word` on.
    @inline(__always)
    func nightBounds(slot: Int, from word: Int) -> Estimates {
        let start = layout.offsetOfBounds(slot: slot, word: word)
        return Estimates(low: wordLows.lanes(from: start), high: wordHighs.lanes(from: start))
    }
}

/// A day's minimum stay in four bits. The usual minimums end a class, so the usual stays are decided exactly.
enum MinimumStay {
    /// The class of a day on which nobody can check in.
    static let never = 15

    /// The longest minimum in each class.
    private static let limits = [1, 2, 3, 4, 5, 6, 7, 10, 14, 21, 28, 30, 32, 90, SearchLimits.maxNights]

    static func classOf(_ nights: Int) -> Int {
        nights <= 7 ? max(0, nights - 1) : limits.firstIndex { nights <= $0 } ?? never
    }

    /// Whether a stay this long meets every minimum in its own class.
    static func endsClass(_ nights: Int) -> Bool { limits.contains(nights) }
}
