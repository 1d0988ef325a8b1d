import StayRules

/// The service fee and a region's taxes as one line: a total is about `subtotal × factor + flat`.
struct Markup: BitwiseCopyable {
    /// Half a minor unit for the service fee and for each tax, and as much for the discount, marked up.
    static let worstRounding = Float(Limits.maxTaxRules + 2)

    var factor: Float
    var flat: Float
    /// How far rounding each line can move the total from that.
    var rounding: Float

    init(_ serviceFee: Percent, _ rules: [TaxRule], nights: Int, party: Party = Party()) {
        var millionths = 1_000_000 + serviceFee.millionths
        var fixed = 0
        var roundedLines = 1
        for rule in rules where !rule.isIncluded {
            guard let amount = rule.amount(subtotal: 0, nights: nights, party: party) else { continue }
            fixed += amount
            guard case .percent(let percent) = rule.charge else { continue }
            millionths += percent.millionths
            roundedLines += 1
        }
        factor = Float(millionths) / 1e6
        flat = Float(fixed)
        rounding = 0.5 * (Float(roundedLines) + factor)
    }
}

/// What the guest pays for the stay.
package final class TotalMeasure: Measure {
    /// Covers the rounding of the dozen float operations in a total.
    private static let margin: Float = 0x1p-19

    private let accommodation: Accommodation
    private let segment: Segment
    private let request: StayRequest
    private let share: RangedColumn?
    private let buffers: EstimateBuffers
    /// By tax region, worked out when first needed.
    private let markups: MutableColumn<Markup?>
    private var lastMarkups: (tile: Int, least: Markup, most: Markup)?

    package init(_ accommodation: Accommodation, scratch: Scratch) {
        self.accommodation = accommodation
        segment = accommodation.availability.segment
        request = accommodation.availability.request
        share = segment.prices.share(forNights: request.nights)
        buffers = EstimateBuffers(scratch)
        markups = scratch.column(count: segment.taxRegions.rules.count)
        markups.fill(with: nil)
    }

    package func bounds(of tile: Tile) -> Interval {
        let subtotal = accommodation.leastSum(in: tile) * (share?.bounds(of: tile).low ?? 1)
        let markup = markups(in: tile).least
        let low = (subtotal * markup.factor + markup.flat) * (1 - Self.margin) - markup.rounding
        return Interval(low: low, high: .infinity)
    }

    package func prefetch(_ block: Block) {
        accommodation.prefetch(block)
        segment.prices.cleaningFee.prefetch(block)
        share?.prefetch(block)
        guard mayHaveExtraGuests(block) else { return }
        segment.prices.extraGuestFee.prefetch(block)
        segment.prices.guestsIncluded.prefetch(block)
    }

    package func estimate(_ block: Block) -> Estimates {
        let result = buffers[block]
        estimateSubtotals(block, into: result)
        let regions = segment.prices.taxRegion.bounds(of: block.tile)
        if let word = block.word, regions.low != regions.high {
            let rowRegions = segment.prices.taxRegion.values.lanes(ofWord: word)
            for lane in block.groups.lowerBound * 8..<block.groups.upperBound * 8 {
                let markup = markup(ofRegion: Int(rowRegions[lane]))
                result.low[lane] =
                    (result.low[lane] * markup.factor + markup.flat) * (1 - Self.margin) - markup.rounding
                result.high[lane] =
                    (result.high[lane] * markup.factor + markup.flat) * (1 + Self.margin) + markup.rounding
            }
            return result.readOnly
        }
        let (least, most) = markups(in: block.tile)
        let lowFactor = least.factor * (1 - Self.margin)
        let lowFlat = least.flat * (1 - Self.margin) - least.rounding
        let highFactor = most.factor * (1 + Self.margin)
        let highFlat = most.flat * (1 + Self.margin) + most.rounding
        for group in block.groups {
            result.low[group: group] = result.low[group: group] * lowFactor + lowFlat
            result.high[group: group] = result.high[group: group] * highFactor + highFlat
        }
        return result.readOnly
    }

    package func value(ofRow row: Int) -> Int {
        accommodation.availability.pricedStay(forRow: row)?.bill.total ?? 0
    }

    private func estimateSubtotals(_ block: Block, into result: MutableEstimates) {
        let sums = accommodation.estimate(block)
        let cleaning = segment.prices.cleaningFee.estimates(for: block)
        let shares = share?.estimates(for: block)
        for group in block.groups {
            let low = sums.low[group: group] * (shares?.low[group: group] ?? .one)
            let high = sums.high[group: group] * (shares?.high[group: group] ?? .one)
            result.low[group: group] = low + cleaning.low[group: group]
            result.high[group: group] = high + cleaning.high[group: group]
        }
        if request.party.hasPets {
            let fees = segment.prices.petFee.estimates(for: block)
            for group in block.groups {
                result.low[group: group] += fees.low[group: group]
                result.high[group: group] += fees.high[group: group]
            }
        }
        let guests = Float(request.party.guests)
        let nights = Float(request.nights)
        guard mayHaveExtraGuests(block) else { return }
        let fees = segment.prices.extraGuestFee.estimates(for: block)
        let included = segment.prices.guestsIncluded.estimates(for: block)
        for group in block.groups {
            let fewest = (guests - included.high[group: group]).greater(.zero)
            let most = (guests - included.low[group: group]).greater(.zero)
            result.low[group: group] += fewest * nights * fees.low[group: group]
            result.high[group: group] += most * nights * fees.high[group: group]
        }
    }

    @inline(__always)
    private func mayHaveExtraGuests(_ block: Block) -> Bool {
        let included = segment.prices.guestsIncluded
        return Float(request.party.guests) > block.word.map { included.words.lows[$0] }
            ?? included.bounds(of: block.tile).low
    }

    /// The lightest and the heaviest markup of any region from the tile's first to its last.
    private func markups(in tile: Tile) -> (least: Markup, most: Markup) {
        if let last = lastMarkups, last.tile == tile.index { return (last.least, last.most) }
        let regions = segment.prices.taxRegion.bounds(of: tile)
        var least = markup(ofRegion: Int(regions.low))
        var most = least
        for region in Int(regions.low) + 1..<Int(regions.high) + 1 {
            let other = markup(ofRegion: region)
            least.factor = min(least.factor, other.factor)
            least.flat = min(least.flat, other.flat)
            most.factor = max(most.factor, other.factor)
            most.flat = max(most.flat, other.flat)
            most.rounding = max(most.rounding, other.rounding)
        }
        least.rounding = most.rounding
        lastMarkups = (tile.index, least, most)
        return (least, most)
    }

    @inline(__always)
    private func markup(ofRegion region: Int) -> Markup {
        if let known = markups[region] { return known }
        let markup = Markup(
            segment.settings.serviceFee, segment.taxRegions.rules[region], nights: request.nights, party: request.party)
        markups[region] = markup
        return markup
    }
}
