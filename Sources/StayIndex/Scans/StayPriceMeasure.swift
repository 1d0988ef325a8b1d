import StayRules

/// The `pricePerNight` that a response shows with dates: the stay's average night, rounded.
package final class StayPriceMeasure: Measure {
    private let accommodation: Accommodation
    private let fractional: RangedColumn?
    private let nights: Float
    private let isFlexible: Bool
    private let markets: Markets
    private let promotions: PromotionRule?
    /// With flexible dates and a discount, a slightly dearer stay can round to the same total and win by being earlier.
    private let tiedShare: RangedColumn?
    /// Whether a dated fee or tax can make any of the flexible stays the cheapest.
    private let mayChooseAny: Bool
    private let whole: WholePrices?
    private let buffers: EstimateBuffers

    package init(_ accommodation: Accommodation, scratch: Scratch) {
        let availability = accommodation.availability
        let table = availability.table
        let request = availability.request
        self.accommodation = accommodation
        fractional = table.prices.fractional
        nights = Float(request.nights)
        isFlexible = availability.isFlexible
        markets = table.markets
        promotions = availability.isFlexible ? PromotionRule(accommodation, scratch: scratch) : nil
        tiedShare = availability.isFlexible ? DiscountRule.shares(in: table, nights: request.nights) : nil
        mayChooseAny = availability.isFlexible && MarkupRule.hasDatedCharges(in: table)
        whole =
            promotions == nil && tiedShare == nil && !mayChooseAny ? WholePrices(accommodation, scratch: scratch) : nil
        buffers = EstimateBuffers(scratch)
    }

    package func bounds(of tile: Tile) -> Interval {
        let wholeUnit = Float(markets.wholeUnit(ofWord: tile.firstWord))
        return Interval(low: accommodation.nightly.least(in: tile) / nights - wholeUnit, high: Accommodation.unbounded)
    }

    package func prefetch(_ block: Block) {
        accommodation.prefetch(block)
        fractional?.prefetch(block)
    }

    package func estimate(_ block: Block) -> Estimates {
        let result = buffers[block]
        let wholeUnit = Float(markets.wholeUnit(ofWord: block.tile.firstWord))
        if fractional == nil, let sums = accommodation.exactSums(in: block) {
            let step = Floats(repeating: wholeUnit)
            for group in block.groups { result.low[group: group] = average(sums[group: group], step: step) }
            return Estimates(low: result.low.readOnly, high: result.low.readOnly)
        }
        let sums = accommodation.estimate(block)
        let dearest = isFlexible ? dearestChoice(of: sums, in: block) : sums.high
        guard block.word != nil else {
            for group in block.groups {
                result.low[group: group] = sums.low[group: group] / nights - wholeUnit
                result.high[group: group] = dearest[group: group] / nights + wholeUnit
            }
            return result.readOnly
        }
        let fractional = fractional?.estimates(for: block).low
        for group in block.groups {
            var step = Floats(repeating: wholeUnit)
            if let fractional { step.replace(with: 1, where: fractional[group: group] .> 0) }
            result.low[group: group] = average(sums.low[group: group], step: step)
            result.high[group: group] = average(dearest[group: group], step: step)
        }
        return result.readOnly
    }

    /// Upper bounds on the accommodation of the stay with the lowest total, which need not be the lowest accommodation.
    private func dearestChoice(of sums: Estimates, in block: Block) -> Lanes<Float> {
        let dearest = buffers[block].high
        let shares = tiedShare?.estimates(for: block).low
        for group in block.groups {
            let tie = shares.map { 1.01 / $0[group: group].greater(Floats(repeating: 0x1p-60)) }
            dearest[group: group] = sums.high[group: group] + (tie ?? .zero)
        }
        promotions?.raise(dearest, in: block)
        if mayChooseAny, block.word != nil { dearest.fill(with: Accommodation.unbounded) }
        return dearest.readOnly
    }

    package func wholePrices(in tile: Tile) -> WholePrices? { whole }

    package func value(ofRow row: Int) -> Int {
        accommodation.availability.pricedStay(forRow: row)?.pricePerNight ?? 0
    }

    /// `Tariff.pricePerNight` in floats, which is exact for the sums that `Accommodation` gives exactly.
    @inline(__always)
    private func average(_ sum: Floats, step: Floats) -> Floats {
        let divisor = step * nights
        let doubled: Floats = sum + sum + divisor
        return (doubled / (divisor + divisor)).rounded(.down) * step
    }
}
