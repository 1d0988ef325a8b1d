import StayPricing
import StayRules

/// Finds, among the priced offers of one hotel, the cheapest division of a party that its rooms left allow. Of equally
/// cheap ones it takes the fewest rooms, and then the earliest stay.
final class DivisionAssignment {
    /// More would take more memory than one request may have.
    private static let mostWeights = 4_000_000
    /// Of a share that an offer does not take. A sum of two does not overflow.
    private static let never = Int.max / 2

    private let roomCounts: ClosedRange<Int>
    private let stayCount: Int
    private let isOver: () -> Bool
    private var shares: Shares?
    /// Of each offer. Those of a type follow one another.
    private var types: [Int] = []
    /// By offer and stay; and by those and share.
    private var roomsLeft = GrowingColumn<RoomsLeft>()
    private var weights = GrowingColumn<Int>()
    /// For the stay at hand, the least weight of each part if no room ran out.
    private var floors = GrowingColumn<Int>()
    private var options = GrowingColumn<Housings.Housing>()
    private let (hotel, ofType, ofPlans) = (Housings(), Housings(), Housings())

    init(roomCounts: ClosedRange<Int>, stayCount: Int, isOver: @escaping () -> Bool) {
        self.roomCounts = roomCounts
        self.stayCount = stayCount
        self.isOver = isOver
    }

    /// Starts another hotel. False if it is too large.
    func reset(types: [Int], shares: Shares) -> Bool {
        guard types.count * stayCount * shares.all.count <= Self.mostWeights else { return false }
        self.types = types
        self.shares = shares
        roomsLeft.reset(count: types.count * stayCount, to: .none)
        weights.reset(count: roomsLeft.count * shares.all.count, to: Self.never)
        return true
    }

    /// - Parameter rooms: For each stay, as `costs` are.
    func add(_ costs: Column<StayCost>, rooms: Column<RoomsLeft>, offer: Int, share: Int) {
        let (roomsLeft, weights, stride) = (roomsLeft.all, weights.all, shares?.all.count ?? 0)
        for stay in costs.indices where rooms[stay].ofPlan > 0 && costs[stay] != .none {
            let place = stay &* types.count &+ offer
            roomsLeft[place] = rooms[stay]
            weights[place &* stride &+ share] = costs[stay].total * 16 + 1
        }
    }

    func cheapest() -> (stay: Int, rooms: [(offer: Int, share: Int)])? {
        guard let shares else { return nil }
        var best: (stay: Int, housing: Housings.Housing)?
        let stays = (0..<stayCount).map { (floor: findFloors(on: $0, of: shares), stay: $0) }.sorted(by: <)
        for (floor, stay) in stays where !isOver() {
            let limit = best.map { $0.housing.weight - (stay < $0.stay ? 0 : 1) } ?? Self.never - 1
            guard floor <= limit else { continue }
            if stayCount > 1 { findFloors(on: stay, of: shares) }
            // As a rule no room runs out, and a search for the floor itself drops nearly everything at once.
            guard let found = house(on: stay, upTo: floor, shares) ?? house(on: stay, upTo: limit, shares) else {
                continue
            }
            best = (stay, found)
        }
        return best.map { stay, housing in
            func field(_ room: Int, of bits: UInt128) -> Int { Int(bits >> (16 * room) & 0xFFFF) }
            return (
                stay, (0..<housing.roomCount).map { (field($0, of: housing.offers), field($0, of: housing.shares)) }
            )
        }
    }

    /// Returns that of the whole party.
    @discardableResult
    private func findFloors(on stay: Int, of shares: Shares) -> Int {
        listOptions(of: types.indices, on: stay, shares)
        floors.reset(count: shares.parts.count, to: Self.never)
        let (floors, options) = (floors.all, options.all.readOnly)
        floors[0] = 0
        for (part, known) in shares.parts.enumerated() where floors[part] < Self.never {
            guard part & 255 != 255 || !isOver() else { return Self.never }
            for option in options where shares.fit(known.counts, option.counts) {
                floors[part &+ option.part] = min(floors[part &+ option.part], floors[part] &+ option.weight)
            }
        }
        return floors[shares.whole]
    }

    private func house(on stay: Int, upTo weight: Int, _ shares: Shares) -> Housings.Housing? {
        let limits = Housings.Limits(
            shares: shares, rooms: roomCounts.upperBound, weight: weight, floors: floors.all.readOnly)
        hotel.reset(partCount: shares.parts.count)
        var first = 0
        while first < types.count, !isOver() {
            let end = types[first...].firstIndex { $0 != types[first] } ?? types.count
            fill(first..<end, on: stay, within: limits)
            hotel.extend(byOneOf: ofType.all.part(from: 1, count: ofType.all.count - 1), within: limits, isOver: isOver)
            first = end
        }
        return hotel.all.filter { $0.part == shares.whole && roomCounts.contains($0.roomCount) }.min {
            $0.weight < $1.weight
        }
    }

    /// Finds what the offers of one room type can house.
    private func fill(_ offers: Range<Int>, on stay: Int, within limits: Housings.Limits) {
        let left = roomsLeft.all.readOnly.part(from: stay * types.count, count: types.count)
        let shares = limits.shares
        ofType.reset(partCount: shares.parts.count)
        // Its plans may differ in how many rooms the type has, and a set must keep to the least of those that it uses.
        let counts = offers.reduce(UInt64.zero) { $0 | 1 << min(Int(left[$1].ofType), limits.rooms) } & ~1
        counts.forEachBit { count in
            var limits = limits
            limits.rooms = count
            func take(upTo most: Int, of offers: some Sequence<Int>) {
                listOptions(of: offers, on: stay, shares)
                for _ in 0..<most {
                    guard ofPlans.extend(byOneOf: options.all.readOnly, within: limits, isOver: isOver) else { break }
                }
            }
            ofPlans.reset(partCount: shares.parts.count)
            take(upTo: count, of: offers.lazy.filter { left[$0].ofPlan >= count })
            for offer in offers where left[offer].ofType >= count && left[offer].ofPlan < count {
                take(upTo: Int(left[offer].ofPlan), of: CollectionOfOne(offer))
            }
            for housing in ofPlans.all { ofType.add(housing) }
        }
    }

    /// For each share, one room under the cheapest of some offers.
    private func listOptions(of offers: some Sequence<Int>, on stay: Int, _ shares: Shares) {
        let (weights, stride) = (weights.all.readOnly, shares.all.count)
        options.removeAll()
        for share in 0..<stride {
            var best = (weight: Self.never, offer: 0)
            for offer in offers {
                let weight = weights[(stay &* types.count &+ offer) &* stride &+ share]
                if weight < best.weight { best = (weight, offer) }
            }
            guard best.weight < Self.never, case let part = shares.all[share].part else { continue }
            options.append(
                Housings.Housing(
                    weight: best.weight, part: part, counts: shares.parts[part].counts, offers: UInt128(best.offer),
                    shares: UInt128(share)))
        }
    }
}
