import StayModel
import StayRules

/// The one promotion that takes most off the stay.
final class PromotionRule: PriceRule {
    private static let entries = ListColumn("promotions") { row, lane in
        row.rules.promotions.map { PromotionEntry($0, lane: lane) }
    }
    /// The most that any of a row's promotions takes: without a code, and with any.
    private static let open = Generosity.Columns("promotions.open") { $0.code == nil }
    private static let all = Generosity.Columns("promotions.all") { _ in true }

    static func areListed(in table: OfferTable) -> Bool { table.prices[entries] != nil }

    static var columns: [any PriceColumn] { [entries, open.part, open.amount, all.part, all.amount] }

    private let stays: Accommodation
    private let search: PromotionEntry.Search
    private let own: WordLists<PromotionEntry>?
    /// The catalog's, as far as they may apply.
    private let common: [PromotionEntry]
    private let generosity: Generosity
    private let shares: RangedColumn?

    init?(_ stays: Accommodation, scratch: Scratch) {
        let table = stays.table
        own = table.prices[Self.entries]
        guard own != nil || !table.settings.promotions.isEmpty else { return nil }
        let request = stays.availability.request
        let search = PromotionEntry.Search(request)
        let suited = table.settings.promotions.filter {
            PromotionEntry($0, lane: 0).mayApply(to: search, among: 1) != 0
        }
        guard own != nil || !suited.isEmpty else { return nil }
        self.stays = stays
        self.search = search
        common = suited.map { PromotionEntry($0, lane: 0) }
        generosity = Generosity(request.promoCode == nil ? Self.open : Self.all, in: table, common: suited)
        shares = DiscountRule.shares(in: table, nights: stays.nights)
        stays.keepEachArrival(in: scratch)
    }

    func prefetch(_ block: Block) {
        if block.isRough { generosity.prefetch(block) } else { own?.prefetch(block) }
    }

    /// The rent is the least that any promotion leaves, so each can only lower both bounds.
    func bound(_ amounts: MutableEstimates, in block: Block) {
        guard !block.isRough else {
            let shares = shares?.estimates(for: block).low
            for group in block.groups {
                let most = generosity.most(group: group, of: block)
                amounts.low[group: group] = most.leastRent(
                    of: amounts.low[group: group], share: shares?[group: group] ?? .one)
            }
            return
        }
        forEachOffer(in: block) { group, lanes, offer in
            amounts.low[group: group].replace(
                with: offer.rent.low, where: lanes .& offer.rent.low .< amounts.low[group: group])
            amounts.high[group: group].replace(
                with: offer.rent.high, where: lanes .& offer.rent.high .< amounts.high[group: group])
        }
    }

    /// With flexible dates, a promotion can make a stay the cheapest whose nights are not.
    /// - Parameter dearest: Upper bounds on the accommodation of the stay that is chosen, for the call to raise.
    func raise(_ dearest: MutableLanes<Float>, in block: Block) {
        guard block.word != nil else { return dearest.fill(with: Accommodation.unbounded) }
        forEachOffer(in: block) { group, lanes, offer in
            dearest[group: group].replace(with: offer.dearest, where: lanes .& offer.dearest .> dearest[group: group])
        }
    }

    func least(_ amount: Float, in tile: Tile) -> Float {
        generosity.most { $0.bounds(of: tile).high }.leastRent(of: amount, share: shares?.bounds(of: tile).low ?? 1)
    }

    static func floor(in table: OfferTable, nights: ClosedRange<Int>) -> (Float, Int) -> Float {
        guard areListed(in: table) || !table.settings.promotions.isEmpty else {
            return { amount, _ in amount }
        }
        let generosity = Generosity(all, in: table, common: table.settings.promotions)
        let shares = DiscountRule.shares(in: table, nights: nights.upperBound)?.values
        // An amount takes most off each night of the shortest stay.
        let scale = Float(nights.upperBound) / Float(nights.lowerBound)
        return { amount, row in
            generosity.most { $0.values[row] }.leastRent(of: amount / scale, share: shares?[row] ?? 1) * scale
        }
    }

    /// Gives what each promotion leaves of the cheapest stay that it applies to.
    /// - Precondition: The accommodation of this block of rows has just been estimated.
    @inline(__always)
    private func forEachOffer(in block: Block, _ body: (_ group: Int, _ lanes: LaneMask, PromotionEntry.Offer) -> Void)
    {
        guard let word = block.word else { return }
        let todays = stays.availability.todays
        let shares = shares?.values.lanes(ofWord: word)
        @inline(__always)
        func offer(_ entry: PromotionEntry, arrivals: Range<Int>, group: Int, lanes: UInt64) {
            let (sums, open) = stays.cheapest(among: arrivals, group: group, of: block)
            let offer = entry.offer(
                on: sums, share: shares?[group: group] ?? .one, nights: stays.nights,
                cheapestNight: stays.nightly.cheapestNight(group: group, of: block))
            body(group, open .& lanes.laneMask(group: group), offer)
        }
        let isPooled = todays.isPooled(word: word)
        for place in 0..<(common.isEmpty ? 0 : isPooled ? Todays.dayCount : 1) {
            let today = isPooled ? todays.day(at: place) : todays.day(ofRow: word * 64)
            let rows = block.rows & (isPooled ? todays.rows(ofWord: word, on: todays.day(at: place)) : ~0)
            for entry in common {
                guard let arrivals = entry.arrivals(of: search, today: today) else { continue }
                for group in block.groups { offer(entry, arrivals: arrivals, group: group, lanes: rows) }
            }
        }
        guard let entries = own?[word] else { return }
        let (search, usualToday) = (search, todays.day(ofRow: word * 64))
        for start in stride(from: 0, to: entries.count, by: 64) {
            let some = entries.part(from: start, count: min(64, entries.count - start))
            // Few apply, and gathering those first spares a mispredicted branch for each of the others.
            var hopeful: UInt64 = 0
            for place in some.indices {
                hopeful |= some[place].mayApply(to: search, among: block.rows) &<< UInt64(place)
            }
            hopeful.forEachBit { place in
                let entry = some[place]
                let today = isPooled ? todays.day(ofRow: word * 64 + Int(entry.lane)) : usualToday
                guard let arrivals = entry.arrivals(of: search, today: today) else { return }
                offer(entry, arrivals: arrivals, group: Int(entry.lane >> 3), lanes: entry.laneBit)
            }
        }
    }
}
