import Foundation
import StayClient
import StayKit
import StayKitTesting
import Testing

/// Uses only what is public, as an outside package would.
struct HandlerTests {
    private let august = DateRange(checkIn: CalendarDay("2027-08-02")!, nights: 2)

    private func handler(options: Handler.Options = Handler.Options()) throws -> Handler {
        var options = options
        options.deadline = .seconds(600)
        let listings = [
            Listing(id: 1, title: "Loft", pricePerNight: 100, guests: 2, fields: ["cleaningFee": AttributeValue(30)]),
            Listing(id: 2, title: "Barn", pricePerNight: 80.5, guests: 4, place: "Kent", bookings: [august]),
            Listing(id: "a/b", title: "Hut", pricePerNight: 300, amenities: ["Sauna"]),
        ]
        let settings = #"{"currency": "EUR", "serviceFeePercent": 10, "timeZone": "UTC"}"#
        if options.clock() > 1_000 { options.clock = { 1_800_000_000 } }
        return try Handler(listings: listings, settings: settings, options: options)
    }

    @Test func photosAndTheDescriptionAreKept() throws {
        var listing = Listing(id: 1, pricePerNight: 80)
        listing.description = "A walled garden"
        listing.imageURL = "https://example.com/a.jpg"
        listing.imageURLs = ["https://example.com/a.jpg", "https://example.com/w_9,h_9/b.jpg"]
        listing.listingURL = "https://example.com/1"
        let found = try #require(Handler(listings: [listing]).search(SearchQuery(sort: [.name])).listings.first)
        #expect(found == listing && found.imageURLs.count == 2)
    }

    @Test func valuesAreSearchedAndComeBackAsValues() throws {
        let page = try handler().search(SearchQuery(filter: Filter(maxPrice: 200), sort: [.priceLowToHigh]))
        #expect(page.listings.map(\.id) == [2, 1] && page.totalCount == 2 && page.currency == "EUR")
        #expect(page.listings[0] == Listing(id: 2, title: "Barn", pricePerNight: 80.5, guests: 4, place: "Kent"))
        #expect(page.listings[1].fields["cleaningFee"] == AttributeValue(30))
    }

    @Test func aQuoteIsTheSearchsOwnOrSaysWhyThereIsNone() throws {
        let handler = try handler()
        let query = SearchQuery(filter: Filter(minGuests: 2, dateRange: august))
        #expect(try handler.quote(for: 1, in: query).total == 253)
        #expect(try handler.quote(for: 1, in: query) == handler.search(query).listings[0].quote)
        func refusal(_ id: ListingID, _ query: SearchQuery) -> (Int, [String])? {
            let problem = #expect(throws: Problem.self) { try handler.quote(for: id, in: query) }
            return problem.map { ($0.status, $0.errors.map(\.code.rawValue)) }
        }
        #expect(refusal(2, query)! == (409, ["blocked"]))
        #expect(refusal("a/b", query)! == (409, ["tooManyGuests"]))
        #expect(refusal(9, query)! == (404, []))
        #expect(refusal(1, SearchQuery())! == (400, ["missing"]))
        #expect(refusal(1, SearchQuery(filter: Filter(dateRange: august, maxTotal: 10)))! == (409, []))
    }

    @Test func aHotelIsQuotedForTheOfferThatTheSearchChose() throws {
        let handler = try Handler(
            json: """
                [{"id": 1, "guests": 2, "roomTypes": [{"id": "plain", "price": 50}, {"id": "top", "price": 90, "amenities": ["Balcony"]}]}]
                """)
        let query = SearchQuery(filter: Filter(requiredAmenities: ["Balcony"], dateRange: august))
        #expect(try handler.quote(for: 1, in: query).total == 180)
        let top = [OfferChoice(roomType: "top")]
        #expect(try handler.checkoutQuote(for: 1, in: query, offers: top).quote.total == 180)
        let changed = #expect(throws: Problem.self) {
            try handler.checkoutQuote(for: 1, in: query, offers: top, expectedTotal: 100)
        }
        #expect(changed?.status == 409 && changed?.quote?.total == 180)
    }

    @Test func theClockSaysWhatIsPast() throws {
        var options = Handler.Options()
        options.clock = { 0 }
        let past = SearchQuery(filter: Filter(dateRange: DateRange(checkIn: CalendarDay("2020-01-01")!, nights: 1)))
        #expect(try handler(options: options).search(past).totalCount == 3)
        #expect(try handler().search(past).totalCount == 0)
    }

    @Test func faultsAreThrownForValuesAndListedForText() throws {
        let twice = [Listing(id: 1, pricePerNight: 10), Listing(id: 1, pricePerNight: 20)]
        #expect("\(#expect(throws: (any Error).self) { try Handler(listings: twice) }!)".contains("row 1 has this id"))
        #expect(throws: (any Error).self) { try Handler(listings: [twice[0]], settings: "currency: EUR") }
        #expect(try Handler(json: #"[{"id": 1, "price": 10}, {"id": 2}]"#).problems.count == 1)
        var options = Handler.Options()
        options.scope = "brand = x"
        #expect(throws: (any Error).self) { try handler(options: options) }
    }

    @Test func noListingsAreAnEmptyCatalog() throws {
        #expect(try Handler(listings: []).search(SearchQuery()).totalCount == 0)
    }

    @Test func aFollowingHandlerSeesItsFileChangeAndAFixedOneDoesNot() async throws {
        let file = FileManager.default.temporaryDirectory.appending(path: "stay kit \(UUID()).json")
        defer { try? FileManager.default.removeItem(at: file) }
        try #"[{"id": 1, "price": 10}]"#.write(to: file, atomically: true, encoding: .utf8)
        let fixed = TestClient(try Handler(catalogAt: file))
        let following = TestClient(try Handler(catalogAt: file.path, following: true))
        try #"[{"id": 2, "price": 10}]"#.write(to: file, atomically: true, encoding: .utf8)
        for _ in 0..<2_400 where try following.get("/api/listings/2")["id"] != 2 {
            try await Task.sleep(for: .milliseconds(50))
        }
        #expect(try following.get("/api/listings/2")["id"] == 2)
        #expect(try fixed.get("/api/listings/1")["id"] == 1)
    }

    @Test func theClientReachesAMiddlewareInMemory() async throws {
        struct Roomy: Responder {
            let next: Handler

            func respond(to request: Request) -> Response {
                var request = request
                request.scope = "guests >= 2"
                var response = next.respond(to: request)
                response.headers["X-Asked"] = "\(request.path) \(request.parameter("q") ?? "")"
                return response
            }
        }
        let responder = Roomy(next: try handler())
        let client = SearchClient<StayListing>(
            baseURL: URL(string: "https://stays.example")!, transport: InMemoryTransport(responder))
        #expect(try await client.count(of: SearchQuery()) == 2)
        #expect(
            try TestClient(responder).request("/api/listings?q=a%26b+c").headers["x-asked"] == "/api/listings a&b c")
        #expect(throws: Problem.self) { try TestClient(responder).ids("maxPrice=cheap") }
    }
}
