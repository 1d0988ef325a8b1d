import StayIndex
import StayModel
import StayPricing
import StayRecords
import StayRules
import StaySearch
import StaySupport
import TestSupport
import Testing

/// The index against every combination of offers, each priced by itself.
struct HotelPropertyTests {
    private struct Room: Equatable {
        let key: Offer.Key
        let cost: Money
        let price: Money
        let roomsLeft: Int
        let allotted: Int
        let checkIn: CalendarDay?
    }

    @Test(arguments: UInt64(1)...8)
    func everySearchFindsTheCheapestRooms(seed: UInt64) throws {
        var sampler = HotelSampler(seed: seed)
        let snapshot = Snapshot((1...70).map { sampler.listing(id: $0) }, tileCapacity: 128)
        let context = SearchContext(snapshot: snapshot, now: .time(0), deadline: Deadline(after: .seconds(3_600)))
        var matchCount = 0
        for _ in 0..<25 {
            let query = sampler.query()
            let key = query.sort[0]
            let expected = try (1...70).compactMap { number -> (id: Int, rooms: [Room])? in
                let listing = try #require(snapshot.find(.integer(Int64(number))))
                return cheapest(of: listing, for: query.filter).map { (number, $0) }
            }.sorted { left, right in
                func value(_ rooms: [Room]) -> Int {
                    let sum = rooms.reduce(0) {
                        $0 + ([.totalLowToHigh, .totalHighToLow].contains(key) ? $1.cost : $1.price)
                    }
                    return [.totalHighToLow, .priceHighToLow].contains(key) ? -sum : sum
                }
                return (value(left.rooms), left.id) < (value(right.rooms), right.id)
            }
            let matches = try Matches(Criteria(query, in: snapshot.settings), in: context)
            let order = Order(query.sort, in: snapshot.settings.schema)
            let first = try matches.page(in: order, count: 4)
            let hits =
                first
                + (try first.last.map { try matches.page(in: order, after: $0.position(in: order), count: 4) } ?? [])
            let comment = Comment(rawValue: query.queryString())
            #expect(matches.count == expected.count, comment)
            #expect(hits.map(\.record.id) == expected.prefix(8).map { .integer(Int64($0.id)) }, comment)
            let offers = try hits.map { try $0.offers() }
            #expect(offers.map { $0.map(\.offer.key) } == expected.prefix(8).map { $0.rooms.map(\.key) }, comment)
            #expect(
                offers.map { $0[0].pricedStay?.bill.stay.checkIn }
                    == expected.prefix(8).map { $0.rooms[0].checkIn }, comment)
            // Ranking all of them asks no bound, so its start shows whether the bounds on scores hold.
            let recommended = Order([], in: snapshot.settings.schema)
            #expect(
                try matches.page(in: recommended, count: 3).map(\.record.id)
                    == matches.page(in: recommended, count: 70).prefix(3).map(\.record.id), comment)
            matchCount += expected.count
        }
        #expect(matchCount > 300)
    }

    private func cheapest(of listing: StoredListing, for filter: Filter) -> [Room]? {
        let offers = Offer.all(of: listing.record)
        let parties = offers[0].key.room == nil ? [filter.party] : filter.parties
        let stay = filter.stay(promoCode: nil)
        func rooms(for party: Party, in window: DateRange?) -> [Room] {
            offers.filter { $0.terms.guests >= party.guests }.compactMap { offer in
                guard let window else {
                    let price = offer.terms.undatedPrice(wholeUnit: 100)
                    return Room(
                        key: offer.key, cost: price, price: price, roomsLeft: offer.terms.roomCount, allotted: .max,
                        checkIn: nil)
                }
                let request = StayRequest(window: window, nights: stay?.nights, party: party)
                return listing.tariff(of: offer, during: window, now: .time(0)).pricedStay(for: request).map {
                    Room(
                        key: offer.key, cost: $0.bill.total, price: $0.pricePerNight, roomsLeft: Int($0.rooms.ofType),
                        allotted: Int($0.rooms.ofPlan),
                        checkIn: $0.bill.stay.checkIn)
                }
            }
        }
        func isInBudget(_ rooms: [Room]) -> Bool {
            Currency.usd.range(from: filter.minPrice, through: filter.maxPrice)?.contains(
                rooms.reduce(0) { $0 + $1.price }) == true
                && Currency.usd.range(from: nil, through: filter.maxTotal)?.contains(rooms.reduce(0) { $0 + $1.cost })
                    == true
        }
        var best: (rooms: [Room], cost: Money)?
        func extend(_ chosen: [Room], cost: Money, from options: ArraySlice<[Room]>) {
            guard cost < best?.cost ?? .max,
                chosen.allSatisfy({ room in chosen.count { $0.key.room == room.key.room } <= room.roomsLeft }),
                chosen.allSatisfy({ room in chosen.count { $0.key == room.key } <= room.allotted })
            else { return }
            guard let next = options.first else {
                if parties.count > 1 || isInBudget(chosen) { best = (chosen, cost) }
                return
            }
            for room in next { extend(chosen + [room], cost: cost + room.cost, from: options.dropFirst()) }
        }
        let windows = stay.map { stay in
            parties.count == 1 ? [stay.window] : stay.arrivals.map { DateRange(checkIn: $0, nights: stay.nights) }
        }
        for window in windows?.map(Optional.some) ?? [nil] {
            extend([], cost: 0, from: parties.map { rooms(for: $0, in: window) }[...])
        }
        return best.flatMap { isInBudget($0.rooms) ? $0.rooms : nil }
    }
}
