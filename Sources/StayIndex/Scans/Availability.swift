import StayModel
import StayRules

/// Keeps the rows that can be booked for a stay, or for some stay in its window.
package final class Availability: RowFilter {
    private struct Arrival {
        let slot: Int
        let departureSlot: Int
    }

    let table: OfferTable
    let request: StayRequest
    /// The slot of each night of the window.
    let nightSlots: [Int]
    private let days: DayColumns
    private let arrivals: [Arrival]
    private let longEnough, surelyLongEnough: Threshold
    /// The rows for which the stay is shorter than every `minNightsThrough`, and than some. Nil if it is for none.
    private let throughRules: (all: Threshold, some: Threshold)?
    private let now: Int?
    private var lastToday: (market: Int, day: CalendarDay?) = (-1, nil)
    /// For each arrival, what the days until then rule out. It is kept for the last today.
    private var leadTimes: (today: CalendarDay?, byArrival: [[Threshold]])?
    private var lastAmounts = (twin: -1, total: 0, pricePerNight: 0)
    private let minimumClass: Int
    private let isMinimumExact: Bool
    /// The bitmaps of rows that the day columns do not describe for these dates.
    private let irregular: [Bitmap]

    /// For each word of the tiles that have been narrowed, the rows that had to be asked about one by one.
    private let doubts: MutableBitmap?
    /// Ranking prices a page's rows, and rendering wants them again.
    private var pricedStays = [Int: PricedStay](minimumCapacity: 48)

    // What is known of `loadedTile`, with a lane for each word.
    private var loadedTile = -1
    /// For each of `keptTiles`, and each arrival. A hotel's offers lie in several tiles, which are read in turn.
    private let openByArrival: MutableBitmap
    private var keptTiles: [Int]
    private let possible, doubtful, allowed, work, marked: MutableLanes<UInt64>

    /// - Parameter now: In seconds since 1970; nil if the catalog has no time zone.
    package init(_ request: StayRequest, in table: OfferTable, now: Int?, scratch: Scratch) {
        let days = table.days
        let window = request.window
        let work: MutableLanes<UInt64> = scratch.lanes()
        self.table = table
        self.request = request
        self.days = days
        self.work = work
        self.now = now
        nightSlots = (window.checkIn..<window.checkOut).map(days.horizon.slot)
        arrivals = request.arrivals.map { day in
            Arrival(
                slot: days.horizon.slot(of: day),
                departureSlot: days.horizon.slot(of: day.advanced(by: request.nights)))
        }
        let limits = table.limits
        func rows(with limit: StayLimits.Limit, atLeast bound: Int) -> Threshold {
            Threshold(limits[limit], bound: bound, keepsAbove: true, above: work)
        }
        longEnough = rows(with: .greatestMaxNights, atLeast: request.nights)
        surelyLongEnough = rows(with: .leastMaxNights, atLeast: request.nights)
        throughRules =
            limits[.greatestThrough].distinct.last ?? 0 <= request.nights
            ? nil
            : (
                rows(with: .leastThrough, atLeast: request.nights + 1),
                rows(with: .greatestThrough, atLeast: request.nights + 1)
            )
        minimumClass = MinimumStay.classOf(request.nights)
        isMinimumExact = MinimumStay.endsClass(request.nights)
        irregular =
            (window.checkIn < days.horizon.start ? [days.irregularBefore] : [])
            + (window.checkOut >= days.horizon.end ? [days.irregularAfter] : [])
        let hasDoubtfulPrices = arrivals.count > 1 || !irregular.isEmpty
        doubts = hasDoubtfulPrices ? scratch.column(count: table.shape.paddedWordCount) : nil
        keptTiles = Array(repeating: -1, count: table.isOfHotels && arrivals.count > 1 ? 32 : 1)
        openByArrival = scratch.column(count: 64 * arrivals.count * keptTiles.count)
        possible = scratch.lanes()
        doubtful = scratch.lanes()
        allowed = scratch.lanes()
        marked = scratch.lanes()
    }

    var isFlexible: Bool { arrivals.count > 1 }

    /// The stay that the row is quoted for; nil if it has none. Exact.
    package func pricedStay(forRow row: Int) -> PricedStay? {
        let row = table.twins.first(ofRow: row)
        if let known = pricedStays[row] { return known }
        let tariff = table.tariff(atRow: row, during: request.window, today: today(inWord: row / 64))
        let pricedStay = tariff.pricedStay(for: request)
        if pricedStays.count < 2 * SearchLimits.maxPageSize { pricedStays[row] = pricedStay }
        return pricedStay
    }

    /// Those of `pricedStay`, or zeros.
    func amounts(ofRow row: Int) -> (total: Money, pricePerNight: Money) {
        if case let twin = table.twins.first(ofRow: row), twin != lastAmounts.twin {
            let stay = pricedStay(forRow: twin)
            lastAmounts = (twin, stay?.bill.total ?? 0, stay?.pricePerNight ?? 0)
        }
        return (lastAmounts.total, lastAmounts.pricePerNight)
    }

    /// In the time zone of the word's rows, if they have one.
    func today(inWord word: Int) -> CalendarDay? {
        guard let now else { return nil }
        if case let market = table.markets.index(ofWord: word), market != lastToday.market {
            lastToday = (market, table.markets.all[market].timeZone?.day(at: now))
        }
        return lastToday.day
    }

    package func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) {
        load(tile)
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

    /// The rows of a word that can check in on one of the request's arrival days, but for `unpriceable` ones.
    func openRows(arrival: Int, in block: Block) -> UInt64 {
        let tile = block.tile
        if keptTiles[place(of: tile)] != tile.index { load(tile) }
        return openRows(arrival: arrival, in: tile)[(block.word ?? 0) - tile.firstWord]
    }

    @inline(__always)
    private func place(of tile: Tile) -> Int { tile.index & (keptTiles.count - 1) }

    @inline(__always)
    private func openRows(arrival: Int, in tile: Tile) -> MutableLanes<UInt64> {
        openByArrival.lanes(ofWord: place(of: tile) * arrivals.count + arrival)
    }

    /// The rows of each word whose price the day columns cannot bound, or nil if there can be none.
    /// - Precondition: The tile has been narrowed.
    func unpriceable(in tile: Tile) -> Lanes<UInt64>? {
        doubts?.readOnly.lanes(from: tile.firstWord)
    }

    private func load(_ tile: Tile) {
        guard loadedTile != tile.index else { return }
        loadedTile = tile.index
        keptTiles[place(of: tile)] = tile.index
        for group in tile.groups {
            allowed[group: group] = ~.zero
            possible[group: group] = .zero
            doubtful[group: group] = ~.zero
        }
        longEnough.narrow(allowed, in: tile)
        surelyLongEnough.narrow(doubtful, in: tile)
        for group in tile.groups { doubtful[group: group] = ~doubtful[group: group] }
        let leadTimes = leadTimes(from: today(inWord: tile.firstWord))
        for arrival in arrivals.indices { load(arrival: arrival, in: tile, leadTimes: leadTimes?[arrival] ?? []) }
        for group in tile.groups { doubtful[group: group] &= possible[group: group] }
        for bitmap in irregular {
            let rows = bitmap.lanes(from: days.tile(tile).firstWord)
            for group in tile.groups {
                doubtful[group: group] |= rows[group: group]
                possible[group: group] |= rows[group: group]
            }
        }
    }

    /// Nil if they rule nothing out.
    private func leadTimes(from today: CalendarDay?) -> [[Threshold]]? {
        guard today != nil || request.needsFreeCancellation else { return nil }
        if let leadTimes, leadTimes.today == today { return leadTimes.byArrival }
        let byArrival = request.arrivals.map { day in
            table.limits.thresholds(
                checkingIn: day, today: today, needsFreeCancellation: request.needsFreeCancellation, work: work)
        }
        leadTimes = (today, byArrival)
        return byArrival
    }

    private func load(arrival index: Int, in tile: Tile, leadTimes: [Threshold]) {
        let arrival = arrivals[index]
        let open = openRows(arrival: index, in: tile)
        let dayTile = days.tile(tile)
        let work = work
        let minimums = days.minimumStays(slot: arrival.slot)
        let noCheckOut = days.bits(.noCheckOut, slot: arrival.departureSlot, in: dayTile)
        minimums.findRows(above: minimumClass, in: dayTile, into: work)
        for group in tile.groups {
            open[group: group] = allowed[group: group] & ~(work[group: group] | noCheckOut[group: group])
        }
        for night in index..<index + request.nights {
            let blocked = days.bits(.blocked, slot: nightSlots[night], in: dayTile)
            for group in tile.groups { open[group: group] &= ~blocked[group: group] }
        }
        for threshold in leadTimes { threshold.narrow(open, in: tile) }
        if let throughRules { apply(throughRules, to: open, arrival: index, in: tile) }
        for group in tile.groups { possible[group: group] |= open[group: group] }
        guard !isMinimumExact else { return }
        minimums.findRows(above: minimumClass - 1, in: dayTile, into: work)
        for group in tile.groups { doubtful[group: group] |= open[group: group] & work[group: group] }
    }

    /// A night with a `minNightsThrough` is as good as blocked where all of the row's are too long, and in doubt where
    /// only some are.
    private func apply(
        _ rules: (all: Threshold, some: Threshold), to open: MutableLanes<UInt64>, arrival: Int, in tile: Tile
    ) {
        marked.fill(with: 0)
        for night in arrival..<arrival + request.nights {
            let rows = days.throughBits(slot: nightSlots[night], in: days.tile(tile))
            for group in tile.groups { marked[group: group] |= rows[group: group] & open[group: group] }
        }
        rules.some.narrow(marked, in: tile)
        for group in tile.groups { open[group: group] &= ~marked[group: group] }
        rules.all.opposite.narrow(marked, in: tile)
        for group in tile.groups {
            open[group: group] |= marked[group: group]
            doubtful[group: group] |= marked[group: group]
        }
    }
}
