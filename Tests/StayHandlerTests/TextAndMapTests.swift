import StayModel
import StayRules
import StaySupport
import TestSupport
import Testing

struct TextAndMapTests {
    private let listings = [
        Listing(1, "Sunny loft by the canal") { $0[text: .place] = "Södermalm, Stockholm" },
        Listing(2, "Sunny loft by the canal", price: 150) { $0[text: .place] = "Södermalm, Stockholm" },
        Listing(3, "近地鐵尖沙咀站海景雙人房", price: 300) { $0[text: .place] = "Yau Tsim Mong" },
        Listing(4, "Stockholm cabin", price: 300) { $0[text: .place] = "Solna" },
    ]

    @Test(
        arguments: [
            ("sodermalm", [1, 2]), ("SÖDER", [1, 2]), ("loft stock", [1, 2]), ("lof stockholm", []), ("尖沙咀", [3]),
            ("地鐵尖沙咀站海景", [3]), ("地鐵尖沙咀站山景", []), ("!?", [1, 2, 3, 4]),
        ] as [(String, [JSON])])
    func wordsAreFoundFolded(text: String, ids: [JSON]) throws {
        #expect(try TestClient(listings).ids("match=exact&sort=priceLowToHigh&q=" + text.percentEncoded) == ids)
    }

    @Test(
        arguments: [
            ("q=sodermlam", "sodermalm"), ("q=suny+lfot", "sunny loft"), ("q=stokh", "stockholm"),
            ("q=xylophone", .absent),
            ("q=cabinn", "cabin"), ("q=cabinn&maxPrice=200", .absent), ("q=cabin+canal", .absent),
        ] as [(String, JSON)])
    func aSpellingIsOfferedOnlyIfItHasResults(query: String, spelling: JSON) throws {
        #expect(try TestClient(listings).get("/api/listings?match=exact&" + query)["didYouMean"] == spelling)
    }

    @Test(arguments: Transport.allCases)
    func suggestionsCompletePlacesAndTitlesThroughTypos(transport: Transport) throws {
        let client = try transport.client(listings)
        let stockholm: JSON = [
            ["type": "place", "text": "Södermalm, Stockholm", "count": 2],
            ["type": "place", "text": "Stockholm", "count": 2],
            ["type": "title", "text": "Stockholm cabin", "id": 4],
        ]
        #expect(try client.get("/api/suggest?q=stoc")["suggestions"] == stockholm)
        #expect(try client.get("/api/suggest?q=stcokholm")["suggestions"] == stockholm)
        #expect(try client.get("/api/suggest?q=sunny")["suggestions"].map("id") == [1], "a repeated title once")
        #expect(try client.get("/api/suggest?q=soder")["suggestions"].map("text") == ["Södermalm, Stockholm"])
        #expect(try client.get("/api/suggest?q=")["suggestions"] == [])
    }

    @Test func everySuggestionForAStartOfAWordLeadsToListings() throws {
        var sampler = Sampler(seed: 9)
        let listings = sampler.listings(80).filter { $0.isActive && $0.title.count > 2 }
        let client = TestClient(listings, settings: sampler.settings())
        for listing in listings.prefix(15) {
            let typed = String(listing.title.prefix(sampler.between(2...8)))
            let suggestions = try client.get("/api/suggest?limit=4&q=" + typed.percentEncoded)["suggestions"].elements
            #expect((1...4).contains(suggestions.count), "\(typed)")
            for text in suggestions.compactMap({ $0["text"].text }) {
                #expect(try client.ids("q=" + "\(text) \(typed)".percentEncoded) != [], "\(typed) → \(text)")
            }
        }
    }

    @Test func boxesAndDistancesHoldAtTheAntimeridianAndThePoles() throws {
        let points = [
            (0, 179_999_000), (0, -179_999_000), (0, 180_000_000), (89_999_000, 0), (89_999_000, 180_000_000),
        ]
        let client = TestClient(
            zip(1..., points).map { id, point in
                Listing(.integer(id)) { $0.location = Location(latitude: point.0, longitude: point.1) }
            }
                + [Listing(6)])
        #expect(try client.ids("bbox=179,-1,-179,1") == [1, 2, 3])
        #expect(try client.ids("bbox=-180,-1,-179,1") == [2, 3])
        #expect(try client.ids("bbox=539,-1,540,1") == [1, 3])
        #expect(try client.ids("bbox=10,-90,370,90") == [1, 2, 3, 4, 5])
        #expect(try client.ids("near=0,-179.999&radiusKm=0.222&sort=distance") == [2, 3, 1])
        let fromThePole = try client.get("/api/listings?near=89.999,0&sort=distance")["listings"]
        #expect(fromThePole.map("distanceKm").prefix(2) == [0, 0.222] && fromThePole[5]["id"] == 6)
    }

    @Test(arguments: Transport.allCases)
    func aMapIsGeoJSON(transport: Transport) throws {
        let client = try transport.client([
            Listing(1, price: 80) { $0.location = Location(latitude: 52_000_000, longitude: 4_000_000) },
            Listing(2, price: 90) { $0.location = Location(latitude: 52_002_000, longitude: 4_002_000) }, Listing(3),
        ])
        let response = try client.request("/api/map?zoom=3")
        let cluster: JSON = [
            "type": "Feature", "bbox": [4, 52, 4.002, 52.002],
            "geometry": ["type": "Point", "coordinates": [4.001, 52.001]],
            "properties": ["count": 2, "minPrice": 80],
        ]
        #expect(response.headers["Content-Type"] == "application/geo+json")
        #expect(try response.json()["features"] == [cluster] && response.json()["unlocatedCount"] == 1)
        #expect(try client.get("/api/map?minPrice=85")["features"][0]["properties"]["id"] == 2)
    }

    @Test func aMapCoarsensToAThousandClusters() throws {
        let grid = (0..<1_200).map { number in
            Listing(.integer(Int64(number))) {
                $0.location = Location(latitude: number / 40 * 9_000, longitude: number % 40 * 9_000)
            }
        }
        let counts = try TestClient(grid).get("/api/map")["features"].map("properties").compactMap {
            $0["count"].decimal
        }
        #expect((200...1_000).contains(counts.count) && counts.reduce(0, +) == 1_200)
    }
}
