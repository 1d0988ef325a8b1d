import StayRules

/// An amount in the guest's currency, as a response shows it. A tile has one currency, and so one factor.
///
/// Amounts beyond 2⁶³ minor units count as equal here, though a response shows them exactly.
package final class ConvertedMeasure: Measure {
    private static let margin: Float = 0x1p-21

    private let inner: any Measure
    private let markets: Markets
    private let conversions: [Conversion?]
    private let factors: [Float]
    /// Of a `pricePerNight`, which stays whole where the row's own price is. Nil for any other amount.
    private let prices: OfferTable?
    private let fractional: RangedColumn?
    private let buffers: EstimateBuffers

    /// - Parameter conversions: One for each of the segment's markets. Rows of a market with none are not asked about.
    package init(
        _ inner: any Measure, isPrice: Bool, in table: OfferTable, by conversions: [Conversion?], scratch: Scratch
    ) {
        self.inner = inner
        markets = table.markets
        self.conversions = conversions
        prices = isPrice ? table : nil
        fractional = isPrice ? table.prices.fractional : nil
        factors = conversions.map { Float($0?.factor ?? 1) }
        buffers = EstimateBuffers(scratch)
    }

    package func bounds(of tile: Tile) -> Interval {
        let own = inner.bounds(of: tile)
        guard let scale = scale(ofWord: tile.firstWord) else { return own }
        let shown = scale.loosely(Bounds(low: Floats(repeating: own.low), high: Floats(repeating: own.high)))
        return Interval(low: shown.low[0], high: shown.high[0])
    }

    package func least(in block: Block) -> Float {
        let own = inner.least(in: block)
        guard own > 0, let scale = scale(ofWord: block.tile.firstWord) else { return own > 0 ? own : -.infinity }
        return scale.loosely(Bounds(low: Floats(repeating: own), high: .zero)).low[0]
    }

    package func prefetch(_ block: Block) {
        inner.prefetch(block)
        fractional?.prefetch(block)
    }

    package func estimate(_ block: Block) -> Estimates {
        let own = inner.estimate(block)
        guard let scale = scale(ofWord: block.tile.firstWord) else { return own }
        let result = buffers[block]
        guard block.word != nil, prices != nil else {
            for group in block.groups { result[group: group] = scale.loosely(own[group: group]) }
            return result.readOnly
        }

        let fractional = fractional?.estimates(for: block).low
        for group in block.groups {
            var step = Floats(repeating: scale.targetUnit)
            if let fractional { step.replace(with: 1, where: fractional[group: group] .> 0) }
            result[group: group] = scale.rounded(own[group: group], to: step)
        }
        return result.readOnly
    }

    package func wholePrices(in tile: Tile) -> WholePrices? {
        scale(ofWord: tile.firstWord) == nil ? inner.wholePrices(in: tile) : nil
    }

    package func value(ofRow row: Int) -> Int {
        let own = inner.value(ofRow: row)
        guard let conversion = conversions[markets.index(ofWord: row / 64)] else { return own }
        let shown =
            prices.map { conversion.convert(price: own, ofListingAt: $0.basePrice(ofRow: row)) }
            ?? conversion.convert(own)
        return Int(clamping: shown)
    }

    /// Nil if its amounts stay as they are.
    @inline(__always)
    private func scale(ofWord word: Int) -> Scale? {
        let market = markets.index(ofWord: word)
        guard conversions[market]?.changesAmounts == true else { return nil }
        return Scale(
            factor: factors[market], targetUnit: prices != nil ? Float(conversions[market]?.target.wholeUnit ?? 1) : 1)
    }

    private struct Scale {
        let factor: Float
        /// The coarsest step that an amount may be rounded to.
        let targetUnit: Float

        @inline(__always)
        func loosely(_ own: Bounds) -> Bounds {
            let exact = scaled(own)
            return capped(low: exact.low - targetUnit / 2, high: exact.high + targetUnit / 2)
        }

        /// Rounding keeps the order, so rounded bounds hold; and they meet, which settles ties without a quote.
        @inline(__always)
        func rounded(_ own: Bounds, to step: Floats) -> Bounds {
            let exact = scaled(own)
            return capped(
                low: (exact.low / step + 0.5).rounded(.down) * step,
                high: (exact.high / step + 0.5).rounded(.down) * step)
        }

        @inline(__always)
        private func scaled(_ own: Bounds) -> Bounds {
            Bounds(
                low: own.low.greater(.zero) * (factor * (1 - ConvertedMeasure.margin)),
                high: own.high * (factor * (1 + ConvertedMeasure.margin)))
        }

        @inline(__always)
        private func capped(low: Floats, high: Floats) -> Bounds {
            Bounds(low: low.lesser(Floats(repeating: 0x1p63)), high: high.lesser(Floats(repeating: 0x1p63)))
        }
    }
}
