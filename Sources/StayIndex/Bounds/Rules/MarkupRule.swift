import StayModel
import StayRules

/// The service fee and the taxes, which are of the subtotal. It comes last, and so also covers the floats' rounding.
final class MarkupRule: PriceRule {
    /// An index into `TaxRegions`.
    private static let regions = AmountColumn("taxRegion", usual: nil) { Float($0.offer.taxRegion) }
    private static let listed = OwnCharges.Columns("taxes") { $0.rules.taxes }
    /// For the two dozen float operations in a total.
    private static let margin: Float = 0x1p-19

    /// One for a row whose own fees or taxes have dates.
    private static let dated = AmountColumn("charges.dated") { $0.rules.hasDatedCharges ? 1 : 0 }

    static var columns: [any PriceColumn] { [regions, dated] + listed.all }

    /// Whether any row may have a fee or a tax that depends on the dates.
    static func hasDatedCharges(in table: OfferTable) -> Bool {
        table.prices[dated] != nil
            || (table.taxRegions.rules.joined() + table.settings.fees).contains(where: \.hasDates)
    }

    private let availability: Availability
    private let regions: RangedColumn
    private let own: OwnCharges?
    /// By region, worked out when first needed.
    private let markups: MutableColumn<Markup?>
    /// The lightest and the heaviest markup in the tile that was last asked about.
    private let last: MutableColumn<Extremes>

    private struct Extremes: BitwiseCopyable {
        let tile: Int
        var markup: Markup
    }

    init(_ stays: Accommodation, scratch: Scratch) {
        availability = stays.availability
        regions = stays.table.prices[required: Self.regions]
        own = OwnCharges.of(Self.listed, in: stays, scratch: scratch)
        markups = scratch.column(count: stays.table.taxRegions.rules.count)
        markups.fill(with: nil)
        last = scratch.column(count: 1)
        last[0] = Extremes(tile: -1, markup: Markup())
    }

    @inline(__always)
    func prefetch(_ block: Block) { own?.prefetch(block) }

    @inline(__always)
    func bound(_ amounts: MutableEstimates, in block: Block) {
        own?.take(base: amounts, in: block)
        addRegions(to: amounts, in: block)
        guard let own else { return }
        own.add(to: amounts, in: block)
        OwnCharges.widen(amounts, in: block)
    }

    @inline(__always)
    private func addRegions(to amounts: MutableEstimates, in block: Block) {
        let range = regions.bounds(of: block.tile)
        if let word = block.word, range.low != range.high {
            let rowRegions = regions.values.lanes(ofWord: word)
            for lane in block.groups.lowerBound * 8..<block.groups.upperBound * 8 {
                let markup = markup(ofRegion: Int(rowRegions[lane]))
                amounts.low[lane] =
                    (amounts.low[lane] * markup.factor.low + markup.flat.low) * (1 - Self.margin) - markup.rounding
                amounts.high[lane] =
                    (amounts.high[lane] * markup.factor.high + markup.flat.high) * (1 + Self.margin) + markup.rounding
            }
            return
        }
        let extremes = extremes(in: block.tile)
        let lowFactor = extremes.factor.low * (1 - Self.margin)
        let lowFlat = extremes.flat.low * (1 - Self.margin) - extremes.rounding
        let highFactor = extremes.factor.high * (1 + Self.margin)
        let highFlat = extremes.flat.high * (1 + Self.margin) + extremes.rounding
        for group in block.groups {
            amounts.low[group: group] = amounts.low[group: group] * lowFactor + lowFlat
            amounts.high[group: group] = amounts.high[group: group] * highFactor + highFlat
        }
    }

    func least(_ amount: Float, in tile: Tile) -> Float {
        let extremes = extremes(in: tile)
        return (amount * extremes.factor.low + extremes.flat.low) * (1 - Self.margin) - extremes.rounding
    }

    static func floor(in table: OfferTable, nights: ClosedRange<Int>) -> (Float, Int) -> Float {
        let regions = table.prices[required: regions].values
        let longest = StayRequest(window: DateRange(checkIn: CalendarDay(number: 0), nights: nights.upperBound))
        let factors = table.taxRegions.rules.map {
            Markup(table.settings.serviceFee, $0.filter { !$0.hasDates }, for: longest).factor.low
        }
        // Half a minor unit for the service fee and for each tax, and as much for the discount, marked up.
        let rounding = Float((Limits.maxTaxRules + 2) * nights.upperBound)
        return { amount, row in amount * factors[Int(regions[row])] * 0.9999 - rounding }
    }

    /// Over every region from the tile's first to its last.
    private func extremes(in tile: Tile) -> Markup {
        guard last[0].tile != tile.index else { return last[0].markup }
        let range = regions.bounds(of: tile)
        var extremes = markup(ofRegion: Int(range.low))
        for region in Int(range.low) + 1..<Int(range.high) + 1 { extremes.include(markup(ofRegion: region)) }
        last[0] = Extremes(tile: tile.index, markup: extremes)
        return extremes
    }

    @inline(__always)
    private func markup(ofRegion region: Int) -> Markup {
        if let known = markups[region] { return known }
        let table = availability.table
        let markup = Markup(table.settings.serviceFee, table.taxRegions.rules[region], for: availability.request)
        markups[region] = markup
        return markup
    }
}

/// Several charges as one line: with them, an amount comes to about `amount × factor + flat` on any of a request's stays.
struct Markup: BitwiseCopyable {
    var factor = Interval(low: 1, high: 1)
    var flat = Interval(low: 0, high: 0)
    /// How far rounding each charge can move it from that.
    var rounding: Float = 0

    init() {}

    init(_ percent: Percent, _ charges: [Surcharge], for request: StayRequest) {
        let nights = request.nights
        // The least and the most, of millionths for each night and of amounts.
        var shares = SIMD2(repeating: (1_000_000 + percent.millionths) * nights)
        var fixed = SIMD2<Money>.zero
        rounding = 0.5
        for rule in charges where !rule.isIncluded {
            let counts = rule.counting.counts(for: request)
            guard let most = rule.amount(on: 0, counting: counts.most, of: nights, party: request.party) else {
                continue
            }
            fixed &+= SIMD2(rule.amount(on: 0, counting: counts.fewest, of: nights, party: request.party) ?? 0, most)
            guard case .percent(let percent) = rule.charge else { continue }
            shares &+= SIMD2(counts.fewest, counts.most) &* percent.millionths
            rounding += 0.5
        }
        let whole = 1e6 * Double(nights)
        factor = Interval(low: Float(Double(shares.x) / whole), high: Float(Double(shares.y) / whole))
        flat = Interval(low: Float(fixed.x), high: Float(fixed.y))
    }

    mutating func include(_ other: Markup) {
        factor.include(other.factor)
        flat.include(other.flat)
        rounding = max(rounding, other.rounding)
    }
}
