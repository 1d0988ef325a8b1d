import StayHandler
import StayIndex
import StayModel
import StayRules
import TestSupport
import Testing

struct ListingsTests {
    @Test func maxPriceIsInclusive() throws {
        let client = TestClient([Listing(1, price: 200), Listing(2, price: 201)])
        let page = try client.get("/api/listings?maxPrice=200")
        #expect(page["listings"].map("id") == [1] && page["hasNextPage"] == false)
    }

    @Test(arguments: Transport.allCases)
    func aPageHasItsListingsAsWrittenWithTheirQuotes(transport: Transport) throws {
        var settings = CatalogSettings()
        settings.serviceFee = Percent(millionths: 140_000)
        settings.taxes = ["default": [Surcharge(name: "Sales tax", charge: .percent(Percent(millionths: 88_750)))]]
        let loft = Listing("a1", "Canal \"loft\"\n<b>", price: 120) {
            $0[.guests] = 4
            $0.amenities = ["WiFi", "Kitchen"]
            $0.extras = [
                .init(name: "photos", json: Array("[{\"w\":1.50}]".utf8)),
                .init(name: "score", json: Array("\"A\"".utf8)),
            ]
        }
        let client = try transport.client([loft], settings: settings)
        let page = try client.get("/api/listings?checkIn=2027-08-02&checkOut=2027-08-04&minGuests=2&sort=name&utm=1")
        let quote: JSON = [
            "checkIn": "2027-08-02", "checkOut": "2027-08-04", "nights": 2, "guests": 2, "accommodation": 240,
            "discount": 0,
            "extraGuestFee": 0, "petFee": 0, "cleaningFee": 0, "serviceFee": 33.6, "totalBeforeTaxes": 273.6,
            "taxes": [["name": "Sales tax", "amount": 21.3]], "total": 294.9,
        ]
        let listing: JSON = [
            "id": "a1", "title": "Canal \"loft\"\n<b>", "pricePerNight": 120, "guests": 4,
            "amenities": ["WiFi", "Kitchen"],
            "photos": [["w": 1.5]], "score": "A", "quote": quote,
        ]
        let expected: JSON = [
            "listings": [listing], "page": 1, "limit": 10, "totalCount": 1, "totalPages": 1, "hasNextPage": false,
            "hasPreviousPage": false, "nextCursor": .null, "currency": "USD", "ignoredParameters": ["utm"],
            "catalogVersion": .string(Snapshot([loft], settings: settings).version),
        ]
        #expect(page == expected)
        #expect(try client.get("/api/listings")["listings"][0]["score"].decimal != nil, "a computed field wins")
    }

    @Test(arguments: Transport.allCases)
    func twelveEqualPricesOverPagesOfFiveAreEachSeenOnce(transport: Transport) throws {
        let client = try transport.client((1...12).reversed().map { Listing(.integer($0)) })
        var byNumber = [JSON]()
        var byCursor = [JSON]()
        var cursor = ""
        for number in 1...3 {
            byNumber += try client.ids("sort=priceLowToHigh&limit=5&page=\(number)")
            let page = try client.get("/api/listings?sort=priceLowToHigh&limit=5&cursor=\(cursor)")
            #expect(page["page"] == JSON(integerLiteral: number) && page["hasNextPage"] == .bool(number < 3))
            byCursor += page["listings"].map("id")
            cursor = page["nextCursor"].text ?? ""
        }
        #expect(byNumber == (1...12).map(JSON.init(integerLiteral:)))
        #expect(byCursor == byNumber)
        #expect(try client.get("/api/listings?limit=6&page=2")["hasNextPage"] == false, "a full last page")
        #expect(try client.ids("page=1000000&limit=500") == [])
    }

    @Test(arguments: ["priceLowToHigh", "recommended"])
    func aCheaperListingAddedBetweenCursorPagesRepeatsNothing(sort: String) throws {
        let listings = (1...9).map { Listing(.integer(Int64($0)), price: 100 + 10 * $0) }
        let first = try TestClient(listings).get("/api/listings?limit=4&sort=\(sort)")
        // The listing that the cursor names is gone too.
        let changed = TestClient([Listing(99, price: 50)] + listings.filter { $0.id != 4 })
        let cursor = try #require(first["nextCursor"].text)
        #expect(
            try first["listings"].map("id") + changed.ids("limit=4&sort=\(sort)&cursor=\(cursor)") == [
                1, 2, 3, 4, 5, 6, 7, 8,
            ])
    }

    @Test func aCursorFitsOnlyItsOwnQuery() throws {
        let client = TestClient((1...3).map { Listing(.integer($0)) { $0.amenities = ["WiFi"] } })
        let cursor = try #require(client.get("/api/listings?limit=1&requiredAmenities=WiFi")["nextCursor"].text)
        #expect(
            try client.ids("requiredAmenities=wi-fi&sort=recommended&limit=5&facets=price&cursor=\(cursor)") == [2, 3])
        let flipped = String(cursor.prefix(5)) + (cursor.dropFirst(5).first == "A" ? "B" : "A") + cursor.dropFirst(6)
        for query in ["cursor=\(cursor)", "requiredAmenities=WiFi&sort=name&cursor=\(cursor)"]
            + [flipped, String(cursor.dropLast()), cursor + "A"].map({ "requiredAmenities=WiFi&cursor=\($0)" })
        {
            #expect(try client.get("/api/listings?" + query)["errors"].map("code") == ["invalidCursor"], "\(query)")
        }
    }

    @Test func noTwoDifferentSearchesShareACursor() throws {
        let client = TestClient((1...3).map { Listing(.integer($0)) })
        let base = "checkIn=2027-01-01&checkOut=2027-01-05&limit=1"
        let cursor = try #require(client.get("/api/listings?" + base)["nextCursor"].text)
        let changes = [
            "minPrice=1", "maxPrice=1", "minTotal=1", "maxTotal=1", "minGuests=2", "children=1", "pets=1", "nights=2",
            "minRating=0", "minBedrooms=0", "ids=", "q=a", "category=a", "requiredAmenities=a", "near=0,0",
            "bbox=0,0,0,0",
        ]
        for change in changes {
            let errors = try client.get("/api/listings?\(base)&\(change)&cursor=\(cursor)")["errors"]
            #expect(errors.map("code") == ["invalidCursor"], "\(change)")
        }
    }

    @Test(arguments: Transport.allCases)
    func siblingCategoriesKeepTheirCountsWhenOneIsChosen(transport: Transport) throws {
        let categories = ["Cabins", "cabins", "Cabins", "Lofts"]
        let client = try transport.client(
            zip(1..., categories).map { id, name in Listing(.integer(id)) { $0[text: .category] = name } })
        let page = try client.get("/api/listings?category=lofts&facets=category,price")
        #expect(page["totalCount"] == 1)
        #expect(page["facets"]["category"] == [["value": "Cabins", "count": 3], ["value": "Lofts", "count": 1]])
        #expect(page["facets"]["price"] == [["from": 100, "to": .null, "count": 1]])
    }

    @Test func noMatchOffersEachFilterWorthDropping() throws {
        let client = TestClient([
            Listing(1, price: 300) { $0.amenities = ["Pool", "Sauna"] }, Listing(2) { $0.amenities = ["Pool"] },
            Listing(3) { $0.amenities = ["Pool"] },
        ])
        let page = try client.get("/api/listings?maxPrice=200&requiredAmenities=Pool,Sauna&pets=0")
        let expected: JSON = [
            ["drop": "requiredAmenities", "value": "Sauna", "totalCount": 2], ["drop": "maxPrice", "totalCount": 1],
        ]
        #expect(page["relaxations"] == expected && page["totalPages"] == 0)
    }

    @Test(arguments: Transport.allCases)
    func aWishlistIsOnePageByDefault(transport: Transport) throws {
        let uuid = "6F9619FF-8B86-D011-B42D-00C04FC964FF"
        let client = try transport.client(
            (1...30).map { Listing(.integer($0)) } + [Listing(.string(uuid)), Listing("a,b")])
        let ids = (1...15).map(String.init) + [uuid.lowercased(), "gone"]
        #expect(try client.ids("ids=" + ids.joined(separator: ",")).count == 16)
        #expect(try client.ids("ids%5B%5D=a,b") == ["a,b"])
        #expect(try client.ids("ids=") == [])
    }
}
