import Foundation
import StayClient
import StayRules
import TestSupport
import Testing

struct OfferClientTests {
    @Test func offersComeBackTyped() async throws {
        var room = Listing(layer: "double")
        room.title = "Double"
        room[.pricePerNight] = 10_000
        room[.guests] = 2
        room[.roomCount] = 3
        var hotel = Listing(id: 1, pricePerNight: nil)
        hotel.roomTypes = [room]
        let client = SearchClient<StayListing>(TestClient([hotel]))
        var query = SearchQuery(filter: Filter(dateRange: DateRange(checkIn: day("2031-01-06"), nights: 2)))
        query.filter.occupancy = [Occupancy(adults: 2), Occupancy(adults: 1)]

        let hit = try #require(try await client.page(for: query).listings.first)
        #expect(hit.offers.map(\.roomType?.title) == ["Double", "Double"] && hit.quote?.total == 400)
        #expect(hit.offers[0].roomsLeft == 3 && hit.offers[0].quote?.total == 200 && hit.offers[0].ratePlan == nil)
        #expect(try JSONDecoder().decode(StayListing.self, from: JSONEncoder().encode(hit)) == hit)

        let checked = try await client.quote(for: 1, in: query, offers: hit.offers.map(\.choice), expectedTotal: 400)
        #expect(checked.offers.map(\.choice.roomType) == ["double", "double"])
        #expect(checked.quote.nightly?.map(\.amount) == [200, 200])

        var divided = query
        (divided.filter.occupancy, divided.filter.rooms) = ([Occupancy(adults: 2, childAges: [7])], .auto)
        let shares = try await client.page(for: divided).listings.first?.offers.compactMap(\.occupancy?.description)
        #expect(shares == ["1-7", "1"])
        #expect(try JSONDecoder().decode(SearchQuery.self, from: JSONEncoder().encode(divided)) == divided)
        #expect(try await client.quote(for: 1, in: divided).offers.map(\.occupancy?.guests) == [2, 1])
        let grid = try await client.dates(
            of: divided, checkingIn: DateRange(checkIn: day("2031-02-01"), nights: 2), nights: 3)
        #expect(grid.days.map(\.minTotal) == [600, 600] && grid.cheapest?.checkIn == day("2031-02-01"))

        query.filter.occupancy[0].adults = 3
        let rooms = try await client.offers(of: 1, in: query).rooms
        #expect(rooms.map { $0.offers[0].unavailable } == [[.tooManyGuests], []])
        #expect(rooms[1].offers[0].pricePerNight == 100)
    }
}
