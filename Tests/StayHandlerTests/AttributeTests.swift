import StayHandler
import StayModel
import StayRules
import TestSupport
import Testing

/// A holiday agency's five homes.
enum Agency {
    static let schema = Schema(declaring: [
        "bathrooms": .number(.decimal), "featured": .boolean, "region": .label, "views": .labels, "listedOn": .date,
        "description": .text, "brand": .label,
    ])

    static var settings: CatalogSettings {
        var settings = CatalogSettings()
        settings.schema = schema
        return settings
    }

    static let listings = [
        home(
            1, "Cliff villa", 300, "Sol",
            [
                "bathrooms": .scalar(2_500_000), "featured": .scalar(1), "region": .text("Algarve"),
                "views": .list(["Sea", "Garden"]), "listedOn": .scalar(day("2026-03-01").number),
                "description": .text("A walled orchard"),
            ]),
        home(
            2, "Harbour flat", 100, "Sol",
            [
                "bathrooms": .scalar(1_000_000), "featured": .scalar(0), "region": .text("Côte d'Azur"),
                "views": .list(["Sea"]), "listedOn": .scalar(day("1968-12-31").number),
            ]),
        home(3, "Pine cabin", 80, "Nord", ["bathrooms": .scalar(2_000_000), "region": .text("ALGARVE")]),
        home(4, "Pine lodge", 120, "Nord", ["featured": .scalar(1), "region": .text("ALGARVE")]),
        home(5, "Town room", 40, "Nord", [:]),
    ]

    private static func home(_ id: Int, _ title: String, _ price: Int, _ brand: String, _ values: [String: FieldValue])
        -> Listing
    {
        Listing(.integer(Int64(id)), title, price: price) {
            for (name, value) in values { $0[name, in: schema] = value }
            $0["brand", in: schema] = .text(brand)
            $0[text: .place] = brand == "Sol" ? "Faro" : "Tromsø"
            $0.location = Location(latitude: id * 1_000_000, longitude: id == 5 ? -179_000_000 : id * 1_000_000)
        }
    }
}

struct AttributeTests {
    private let client = TestClient(Agency.listings, settings: Agency.settings)

    private func query(_ filters: String...) -> String {
        filters.map { "filter=\($0.percentEncoded)" }.joined(separator: "&") + "&sort=guestRating"
    }

    @Test(arguments: Transport.allCases)
    func attributesAreReturnedFilteredAndSorted(transport: Transport) throws {
        let client = try transport.client(Agency.listings, settings: Agency.settings)
        let page = try client.get("/api/listings?filter=bathrooms%3E%3D2&sort=bathrooms:desc")
        #expect(page["listings"].map("id") == [1, 3])
        let villa = page["listings"][0]
        #expect(villa["bathrooms"] == 2.5 && villa["featured"] == true && villa["region"] == "Algarve")
        #expect(villa["views"] == ["Sea", "Garden"] && villa["listedOn"] == "2026-03-01")
        #expect(villa["description"] == "A walled orchard" && page["listings"][1]["featured"] == .absent)
    }

    @Test(
        arguments: [
            ("region = algarve", [1, 3, 4]), ("region != Algarve", [2, 5]), (#"region = 'Côte d\'Azur'"#, [2]),
            (#"region IN [Nowhere, "cote dazur",]"#, [2]), ("region NOT IN [Algarve]", [2, 5]), ("region IN []", []),
            ("views = garden", [1]), ("views != sea", [3, 4, 5]), ("views NOT EXISTS", [3, 4, 5]),
            ("bathrooms 1 TO 2", [2, 3]), ("bathrooms 2 TO 1", []), ("bathrooms<2", [2]),
            ("NOT bathrooms < 2", [1, 3, 4, 5]),
            ("bathrooms > 2.4999999", [1]), ("bathrooms = 2.5000001", []), ("bathrooms IN [1, '2.50']", [1, 2]),
            ("listedOn < 1970-01-01", [2]), ("featured = false", [2]), ("featured != true", [2, 3, 5]),
            ("petsAllowed = false AND guests < 1.5", [1, 2, 3, 4, 5]), ("description EXISTS", [1]),
            ("brand = Sol OR featured = true AND bathrooms NOT EXISTS", [1, 2, 4]),
            ("(brand = Sol OR featured = true) AND bathrooms NOT EXISTS", [4]), ("NOT NOT region = OR", []),
            ("NOT brand = Sol AND\n\t'featured' EXISTS", [4]),
        ] as [(String, [JSON])])
    func aFilterKeeps(filter: String, ids: [JSON]) throws {
        let page = try client.get("/api/listings?" + query(filter))
        #expect(page["totalCount"] == .number(.init(ids.count)) && page["listings"].map("id") == ids)
    }

    @Test(
        arguments: [
            ("bathroom > 1", "unknownAttribute", 1, #"the nearest is "bathrooms""#),
            ("featured = true AND pricePerNight < 9", "unknownAttribute", 21, "use minPrice and maxPrice"),
            ("distanceKm < 9", "unknownAttribute", 1, "use near with radiusKm"),
            ("bathrooms > many", "wrongType", 13, #"takes a number, not "many""#),
            ("bathrooms > 1e13", "outOfRange", 13, "within ±1000000000000"),
            ("region > a", "wrongType", 1, "use =, !="), ("description = a", "wrongType", 1, "only q searches"),
            ("featured = 2", "wrongType", 12, "true or false"),
            ("listedOn > 2027-02-30", "wrongType", 12, "YYYY-MM-DD"),
            ("bathrooms >", "malformed", 12, "expected a value, but the filter ends"),
            ("region = 'é", "malformed", 10, "never closed"),
            ("(featured = true", "malformed", 17, "closes position 1"),
            ("region = é and featured = true", "malformed", 12, "write AND in capitals"),
            ("region = Costa Brava", "malformed", 16, #"found "Brava""#), ("region IS NULL", "malformed", 8, "EXISTS"),
            ("region IN [a b]", "malformed", 14, "a comma or ]"),
        ] as [(String, JSON, JSON, String)])
    func aBadFilterIsRefusedAtItsPlace(filter: String, code: JSON, position: JSON, detail: String) throws {
        let fault = try client.get("/api/listings?" + query(filter))["errors"][0]
        #expect(fault["parameter"] == "filter" && fault["code"] == code && fault["position"] == position)
        #expect(fault["detail"].text?.contains(detail) == true, "\(fault["detail"])")
    }

    @Test func theLimitsOfFiltersAreExact() throws {
        func status(_ filters: [String]) throws -> Int {
            try client.request(
                "/api/listings?" + filters.map { "filter=\($0.replacing(" ", with: "+"))" }.joined(separator: "&")
            ).status
        }
        func nested(_ depth: Int) -> String {
            String(repeating: "NOT (", count: depth) + "guests=1" + String(repeating: ")", count: depth)
        }
        func tests(_ numbers: ClosedRange<Int>) -> [String] { numbers.map { "guests=\($0)" } }
        #expect(try [status([nested(20)]), status([nested(21)]), status([nested(3_000)])] == [200, 400, 400])
        #expect(try [status(tests(1...30)), status(tests(1...31))] == [200, 400])
        let most = tests(1...200).joined(separator: " OR ")
        #expect(try [status([most]), status([most + " OR guests=0"]), status([most, "guests=0"])] == [200, 400, 400])
        #expect(try status([String(repeating: "NOT ", count: 5_000) + "guests=1"]) == 200)
    }

    @Test func aMissingValueSortsLastEitherWay() throws {
        #expect(try client.ids("sort=bathrooms:asc") == [2, 3, 1, 4, 5])
        #expect(try client.ids("sort=featured:desc,priceLowToHigh") == [4, 1, 2, 5, 3])
        #expect(try client.ids("sort=listedOn:desc") == [1, 2, 3, 4, 5])
        for sort in ["region:asc", "bathrooms:up", "price:asc", "bathrooms"] {
            #expect(try client.get("/api/listings?sort=\(sort)")["errors"][0]["parameter"] == "sort")
        }
    }

    @Test func aFacetLiftsOnlyTheFiltersThatNameItAlone() throws {
        let filters = query("region = 'Côte d\\'Azur'", "bathrooms EXISTS OR region = x", "views = sea")
        let facets = try client.get("/api/listings?facets=region,views,featured,listedOn&" + filters)["facets"]
        #expect(facets["region"] == [["value": "ALGARVE", "count": 1], ["value": "Côte d'Azur", "count": 1]])
        #expect(facets["views"] == [["value": "Sea", "count": 1]])
        #expect(facets["featured"] == [["value": false, "count": 1]])
        #expect(facets["listedOn"] == [["min": "1968-12-31", "max": "1968-12-31", "count": 1]])
        #expect(
            try client.get("/api/listings?facets=brand&facetLimit=1")["facets"] == [
                "brand": [["value": "Nord", "count": 3]]
            ])
        for bad in ["facets=description", "facets=total", "facets=regions", "facetLimit=2001", "facetLimit=0"] {
            #expect(try client.request("/api/listings?\(bad)").status == 400)
        }
    }

    @Test func theTotalFacetIgnoresTheBoundsOnTheTotal() throws {
        let page = try client.get("/api/listings?checkIn=2027-03-01&checkOut=2027-03-03&maxTotal=100&facets=total")
        let filled = page["facets"]["total"].elements.filter { $0["count"] != 0 }
        #expect(page["totalCount"] == 1 && filled.map { $0["from"] } == [80, 160, 200, 600])
    }

    @Test func eachFilterIsARelaxation() throws {
        let page = try client.get("/api/listings?polygon=0,0,9,0,9,1.5,0,1.5&" + query("brand = Nord", "bathrooms>0"))
        #expect(
            page["relaxations"] == [
                ["drop": "filter", "value": "brand = Nord", "totalCount": 1], ["drop": "polygon", "totalCount": 1],
            ])
    }

    @Test func aPolygonFollowsTheEvenOddRuleAndCrossesTheAntimeridian() throws {
        // The outline goes round 2,2 twice.
        #expect(
            try client.ids("sort=guestRating&polygon=0,0.5,3.5,0.5,3.5,3.5,1.5,3.5,1.5,1.5,2.5,1.5,2.5,2.5,0,2.5") == [
                1, 3,
            ])
        #expect(try client.ids("polygon=179,4,182,4,182,6,179,6") == [5])
        #expect(try client.ids("polygon=-541,4,-538,4,-538,6,-541,6") == [5])
        #expect(try client.get("/api/map?polygon=179,4,182,4,182,6,179,6&filter=brand=Nord")["totalCount"] == 1)
        for bad in ["1,1,2,2", "1,1,2,2,3", "0,0,1,91,2,0", "0,0,721,1,2,2"] {
            #expect(try client.get("/api/listings?polygon=\(bad)")["errors"][0]["parameter"] == "polygon")
        }
    }

    @Test func textIsSearchedButNotSuggested() throws {
        #expect(try client.ids("q=villa+orch") == [1])
        #expect(try client.get("/api/listings?q=orchord&match=exact")["didYouMean"] == "orchard")
        #expect(try client.get("/api/suggest?q=orchard")["suggestions"] == [])
    }

    @Test func aCursorBelongsToItsFiltersHoweverTheyAreSpelled() throws {
        let cursor = try #require(
            client.get("/api/listings?limit=1&" + query("region = algarve", "guests=1"))["nextCursor"].text)
        #expect(try client.ids("limit=1&cursor=\(cursor)&" + query("guests = 1.0", "region='Algarve'")) == [3])
        for other in [query("region != algarve", "guests=1"), query("region = algarve")] {
            #expect(try client.get("/api/listings?cursor=\(cursor)&" + other)["errors"][0]["code"] == "invalidCursor")
        }
    }

    @Test func theSchemaAndOpenAPIListTheAttributes() throws {
        let schema = try client.get("/api/schema")
        #expect(schema["attributes"].elements.contains(["name": "views", "type": "labels"]))
        #expect(schema["attributes"].elements.count == 14 && schema["currencies"] == ["USD"])
        for sort in schema["sorts"].elements.compactMap(\.text) {
            #expect(try client.ids("near=0,0&checkIn=2027-03-01&checkOut=2027-03-02&sort=\(sort)").count == 5)
        }
        #expect(
            schema["sorts"].elements.contains("featured:desc") && !schema["facets"].elements.contains("description"))
        let components = try client.get("/openapi.json")["components"]
        #expect(components["schemas"]["Listing"]["properties"]["listedOn"] == ["type": "string", "format": "date"])
        #expect(components["parameters"]["facets"]["schema"]["items"]["enum"] == schema["facets"])
    }
}
