import StayModel
import StayRules
import TestSupport
import Testing

struct IDsAndOrderTests {
    @Test func aLargeIntegerIsAStringOnEveryRouteAndSortsAsANumber() throws {
        let ids = ["100000000000000000", "9007199254740993", "9007199254740992", "-9007199254740993"]
        let rows = ids.map { #"{"id": \#($0), "title": "Mill", "price": 9, "latitude": 1, "longitude": 1}"# }
        let client = try TestClient(catalog: "[\(rows.joined(separator: ","))]")
        let listed = try client.get("/api/listings?sort=name")["listings"].map("id")
        #expect(listed.map(\.text) == ["-9007199254740993", nil, "9007199254740993", "100000000000000000"])
        let id = ids[1]
        for route in [
            "listings/\(id)", "listings/\(id)/offers", "listings/\(id)/calendar?from=2031-01-01", "map?ids=\(id)",
            "hotels?ids=\(id)",
        ] {
            let body = String(decoding: try client.request("/api/\(route)").body, as: UTF8.self)
            #expect(body.contains(#""id":"\#(id)""#), "\(route)")
        }
        #expect(try client.get("/api/suggest?q=mil")["suggestions"].map("id").map { $0.text != nil } == [true])
    }

    @Test func numbersInNamesSortByValue() throws {
        let titles = [
            "2 Oaks", "11 Oaks", "Hut", "Hut 0", "Hut 2", "Hut 2b", "Hut 007", "Hut 10 bed 9", "Hut 10 bed 10", "Hut A",
        ]
        let client = TestClient(titles.reversed().enumerated().map { Listing(.integer(Int64($0)), $1) })
        var seen: [String?] = []
        var cursor: String? = ""
        while let token = cursor {
            let page = try client.get("/api/listings?sort=name&limit=3&cursor=\(token)")
            seen += page["listings"].map("title").map(\.text)
            cursor = page["nextCursor"].text
        }
        #expect(seen == titles)
    }

    /// One makes another word the likelier, and the other makes the typo a word.
    @Test(arguments: ["Cabin by the lane", "Cabin laqe"])
    func aCursorKeepsHowATypoWasMended(newTitle: String) throws {
        let lakes = (1...4).map { Listing(.integer($0), "Cabin by the lake") }
        let added = (5...14).map { Listing(.integer($0), newTitle) }
        let target = "/api/listings?q=laqe&sort=priceLowToHigh&limit=2"
        let cursor = try #require(try TestClient(lakes).get(target)["nextCursor"].text)
        let next = try TestClient(lakes + added).get("\(target)&cursor=\(cursor)")
        #expect(next["listings"].map("id") == [3, 4] && next["correctedWords"].map("meant") == ["lake"])
    }

    @Test func aRecommendedCursorIsRefusedOnceTheRatingScaleHasChanged() throws {
        let homes = (1...3).map { id in Listing(.integer(id)) { $0.rating = Rating(millionths: 4_000_000) } }
        let later = TestClient(homes + [Listing(4) { $0.rating = Rating(millionths: 9_000_000) }])
        for (sort, status) in [("recommended", 400), ("priceLowToHigh", 200)] {
            let target = "/api/listings?limit=1&sort=\(sort)"
            let cursor = try #require(try TestClient(homes).get(target)["nextCursor"].text)
            #expect(try later.request("\(target)&cursor=\(cursor)").status == status)
        }
    }

    @Test func aHotelWithNothingForThePartyShowsNoPriceFromOutsideTheScope() throws {
        let client = try TestClient(
            catalog: #"""
                {"attributes": {"channel": "label"}, "listings": [{"id": 1, "channel": "public",
                 "roomTypes": [{"id": "a", "price": 300, "guests": 2}, {"id": "b", "price": 180, "guests": 1}],
                 "ratePlans": [{"id": "flex"}, {"id": "staff", "channel": "staff", "adjustPercent": -50}]}]}
                """#, scope: "channel = public")
        #expect(try client.get("/api/listings/1?minGuests=5")["pricePerNight"] == 180)
    }
}
