import StayModel
import StayPricing
import StayRecords
import StayRules

/// Keeps the rows that can be booked for a stay, or for some stay in its window.
package final class Availability: RowFilter {
    /// A tile whose open rows are kept for each arrival, and a bit for each group of its words that has been read.
    private struct KeptTile: BitwiseCopyable {
        var index = -1
        var groups: UInt8 = 0
    }

    /// The rows of one word that can check in on each arrival day, but for `unpriceable` ones.
    struct OpenRows {
        fileprivate let words: Bitmap
        fileprivate let start: Int

        @inline(__always)
        subscript(arrival: Int) -> UInt64 { words[start &+ arrival &* 64] }
    }

    let table: OfferTable
    let request: StayRequest
    let arrivals: ArrivalDays
    let isFlexible: Bool
    let todays: Todays
    /// Nil if no row is rated.
    let rates: RateBounds?

    private let caveats: Caveats?
    /// The bitmaps of rows that the day columns do not describe for these dates.
    private let irregular: [Bitmap]
    /// For each word of the tiles that have been narrowed, the rows that had to be asked about one by one.
    private let doubts: MutableBitmap?
    /// Ranking prices a page's rows, and rendering wants them again.
    private var pricedStays: RowCache<PricedStay?>
    /// That of the row which was last priced, kept for its memory.
    private var tariff = Tariff()
    /// A hotel's offers lie in several tiles, which are read in turn.
    private let keptTiles: MutableColumn<KeptTile>
    /// For each of `keptTiles` and each arrival, a lane for each word.
    private let openByArrival: MutableBitmap
    private let possible: MutableLanes<UInt64>

    package init(_ request: StayRequest, in table: OfferTable, now: Now, scratch: Scratch) {
        let days = table.days
        let window = request.window
        self.table = table
        self.request = request
        pricedStays = RowCache(scratch: scratch)
        todays = Todays(in: table.markets, now: now)
        arrivals = ArrivalDays(request, in: table, todays: todays, scratch: scratch)
        isFlexible = arrivals.count > 1
        var irregular: [Bitmap] = []
        if window.checkIn < days.horizon.start { irregular.append(days.irregularBefore) }
        if window.checkOut >= days.horizon.end { irregular.append(days.irregularAfter) }
        self.irregular = irregular
        rates = days.rates.map { RateBounds($0, for: request, days: days) }
        caveats = Caveats(for: request, in: table, now: now)
        doubts =
            isFlexible || !irregular.isEmpty || rates != nil ? scratch.column(count: table.shape.paddedWordCount) : nil
        keptTiles = scratch.column(count: table.isOfHotels && isFlexible ? 32 : 1)
        keptTiles.fill(with: KeptTile())
        openByArrival = scratch.column(count: 64 * arrivals.count * keptTiles.indices.count)
        possible = scratch.lanes()
    }

    /// The slot of each night of the window.
    var nightSlots: Column<Int> { arrivals.slots.part(from: 0, count: arrivals.slots.count - 1) }

    /// The stay that the row is quoted for; nil if it has none. Exact.
    package func pricedStay(forRow row: Int) -> PricedStay? {
        let row = table.twins.first(ofRow: row)
        if let known = pricedStays[row] { return known }
        let pricedStay = price(row, for: request, with: &tariff)
        pricedStays.insert(pricedStay, for: row)
        return pricedStay
    }

    /// The same for the stay that begins so many days into the window.
    func pricedStay(forRow row: Int, arriving arrival: Int, party: Party? = nil) -> PricedStay? {
        var one = request
        one.party = party ?? request.party
        one.window = DateRange(checkIn: request.window.checkIn.advanced(by: arrival), nights: request.nights)
        return price(row, for: one, with: &tariff)
    }

    /// Within one access to the tariff, which is otherwise copied.
    private func price(_ row: Int, for request: StayRequest, with tariff: inout Tariff) -> PricedStay? {
        load(&tariff, withRow: row)
        return tariff.pricedStay(for: request)
    }

    @inline(__always)
    func load(_ tariff: inout Tariff, withRow row: Int) { load(&tariff, with: table.offer(atRow: row), inRow: row) }

    @inline(__always)
    func load(_ tariff: inout Tariff, with offer: Offer, inRow row: Int) {
        table.load(
            &tariff, with: offer, during: request.window,
            wholeUnit: table.markets.wholeUnit(ofWord: row / 64), today: todays.day(ofRow: row))
    }

    package func prefetch(_ tile: Tile) {
        if arrivals.spans == nil { arrivals.prefetch(arrival: 0, in: tile, groups: tile.groups) }
    }

    package func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) {
        findPossibleRows(among: rows.readOnly, in: tile)
        let possible = possible
        let doubtful = arrivals.doubtful
        rates?.addDoubts(in: tile, to: doubtful)
        caveats?.addDoubts(in: tile, among: rows.readOnly, to: doubtful)
        for group in tile.groups { doubtful[group: group] &= possible[group: group] }
        for index in irregular.indices {
            let beyond = irregular[index].lanes(from: table.days.tile(tile).firstWord)
            for group in tile.groups {
                doubtful[group: group] |= beyond[group: group]
                possible[group: group] |= beyond[group: group]
            }
        }
        if let kept = doubts?.lanes(from: tile.firstWord) {
            for group in tile.groups { kept[group: group] = doubtful[group: group] }
        }
        var anyDoubt = Words.zero
        for group in tile.groups {
            rows[group: group] &= possible[group: group]
            anyDoubt |= rows[group: group] & doubtful[group: group]
        }
        guard anyDoubt != .zero else { return }
        for lane in 0..<tile.wordCount {
            (rows[lane] & doubtful[lane]).forEachBit { bit in
                if pricedStay(forRow: (tile.firstWord + lane) * 64 + bit) == nil { rows[lane] &= ~(1 << UInt64(bit)) }
            }
        }
    }

    func openRows(inWord word: Int, of tile: Tile) -> OpenRows {
        let place = place(of: tile)
        let lane = word - tile.firstWord
        let group = lane >> 3
        if keptTiles[place].index != tile.index { keptTiles[place] = KeptTile(index: tile.index) }
        if keptTiles[place].groups >> group & 1 == 0 {
            // Ranking wants a word or two of a tile. Whoever wants a second group goes on, and reading several is cheaper.
            let groups = (group..<group + (keptTiles[place].groups == 0 ? 1 : 4)).clamped(to: tile.groups)
            for group in groups { keptTiles[place].groups |= 1 << group }
            arrivals.start(tile)
            keepOpenRows(in: tile, groups: groups, lookahead: groups.count == 1 ? 4 : 2)
        }
        return OpenRows(words: openByArrival.readOnly, start: place * arrivals.count * 64 + lane)
    }

    /// The rows of each word whose price the day columns cannot bound, or nil if there can be none.
    /// - Precondition: The tile has been narrowed.
    @inline(__always)
    func unpriceable(in tile: Tile) -> Lanes<UInt64>? {
        doubts?.readOnly.lanes(from: tile.firstWord)
    }

    /// Whether the day columns bound all the rows of a block of rows.
    @inline(__always)
    func isPriceable(_ block: Block) -> Bool { doubts.map { $0[block.word ?? 0] & block.rows == 0 } ?? true }

    private func findPossibleRows(among rows: Lanes<UInt64>, in tile: Tile) {
        arrivals.start(tile)
        guard isFlexible else { return arrivals.findRows(arriving: 0, in: tile, groups: tile.groups, into: possible) }
        if arrivals.findRowsBySpans(among: rows, in: tile, into: possible) { return }
        let place = place(of: tile)
        keptTiles[place] = KeptTile(index: tile.index, groups: .max)
        keepOpenRows(in: tile, groups: tile.groups, lookahead: 1)
        possible.fill(with: 0)
        for arrival in 0..<arrivals.count {
            let open = openByArrival.lanes(ofWord: place * arrivals.count + arrival)
            for group in tile.groups { possible[group: group] |= open[group: group] }
        }
    }

    private func keepOpenRows(in tile: Tile, groups: Range<Int>, lookahead: Int) {
        let first = place(of: tile) * arrivals.count
        for arrival in 0..<lookahead { arrivals.prefetch(arrival: arrival, in: tile, groups: groups) }
        for arrival in 0..<arrivals.count {
            let open = openByArrival.lanes(ofWord: first + arrival)
            arrivals.prefetch(arrival: arrival + lookahead, in: tile, groups: groups)
            arrivals.findRows(arriving: arrival, in: tile, groups: groups, into: open)
        }
    }

    @inline(__always)
    private func place(of tile: Tile) -> Int { tile.index & (keptTiles.indices.count - 1) }
}
