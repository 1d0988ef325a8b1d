import StayRules

/// The weekly or the monthly discount.
final class DiscountRule: PriceRule {
    static let week = 7
    static let month = 28

    /// The share of the accommodation that is left to pay.
    private static let weeklyShare = AmountColumn("weeklyShare", usual: 1) { share(of: $0, nights: week) }
    private static let monthlyShare = AmountColumn("monthlyShare", usual: 1) { share(of: $0, nights: month) }

    static var columns: [any PriceColumn] { [weeklyShare, monthlyShare] }

    static func charge(_ bill: inout Bill, by tariff: Tariff, for request: StayRequest) {
        guard bill.stay.nights >= week else { return }
        bill.discount = percent(of: tariff.terms, nights: bill.stay.nights).of(bill.accommodation)
    }

    /// Nil when no stay of this length has a discount.
    static func shares(in table: OfferTable, nights: Int) -> RangedColumn? {
        nights >= month ? table.prices[monthlyShare] : nights >= week ? table.prices[weeklyShare] : nil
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
            amounts.high[group: group] = amounts.high[group: group] * shares.high[group: group] + 0.5
        }
    }

    func least(_ amount: Float, in tile: Tile) -> Float { amount * shares.bounds(of: tile).low - 0.5 }

    static func floor(in table: OfferTable, nights: ClosedRange<Int>) -> (Float, Int) -> Float {
        let shares = shares(in: table, nights: nights.upperBound)?.values
        return { amount, row in amount * (shares?[row] ?? 1) }
    }

    private static func percent(of terms: Terms, nights: Int) -> Percent {
        let monthly = nights >= month ? terms[.monthlyDiscountPercent] ?? 0 : 0
        return Percent(millionths: monthly > 0 ? monthly : terms[.weeklyDiscountPercent] ?? 0)
    }

    private static func share(of row: RowTerms, nights: Int) -> Float {
        Float(1_000_000 - percent(of: row.terms, nights: nights).millionths) / 1e6
    }
}
