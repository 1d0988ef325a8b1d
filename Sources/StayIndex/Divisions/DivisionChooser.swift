import StayPricing
import StayRecords
import StayRules

/// Prices every share of a party under every offer of a hotel, and takes the cheapest division.
final class DivisionChooser {
    /// Up to so many shares, looking for ages that are priced alike takes longer than it saves.
    private static let fewShares = 32

    private let query: OfferQuery
    private let table: OfferTable
    private let availability: Availability?
    private let largest: Int
    private let patience: Patience
    private let assignment: DivisionAssignment
    private let stays: StayCosts?
    private let undated: (cost: MutableColumn<StayCost>, rooms: MutableColumn<RoomsLeft>)
    private var tariff = Tariff()
    /// By the ages that they tell apart.
    private var knownShares: [UInt32: Shares] = [:]

    init(_ search: DivisionSearch) {
        query = search.query
        table = search.hotels.offers
        availability = search.sizes[0].offers.availability
        largest = search.sizes.count
        patience = search.patience
        assignment = DivisionAssignment(
            roomCounts: search.roomCounts, stayCount: availability?.arrivals.count ?? 1, isOver: patience.isOver)
        stays = query.stay.map { StayCosts(of: $0, scratch: search.scratch) }
        undated = (search.scratch.column(count: 1), search.scratch.column(count: 1))
    }

    /// - Parameter rows: Those of a hotel's offers that may take anyone, in their order, each with its type.
    func cheapestSet(among rows: [(row: Int, type: Int)]) -> RoomSet {
        let offers = rows.map { table.offer(atRow: $0.row) }
        let shares = shares(under: offers)
        guard assignment.reset(types: rows.map(\.type), shares: shares) else {
            patience.giveUp()
            return RoomSet()
        }
        for place in rows.indices where !patience.isOver() {
            price(offers[place], inRow: rows[place].row, at: place, for: shares)
        }
        guard let (stay, chosen) = assignment.cheapest(), !patience.isOver() else { return RoomSet() }
        // The pets stay in the first room, as they do where a request names its rooms.
        let ordered = chosen.sorted {
            (shares.all[$1.share].party.pets, $0.offer, $1.share) < (
                shares.all[$0.share].party.pets, $1.offer, $0.share
            )
        }
        var set = RoomSet(stay: stay, parties: shares.parties(of: ordered.map { shares.all[$0.share].part }))
        set.rooms = zip(ordered, set.parties).map { room, party in
            let row = rows[room.offer].row
            let priced = availability?.pricedStay(forRow: row, arriving: stay, party: party)
            let cost = priced.map { StayCost(total: $0.bill.total, pricePerNight: $0.pricePerNight) }
            return RoomSet.Room(row: row, cost: cost ?? undatedCost(ofRow: row))
        }
        return set
    }

    private func shares(under offers: [Offer]) -> Shares {
        let ages = query.party.childAges
        let areFew = query.party.adults << ages.count <= Self.fewShares
        let borders: UInt32 =
            stays == nil || ages.isEmpty
            ? 0 : areFew ? .max : offers.reduce(0) { $0 | table.charges(of: $1).rules.ageBorders }
        if let known = knownShares[borders] { return known }
        if knownShares.values.reduce(0, { $0 + $1.parts.count }) > 100_000 { knownShares = [:] }
        let shares = Shares(of: query.party, borders: borders, largest: largest)
        knownShares[borders] = shares
        return shares
    }

    private func price(_ offer: Offer, inRow row: Int, at place: Int, for shares: Shares) {
        if let stays, let availability {
            availability.load(&tariff, with: offer, inRow: row)
            stays.countRooms(under: tariff) { tariff.allows(arrival: $0, of: availability.request) }
        } else {
            (undated.cost[0], undated.rooms[0]) = (undatedCost(ofRow: row), RoomsLeft(ofType: offer.terms.roomCount))
        }
        let (costs, rooms) = stays.map { ($0.costs, $0.roomsLeft) } ?? undated
        var request = query.stay
        for (index, share) in shares.all.enumerated() {
            guard share.party.guests <= offer.terms.guests, index & 63 != 63 || !patience.isOver() else { break }
            var isTaken = true
            offer.terms.forEachObstacle(to: share.party) { _ in isTaken = false }
            guard isTaken else { continue }
            request?.party = share.party
            if let request { stays?.price(request, under: tariff) }
            assignment.add(costs.readOnly, rooms: rooms.readOnly, offer: place, share: index)
        }
    }

    private func undatedCost(ofRow row: Int) -> StayCost {
        let price = table.undatedPrice(ofRow: row)
        return StayCost(total: price, pricePerNight: price)
    }
}
