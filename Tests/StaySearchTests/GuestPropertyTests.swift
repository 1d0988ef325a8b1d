import StayIndex
import StayModel
import StayRules
import StaySearch
import StaySupport
import TestSupport
import Testing

/// `rooms`, `checkInDays` and the days of `/api/dates`, against the ordinary searches that they stand for.
struct GuestPropertyTests {
    private struct Best: Comparable {
        let cost: Money
        let rooms: Int

        static func < (left: Best, right: Best) -> Bool { (left.cost, left.rooms) < (right.cost, right.rooms) }
    }

    private func context(from sampler: inout HotelSampler) -> SearchContext {
        let listings = (1...50).map { id in
            var listing = sampler.listing(id: id)
            listing[.petFee] = 700
            for place in listing.roomTypes.indices {
                listing.roomTypes[place][.maxAdults] = sampler.chance(30) ? sampler.roll(1...2) : nil
                listing.roomTypes[place][.maxChildren] = sampler.chance(20) ? sampler.roll(0...1) : nil
                listing.roomTypes[place][flag: .petsAllowed] = sampler.chance(50)
            }
            if id % 4 == 0 {
                listing.rules.childPrices = [
                    ChildPrice(maxAge: 4, perNight: 2_500), ChildPrice(maxAge: 11, perNight: 0),
                ]
            }
            return listing
        }
        return SearchContext(
            snapshot: Snapshot(listings, tileCapacity: 128), now: .time(0), deadline: Deadline(after: .seconds(3_600)))
    }

    private func hits(_ filter: Filter, sort: SortTerm = .priceLowToHigh, count: Int = 50, in context: SearchContext)
        throws -> [Hit]
    {
        let settings = context.snapshot.settings
        return try Matches(Criteria(SearchQuery(filter: filter), in: settings), in: context)
            .page(in: Order([sort], in: settings.schema), count: count)
    }

    private func best(of filters: [Filter], in context: SearchContext) throws -> [ListingID: Best] {
        let found = try filters.flatMap { try hits($0, in: context) }.map { hit in
            let offers = try hit.offers()
            return (
                hit.id,
                Best(
                    cost: try Money(hit.total() ?? offers.reduce(0) { $0 + $1.price(by: hit.conversion) }),
                    rooms: offers.count)
            )
        }
        return Dictionary(found, uniquingKeysWith: min)
    }

    /// In every order where there are pets, since those stay in the first room.
    private func divisions(of party: Occupancy, among count: Int, hasPets: Bool) -> Set<[Occupancy]> {
        var ways = [[Occupancy](repeating: Occupancy(adults: 1), count: count)]
        for age in Array(repeating: nil, count: party.adults - count) + party.childAges.map(Optional.some) {
            ways = ways.flatMap { way in
                way.indices.map { room in
                    var way = way
                    if let age { way[room].childAges.append(age) } else { way[room].adults += 1 }
                    return way
                }
            }
        }
        return Set(
            ways.map {
                Array($0.prefix(hasPets ? 1 : 0))
                    + $0.dropFirst(hasPets ? 1 : 0).sorted { $0.description < $1.description }
            })
    }

    @Test(arguments: [UInt64(1), 2, 5, 6])
    func roomsFindsTheCheapestOfEveryDivision(seed: UInt64) throws {
        var sampler = HotelSampler(seed: seed)
        let context = context(from: &sampler)
        var dividedCount = 0
        for _ in 0..<8 {
            var filter = sampler.query().filter
            (filter.minPrice, filter.maxPrice, filter.maxTotal) = (nil, nil, nil)
            filter.pets = sampler.chance(25) ? 1 : 0
            let party = Occupancy(
                adults: sampler.roll(2...3), childAges: (0..<sampler.roll(0...2)).map { _ in sampler.roll(0...17) })
            let counts = sampler.chance(70) ? 1...party.adults : 2...2
            let named = counts.flatMap { divisions(of: party, among: $0, hasPets: filter.pets > 0) }.map { rooms in
                var named = filter
                named.occupancy = rooms
                return named
            }
            (filter.occupancy, filter.rooms) = ([party], counts.count > 1 ? .auto : 2)
            let (expected, comment) = (
                try best(of: named, in: context), Comment(rawValue: SearchQuery(filter: filter).queryString())
            )
            #expect(try best(of: [filter], in: context) == expected, comment)
            // Ranking all of them asks no bound, so its start shows whether the bounds hold.
            for sort in [SortTerm.recommended, filter.dateRange == nil ? .priceLowToHigh : .totalLowToHigh] {
                let all = try hits(filter, sort: sort, in: context)
                #expect(
                    try hits(filter, sort: sort, count: 2, in: context).map(\.id) == all.prefix(2).map(\.id), comment)
            }
            dividedCount += expected.values.count { $0.rooms > 1 }
        }
        #expect(dividedCount > 30)
    }

    @Test(arguments: [UInt64(3), 7])
    func checkInDaysFindTheCheapestOfTheirStays(seed: UInt64) throws {
        var sampler = HotelSampler(seed: seed)
        let context = context(from: &sampler)
        for rooms in [1, 1, 2] {
            let (first, nights) = (day("2031-03-01").advanced(by: sampler.roll(0...3)), sampler.roll(1...3))
            var filter = Filter(dateRange: DateRange(checkIn: first, nights: 20), nights: nights)
            (filter.occupancy, filter.checkInDays) = (Array(repeating: Occupancy(adults: 1), count: rooms), [.friday])
            let fixed = try #require(filter.stay(promoCode: nil)).wantedArrivals.map { day in
                var fixed = filter
                (fixed.dateRange, fixed.nights) = (DateRange(checkIn: day, nights: nights), nil)
                return fixed
            }
            #expect(try best(of: [filter], in: context) == best(of: fixed, in: context) && fixed.count > 1)
        }
    }

    @Test(arguments: UInt64(1)...4)
    func eachDayIsAnOrdinarySearch(seed: UInt64) throws {
        var world = World(seed: seed, size: 400, tileCapacity: 128, hasPriceRules: seed > 2)
        var sampler = HotelSampler(seed: seed + 3)
        let hotels = context(from: &sampler)
        var matchCount = 0
        for round in 0..<16 {
            var (query, context) = round < 12 ? (world.nextQuery(), world.context) : (sampler.query(), hotels)
            guard let stay = query.filter.stay(promoCode: nil) else { continue }
            let search = try DaySearch(Criteria(query, in: context.snapshot.settings), nights: stay.nights, in: context)
            query.filter.nights = nil
            for checkIn in stay.window.checkIn..<stay.window.checkIn.advanced(by: 5) {
                query.filter.dateRange = DateRange(checkIn: checkIn, nights: stay.nights)
                let matches = try Matches(Criteria(query, in: context.snapshot.settings), in: context)
                let cheapest = try matches.page(
                    in: Order([.totalLowToHigh], in: context.snapshot.settings.schema), count: 1)
                let found = try search.day(checkIn)
                #expect(found.count == matches.count, "\(query.queryString())")
                #expect(try found.least.map { Int128($0) } == cheapest.first?.total(), "\(query.queryString())")
                matchCount += matches.count
            }
        }
        #expect(matchCount > 100)
    }
}
