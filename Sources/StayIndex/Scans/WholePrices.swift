import StayRules

/// The `pricePerNight` of a stay, where the running sums give it in whole major units. That is usual, and much quicker
/// to filter and count by than bounds are.
package final class WholePrices {
    /// Above every such price, since the longest run of sums must fit in 16 bits.
    private static let limit = (Int(UInt16.max) + 1) / DayColumns.longestRun

    private let accommodation: Accommodation
    private let days: DayColumns
    private let fractional: RangedColumn?
    private let nights: Int
    /// Nil with fixed dates.
    private let sweep: PriceSweep?

    /// Nil unless each stay is one run of sums, and a flexible window is long enough to have spans.
    /// - Precondition: The cheapest stay is the one with the lowest accommodation.
    init?(_ accommodation: Accommodation, scratch: Scratch) {
        let availability = accommodation.availability
        guard accommodation.runs.most == 1, !availability.isFlexible || availability.arrivals.spans != nil else {
            return nil
        }
        self.accommodation = accommodation
        days = accommodation.table.days
        fractional = accommodation.table.prices.fractional
        nights = accommodation.nights
        sweep = availability.isFlexible ? PriceSweep(accommodation, scratch: scratch) : nil
    }

    /// Keeps the rows within `prices`, in those of the words that have whole prices. Returns those words.
    func narrow(_ rows: MutableLanes<UInt64>, inWords asked: UInt64, of tile: Tile, to prices: ClosedRange<Money>)
        -> UInt64
    {
        let words = asked & wholeWords(of: tile, with: rows.readOnly)
        guard words != 0 else { return 0 }
        let unit = wholeUnit(in: tile)
        let tooCheap = prices.lowerBound > 0 ? greatestSum(roundingTo: (prices.lowerBound - 1) / unit) : -1
        let dearest = greatestSum(roundingTo: prices.upperBound / unit)
        guard let sweep else {
            forEachWord(words, of: tile) { lane, sums in
                rows[lane] &= sums.rows(atMost: dearest) & ~sums.rows(atMost: tooCheap)
            }
            return words
        }
        if prices.upperBound < .max {
            let within = sweep.rows(among: rows.readOnly, inWords: words, of: tile, withSumAtMost: dearest)
            words.forEachBit { rows[$0] = within[$0] }
        }
        if tooCheap >= 0 {
            let below = sweep.rows(among: rows.readOnly, inWords: words, of: tile, withSumAtMost: tooCheap)
            words.forEachBit { rows[$0] &= ~below[$0] }
        }
        return words
    }

    /// Counts rows between prices in major units, in those of the words that have whole prices. Returns those words.
    /// - Parameter firstBucket: One that no row of a word comes before.
    @inline(__always)
    func count(
        _ rows: Lanes<UInt64>, inWords asked: UInt64, of tile: Tile, between edges: [Int],
        into counts: MutableColumn<Int>, firstBucket: (_ lane: Int) -> Int
    ) -> UInt64 {
        guard sweep == nil else { return 0 }
        let words = asked & wholeWords(of: tile, with: rows)
        forEachWord(words, of: tile) { lane, sums in
            var (bucket, rest) = (firstBucket(lane), rows[lane])
            while rest != 0 {
                let within = rest & sums.rows(atMost: greatestSum(roundingTo: edges[bucket &+ 1] &- 1))
                counts[bucket] &+= within.nonzeroBitCount
                (bucket, rest) = (bucket &+ 1, rest ^ within)
            }
        }
        return words
    }

    private func wholeUnit(in tile: Tile) -> Money { accommodation.table.markets.wholeUnit(ofWord: tile.firstWord) }

    private func wholeWords(of tile: Tile, with rows: Lanes<UInt64>) -> UInt64 {
        let units = days.sharedUnits.lanes(from: days.tile(tile).firstWord)
        let unit = Float(wholeUnit(in: tile))
        var words = lanesMask { units[group: $0] .== unit } & accommodation.nightly.untouchedWords(of: tile)
        if let fractions = fractional?.estimates(for: Block(tile)).high {
            words &= lanesMask { fractions[group: $0] .== 0 }
        }
        return words & ~(accommodation.availability.unpriceable(in: tile)?.wordsOverlapping(rows) ?? 0)
    }

    /// `Terms.average` backwards, in major units.
    private func greatestSum(roundingTo price: Int) -> Int { (nights &* (2 &* min(price, Self.limit) &+ 1) &- 1) >> 1 }

    @inline(__always)
    private func forEachWord(_ words: UInt64, of tile: Tile, _ body: (_ lane: Int, RunSums) -> Void) {
        let days = days
        let run = accommodation.runs[0][0]
        let first = days.tile(tile).firstWord
        words.forEachBit { lane in
            days.prefetchSums(before: run.start, word: first &+ lane &+ 8)
            days.prefetchSums(before: run.end, word: first &+ lane &+ 8)
            body(lane, days.sums(of: run, word: first &+ lane))
        }
    }
}
