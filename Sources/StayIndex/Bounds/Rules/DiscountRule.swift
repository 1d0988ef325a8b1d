import StayPricing
import StayRules

/// The weekly or the monthly discount.
final class DiscountRule: PriceRule {
    /// The share of the accommodation that is left to pay.
    private static let weeklyShare = AmountColumn("weeklyShare", usual: 1) { share(of: $0, nights: LongStay.week) }
    private static let monthlyShare = AmountColumn("monthlyShare", usual: 1) { share(of: $0, nights: LongStay.month) }

    static var columns: [any PriceColumn] { [weeklyShare, monthlyShare] }

    /// Nil when no stay of this length has a discount.
    static func shares(in table: OfferTable, nights: Int) -> RangedColumn? {
        nights >= LongStay.month
            ? table.prices[monthlyShare] : nights >= LongStay.week ? table.prices[weeklyShare] : nil
    }

    private let shares: RangedColumn

    init?(_ stays: Accommodation, scratch: Scratch) {
        guard let shares = Self.shares(in: stays.table, nights: stays.nights) else { return nil }
        self.shares = shares
    }

    func prefetch(_ block: Block) { shares.prefetch(block) }

    @inline(__always)
    func bound(_ amounts: MutableEstimates, in block: Block) {
        let shares = shares.estimates(for: block)
        for group in block.groups {
            amounts.low[group: group] = amounts.low[group: group] * shares.low[group: group] - 0.5
            // A total by length gets no discount, however great.
            amounts.high[group: group].replace(
                with: amounts.high[group: group] * shares.high[group: group] + 0.5,
                where: amounts.high[group: group] .< Accommodation.unbounded)
        }
    }

    func least(_ amount: Float, in tile: Tile) -> Float { amount * shares.bounds(of: tile).low - 0.5 }

    static func floor(in table: OfferTable, nights: ClosedRange<Int>) -> (Float, Int) -> Float {
        let shares = shares(in: table, nights: nights.upperBound)?.values
        return { amount, row in amount * (shares?[row] ?? 1) }
    }

    private static func share(of row: RowTerms, nights: Int) -> Float {
        Float(1_000_000 - LongStay.discount(under: row.terms, nights: nights).millionths) / 1e6
    }
}
