import StayPricing
import StayRecords
import StayRules

/// Finds a hotel's cheapest set of offers exactly, and prices only those that their bounds leave in question.
final class RoomChooser {
    private struct Contender: BitwiseCopyable {
        let row: Int
        let layer: Int32
        let key: Offer.Key
        /// Its room type's place among those of the hotel that have a contender.
        var type: UInt16 = 0
        /// On its cheapest stay, for each party. Infinite where it does not take the party, or needs no more pricing.
        var low = Floats(repeating: .infinity)
        var high = Floats(repeating: .infinity)
    }

    private let search: RoomSetSearch
    private let hotels: HotelIndex
    private let measures: [any Measure]
    private let isOver: () -> Bool
    private let assignment: RoomAssignment
    /// The matching offers of some lanes of a word.
    private var bounded = GrowingColumn<Contender>()
    private var boundedLanes: (word: Int, lanes: UInt64) = (-1, 0)
    /// Those of the hotel at hand, in their order; and the least upper bound of each of its room types.
    private var contenders: [Contender] = []
    private var typeCeilings = GrowingColumn<Floats>()
    private var tariff = Tariff()
    private let stays: StayCosts?

    init(_ search: RoomSetSearch, in hotels: HotelIndex, scratch: Scratch, isOver: @escaping () -> Bool) {
        self.search = search
        self.hotels = hotels
        self.isOver = isOver
        measures = search.parties.map { $0.offers.cost() }
        assignment = RoomAssignment(rooms: search.parties.map(\.rooms), stayCount: search.stayCount, isOver: isOver)
        let availability = search.roomCount > 1 ? search.parties[0].offers.availability : nil
        stays = availability.map { StayCosts(of: $0.request, scratch: scratch) }
    }

    func cheapestSet(ofHotel row: Int) -> RoomSet {
        findContenders(ofHotel: row)
        assignment.reset(typeCount: typeCeilings.count)
        let least = contenders.reduce(Floats(repeating: .infinity)) { $0.lesser($1.low) }
        var best = RoomSet()
        func price(upTo limit: (Contender) -> Floats) {
            guard priceContenders(upTo: limit), let (stay, options) = assignment.cheapest() else { return }
            let rooms = options.map { RoomSet.Room(row: contenders[Int($0.offer)].row, cost: $0.cost) }
            best = RoomSet(rooms: rooms, stay: stay)
        }
        // The other rooms can use up no more than one type each, so only that many types and one more count.
        let (cheapest, dearest) = ceilings()
        func useful(_ offer: Contender) -> Floats { dearest.lesser(typeCeilings.all[Int(offer.type)]) }
        if search.roomCount == 2 { price { _ in cheapest } }
        if best.rooms.isEmpty { price(upTo: useful) }

        // An offer contends if it leaves the set within the best so far when every other room has its cheapest.
        let floor = search.parties.indices.reduce(0) { $0 + least[$1] * Float(search.parties[$1].rooms.count) }
        let slack = best.rooms.isEmpty ? .infinity : Float(best.cost) * (1 + 0x1p-18) - floor
        // On another stay, or under another plan, a room type may be sold out.
        let areTypesSure =
            search.roomCount == 1 || (search.stayCount == 1 && !hotels.countingRoomsByPlan.contains(row: row))
        price { areTypesSure ? useful($0).lesser(least + slack) : least + slack }
        return isOver() ? RoomSet() : best
    }

    private func findContenders(ofHotel row: Int) {
        let (word, own) = (row / 64, hotels.rooms(inWord: row / 64).lanes(of: 1 << UInt64(row % 64)))
        if boundedLanes.word != word || own & ~boundedLanes.lanes != 0 {
            // Whoever wants a second hotel of a word goes on, and bounding all of them is cheaper.
            bound(lanes: boundedLanes.word == word ? ~0 : own, ofWord: word)
        }
        contenders.removeAll(keepingCapacity: true)
        for offer in bounded.all.readOnly where own &>> UInt64(offer.row & 63) & 1 != 0 { contenders.append(offer) }
        contenders.sort { $0.key.rank < $1.key.rank }
        typeCeilings.removeAll()
        for place in contenders.indices {
            if place == 0 || contenders[place].key.rank >> 8 != contenders[place - 1].key.rank >> 8 {
                typeCeilings.append(contenders[place].high)
            }
            let type = typeCeilings.count - 1
            contenders[place].type = UInt16(type)
            typeCeilings.all[type] = typeCeilings.all[type].lesser(contenders[place].high)
        }
    }

    private func bound(lanes: UInt64, ofWord owner: Int) {
        boundedLanes = (owner, lanes)
        bounded.removeAll()
        for layer in hotels.layers(of: hotels.tile(ofRow: owner * 64)) {
            guard let word = hotels.word(of: layer, repeating: owner) else { continue }
            let (first, all) = (bounded.count, search.parties.reduce(0) { $0 | $1[word] } & lanes)
            all.forEachBit { lane in
                let row = word * 64 + lane
                bounded.append(Contender(row: row, layer: Int32(layer.index), key: hotels.key(ofOffer: row)))
            }
            let added = bounded.all.part(first..<bounded.count)
            for party in measures.indices {
                guard case let rows = search.parties[party][word] & lanes, rows != 0 else { continue }
                let costs = measures[party].estimate(Block(layer, word: word, rows: rows))
                rows.forEachBit { lane in
                    let place = (all & (1 &<< UInt64(lane) &- 1)).nonzeroBitCount
                    (added[place].low[party], added[place].high[party]) = (costs.low[lane], costs.high[lane])
                }
            }
        }
    }

    /// For each party, that of the cheapest room type, and that of the last among as many as there are rooms.
    private func ceilings() -> (cheapest: Floats, dearest: Floats) {
        var ranked = InlineArray<8, Floats>(repeating: Floats(repeating: .infinity))
        for var ceiling in typeCeilings.all.readOnly {
            for place in 0..<search.roomCount {
                (ranked[place], ceiling) = (ranked[place].lesser(ceiling), ranked[place].greater(ceiling))
            }
        }
        return (ranked[0], ranked[search.roomCount - 1])
    }

    /// Returns whether there were any.
    private func priceContenders(upTo limit: (Contender) -> Floats) -> Bool {
        var hasPriced = false
        for place in contenders.indices {
            let offer = contenders[place]
            let parties: LaneMask = offer.low .<= limit(offer) .& offer.low .< .infinity
            guard any(parties), !isOver() else { continue }
            contenders[place].low.replace(with: .infinity, where: parties)
            hasPriced = true
            if let stays { load(offer, into: stays) }
            for party in measures.indices where parties[party] { price(offer, at: place, for: party) }
        }
        return hasPriced
    }

    /// What all parties share.
    private func load(_ offer: Contender, into stays: StayCosts) {
        guard let availability = search.parties[0].offers.availability else { return }
        availability.load(&tariff, withRow: offer.row)
        let layer = hotels.offers.shape.tiles[Int(offer.layer)]
        let (word, bit) = (offer.row / 64, UInt64(1) << UInt64(offer.row % 64))
        guard search.stayCount > 1 else { return stays.countRooms(under: tariff) { _ in true } }
        // A party that the offer does not take may not have been through its days.
        let taker = search.parties.first { $0[word] & bit != 0 }?.offers.availability ?? availability
        guard taker.isPriceable(Block(layer, word: word, rows: bit)) else {
            return stays.countRooms(under: tariff) { tariff.allows(arrival: $0, of: availability.request) }
        }
        let open = taker.openRows(inWord: word, of: layer)
        stays.countRooms(under: tariff) { open[$0] & bit != 0 }
    }

    private func price(_ offer: Contender, at place: Int, for party: Int) {
        let (assignment, roomCount) = (assignment, search.roomCount)
        @inline(__always)
        func add(_ cost: StayCost, _ rooms: RoomsLeft, stay: Int = 0) {
            guard rooms.ofPlan > 0, cost != .none else { return }
            let option = RoomAssignment.Option(
                cost: cost, offer: UInt16(place), type: offer.type, roomsLeft: UInt8(min(Int(rooms.ofType), roomCount)),
                allotment: UInt8(min(Int(rooms.ofPlan), roomCount)))
            assignment.add(option, party: party, stay: stay)
        }
        guard let availability = search.parties[party].offers.availability else {
            let (price, counts) = (hotels.offers.undatedPrice(ofRow: offer.row), hotels.offers.limits[.roomCount])
            let roomsLeft = counts.distinct[counts.planes.code(ofRow: offer.row)]
            return add(StayCost(total: price, pricePerNight: price), RoomsLeft(ofType: roomsLeft))
        }
        guard let stays else {
            guard let stay = availability.pricedStay(forRow: offer.row) else { return }
            return add(StayCost(total: stay.bill.total, pricePerNight: stay.pricePerNight), stay.rooms)
        }
        stays.price(availability.request, under: tariff)
        for stay in stays.costs.indices { add(stays.costs[stay], stays.roomsLeft[stay], stay: stay) }
    }
}
