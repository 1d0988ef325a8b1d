import StayRules

/// The cheapest way found so far to put each part of a party into each number of rooms.
final class Housings {
    struct Housing: BitwiseCopyable {
        /// Sixteen times the total, and one for each room: so the fewest rooms win a tie.
        var weight: Int
        /// Its number among the `Shares`' parts.
        var part: Int
        var counts: UInt128
        /// Sixteen bits for each room: the place of its offer among the hotel's, and of its share.
        var offers, shares: UInt128

        static var empty: Housing { Housing(weight: 0, part: 0, counts: 0, offers: 0, shares: 0) }

        var roomCount: Int { weight & 15 }
    }

    /// What a housing must keep to.
    struct Limits {
        let shares: Shares
        var rooms: Int
        let weight: Int
        /// For each part, the least that it can weigh.
        let floors: Column<Int>
    }

    private var entries = GrowingColumn<Housing>()
    private var earlier = GrowingColumn<Housing>()
    /// By part and number of rooms, a place in `entries` from 1; or zero.
    private var slots = GrowingColumn<Int32>()

    /// Valid until the next change.
    var all: Column<Housing> { entries.all.readOnly }

    /// Leaves only that of nobody, in no room.
    func reset(partCount: Int) {
        for entry in all { slots.all[Self.slot(of: entry)] = 0 }
        if slots.count < 9 * partCount { slots.reset(count: 9 * partCount, to: 0) }
        entries.removeAll()
        add(.empty)
    }

    /// Adds one of `additions` at most to each housing. Returns whether that gave any that is new or cheaper.
    @discardableResult
    func extend(byOneOf additions: Column<Housing>, within limits: Limits, isOver: () -> Bool) -> Bool {
        earlier.removeAll()
        for entry in all { earlier.append(entry) }
        let (shares, whole) = (limits.shares, limits.shares.whole)
        var hasChanged = false
        for (index, known) in earlier.all.readOnly.enumerated() {
            guard index & 63 != 63 || !isOver() else { return false }
            let shift = UInt128(16 &* known.roomCount)
            for added in additions
            where known.roomCount &+ added.roomCount <= limits.rooms && shares.fit(known.counts, added.counts) {
                let (weight, part) = (known.weight &+ added.weight, known.part &+ added.part)
                guard limits.floors[whole &- part] <= limits.weight &- weight else { continue }
                let sum = Housing(
                    weight: weight, part: part, counts: known.counts &+ added.counts,
                    offers: known.offers | added.offers << shift, shares: known.shares | added.shares << shift)
                hasChanged = add(sum) || hasChanged
            }
        }
        return hasChanged
    }

    /// Keeps it if it is the cheapest of its kind.
    @discardableResult @inline(__always)
    func add(_ housing: Housing) -> Bool {
        let place = Int(slots.all[Self.slot(of: housing)])
        if place == 0 {
            entries.append(housing)
            slots.all[Self.slot(of: housing)] = Int32(entries.count)
        } else if housing.weight < all[place - 1].weight {
            entries.all[place - 1] = housing
        } else {
            return false
        }
        return true
    }

    @inline(__always)
    private static func slot(of housing: Housing) -> Int { housing.part &* 9 &+ housing.roomCount }
}
