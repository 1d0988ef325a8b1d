import StayModel
import StayRules

/// The catalog's fees and the listing's own.
final class FeeRule: PriceRule {
    /// A fee of one row.
    private struct Entry: BitwiseCopyable {
        /// In place of a `fromAge`: for a fee that is not by the guest, and for one that only adults pay.
        static let once: UInt8 = 19
        static let adults: UInt8 = 20

        /// An amount, or a share of the rent.
        var value: Float = 0
        /// Of a fee that is not by the night, 1.
        var maxNights: UInt16 = 1
        let exemptFromNights: UInt16
        var payers = Entry.once
        var isShare = false
        let lane: UInt16

        init(_ fee: Surcharge, lane: UInt8) {
            self.lane = UInt16(lane)
            exemptFromNights = UInt16(clamping: fee.exemptFromNights ?? .max)
            let guests = fee.adultsOnly ? Self.adults : UInt8(min(fee.fromAge ?? 0, Occupancy.childAges.count))
            let nights = UInt16(clamping: fee.maxNights ?? .max)
            value = Float(fee.charge.stored.amount)
            switch fee.charge {
            case .includedPercent: value = 0
            case .percent:
                value /= 1e6
                isShare = true
            case .perStay: break
            case .perNight: maxNights = nights
            case .perGuest: payers = guests
            case .perGuestNight:
                maxNights = nights
                payers = guests
            }
        }
    }

    private static let entries = ListColumn("fees") { row, lane in row.rules.fees.map { Entry($0, lane: lane) } }
    /// Each row's fees added up, for the bounds of whole words.
    private static let shares = sums("fees.shares") { $0.isShare }
    private static let once = sums("fees.once") { !$0.isShare && $0.maxNights == 1 }
    private static let nightly = sums("fees.nightly") { $0.maxNights > 1 }
    /// Covers the rounding of as many float additions as there can be fees.
    private static let margin: Float = 0x1p-17

    static var columns: [any PriceColumn] { [entries, shares, once, nightly] }

    static func charge(_ bill: inout Bill, by tariff: Tariff, for request: StayRequest) {
        for fee in tariff.rules.fees where !fee.isIncluded {
            bill.fees += fee.amount(on: bill.rent, nights: bill.stay.nights, party: request.party) ?? 0
        }
    }

    private let common: Markup
    private let own: WordLists<Entry>?
    private let shares, once, nightly: RangedColumn?
    private let nights: Int
    /// By `Entry.payers`.
    private let payers: MutableLanes<Float>
    private let rents: MutableEstimates

    init?(_ stays: Accommodation, scratch: Scratch) {
        let prices = stays.table.prices
        let party = stays.availability.request.party
        own = prices[Self.entries]
        guard own != nil || !stays.table.settings.fees.isEmpty else { return nil }
        common = Markup(.zero, stays.table.settings.fees, nights: stays.nights, party: party)
        shares = prices[Self.shares]
        once = prices[Self.once]
        nightly = prices[Self.nightly]
        nights = stays.nights
        rents = MutableEstimates(low: scratch.lanes(), high: scratch.lanes())
        payers = scratch.lanes()
        for age in 0..<Int(Entry.once) { payers[age] = Float(party.count(fromAge: age)) }
        payers[Int(Entry.once)] = 1
        payers[Int(Entry.adults)] = Float(party.adults)
    }

    func prefetch(_ block: Block) { if !block.isRough { own?.prefetch(block) } }

    func bound(_ amounts: MutableEstimates, in block: Block) {
        for group in block.groups {
            rents[group: group] = amounts[group: group]
            amounts.low[group: group] = amounts.low[group: group] * common.factor + (common.flat - common.rounding)
            amounts.high[group: group] = amounts.high[group: group] * common.factor + (common.flat + common.rounding)
        }
        if let own {
            if let word = block.word, !block.isRough {
                add(own[word], of: block.rows, to: amounts)
            } else {
                addMost(in: block, to: amounts)
            }
        }
        for group in block.groups {
            amounts.low[group: group] *= 1 - Self.margin
            amounts.high[group: group] *= 1 + Self.margin
        }
    }

    func least(_ amount: Float, in tile: Tile) -> Float {
        (amount * common.factor + common.flat - common.rounding) * (1 - Self.margin)
    }

    @inline(__always)
    private func add(_ fees: Column<Entry>, of rows: UInt64, to amounts: MutableEstimates) {
        for fee in fees where rows &>> UInt64(fee.lane) & 1 != 0 && nights < Int(fee.exemptFromNights) {
            let lane = Int(fee.lane)
            let flat = fee.value * payers[Int(fee.payers)] * Float(min(nights, Int(fee.maxNights)))
            amounts.low[lane] += fee.isShare ? rents.low[lane] * fee.value - 0.5 : flat
            amounts.high[lane] += fee.isShare ? rents.high[lane] * fee.value + 0.5 : flat
        }
    }

    private func addMost(in block: Block, to amounts: MutableEstimates) {
        // A word's dearest serves for its rows too, which saves reading theirs.
        let shares = shares?.words.highs
        let once = once?.words.highs
        let nightly = nightly?.words.highs
        for group in block.groups {
            func most(_ byWord: Column<Float>?) -> Floats {
                guard let byWord else { return .zero }
                return block.word.map { Floats(repeating: byWord[$0]) }
                    ?? byWord.lanes(from: block.tile.firstWord)[group: group]
            }
            let flat: Floats = (most(once) + most(nightly) * Float(nights)) * payers[0]
            amounts.high[group: group] += rents.high[group: group] * most(shares) + flat + Float(Limits.maxFees) / 2
        }
    }

    private static func sums(_ name: String, of counts: @escaping @Sendable (Entry) -> Bool) -> AmountColumn {
        AmountColumn(name) { $0.rules.fees.lazy.map { Entry($0, lane: 0) }.filter(counts).reduce(0) { $0 + $1.value } }
    }
}
