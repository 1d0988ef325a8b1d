import StayRules

/// What the guests beyond `guestsIncluded` pay. The oldest take the included places.
final class ExtraGuestRule: PriceRule {
    /// A child price of one row.
    private struct Band: BitwiseCopyable {
        let perNight: Float
        let maxAge, lane: UInt16
    }

    private static let fees = AmountColumn("extraGuestFee") { Float($0[.extraGuestFee] ?? 0) }
    /// With nothing to pay everyone is as good as included, which lets scans for small parties skip the rule.
    private static let included = AmountColumn("guestsIncluded", usual: Float(Limits.maxGuests)) { row in
        let isCharged = (row[.extraGuestFee] ?? 0 > 0 || !row.rules.childPrices.isEmpty) && !row.isPricedByHeads
        return Float(isCharged ? row[.guestsIncluded] ?? 1 : Limits.maxGuests)
    }
    /// Each row's in reverse, so that the first to hold an age is the last to be applied.
    private static let bands = ListColumn("childPrices") { row, lane in
        row.rules.childPrices.reversed().map {
            Band(perNight: Float($0.perNight), maxAge: UInt16(clamping: $0.maxAge), lane: UInt16(lane))
        }
    }
    private static let dearestBand = AmountColumn("childPrices.dearest") { row in
        Float(row.rules.childPrices.reduce(0) { max($0, $1.perNight) })
    }

    static var columns: [any PriceColumn] { [fees, included, bands, dearestBand] }

    private let included: RangedColumn
    private let fees, dearestBand: RangedColumn?
    private let bands: WordLists<Band>?
    private let nights: Float
    private let guests: Float
    /// Those who pay `extraGuestFee` for sure if they pay at all.
    private let fullPayers: Float
    /// The others by age, the oldest first: how many there are, and how many guests in all up to and with them.
    private var children: [(age: Int, count: Float, end: Float)] = []
    private let prices: MutableLanes<Float>

    init?(_ stays: Accommodation, scratch: Scratch) {
        let columns = stays.table.prices
        let party = stays.availability.request.party
        guard let included = columns[Self.included] else { return nil }
        self.included = included
        fees = columns[Self.fees]
        bands = party.childAges.isEmpty ? nil : columns[Self.bands]
        dearestBand = bands == nil ? nil : columns[Self.dearestBand]
        nights = Float(stays.nights)
        guests = Float(party.guests)
        fullPayers = Float(party.guests - (bands == nil ? 0 : party.childAges.count))
        prices = scratch.lanes()
        // An older child may pay less than a younger one.
        guard bands != nil, !stays.availability.request.standsForOlderParties else { return }
        children = Set(party.childAges).sorted(by: >).map { age in
            (age, Float(party.childAges.count { $0 == age }), Float(party.count(fromAge: age)))
        }
    }

    @inline(__always)
    func prefetch(_ block: Block) {
        guard mayApply(in: block) else { return }
        fees?.prefetch(block)
        included.prefetch(block)
        bands?.prefetch(block)
    }

    @inline(__always)
    func bound(_ amounts: MutableEstimates, in block: Block) {
        guard mayApply(in: block) else { return }
        let included = included.estimates(for: block)
        if let fees = fees?.estimates(for: block) {
            for group in block.groups {
                let fewest = (fullPayers - included.high[group: group]).greater(.zero)
                let most = (fullPayers - included.low[group: group]).greater(.zero)
                amounts.low[group: group] += fewest * nights * fees.low[group: group]
                amounts.high[group: group] += most * nights * fees.high[group: group]
            }
        }
        if let bands { addChildren(to: amounts, in: block, bands: bands) }
    }

    private func addChildren(to amounts: MutableEstimates, in block: Block, bands: WordLists<Band>) {
        let included = included.estimates(for: block).low
        let fees = fees?.estimates(for: block).high
        guard let word = block.word else {
            for group in block.groups {
                let band = dearestBand?.estimates(for: block).high[group: group] ?? .zero
                let dearest = band.greater(fees?[group: group] ?? .zero)
                amounts.high[group: group] += dearest * (nights * (guests - fullPayers) * (1 + 0x1p-18))
            }
            return
        }
        for (age, count, end) in children {
            if let fees { prices.copy(from: fees) } else { prices.fill(with: 0) }
            for band in bands[word] where age <= Int(band.maxAge) { prices[Int(band.lane)] = band.perNight }
            for group in block.groups {
                let paying = (end - included[group: group]).greater(.zero).lesser(Floats(repeating: count))
                let amount = paying * nights * prices[group: group]
                amounts.low[group: group] = (amounts.low[group: group] + amount) * (1 - 0x1p-22)
                amounts.high[group: group] = (amounts.high[group: group] + amount) * (1 + 0x1p-22)
            }
        }
    }

    @inline(__always)
    private func mayApply(in block: Block) -> Bool {
        guests > block.word.map { included.words.lows[$0] } ?? included.bounds(of: block.tile).low
    }
}
