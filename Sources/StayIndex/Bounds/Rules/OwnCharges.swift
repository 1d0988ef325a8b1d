import StayModel
import StayRecords
import StayRules

/// Bounds on the fees, or on the taxes, that rows list themselves.
final class OwnCharges {
    /// A charge of one row.
    struct Entry: BitwiseCopyable {
        /// In place of a `fromAge`: who pays a charge that does not go by age.
        static let once: UInt8 = 19
        static let adults: UInt8 = 20
        static let pets: UInt8 = 21
        static let onceWithPets: UInt8 = 22

        /// An amount, or a share of the base.
        var value: Float = 0
        /// Of a charge that is not by the night, 1.
        var maxNights: UInt16 = 1
        let exemptFromNights: UInt16
        var payers: UInt8
        var isShare = false
        let lane: UInt16

        init(_ rule: Surcharge, lane: UInt8) {
            self.lane = UInt16(lane)
            exemptFromNights = UInt16(clamping: rule.exemptFromNights ?? .max)
            payers = rule.petsOnly ? Self.onceWithPets : Self.once
            let fromAge = UInt8(min(rule.fromAge ?? 0, Occupancy.childAges.count))
            let heads = rule.petsOnly ? Self.pets : rule.adultsOnly ? Self.adults : fromAge
            let nights = UInt16(clamping: rule.maxNights ?? .max)
            value = Float(rule.charge.stored.amount)
            switch rule.charge {
            case .includedPercent: value = 0
            case .percent:
                value /= 1e6
                isShare = true
            case .perStay: break
            case .perNight: maxNights = nights
            case .perGuest: payers = heads
            case .perGuestNight:
                maxNights = nights
                payers = heads
            }
        }
    }

    /// A charge that counts only some nights, where an `Entry` cannot say so.
    struct PartialEntry: BitwiseCopyable {
        let entry: Entry
        let counting: NightCounting
    }

    struct Columns {
        let entries: ListColumn<Entry>
        let partials: ListColumn<PartialEntry>
        /// Each row's charges added up, for the bounds of whole words.
        let shares, once, nightly: AmountColumn

        init(_ name: String, of charges: @escaping @Sendable (RowTerms) -> [Surcharge]) {
            func sums(_ kind: String, of counts: @escaping @Sendable (Entry) -> Bool) -> AmountColumn {
                AmountColumn("\(name).\(kind)") { row in
                    charges(row).lazy.map { Entry($0, lane: 0) }.filter(counts).reduce(0) { $0 + $1.value }
                }
            }
            entries = ListColumn(name) { row, lane in
                charges(row).filter { !$0.isPartial }.map { Entry($0, lane: lane) }
            }
            partials = ListColumn(name + ".partial") { row, lane in
                charges(row).filter(\.isPartial).map {
                    PartialEntry(entry: Entry($0, lane: lane), counting: $0.counting)
                }
            }
            shares = sums("shares") { $0.isShare }
            once = sums("once") { !$0.isShare && $0.maxNights == 1 }
            nightly = sums("nightly") { $0.maxNights > 1 }
        }

        var all: [any PriceColumn] { [entries, partials, shares, once, nightly] }
    }

    /// Covers the rounding of as many float additions as there can be charges.
    static let margin: Float = 0x1p-17

    /// Among the `payers`.
    private static let nobody = 63

    private let entries: WordLists<Entry>?
    private let partials: WordLists<PartialEntry>?
    private let request: StayRequest
    private let shares, once, nightly: RangedColumn?
    private let nights: Int
    /// By `Entry.payers`.
    private let payers: MutableLanes<Float>
    private let mostPayers: Float
    private let bases: MutableEstimates

    /// Nil if no row has any.
    static func of(_ columns: Columns, in stays: Accommodation, scratch: Scratch) -> OwnCharges? {
        let hasAny = stays.table.prices[columns.entries] != nil || stays.table.prices[columns.partials] != nil
        return hasAny ? OwnCharges(columns, in: stays, scratch: scratch) : nil
    }

    private init(_ columns: Columns, in stays: Accommodation, scratch: Scratch) {
        let prices = stays.table.prices
        let party = stays.availability.request.party
        (entries, partials) = (prices[columns.entries], prices[columns.partials])
        request = stays.availability.request
        shares = prices[columns.shares]
        once = prices[columns.once]
        nightly = prices[columns.nightly]
        nights = stays.nights
        bases = MutableEstimates(low: scratch.lanes(), high: scratch.lanes())
        for lanes in [bases.low, bases.high] { lanes.fill(with: 0) }
        mostPayers = Float(max(party.guests, party.pets))
        payers = scratch.lanes()
        for age in 0..<Int(Entry.once) { payers[age] = Float(party.count(fromAge: age)) }
        payers[Self.nobody] = 0
        payers[Int(Entry.once)] = 1
        payers[Int(Entry.adults)] = Float(party.adults)
        payers[Int(Entry.pets)] = Float(party.pets)
        payers[Int(Entry.onceWithPets)] = party.hasPets ? 1 : 0
    }

    func prefetch(_ block: Block) { if !block.isRough { entries?.prefetch(block) } }

    /// Notes what the percents are of.
    func take(base amounts: MutableEstimates, in block: Block) {
        for group in block.groups { bases[group: group] = amounts[group: group] }
    }

    /// The caller then has to `widen` the bounds.
    /// - Precondition: The base of this block has just been taken.
    func add(to amounts: MutableEstimates, in block: Block) {
        guard let word = block.word, !block.isRough else { return addMost(in: block, to: amounts) }
        let (payers, bases, nights) = (payers, bases, nights)
        // Rows that are not asked about get theirs too, which costs less than a branch that cannot be predicted.
        @inline(__always)
        func owed(_ entry: Entry) -> Float {
            entry.value * payers[nights < Int(entry.exemptFromNights) ? Int(entry.payers) : Self.nobody]
        }
        for partial in partials?[word] ?? Column(.empty) {
            let (lane, value, counts) = (
                Int(partial.entry.lane), owed(partial.entry), partial.counting.counts(for: request)
            )
            let (low, high) = (value * Float(counts.fewest), value * Float(counts.most))
            amounts.low[lane] += partial.entry.isShare ? bases.low[lane] * low / Float(nights) - 0.5 : low
            amounts.high[lane] += partial.entry.isShare ? bases.high[lane] * high / Float(nights) + 0.5 : high
        }
        for entry in entries?[word] ?? Column(.empty) {
            let (lane, value) = (Int(entry.lane), owed(entry))
            let share = Float(entry.isShare ? 1 : 0)
            let flat = (1 - share) * value * Float(min(nights, Int(entry.maxNights)))
            amounts.low[lane] += flat + share * (bases.low[lane] * value - 0.5)
            amounts.high[lane] += flat + share * (bases.high[lane] * value + 0.5)
        }
    }

    @inline(__always)
    static func widen(_ amounts: MutableEstimates, in block: Block) {
        for group in block.groups {
            amounts.low[group: group] *= 1 - margin
            amounts.high[group: group] *= 1 + margin
        }
    }

    private func addMost(in block: Block, to amounts: MutableEstimates) {
        // A word's dearest serves for its rows too, which saves reading theirs.
        let shares = shares?.words.highs
        let once = once?.words.highs
        let nightly = nightly?.words.highs
        let rounding = Float(max(Limits.maxFees, Limits.maxTaxRules)) / 2
        for group in block.groups {
            func most(_ byWord: Column<Float>?) -> Floats {
                guard let byWord else { return .zero }
                return block.word.map { Floats(repeating: byWord[$0]) }
                    ?? byWord.lanes(from: block.tile.firstWord)[group: group]
            }
            let flat: Floats = (most(once) + most(nightly) * Float(nights)) * mostPayers
            amounts.high[group: group] += bases.high[group: group] * most(shares) + flat + rounding
        }
    }
}

extension Surcharge {
    fileprivate var isPartial: Bool { !isIncluded && (hasDates || (maxNights != nil && !isFlat)) }
}
