import StayRules

/// The catalog's fees and the listing's own.
final class FeeRule: PriceRule {
    private static let listed = OwnCharges.Columns("fees") { $0.rules.fees }

    static var columns: [any PriceColumn] { listed.all }

    private let common: Markup
    private let own: OwnCharges?

    init?(_ stays: Accommodation, scratch: Scratch) {
        own = OwnCharges.of(Self.listed, in: stays, scratch: scratch)
        guard own != nil || !stays.table.settings.fees.isEmpty else { return nil }
        common = Markup(.zero, stays.table.settings.fees, for: stays.availability.request)
    }

    func prefetch(_ block: Block) { own?.prefetch(block) }

    func bound(_ amounts: MutableEstimates, in block: Block) {
        own?.take(base: amounts, in: block)
        for group in block.groups {
            amounts.low[group: group] =
                amounts.low[group: group] * common.factor.low + (common.flat.low - common.rounding)
            amounts.high[group: group] =
                amounts.high[group: group] * common.factor.high + (common.flat.high + common.rounding)
        }
        own?.add(to: amounts, in: block)
        OwnCharges.widen(amounts, in: block)
    }

    func least(_ amount: Float, in tile: Tile) -> Float {
        (amount * common.factor.low + common.flat.low - common.rounding) * (1 - OwnCharges.margin)
    }
}
