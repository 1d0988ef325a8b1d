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
    private let isFlexible: Bool
    let runs: StayRuns
    /// The units by which the runs of a stay can together be off.
    private let slack: Float
    private let buffers: EstimateBuffers
    private let units, cheapest: MutableLanes<Int32>
    private let leastSums: MutableLanes<UInt16>
    /// For each arrival day, the units of the rows that were last estimated.
    private var unitsByArrival: MutableColumn<Int32>?
    private(set) var isReadAgain = false

    package init(_ availability: Availability, scratch: Scratch) {
        let request = availability.request
        let days = availability.table.days
        self.availability = availability
        self.days = days
        table = availability.table
        nightly = NightlyPrices(
            in: availability.table, guests: request.party.guests, nights: request.nights, rates: availability.rates)
        nights = request.nights
        isFlexible = availability.isFlexible
        runs = StayRuns(of: request, in: days.horizon, scratch: scratch)
        slack = Float(runs.most) * 1.001
        buffers = EstimateBuffers(scratch)
        units = scratch.lanes()
        cheapest = scratch.lanes()
        leastSums = scratch.lanes()
    }

    /// Lets `cheapest(among:)` be asked.
    func keepEachArrival(in scratch: Scratch) {
        isReadAgain = true
        if isFlexible, unitsByArrival == nil {
            unitsByArrival = scratch.column(count: 64 * runs.arrivalCount)
        }
    }

    /// Of the rows that were last estimated: the cheapest stay from some of the arrival days, and which rows have one.
    @inline(__always)
    func cheapest(among arrivals: Range<Int>, group: Int, of block: Block) -> (sums: Bounds, open: LaneMask) {
        let overall = buffers[block][group: group]
        let isPriceable = overall.high .< Self.unbounded
        guard arrivals.count < runs.arrivalCount, let unitsByArrival, let word = block.word else {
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

    @inline(__always)
    func prefetch(_ block: Block) {
        nightly.prefetch(block)
        prefetchNights(block)
    }

    func prefetchNights(_ block: Block) {
        guard let word = block.word.map({ days.word($0, of: block.tile) }) else {
            guard availability.arrivals.spans == nil else { return }
            let first = days.tile(block.tile).firstWord
            for slot in availability.nightSlots { days.nightBounds(slot: slot, from: first).prefetch(block.groups) }
            return
        }
        if days.sharedUnits[word] == 0 { days.priceUnits.lanes(ofWord: word).prefetch(block.groups) }
        // A window's sums are too many to fetch for a word that may yet be passed over.
        if isFlexible { nightly.prefetchCheapestNights(block) } else { prefetchSums(ofWord: word) }
    }

    @inline(__always)
    private func prefetchSums(ofWord word: Int) {
        for slot in runs.ends { days.prefetchSums(before: slot, word: word) }
    }

    func estimate(_ block: Block) -> Estimates {
        let result = buffers[block]
        if block.word != nil, block.isRough, isFlexible {
            // In a long window most rows come near their cheapest night, which takes no day to tell.
            for group in block.groups {
                result.low[group: group] = nightly.cheapestNight(group: group, of: block) * Float(nights)
            }
            result.high.fill(with: Self.unbounded)
            return result.readOnly
        }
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

    /// The accommodation of a word's rows, where two running sums give it exactly and it is below 2²³. That is usual.
    @inline(__always)
    func exactSums(in block: Block) -> ExactSums? {
        guard let word = block.word, !isFlexible, runs.most == 1, availability.isPriceable(block),
            case let dayWord = days.word(word, of: block.tile), case let unit = days.sharedUnits[dayWord],
            unit > 0, unit <= 120, !nightly.applies(in: block)
        else { return nil }
        return ExactSums(units: days.sums(of: runs[0][0], word: dayWord), unit: unit)
    }

    /// A lower bound for all of a block's rows, from their running sums alone.
    func least(in block: Block) -> Float {
        guard let word = block.word, !isFlexible, availability.isPriceable(block) else { return 0 }
        let dayWord = days.word(word, of: block.tile)
        sumUnits(of: runs[0], word: dayWord, groups: block.groups)
        let (units, shared) = (units, days.sharedUnits[dayWord])
        let sum =
            shared > 0
            ? block.least { Floats(small: units[group: $0]) } * shared * (1 - 0x1p-19)
            : block.least { sums(of: units[group: $0], group: $0, word: dayWord).low }
        return nightly.least(ofIndexed: sum, inWord: word, of: block.tile)
    }

    private func estimateWords(of tile: Tile, into result: MutableEstimates) {
        result.low.fill(with: isFlexible ? Self.unbounded : 0)
        result.high.fill(with: 0)
        func include(_ nights: Estimates) {
            for group in tile.groups {
                result.low[group: group] = nights.low[group: group].lesser(result.low[group: group])
                result.high[group: group] = nights.high[group: group].greater(result.high[group: group])
            }
        }
        if let spans = availability.arrivals.spans {
            for span in spans { include(days.spans.nightBounds(span: span, from: tile.firstWord)) }
        } else {
            for slot in availability.nightSlots {
                let night = days.nightBounds(slot: slot, from: tile.firstWord)
                if isFlexible { include(night) } else { result.add(night, in: tile.groups) }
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
        if isFlexible { prefetchSums(ofWord: word) }
        if !isFlexible {
            sumUnits(of: runs[0], word: word, groups: block.groups)
        } else if runs.most == 1, unitsByArrival == nil {
            findCheapestRun(inWord: word, of: block)
        } else {
            findCheapest(inWord: word, of: block)
        }
        let counts = isFlexible ? cheapest : units
        let shared = days.sharedUnits[word]
        // Most prices are whole, and so share a unit that leaves no remainder.
        guard shared > 0 else {
            for group in block.groups {
                result[group: group] = sums(of: counts[group: group], group: group, word: word)
            }
            return
        }
        for group in block.groups {
            let sum = Floats(small: counts[group: group]) * shared
            result[group: group] = Self.widened(sum, by: .zero)
        }
    }

    @inline(__always)
    private func sums(of units: SIMD8<Int32>, group: Int, word: Int) -> Bounds {
        let shared = days.sharedUnits[word]
        let signed = shared == 0 ? days.priceUnits.lanes(ofWord: word)[group: group] : Floats(repeating: shared)
        let unit = signed.greater(-signed)
        let sum = Floats(small: units) * unit
        return Self.widened(sum, by: Floats.zero.replacing(with: unit * slack, where: signed .< 0))
    }

    /// Small sums of exact units are exact, which settles ties at a price bound without a quote.
    @inline(__always)
    private static func widened(_ sum: Floats, by slack: Floats) -> Bounds {
        let error = slack + Floats.zero.replacing(with: sum * 0x1p-19, where: sum .>= 0x1p22)
        return Bounds(low: (sum - error).greater(.zero), high: sum + error)
    }

    /// As `findCheapest`, and twice as wide, for stays whose sums fit in 16 bits. None is as large as a closed one's.
    private func findCheapestRun(inWord word: Int, of block: Block) {
        let open = availability.openRows(inWord: block.word ?? 0, of: block.tile)
        let bits = SIMD16<UInt16>(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1_024, 2_048, 4_096, 8_192, 16_384, 32_768)
        let days = days
        let runs = runs
        let least = leastSums
        least.fill(with: .max)
        for arrival in 0..<runs.arrivalCount {
            let rows = open[arrival] & block.rows
            guard rows != 0 else { continue }
            let start = days.sums(before: runs[arrival][0].start, word: word)
            let end = days.sums(before: runs[arrival][0].end, word: word)
            for quarter in 0..<4 {
                let flags = SIMD16(repeating: UInt16(truncatingIfNeeded: rows &>> UInt64(16 &* quarter))) & bits
                let sum = end[quarter: quarter] &- start[quarter: quarter]
                // Sixteen lanes held against one number would be compared one by one.
                least[quarter: quarter].replace(with: sum, where: flags .== bits .& sum .< least[quarter: quarter])
            }
        }
        for group in block.groups {
            let units = SIMD8<Int32>(truncatingIfNeeded: least[group: group])
            cheapest[group: group] = units.replacing(with: Self.closed, where: units .== Int32(UInt16.max))
        }
    }

    private func findCheapest(inWord word: Int, of block: Block) {
        cheapest.fill(with: Self.closed)
        let kept = unitsByArrival
        kept?.fill(with: Self.closed)
        let openRows = availability.openRows(inWord: block.word ?? 0, of: block.tile)
        for arrival in 0..<runs.arrivalCount {
            let open = openRows[arrival] & block.rows
            guard open != 0 else { continue }
            sumUnits(of: runs[arrival], word: word, groups: block.groups)
            for group in block.groups {
                let sum = units[group: group]
                let best = cheapest[group: group]
                cheapest[group: group] = best.replacing(with: sum, where: open.laneMask(group: group) .& sum .< best)
                kept?.lanes(ofWord: arrival)[group: group].replace(with: sum, where: open.laneMask(group: group))
            }
        }
    }

    @inline(__always)
    private func sumUnits(of runs: Column<StayRuns.Run>, word: Int, groups: Range<Int>) {
        let units = units
        for index in runs.indices {
            let sums = days.sums(of: runs[index], word: word)
            for group in groups {
                let sum = sums[group: group]
                units[group: group] = index == 0 ? sum : units[group: group] &+ sum
            }
        }
    }
}

struct ExactSums {
    fileprivate let units: RunSums
    fileprivate let unit: Float

    @inline(__always)
    subscript(group group: Int) -> Floats { Floats(small: units[group: group]) * unit }
}
