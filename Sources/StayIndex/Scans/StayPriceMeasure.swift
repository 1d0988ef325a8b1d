import StayRules

/// The `pricePerNight` that a response shows with dates: the stay's average night, rounded.
package final class StayPriceMeasure: Measure {
    private let accommodation: Accommodation
    private let basePrices: Column<Float>
    private let nights: Float
    private let markets: Markets
    private let promotions: PromotionRule?
    /// With flexible dates and a discount, a slightly dearer stay can round to the same total and win by being earlier.
    private let tiedShare: RangedColumn?
    private let buffers: EstimateBuffers

    package init(_ accommodation: Accommodation, scratch: Scratch) {
        let availability = accommodation.availability
        let table = availability.table
        let request = availability.request
        self.accommodation = accommodation
        basePrices = table.prices.base.values
        nights = Float(request.nights)
        markets = table.markets
        promotions = availability.isFlexible ? PromotionRule(accommodation, scratch: scratch) : nil
        tiedShare = availability.isFlexible ? DiscountRule.shares(in: table, nights: request.nights) : nil
        buffers = EstimateBuffers(scratch)
    }

    package func bounds(of tile: Tile) -> Interval {
        let wholeUnit = Float(markets.wholeUnit(ofWord: tile.firstWord))
        return Interval(low: accommodation.nightly.least(in: tile) / nights - wholeUnit, high: Accommodation.unbounded)
    }

    package func prefetch(_ block: Block) { accommodation.prefetch(block) }

    package func estimate(_ block: Block) -> Estimates {
        let sums = accommodation.estimate(block)
        let result = buffers[block]
        let shares = tiedShare?.estimates(for: block).low
        let wholeUnit = Float(markets.wholeUnit(ofWord: block.tile.firstWord))
        for group in block.groups {
            let tie = shares.map { 1.01 / $0[group: group].greater(Floats(repeating: 0x1p-60)) }
            result.high[group: group] = sums.high[group: group] + (tie ?? .zero)
        }
        promotions?.raise(result.high, in: block)
        let prices = block.word.map(basePrices.lanes(ofWord:))
        for group in block.groups {
            let low = sums.low[group: group]
            let high = result.high[group: group]
            var least = low / nights - wholeUnit
            var most = high / nights + wholeUnit
            if let price = prices?[group: group] {
                // Where a float holds the base price, it tells whether the average is rounded to a whole amount.
                let step = Floats.one.replacing(with: wholeUnit, where: price.isMultiple(of: wholeUnit))
                least.replace(with: average(low, step: step), where: price .< Interval.exactBelow)
                most.replace(with: average(high, step: step), where: price .< Interval.exactBelow)
            }
            result.low[group: group] = least
            result.high[group: group] = most
        }
        return result.readOnly
    }

    package func value(ofRow row: Int) -> Int {
        accommodation.availability.amounts(ofRow: row).pricePerNight
    }

    /// `Tariff.pricePerNight` in floats, which is exact for the sums that `Accommodation` gives exactly.
    @inline(__always)
    private func average(_ sum: Floats, step: Floats) -> Floats {
        let divisor = step * nights
        let doubled: Floats = sum + sum + divisor
        return (doubled / (divisor + divisor)).rounded(.down) * step
    }
}
