import StayRules

/// The `pricePerNight` that a response shows with dates: the stay's average night, rounded.
package final class StayPriceMeasure: Measure {
    private let accommodation: Accommodation
    private let basePrices: Column<Float>
    private let nights: Float
    private let wholeUnit: Float
    /// With flexible dates and a discount, a slightly dearer stay can round to the same total and win by being earlier.
    private let tiedShare: RangedColumn?
    private let buffers: EstimateBuffers

    package init(_ accommodation: Accommodation, scratch: Scratch) {
        let availability = accommodation.availability
        let segment = availability.segment
        let request = availability.request
        self.accommodation = accommodation
        basePrices = segment.prices.base.values
        nights = Float(request.nights)
        wholeUnit = Float(segment.settings.currency.wholeUnit)
        tiedShare = availability.isFlexible ? segment.prices.share(forNights: request.nights) : nil
        buffers = EstimateBuffers(scratch)
    }

    package func bounds(of tile: Tile) -> Interval {
        Interval(low: accommodation.leastSum(in: tile) / nights - wholeUnit, high: Accommodation.unbounded)
    }

    package func prefetch(_ block: Block) { accommodation.prefetch(block) }

    package func estimate(_ block: Block) -> Estimates {
        let sums = accommodation.estimate(block)
        let result = buffers[block]
        let shares = tiedShare?.estimates(for: block).low
        let prices = block.word.map(basePrices.lanes(ofWord:))
        for group in block.groups {
            let low = sums.low[group: group]
            var high = sums.high[group: group]
            if let shares { high += 1.01 / shares[group: group].greater(Floats(repeating: 0x1p-60)) }
            var least = low / nights - wholeUnit
            var most = high / nights + wholeUnit
            if let price = prices?[group: group] {
                // Where a float holds the base price, it tells whether the average is rounded to a whole amount.
                let isWhole = (price / wholeUnit).rounded(.down) * wholeUnit .== price
                let step = Floats.one.replacing(with: wholeUnit, where: isWhole)
                least.replace(with: average(low, step: step), where: price .< Interval.exactBelow)
                most.replace(with: average(high, step: step), where: price .< Interval.exactBelow)
            }
            result.low[group: group] = least
            result.high[group: group] = most
        }
        return result.readOnly
    }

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
