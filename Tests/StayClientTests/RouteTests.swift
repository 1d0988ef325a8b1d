import Foundation
import StayClient
import StayRules
import TestSupport
import Testing

struct RouteTests {
    static let oddID: ListingID = "a/b c?"

    let client = SearchClient(
        TestClient(
            (1...12).map { Listing(.integer($0), "Room") } + [
                Listing(oddID, "Canal loft", price: 120) {
                    $0[text: .place] = "Canal Ring"
                    $0.location = Location(latitude: 52_380_000, longitude: 4_890_000)
                    $0.calendar = [CalendarEntry("2027-08-04", "2027-08-05", DayRules(blocked: true))]
                }
            ]))

    @Test func pagesFollowTheCursorToTheEnd() async throws {
        var pages: [[ListingID]] = []
        for try await page in client.pages(for: SearchQuery(text: "room", sort: [.priceLowToHigh], pageSize: 4)) {
            pages.append(page.listings.map(\.id))
        }
        #expect(pages == [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]])
        #expect(try await client.count(of: SearchQuery(filter: Filter(maxPrice: 100))) == 12)
    }

    @Test func everyRouteIsPricedAsTheQueryAsks() async throws {
        let client = SearchClient(
            try TestClient(
                catalog: """
                    {"timeZone":"UTC","exchangeRates":{"GBP":0.5},"listings":[{"id":1,"price":100,"guests":3,"freeCancellationDays":2,
                     "fees":[{"name":"Linen","perGuest":10,"fromAge":3}],"promotions":[{"name":"Friends","amount":40,"code":"hi"}],
                     "bookings":["2027-08-02"]}]}
                    """))
        var query = SearchQuery(
            filter: Filter(dateRange: DateRange(checkIn: day("2027-08-02"), nights: 2), maxTotal: 90))
        query.filter.occupancy = [Occupancy(adults: 2, childAges: [1])]
        query.currency = "GBP"
        query.promoCode = "Hi"
        query = query.moved(to: try #require(await client.page(for: query).nearbyDates?.first))
        let quote = try #require(await client.page(for: query).listings.first?.quote)
        #expect(quote.checkIn == day("2027-08-03") && quote.freeCancellationUntil == day("2027-08-01"))
        #expect(quote.fees.map(\.amount) == [10] && quote.promotions.map(\.name) == ["Friends"])
        #expect(quote.total == 90 && quote.regularTotal == 110 && quote.charged?.total == 180)
        #expect(try await client.listing(1, in: query).quote == quote)
        #expect(try await client.count(of: query) == 1)
        #expect(
            try await client.calendar(of: 1, over: DateRange(checkIn: quote.checkIn, nights: 1), currency: "GBP").days[
                0
            ].price == 50)
    }

    @Test func aListingHasItsQuoteOrItsReasons() async throws {
        var filter = Filter(maxPrice: 1, dateRange: DateRange(checkIn: day("2027-08-02"), nights: 2))
        #expect(try await client.listing(Self.oddID, for: filter).quote?.total == 240)
        filter.dateRange = DateRange(checkIn: day("2027-08-02"), nights: 3)
        filter.pets = 1
        #expect(try await client.listing(Self.oddID, for: filter).unavailable == [.blocked, .noPets])
        #expect(await #expect(throws: ClientError.self) { try await client.listing(99) }?.problem?.status == 404)
    }

    @Test func theCalendarMapAndSuggestionsDecode() async throws {
        let calendar = try await client.calendar(of: Self.oddID, over: DateRange(checkIn: day("2027-08-03"), nights: 3))
        #expect(calendar.days.map(\.available) == [true, false, true])

        let map = try await client.map(of: SearchQuery(sort: [.name]), zoom: 10)
        #expect(map.clusters.map(\.coordinate) == [Coordinate(latitude: 52.38, longitude: 4.89)])
        #expect(map.clusters.first?.id == Self.oddID && map.unlocatedCount == 12)

        #expect(try await client.suggestions(for: "cana").map(\.text) == ["Canal Ring", "Canal loft"])
    }
}
