import StayHandler
import StayModel
import StayRules
import TestSupport
import Testing

struct HTTPTests {
    private let listings = (1...25).map { Listing(.integer($0)) }

    @Test(arguments: Transport.allCases)
    func pagesAreLinkedTaggedAndValidated(transport: Transport) throws {
        let client = try transport.client(listings)
        let target = "/api/listings?page=2&x=%3C>\";"
        let response = try client.request(target)
        let cursor = try #require(try response.json()["nextCursor"].text)
        let links = [("next", "cursor=" + cursor), ("prev", "page=1"), ("first", "page=1"), ("last", "page=3")].map {
            "<?x=%3C%3E%22%3B&\($1)>; rel=\"\($0)\""
        }
        #expect(response.headers["Link"] == links.joined(separator: ", "))
        #expect(response.headers["X-Total-Count"] == "25" && response.headers["X-Has-Next-Page"] == "true")

        let tag = try #require(response.headers["ETag"])
        let unchanged = try client.request(target, headers: ["If-None-Match": "\"other\", W/\(tag)"])
        #expect(unchanged.status == 304 && unchanged.body.isEmpty && unchanged.headers["ETag"] == tag)
        #expect(try client.request("/api/listings", headers: ["If-None-Match": tag]).status == 200)

        let head = try client.request(target, method: "HEAD")
        #expect(head.body.isEmpty && head.headers["Content-Length"] == String(response.body.count))
        let refused = try client.request(target, method: "DELETE")
        #expect(refused.status == 405 && refused.headers["Allow"] == "GET, HEAD, OPTIONS")
        #expect(try client.get("/api/nothing")["status"] == 404)

        let long = try client.request("/api/listings?x=" + String(repeating: "a", count: 20_000))
        #expect(long.status == 200 && long.headers["Link"] == nil)
    }

    @Test(arguments: Transport.allCases)
    func aBadValueIsA400ThatNamesIt(transport: Transport) throws {
        let client = try transport.client(listings)
        let dates = "checkIn=2028-01-01&checkOut="
        let many = (0...500).map(String.init)
        let cases: [(query: String, parameter: JSON, code: JSON)] = [
            ("maxPrice=abc", "maxPrice", "malformed"), ("maxPrice=-1", "maxPrice", "outOfRange"),
            ("maxPrice=1e400", "maxPrice", "outOfRange"), ("minRating=nan", "minRating", "malformed"),
            ("minPrice=9&maxPrice=8", "minPrice", "contradictory"), ("limit=1&pageSize=2", "pageSize", "repeated"),
            ("maxPrice=1&maxPrice=2", "maxPrice", "repeated"), ("page=99999999999999999999", "page", "outOfRange"),
            ("limit=0", "limit", "outOfRange"), ("minGuests=2&children=3", "children", "contradictory"),
            ("sort=cheapest", "sort", "malformed"), ("sort=totalLowToHigh", "sort", "missing"),
            ("sort=name,guestRating,recommended,priceLowToHigh", "sort", "tooMany"),
            ("maxTotal=1", "maxTotal", "missing"),
            ("checkIn=2028-01-01", "checkOut", "missing"), (dates + "2028-01-01", "checkOut", "contradictory"),
            (dates + "2029-01-01", "checkOut", "outOfRange"), (dates + "2028-01-02T22:00:00Z", "checkOut", "malformed"),
            (dates + "2028-07-06&nights=2", "checkOut", "outOfRange"),
            (dates + "2028-01-03&nights=3", "nights", "contradictory"),
            ("checkIn=1969-12-31&checkOut=1970-01-02", "checkIn", "outOfRange"), ("near=91,0", "near", "outOfRange"),
            ("bbox=0,5,1,4", "bbox", "contradictory"), ("radiusKm=5", "radiusKm", "missing"),
            ("q=%FF", "q", "malformed"),
            ("x=%4", "x", "malformed"), ("facets=colour", "facets", "malformed"),
            ("q=" + many.prefix(33).joined(separator: "+"), "q", "tooMany"),
            ("ids=" + many.joined(separator: ","), "ids", "tooMany"),
            ("requiredAmenities=" + many.prefix(51).joined(separator: ","), "requiredAmenities", "tooMany"),
        ]
        for (query, parameter, code) in cases {
            let response = try client.request("/api/listings?" + query)
            let errors = try response.json()["errors"]
            #expect(response.status == 400 && response.headers["Content-Type"] == "application/problem+json")
            #expect(errors.map("parameter") == [parameter] && errors.map("code") == [code], "\(query.prefix(60))")
        }
        #expect(
            try client.get("/api/listings?page=0&pets=x&sort=y")["errors"].elements.count == 3, "every fault at once")
        #expect(try client.get("/api/listings/1/calendar?from=soon")["errors"].map("parameter") == ["from"])
        #expect(
            try client.get("/api/listings/1/calendar?from=2027-01-01&to=2029-01-02")["errors"].map("code") == [
                "outOfRange"
            ])
    }

    @Test(arguments: [
        "", "T00:00", "T00:00:00.000Z", "T00:00:00%2B01:00", "T00:00:00+01:00", "+00:00:00+%2B0000", "T00:00:00-0500",
    ])
    func midnightAfterADayIsIgnored(time: String) throws {
        let parsed = try QueryParser.parse(
            "checkIn=2028-03-01\(time)&checkOut=2028-03-04\(time)", in: CatalogSettings())
        #expect(parsed.query.filter.dateRange == DateRange(checkIn: day("2028-03-01"), nights: 3))
    }

    @Test func onlyAllowedOriginsMayRead() throws {
        let client = TestClient(
            listings, options: RouterOptions(allowedOrigins: ["https://app.example"], deadline: .seconds(60)))
        let preflight = try client.request("/api/hotels", method: "OPTIONS", headers: ["origin": "https://app.example"])
        #expect(preflight.status == 204 && preflight.headers["Access-Control-Allow-Origin"] == "https://app.example")
        let stranger = try client.request("/api/hotels", headers: ["Origin": "https://other.example"])
        #expect(stranger.headers["Access-Control-Allow-Origin"] == nil && stranger.headers["Vary"] == "Origin")
    }

    @Test func aSearchPastItsDeadlineIsA503() throws {
        let response = try TestClient(listings, options: RouterOptions(deadline: .zero)).request("/api/listings")
        #expect(response.status == 503 && response.headers["Retry-After"] == "1")
    }
}
