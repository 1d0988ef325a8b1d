import StayModel
import StayRules
import TestSupport
import Testing

/// In each pair the winner has the higher id, so a tie would fail.
struct RankingTests {
    private func rated(_ id: ListingID, _ tenths: Int, reviews: Int) -> Listing {
        Listing(id) {
            $0.rating = Rating(millionths: tenths * 100_000)
            $0[.reviewCount] = reviews
        }
    }

    @Test func manyGoodReviewsBeatOnePerfectOneAndManyBadOnesLose() throws {
        let client = TestClient([
            rated(1, 30, reviews: 500), Listing(2), rated(3, 50, reviews: 1), rated(4, 49, reviews: 200),
        ])
        #expect(try client.ids("") == [4, 3, 2, 1])
    }

    @Test func theLowerPriceForTheStayWins() throws {
        let client = TestClient([Listing(1, price: 90) { $0[.cleaningFee] = 5_000 }, Listing(2, price: 100)])
        #expect(try client.ids("checkIn=2027-08-02&checkOut=2027-08-04") == [2, 1])
        #expect(try client.ids("checkIn=2027-08-02&checkOut=2027-08-12") == [1, 2])
    }

    @Test(arguments: [("EUR", 100, 2), ("EUR", 150, 4), ("SEK", 2_500, 5), ("JPY", 14_000, 1)])
    func theUsualPriceGetsHalfOfValue(currency: String, price: Int, guests: Int) throws {
        let client = try TestClient(
            catalog: #"{"currency": "\#(currency)", "listings": [{"id": 1, "price": \#(price), "guests": \#(guests)}]}"#
        )
        #expect(try client.get("/api/listings?explain=true")["listings"][0]["scoreParts"]["value"] == 10)
    }

    @Test(arguments: [5, 5_000])
    func newNeighboursMoveNobodyPastACursor(price: Int) throws {
        func homes(_ ids: ClosedRange<Int>, price: (Int) -> Int) -> [Listing] {
            ids.map { id in
                Listing(.integer(Int64(id)), price: price(id)) { $0.location = Location(latitude: 9, longitude: 9) }
            }
        }
        let first = homes(1...70) { 40 + 3 * $0 }
        let cursor = try #require(try TestClient(first).get("/api/listings?limit=30")["nextCursor"].text)
        let later = TestClient(first + homes(101...160) { _ in price })
        #expect(try later.ids("limit=3&cursor=\(cursor)") == [31, 32, 33])
    }

    @Test func nearerWinsAndATitleBeatsAPlace() throws {
        let client = TestClient([
            Listing(1, "Loft") {
                $0[text: .place] = "Soho"
                $0.location = Location(latitude: 20_000, longitude: 0)
            },
            Listing(2, "Soho loft") { $0.location = Location(latitude: 10_000, longitude: 0) },
        ])
        #expect(try client.ids("near=0,0") == [2, 1])
        #expect(try client.ids("q=soho") == [2, 1])
        #expect(try client.ids("q=soho&sort=priceLowToHigh") == [1, 2], "text never disturbs a chosen sort")
    }

    @Test func theOwnerSetsTheWeights() throws {
        var settings = CatalogSettings()
        let listings = [rated(1, 49, reviews: 200), Listing(2, price: 90)]
        #expect(try TestClient(listings, settings: settings).ids("") == [1, 2])
        settings.ranking.rating = 0
        settings.ranking.popularity = 0
        #expect(try TestClient(listings, settings: settings).ids("") == [2, 1])
    }

    @Test func thePartsAddUpToTheScore() throws {
        var sampler = Sampler(seed: 8)
        let client = TestClient(sampler.listings(100), settings: sampler.settings())
        let page = try client.get(
            "/api/listings?explain=true&near=55.6,13&q=cozy&checkIn=2028-02-10&checkOut=2028-02-13")
        try #require(page["listings"].elements.count > 3)
        for listing in page["listings"].elements {
            let parts = ["rating", "popularity", "value", "proximity", "text"].compactMap {
                listing["scoreParts"][$0].decimal
            }
            #expect(parts.count == 5 && parts.reduce(0, +) == listing["score"].decimal)
        }
    }
}
