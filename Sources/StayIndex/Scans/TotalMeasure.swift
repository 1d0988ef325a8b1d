import StayRules

/// What the guest pays for the stay, in the row's own currency.
package final class TotalMeasure: Measure {
    private let accommodation: Accommodation
    private let rules: AllPriceRules
    /// A word of homes is so narrow in price that its own bound does well, but for flexible dates and its rows' promotions.
    private let hasLooseWords: Bool
    private let buffers: EstimateBuffers

    package init(_ accommodation: Accommodation, scratch: Scratch) {
        self.accommodation = accommodation
        rules = AllPriceRules(accommodation, scratch: scratch)
        hasLooseWords = accommodation.availability.isFlexible || PromotionRule.areListed(in: accommodation.table)
        buffers = EstimateBuffers(scratch)
    }

    package func bounds(of tile: Tile) -> Interval {
        Interval(low: rules.least(accommodation.nightly.least(in: tile), in: tile), high: .infinity)
    }

    package func least(in block: Block) -> Float {
        if accommodation.table.isOfHotels { return rules.least(accommodation.least(in: block), in: block.tile) }
        return hasLooseWords && block.isRough ? block.least(of: estimate(block).low) : -.infinity
    }

    package func prefetch(_ block: Block) {
        accommodation.prefetch(block)
        rules.prefetch(block)
    }

    package func estimate(_ block: Block) -> Estimates {
        let amounts = buffers[block]
        // Promotions go back to the accommodation's own estimates.
        if block.isRough || !accommodation.isReadAgain, let sums = accommodation.exactSums(in: block) {
            for group in block.groups {
                amounts[group: group] = Bounds(low: sums[group: group], high: sums[group: group])
            }
        } else {
            let sums = accommodation.estimate(block)
            for group in block.groups { amounts[group: group] = sums[group: group] }
        }
        rules.bound(amounts, in: block)
        return amounts.readOnly
    }

    package func value(ofRow row: Int) -> Int { accommodation.availability.pricedStay(forRow: row)?.bill.total ?? 0 }
}
