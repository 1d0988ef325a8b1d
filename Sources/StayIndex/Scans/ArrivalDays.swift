import StayModel
import StayRules

/// Finds from the day columns, a tile at a time, the rows that can check in on each of a request's arrival days.
final class ArrivalDays {
    let count: Int
    /// The slot of each day of the window, check-out included.
    let slots: Column<Int>
    /// The spans that hold the window's days. Nil if they would save nothing, or the window leaves the horizon.
    let spans: Range<Int>?
    /// The rows of the tile at hand that may have been found open though they are not.
    let doubtful: MutableLanes<UInt64>

    private let days: DayColumns
    private let nights: Int
    /// Nil if it wants every day.
    private let choosy: StayRequest?
    private let minimumClass: Int
    private let isMinimumExact: Bool
    private let longEnough, surelyLongEnough: Threshold
    /// The rows for which the stay is shorter than every `minNightsThrough`, and than some. Nil if it is for none.
    private let throughRules: (all: Threshold, some: Threshold)?
    private let allowed, work, marked, open: MutableLanes<UInt64>
    private let leadTimes: LeadTimes

    init(_ request: StayRequest, in table: OfferTable, todays: Todays, scratch: Scratch) {
        let horizon = table.days.horizon
        let window = request.window
        let work: MutableLanes<UInt64> = scratch.lanes()
        leadTimes = LeadTimes(request, in: table, todays: todays, work: work, scratch: scratch)
        self.work = work
        days = table.days
        nights = request.nights
        choosy = request.checkInDays == .all ? nil : request
        count = window.nights - request.nights + 1
        let slots: MutableColumn<Int> = scratch.column(count: window.nights + 1)
        for day in slots.indices { slots[day] = horizon.slot(of: window.checkIn.advanced(by: day)) }
        self.slots = slots.readOnly
        let isBrief = count >= 2 * DaySpans.length && window.checkIn >= horizon.start && window.checkOut < horizon.end
        spans = isBrief ? slots[0] / DaySpans.length..<slots[window.nights - 1] / DaySpans.length + 1 : nil

        let limits = table.limits
        func rows(with limit: StayLimits.Limit, atLeast bound: Int) -> Threshold {
            Threshold(limits[limit], bound: bound, keepsAbove: true, above: work)
        }
        longEnough = rows(with: .greatestMaxNights, atLeast: nights)
        surelyLongEnough = rows(with: .leastMaxNights, atLeast: nights)
        throughRules =
            limits[.greatestThrough].distinct.last ?? 0 <= nights
            ? nil : (rows(with: .leastThrough, atLeast: nights + 1), rows(with: .greatestThrough, atLeast: nights + 1))
        minimumClass = MinimumStay.classOf(nights)
        isMinimumExact = MinimumStay.endsClass(nights)
        doubtful = scratch.lanes()
        allowed = scratch.lanes()
        marked = scratch.lanes()
        open = scratch.lanes()
    }

    /// Comes before any other question about a tile.
    func start(_ tile: Tile) {
        allowed.fill(with: ~0)
        doubtful.fill(with: 0)
        if !surelyLongEnough.keepsAll {
            longEnough.narrow(allowed, in: tile)
            doubtful.fill(with: ~0)
            surelyLongEnough.opposite.narrow(doubtful, in: tile)
        }
        leadTimes.start(tile)
    }

    @inline(__always)
    func prefetch(arrival: Int, in tile: Tile, groups: Range<Int>) {
        guard arrival < count else { return }
        let dayTile = days.tile(tile)
        days.minimumStays(slot: slots[arrival]).prefetch(above: minimumClass, in: dayTile, groups: groups)
        days.bits(.noCheckOut, slot: slots[arrival + nights], in: dayTile).prefetch(groups)
        // The arrival before has read all its nights but the last.
        for night in (arrival == 0 ? 0 : arrival + nights - 1)..<arrival + nights {
            days.bits(.blocked, slot: slots[night], in: dayTile).prefetch(groups)
        }
    }

    /// Writes the rows of some groups of words that can check in on one day, and notes the `doubtful` among them.
    /// Other groups of `open` that it has written for this day stay as they are, though some rules pass over them again.
    func findRows(arriving arrival: Int, in tile: Tile, groups: Range<Int>, into open: MutableLanes<UInt64>) {
        guard choosy?.wants(arrival: arrival) ?? true else {
            for group in groups { open[group: group] = .zero }
            return
        }
        let dayTile = days.tile(tile)
        let work = work
        let allowed = allowed
        let minimums = days.minimumStays(slot: slots[arrival])
        let noCheckOut = days.bits(.noCheckOut, slot: slots[arrival + nights], in: dayTile)
        @inline(__always)
        func readPlanes(_ groups: Range<Int>) {
            minimums.findRows(above: minimumClass, in: dayTile, groups: groups, into: work)
            for group in groups {
                open[group: group] = allowed[group: group] & ~(work[group: group] | noCheckOut[group: group])
            }
            for night in arrival..<arrival + nights {
                let blocked = days.bits(.blocked, slot: slots[night], in: dayTile)
                for group in groups { open[group: group] &= ~blocked[group: group] }
            }
        }
        // Most tiles are full, and a constant count compiles to straight code.
        if groups == 0..<8 { readPlanes(0..<8) } else { readPlanes(groups) }
        if !leadTimes.isEmpty { leadTimes.apply(of: arrival, to: open, in: tile) }
        if throughRules != nil { applyThroughRules(of: arrival, to: open, in: tile) }

        guard !isMinimumExact else { return }
        minimums.findRows(above: minimumClass - 1, in: dayTile, groups: groups, into: work)
        for group in groups { doubtful[group: group] |= open[group: group] & work[group: group] }
    }

    /// - Precondition: There are `spans`.
    func arrivals(in span: Int) -> Range<Int> {
        (span * DaySpans.length - slots[0]..<(span + 1) * DaySpans.length - slots[0]).clamped(to: 0..<count)
    }

    /// Writes those of `rows` that can check in on some day, and perhaps others that can. It reads single days only
    /// where the spans leave a row in question. False if the spans cannot tell of this request.
    func findRowsBySpans(among rows: Lanes<UInt64>, in tile: Tile, into found: MutableLanes<UInt64>) -> Bool {
        guard let spans, nights <= DaySpans.maxNights, throughRules == nil else { return false }
        let dayTile = days.tile(tile)
        func openRows(in span: Int) -> Lanes<UInt64> { days.spans.openRows(nights: nights, span: span, in: dayTile) }

        found.fill(with: 0)
        for span in spans { openRows(in: span).prefetch(tile.groups) }
        for span in spans where choosy == nil && arrivals(in: span).count == DaySpans.length {
            let sometime = openRows(in: span)
            for group in tile.groups { open[group: group] = sometime[group: group] & allowed[group: group] }
            // A row that may book both ends of a span may book all between.
            if !leadTimes.isEmpty {
                leadTimes.apply(of: arrivals(in: span).lowerBound, to: open, in: tile)
                leadTimes.apply(of: arrivals(in: span).upperBound - 1, to: open, in: tile)
            }
            for group in tile.groups { found[group: group] |= open[group: group] }
        }
        for span in spans {
            let sometime = openRows(in: span)
            for arrival in arrivals(in: span) {
                var pending: UInt8 = 0
                for group in tile.groups {
                    let left =
                        rows[group: group] & sometime[group: group] & allowed[group: group] & ~found[group: group]
                    pending |= (left == .zero ? 0 : 1) &<< UInt8(truncatingIfNeeded: group)
                }
                guard pending != 0 else { break }
                let groups = pending.trailingZeroBitCount..<8 - pending.leadingZeroBitCount
                if arrivals(in: span).contains(arrival + 1) { prefetch(arrival: arrival + 1, in: tile, groups: groups) }
                findRows(arriving: arrival, in: tile, groups: groups, into: open)
                for group in groups { found[group: group] |= open[group: group] }
            }
        }
        return true
    }

    /// A night with a `minNightsThrough` is as good as blocked where all of the row's are too long, and in doubt where
    /// only some are.
    private func applyThroughRules(of arrival: Int, to open: MutableLanes<UInt64>, in tile: Tile) {
        guard let rules = throughRules else { return }
        marked.fill(with: 0)
        for night in arrival..<arrival + nights {
            let rows = days.throughBits(slot: slots[night], in: days.tile(tile))
            for group in tile.groups { marked[group: group] |= rows[group: group] & open[group: group] }
        }
        guard !marked.readOnly.isEmpty else { return }
        rules.some.narrow(marked, in: tile)
        for group in tile.groups { open[group: group] &= ~marked[group: group] }
        rules.all.opposite.narrow(marked, in: tile)
        for group in tile.groups {
            open[group: group] |= marked[group: group]
            doubtful[group: group] |= marked[group: group]
        }
    }
}
