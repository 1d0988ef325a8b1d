import StayPricing
import StayRules

/// Finds, among the priced offers of one hotel, the cheapest set in which no room type is taken more often than it has
/// rooms left, and no offer more often than its plan's allotment allows. Of equally cheap sets it takes the earliest stay, and then the earliest offers.
final class RoomAssignment {
    /// What one offer costs one party on one stay.
    struct Option: BitwiseCopyable, Comparable {
        static let none = Option(cost: .none, offer: 0, type: 0, roomsLeft: 0, allotment: 0)

        let cost: StayCost
        /// Places among the hotel's, in their order.
        let offer, type: UInt16
        /// Of its room type, and of those the ones that its plan may sell.
        let roomsLeft, allotment: UInt8

        static func < (left: Option, right: Option) -> Bool {
            (left.cost.total, left.offer) < (right.cost.total, right.offer)
        }
    }

    /// So many rooms of each party. Those of a party are alike, and so are filled from the first.
    private struct Selection {
        /// A byte for each party.
        var counts: UInt64 = 0
        var size = 0
        var rooms: Offers = 0
    }

    /// Sixteen bits for each room, the first highest, so that these compare as sets of offers do.
    private typealias Offers = UInt128

    /// What some rooms cost beyond their parties' cheapest, and their offers.
    private struct Excess: BitwiseCopyable {
        var amount: Money
        var offers: Offers = 0
    }

    private let parties: [(count: Int, rooms: Offers)]
    private let partyOfRoom: [Int]
    private let stayCount: Int
    /// In such an order that the place of a sum is the sum of the places.
    private let selections: [Selection]
    private let isOver: () -> Bool
    private var typeCount = 0
    /// The best for each stay and party; and the best for each stay, type, party and number of rooms left.
    private var firsts = GrowingColumn<Option>()
    private var options = GrowingColumn<Option>()
    /// Those that their allotments limit, which are not among `options`.
    private var allotted: [(stay: Int, party: Int, option: Option)] = []
    private var best = GrowingColumn<Excess>()
    private var takings = GrowingColumn<(selection: Int, excess: Excess)>()

    /// - Parameter rooms: For each party, the places of its rooms; eight at most in all.
    init(rooms: [[Int]], stayCount: Int, isOver: @escaping () -> Bool) {
        func bits(of rooms: some Sequence<Int>) -> Offers { rooms.reduce(0) { $0 | 0xFFFF << (112 - 16 * $1) } }
        self.stayCount = stayCount
        self.isOver = isOver
        parties = rooms.map { ($0.count, bits(of: $0)) }
        partyOfRoom = (0..<rooms.joined().count).map { room in rooms.firstIndex { $0.contains(room) } ?? 0 }
        selections = rooms.enumerated().reduce([Selection()]) { fewer, party in
            (0...party.element.count).flatMap { count in
                fewer.map {
                    Selection(
                        counts: $0.counts | UInt64(count) << (8 * party.offset), size: $0.size + count,
                        rooms: $0.rooms | bits(of: party.element.prefix(count)))
                }
            }
        }
    }

    /// Starts another hotel.
    func reset(typeCount: Int) {
        self.typeCount = typeCount
        if !allotted.isEmpty { allotted.removeAll(keepingCapacity: true) }
        firsts.reset(count: stayCount * parties.count, to: .none)
        options.reset(count: firsts.count * typeCount * partyOfRoom.count, to: .none)
    }

    /// - Precondition: It has from one room left to as many as are asked for.
    @inline(__always)
    func add(_ option: Option, party: Int, stay: Int) {
        let (first, alike) = (stay &* parties.count &+ party, options(stay, Int(option.type), party))
        firsts.all[first] = min(firsts.all[first], option)
        guard option.allotment == option.roomsLeft else { return allotted.append((stay, party, option)) }
        alike[Int(option.roomsLeft) &- 1] = min(alike[Int(option.roomsLeft) &- 1], option)
    }

    /// Its stay, and an option for each room.
    func cheapest() -> (stay: Int, options: [Option])? {
        var found: (stay: Int, offers: Offers)?
        var limit = Money.max
        stays: for stay in 0..<stayCount {
            let firsts = firsts.all.readOnly.part(from: stay * parties.count, count: parties.count)
            var least = 0
            for party in firsts.indices {
                guard firsts[party].roomsLeft > 0 else { continue stays }
                least += firsts[party].cost.total * parties[party].count
            }
            guard least < limit, let excess = fitting(firsts) ?? assign(stay, over: firsts, within: limit - 1 - least)
            else { continue }
            (found, limit) = ((stay, excess.offers), least + excess.amount)
        }
        return found.map { stay, offers in
            let chosen = partyOfRoom.enumerated().compactMap { room, party in
                let offer = UInt16(truncatingIfNeeded: offers >> (112 - 16 * room))
                return (0..<typeCount).lazy.compactMap { [self] type in
                    options(stay, type, party).readOnly.first { $0.offer == offer && $0.roomsLeft > 0 }
                }.first ?? allotted.first { ($0.stay, $0.party, $0.option.offer) == (stay, party, offer) }?.option
            }
            return (stay, chosen)
        }
    }

    @inline(__always)
    private func options(_ stay: Int, _ type: Int, _ party: Int) -> MutableColumn<Option> {
        let start = ((stay &* typeCount &+ type) &* parties.count &+ party) &* partyOfRoom.count
        return options.all.part(start..<start &+ partyOfRoom.count)
    }

    @inline(__always)
    private func giving(_ option: Option, to party: Int) -> Offers {
        Offers(option.offer) &* (Offers.max / 0xFFFF) & parties[party].rooms
    }

    /// Nil if a type or a plan may run out when each party takes its cheapest.
    private func fitting(_ firsts: Column<Option>) -> Excess? {
        var excess = Excess(amount: 0)
        for party in firsts.indices {
            let taken = firsts.indices.reduce(0) { firsts[$1].type == firsts[party].type ? $0 + parties[$1].count : $0 }
            guard taken <= firsts[party].allotment else { return nil }
            excess.offers |= giving(firsts[party], to: party)
        }
        return excess
    }

    /// Goes through the types, and keeps for each selection the least that it costs in those so far.
    /// - Complexity: O(s²) for each type at worst, for s selections, of which there are at most 256.
    private func assign(_ stay: Int, over firsts: Column<Option>, within allowed: Money) -> Excess? {
        guard !isOver() else { return nil }
        best.reset(count: selections.count, to: Excess(amount: .max))
        let (best, all) = (best.all, selections.count - 1)
        var allowed = min(allowed, .max - 1)
        best[0].amount = 0
        for type in 0..<typeCount {
            if allotted.contains(where: { $0.stay == stay && $0.option.type == type }) {
                addOfferByOffer(of: type, on: stay, over: firsts, within: allowed)
            } else {
                listTakings(of: type, on: stay, over: firsts, within: allowed)
                for start in (0..<all).reversed() where best[start].amount <= allowed {
                    extend(best[start], from: start, by: takings.all.readOnly) { end, _ in best.part(end..<end &+ 1) }
                }
            }
            allowed = min(allowed, best[all].amount)
        }
        return best[all].amount <= allowed ? best[all] : nil
    }

    /// Adds each taking that fits to the rooms of one selection, and keeps the result where it is the best.
    /// - Parameter slot: Where that is kept, by its selection and by the rooms added. Empty for nowhere.
    @inline(__always)
    private func extend(
        _ known: Excess, from start: Int, by takings: Column<(selection: Int, excess: Excess)>,
        into slot: (_ end: Int, _ added: Int) -> MutableColumn<Excess>
    ) {
        let selections = selections
        let (filled, headroom) = (selections[start], 0x7F7F_7F7F_7F7F_7F7F - selections[selections.count - 1].counts)
        for (added, excess) in takings
        where (filled.counts &+ selections[added].counts &+ headroom) & 0x8080_8080_8080_8080 == 0 {
            let (end, amount) = (start &+ added, known.amount &+ excess.amount)
            guard case let kept = slot(end, selections[added].size), kept.count > 0, amount <= kept[0].amount else {
                continue
            }
            let offers = known.offers | excess.offers & selections[end].rooms & ~filled.rooms
            if amount < kept[0].amount || offers < kept[0].offers { kept[0] = Excess(amount: amount, offers: offers) }
        }
    }

    /// For a type whose rooms may have to come from several plans. It also counts how many of them have been taken.
    private func addOfferByOffer(of type: Int, on stay: Int, over firsts: Column<Option>, within allowed: Money) {
        let all =
            allotted.filter { $0.stay == stay && $0.option.type == type }.map { ($0.party, $0.option) }
            + firsts.indices.flatMap { party in
                options(stay, type, party).readOnly.filter { $0.roomsLeft > 0 }.map { (party, $0) }
            }
        let offers = Dictionary(grouping: all, by: \.1.offer).sorted { $0.key < $1.key }.map(\.value)
        let (count, before) = (selections.count, Array(best.all.readOnly))
        var byTaken = GrowingColumn<Excess>()
        // Its plans may differ in how many rooms the type has, and a set must keep to the least of those that it uses.
        for limit in Set(all.map { Int($0.1.roomsLeft) }) {
            byTaken.reset(count: count * (limit + 1), to: Excess(amount: .max))
            let states = byTaken.all
            for start in before.indices { states[start] = before[start] }
            for own in offers where own[0].1.roomsLeft >= limit && !isOver() {
                listTakings(upTo: min(limit, Int(own[0].1.allotment)), within: allowed) { amounts, offers in
                    for (party, option) in own {
                        for size in 0..<8 {
                            amounts[size][party] = option.cost.total - firsts[party].cost.total
                            offers[size] |= giving(option, to: party)
                        }
                    }
                }
                for state in (0..<count * limit).reversed() where states[state].amount <= allowed {
                    extend(states[state], from: state % count, by: takings.all.readOnly) { end, added in
                        let next = (state / count + added) * count + end
                        return states.part(next < states.count ? next..<next + 1 : 0..<0)
                    }
                }
            }
            for state in states.indices
            where (states[state].amount, states[state].offers) < (
                best.all[state % count].amount, best.all[state % count].offers
            ) {
                best.all[state % count] = states[state]
            }
        }
    }

    /// Lists the selections that one type can take.
    private func listTakings(of type: Int, on stay: Int, over firsts: Column<Option>, within allowed: Money) {
        let most = firsts.indices.reduce(0) { most, party in
            options(stay, type, party).readOnly.reduce(most) { max($0, Int($1.roomsLeft)) }
        }
        listTakings(upTo: most, within: allowed) { amounts, offers in
            for party in firsts.indices {
                let alike = options(stay, type, party)
                var option = Option.none
                for size in alike.indices.reversed() {
                    option = min(option, alike[size])
                    guard option.roomsLeft > 0 else { continue }
                    amounts[size][party] = option.cost.total - firsts[party].cost.total
                    offers[size] |= giving(option, to: party)
                }
            }
        }
    }

    /// - Parameter describe: Writes by the number of rooms, less one, each party's excess for a room, and its offer.
    @inline(__always)
    private func listTakings(
        upTo most: Int, within allowed: Money,
        _ describe: (_ amounts: inout InlineArray<8, SIMD8<Money>>, _ offers: inout InlineArray<8, Offers>) -> Void
    ) {
        // Negative is none.
        var amounts = InlineArray<8, SIMD8<Money>>(repeating: SIMD8(repeating: -1))
        var offers = InlineArray<8, Offers>(repeating: 0)
        describe(&amounts, &offers)
        takings.removeAll()
        selections: for place in 1..<selections.count where selections[place].size <= most {
            let (size, counts) = (selections[place].size &- 1, selections[place].counts)
            var amount = 0
            for party in parties.indices {
                let count = Int(counts &>> UInt64(8 &* party) & 0xFF)
                if count > 0, amounts[size][party] < 0 { continue selections }
                amount &+= count &* amounts[size][party]
            }
            if amount <= allowed { takings.append((place, Excess(amount: amount, offers: offers[size]))) }
        }
    }
}
