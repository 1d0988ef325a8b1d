import StayModel
import StayRules

/// Bounds the accommodation of a stay; with flexible dates, of the cheapest bookable one.
package final class Accommodation {
    /// Stands for "no bound" without the NaNs that infinity would breed.
    static let unbounded: Float = 0x1p64

    /// The units of a stay that cannot be booked.
    private static let closed: Int32 = 0x7F_FFFF

    let availability: Availability
    let table: OfferTable
    let nightly: NightlyPrices
    private let days: DayColumns
    let nights: Int
    /// For each arrival day, the stay as runs of slots whose sums cannot wrap around.
    private let runsByArrival: [[Range<Int>]]
    /// Where those runs start and end.
    private let sumSlots: [Int]
    /// The most runs of any stay: each can be off by one unit.
    private let slack: Float
    private let buffers: EstimateBuffers
    private let units, cheapest: MutableLanes<Int32>
    /// For each arrival day, the units of the rows that were last estimated.
    private var unitsByArrival: MutableColumn<Int32>?

    package init(_ availability: Availability, scratch: Scratch) {
        let request = availability.request
        let days = availability.table.days
        self.availability = availability
        self.days = days
        table = availability.table
        nightly = NightlyPrices(in: availability.table, guests: request.party.guests, nights: request.nights)
        nights = request.nights
        runsByArrival = request.arrivals.map {
            days.horizon.runs(of: DateRange(checkIn: $0, nights: request.nights), limit: DayColumns.longestRun)
        }
        sumSlots = runsByArrival.joined().reduce(into: []) { slots, run in
            for slot in [run.lowerBound, run.upperBound] where !slots.contains(slot) { slots.append(slot) }
        }
        slack = Float(runsByArrival.reduce(0) { max($0, $1.count) })
        buffers = EstimateBuffers(scratch)
        units = scratch.lanes()
        cheapest = scratch.lanes()
    }

    /// Lets `cheapest(among:)` be asked about some of the arrival days.
    func keepEachArrival(in scratch: Scratch) {
        if availability.isFlexible, unitsByArrival == nil {
            unitsByArrival = scratch.column(count: 64 * runsByArrival.count)
        }
    }

    /// Of the rows that were last estimated: the cheapest stay from some of the arrival days, and which rows have one.
    @inline(__always)
    func cheapest(among arrivals: Range<Int>, group: Int, of block: Block) -> (sums: Bounds, open: LaneMask) {
        let overall = buffers[block][group: group]
        let isPriceable = overall.high .< Self.unbounded
        guard arrivals.count < runsByArrival.count, let unitsByArrival, let word = block.word else {
            return (overall, isPriceable)
        }
        var least = SIMD8(repeating: Self.closed)
        for arrival in arrivals {
            let units = unitsByArrival.lanes(ofWord: arrival)[group: group]
            least.replace(with: units, where: units .< least)
        }
        let sums = sums(of: least, group: group, word: days.word(word, of: block.tile))
        return (nightly.charged(sums, group: group, of: block), isPriceable .& least .< Self.closed)
    }

    func prefetch(_ block: Block) {
        guard let word = block.word.map({ days.word($0, of: block.tile) }) else { return }
        nightly.prefetch(block)
        if days.sharedUnits[word] == 0 { days.priceUnits.lanes(ofWord: word).prefetch(block.groups) }
        for slot in sumSlots { days.sums(before: slot, word: word).prefetch(block.groups) }
    }

    func estimate(_ block: Block) -> Estimates {
        let result = buffers[block]
        if let word = block.word {
            estimateRows(ofWord: days.word(word, of: block.tile), in: block, into: result)
        } else {
            estimateWords(of: days.tile(block.tile), into: result)
        }
        if nightly.applies(in: block) {
            for group in block.groups {
                result[group: group] = nightly.charged(result[group: group], group: group, of: block)
            }
        }
        guard let unpriceable = availability.unpriceable(in: block.tile) else { return result.readOnly }
        func forget(_ lane: Int) {
            result.low[lane] = 0
            result.high[lane] = Self.unbounded
        }
        if let word = block.word {
            unpriceable[word - block.tile.firstWord].forEachBit(forget)
        } else {
            for lane in 0..<block.tile.wordCount where unpriceable[lane] != 0 { forget(lane) }
        }
        return result.readOnly
    }

    /// A lower bound for all of a block's rows, from their running sums alone.
    func least(in block: Block) -> Float {
        guard let word = block.word, availability.unpriceable(in: block.tile) == nil else { return 0 }
        let dayWord = days.word(word, of: block.tile)
        sumUnits(of: runsByArrival[0], word: dayWord, groups: block.groups)
        var least = Floats(repeating: Self.unbounded)
        for group in block.groups {
            let sums = sums(of: units[group: group], group: group, word: dayWord).low
            least = least.lesser(least.replacing(with: sums, where: block.rows.laneMask(group: group)))
        }
        var sum = least[0]
        for lane in 1..<8 where least[lane] < sum { sum = least[lane] }
        return nightly.least(ofIndexed: sum, inWord: word)
    }

    private func estimateWords(of tile: Tile, into result: MutableEstimates) {
        let isFlexible = availability.isFlexible
        result.low.fill(with: isFlexible ? Self.unbounded : 0)
        result.high.fill(with: 0)
        for slot in availability.nightSlots {
            let night = days.nightBounds(slot: slot, from: tile.firstWord)
            for group in tile.groups {
                let low = night.low[group: group]
                let high = night.high[group: group]
                result.low[group: group] =
                    isFlexible ? low.lesser(result.low[group: group]) : low + result.low[group: group]
                result.high[group: group] =
                    isFlexible ? high.greater(result.high[group: group]) : high + result.high[group: group]
            }
        }
        // A sum of 365 floats can be off by 365 roundings.
        let times = Float(isFlexible ? nights : 1)
        for group in tile.groups {
            result.low[group: group] *= times * (1 - 0x1p-14)
            result.high[group: group] *= times * (1 + 0x1p-14)
        }
    }

    /// - Parameter word: Of the day columns.
    private func estimateRows(ofWord word: Int, in block: Block, into result: MutableEstimates) {
        let isFlexible = availability.isFlexible
        if isFlexible {
            findCheapest(inWord: word, of: block)
        } else {
            sumUnits(of: runsByArrival[0], word: word, groups: block.groups)
        }
        let counts = isFlexible ? cheapest : units
        for group in block.groups { result[group: group] = sums(of: counts[group: group], group: group, word: word) }
    }

    @inline(__always)
    private func sums(of units: SIMD8<Int32>, group: Int, word: Int) -> Bounds {
        let shared = days.sharedUnits[word]
        let signed = shared == 0 ? days.priceUnits.lanes(ofWord: word)[group: group] : Floats(repeating: shared)
        let unit = signed.greater(-signed)
        let sum = Floats(small: units) * unit
        // Small sums of exact units are exact, which settles ties at a price bound without a quote.
        let rounding = Floats.zero.replacing(with: sum * 0x1p-19, where: sum .>= 0x1p22)
        let error = Floats.zero.replacing(with: unit * slack, where: signed .< 0) + rounding
        return Bounds(low: (sum - error).greater(.zero), high: sum + error)
    }

    private func findCheapest(inWord word: Int, of block: Block) {
        cheapest.fill(with: Self.closed)
        let kept = unitsByArrival
        kept?.fill(with: Self.closed)
        for arrival in runsByArrival.indices {
            let open = availability.openRows(arrival: arrival, in: block)
            guard open != 0 else { continue }
            sumUnits(of: runsByArrival[arrival], word: word, groups: block.groups)
            for group in block.groups {
                let sum = units[group: group]
                let best = cheapest[group: group]
                cheapest[group: group] = best.replacing(with: sum, where: open.laneMask(group: group) .& sum .< best)
                kept?.lanes(ofWord: arrival)[group: group].replace(with: sum, where: open.laneMask(group: group))
            }
        }
    }

    @inline(__always)
    private func sumUnits(of runs: [Range<Int>], word: Int, groups: Range<Int>) {
        units.fill(with: 0)
        for run in runs {
            let start = days.sums(before: run.lowerBound, word: word)
            let end = days.sums(before: run.upperBound, word: word)
            for group in groups {
                units[group: group] &+= SIMD8<Int32>(truncatingIfNeeded: end[group: group] &- start[group: group])
            }
        }
    }
}
