import StayModel
import StayRules

/// Turns bounds on a sum of indexed nights into bounds on the accommodation, by its rates, a plan's adjustments and
/// `fewerGuestsDiscount`.
struct NightlyPrices {
    /// The cheapest night of any date.
    private static let lowestNight = AmountColumn("lowestNight", usual: nil) { Float($0.calendar.lowestPrice) }
    private static let discount = AmountColumn("fewerGuests.discount") { Float($0[.fewerGuestsDiscount] ?? 0) }
    private static let places = AmountColumn("fewerGuests.places") { row in
        Float(row[.fewerGuestsDiscount] ?? 0 > 0 ? row[.guestsIncluded] ?? 1 : 0)
    }

    private static let factor = AmountColumn("adjust.factor", usual: 1) { row in
        row.sharesDays ? Float(1_000_000 + (row[.adjustPercent] ?? 0)) / 1e6 : 1
    }
    private static let shift = AmountColumn("adjust.shift") { Float($0.sharesDays ? $0[.adjustPerNight] ?? 0 : 0) }

    static var columns: [any PriceColumn] { [lowestNight, discount, places, factor, shift] }

    private let lowestNight: RangedColumn
    private let fewerGuests: (discount: RangedColumn, places: RangedColumn)?
    private let factor, shift: RangedColumn?
    private let rates: RateBounds?
    private let guests: Float
    private let nights: Float

    init(in table: OfferTable, guests: Int, nights: Int, rates: RateBounds? = nil) {
        let prices = table.prices
        self.rates = rates
        lowestNight = prices[required: Self.lowestNight]
        fewerGuests = prices[Self.discount].flatMap { discount in prices[Self.places].map { (discount, $0) } }
        factor = prices[Self.factor]
        shift = prices[Self.shift]
        self.guests = Float(guests)
        self.nights = Float(nights)
    }

    func least(in tile: Tile) -> Float {
        let off = fewerGuests.map {
            $0.discount.bounds(of: tile).high * max(0, $0.places.bounds(of: tile).high - guests)
        }
        return least(night: lowestNight.bounds(of: tile).low, less: off ?? 0)
    }

    func least(ofRow row: Int) -> Float {
        let off = fewerGuests.map { $0.discount.values[row] * max(0, $0.places.values[row] - guests) }
        return least(night: lowestNight.values[row], less: off ?? 0)
    }

    /// The least that any row of a word is charged for indexed nights that come to `sum` or more.
    func least(ofIndexed sum: Float, inWord word: Int, of tile: Tile) -> Float {
        let off = fewerGuests.map { $0.discount.words.highs[word] * max(0, $0.places.words.highs[word] - guests) } ?? 0
        let shift = shift?.words.lows[word] ?? 0
        let scaled = sum * (rates?.range(inWord: word, of: tile).low ?? 1) * (factor?.words.lows[word] ?? 1)
        return max(0, scaled + (shift - off - 0.5) * nights - (scaled + (abs(shift) + off) * nights) * 0x1p-19)
    }

    /// The rows of a word that have a night at this price or less, on any date and before any discount.
    func rows(ofWord word: Int, from price: Float) -> UInt64 {
        guard lowestNight.words.highs[word] > price else { return ~0 }
        let lowest = lowestNight.values.lanes(ofWord: word)
        return lanesMask { lowest[group: $0] .<= price }
    }

    /// A lower bound on each lane's cheapest night.
    @inline(__always)
    func cheapestNight(group: Int, of block: Block) -> Floats {
        let lowest = lowestNight.estimates(for: block).low[group: group] * (1 - 0x1p-20)
        return (lowest - (discounts(group: group, of: block)?.high ?? .zero) * (1 + 0x1p-20)).greater(.one)
    }

    func prefetchCheapestNights(_ block: Block) { lowestNight.prefetch(block) }

    @inline(__always)
    func prefetch(_ block: Block) {
        factor?.prefetch(block)
        shift?.prefetch(block)
    }

    /// Whether any row of the block can be charged other than its indexed nights.
    @inline(__always)
    func applies(in block: Block) -> Bool {
        if factor != nil || shift != nil || rates?.applies(in: block) == true { return true }
        guard let places = fewerGuests?.places else { return false }
        return guests < block.word.map { places.words.highs[$0] } ?? places.bounds(of: block.tile).high
    }

    /// The words of a tile that it does not apply in.
    func untouchedWords(of tile: Tile) -> UInt64 {
        if factor != nil || shift != nil { return 0 }
        let unrated = rates?.untouchedWords(of: tile) ?? ~0
        guard let places = fewerGuests?.places.estimates(for: Block(tile)).high else { return unrated }
        return unrated & lanesMask { places[group: $0] .<= guests }
    }

    @inline(__always)
    func charged(_ indexed: Bounds, group: Int, of block: Block) -> Bounds {
        let rated = rates?.scaled(indexed, group: group, of: block) ?? indexed
        let sums = factor == nil && shift == nil ? rated : adjusted(rated, group: group, of: block)
        guard let off = discounts(group: group, of: block) else { return sums }
        // A night keeps one minor unit, so no more than this is sure to come off each.
        let surelyOff = off.low.lesser(lowestNight.estimates(for: block).low[group: group] - 1)
        let error = Floats.zero.replacing(with: sums.high * 0x1p-19, where: sums.high .>= 0x1p22)
        let low: Floats = sums.low - off.high * nights - error
        return Bounds(low: low.greater(Floats(repeating: nights)), high: sums.high - surelyOff * nights + error)
    }

    @inline(__always)
    private func adjusted(_ sums: Bounds, group: Int, of block: Block) -> Bounds {
        let factor = factor?.estimates(for: block)[group: group] ?? Bounds(low: .one, high: .one)
        var shift = shift?.estimates(for: block)[group: group] ?? Bounds(low: .zero, high: .zero)
        if block.word.map({ lowestNight.words.lows[$0] }) ?? 0 <= 1 {
            // A night that would cost nothing costs one minor unit.
            let lowest = lowestNight.estimates(for: block).low[group: group]
            shift.high.replace(with: 1, where: shift.high .< 1 .& lowest .<= 1)
        }
        let size: Floats = sums.high * factor.high + shift.high.greater(-shift.low) * nights
        let isScaled: LaneMask = factor.low .!= 1 .| factor.high .!= 1
        var error = Floats.zero.replacing(with: size * 0x1p-19, where: isScaled .| size .>= 0x1p22)
        error.replace(with: error + nights / 2, where: isScaled)
        let low: Floats = sums.low * factor.low + shift.low * nights - error
        let high: Floats = sums.high * factor.high + shift.high * nights + error
        return Bounds(low: low.greater(Floats(repeating: nights)), high: high)
    }

    @inline(__always)
    private func discounts(group: Int, of block: Block) -> Bounds? {
        guard let fewerGuests else { return nil }
        let each = fewerGuests.discount.estimates(for: block)[group: group]
        let places = fewerGuests.places.estimates(for: block)[group: group]
        return Bounds(
            low: each.low * (places.low - guests).greater(.zero),
            high: each.high * (places.high - guests).greater(.zero))
    }

    private func least(night: Float, less off: Float) -> Float {
        max(1, night * (1 - 0x1p-20) - off * (1 + 0x1p-20)) * nights
    }
}
