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

    @Test func valueIsJudgedAgainstNeighbours() throws {
        func town(_ first: Int, price: Int, latitude: Int) -> [Listing] {
            (first..<first + 70).map {
                Listing(.integer(Int64($0)), price: price) { $0.location = Location(latitude: latitude, longitude: 0) }
            }
        }
        let bargain = Listing(999, price: 200) { $0.location = Location(latitude: 40_000_000, longitude: 0) }
        let client = TestClient(
            town(1, price: 50, latitude: 0) + town(100, price: 400, latitude: 40_000_000) + [bargain])
        #expect(try client.ids("limit=1") == [999])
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
