/// Tells which rows have a stay within a price, in a flexible window, without finding each row's cheapest.
///
/// It goes through a tile day by day, and so reads each day's sums in one run. A row is dropped at its first stay that
/// is cheap enough, so that most of the later days go unread.
final class PriceSweep {
    private let accommodation: Accommodation
    private let arrivals: ArrivalDays
    private let days: DayColumns
    private let runs: StayRuns
    /// The rows that have no such stay yet, and those of them that the span at hand could give one.
    private let pending, hopeful: MutableLanes<UInt64>
    private let open, found: MutableLanes<UInt64>

    /// - Precondition: Each stay is one run of sums, and the window has spans.
    init(_ accommodation: Accommodation, scratch: Scratch) {
        self.accommodation = accommodation
        arrivals = accommodation.availability.arrivals
        days = accommodation.table.days
        runs = accommodation.runs
        pending = scratch.lanes()
        hopeful = scratch.lanes()
        open = scratch.lanes()
        found = scratch.lanes()
    }

    /// The lanes are valid until the next call.
    /// - Precondition: The sums of these words are exact, and in major units.
    func rows(among rows: Lanes<UInt64>, inWords words: UInt64, of tile: Tile, withSumAtMost limit: Int)
        -> Lanes<UInt64>
    {
        let unit = accommodation.table.markets.wholeUnit(ofWord: tile.firstWord)
        // Such a stay has a night at this price or less.
        let night = Float(limit / accommodation.nights * unit)
        arrivals.start(tile)
        found.fill(with: 0)
        pending.fill(with: 0)
        words.forEachBit { lane in
            pending[lane] = rows[lane] & accommodation.nightly.rows(ofWord: tile.firstWord + lane, from: night)
        }
        for span in arrivals.spans ?? 0..<0 where !arrivals.arrivals(in: span).isEmpty {
            chooseHopefulRows(in: span, of: days.tile(tile), from: night)
            sweep(arrivals.arrivals(in: span), of: tile, limit: limit)
            for group in tile.groups { pending[group: group] &= ~found[group: group] }
        }
        return found.readOnly
    }

    private func chooseHopefulRows(in span: Int, of dayTile: Tile, from night: Float) {
        hopeful.copy(from: pending.readOnly)
        let lastNight = runs[arrivals.arrivals(in: span).upperBound - 1][0].end - 1
        var cheapWords: UInt64 = 0
        for reached in span...lastNight / DaySpans.length {
            let lows = days.spans.nightBounds(span: reached, from: dayTile.firstWord).low
            cheapWords |= lanesMask { lows[group: $0] .<= night }
        }
        hopeful.keepWords(cheapWords)
        guard accommodation.nights <= DaySpans.maxNights else { return }
        let sometime = days.spans.openRows(nights: accommodation.nights, span: span, in: dayTile)
        for group in dayTile.groups { hopeful[group: group] &= sometime[group: group] }
    }

    private func sweep(_ span: Range<Int>, of tile: Tile, limit: Int) {
        let (days, hopeful, open, found) = (days, hopeful, open, found)
        let first = days.tile(tile).firstWord
        var words = hopeful.readOnly.wordsOverlapping(hopeful.readOnly)
        for arrival in span where words != 0 {
            let groups = words.trailingZeroBitCount >> 3..<8 - words.leadingZeroBitCount >> 3
            let run = runs[arrival][0]
            arrivals.prefetch(arrival: arrival + 3, in: tile, groups: groups)
            arrivals.findRows(arriving: arrival, in: tile, groups: groups, into: open)
            words.forEachBit { lane in
                days.prefetchSums(before: run.end &+ 3, word: first &+ lane)
                let rows = hopeful[lane] & open[lane]
                guard rows != 0 else { return }
                let cheap = rows & days.sums(of: run, word: first &+ lane).rows(atMost: limit)
                found[lane] |= cheap
                hopeful[lane] &= ~cheap
                words &= ~((hopeful[lane] == 0 ? 1 : 0) &<< UInt64(truncatingIfNeeded: lane))
            }
        }
    }
}
