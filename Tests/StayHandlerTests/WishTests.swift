import Foundation
import StayModel
import TestSupport
import Testing

/// What guests say besides the words that listings have.
struct WishTests {
    /// Ids count from 1.
    private func client(_ rows: [String], settings: String = "") throws -> TestClient {
        let listings = rows.enumerated().map { #"{"id": \#($0 + 1), "price": \#(80 + $0), \#($1)}"# }
        return try TestClient(catalog: #"{\#(settings) "listings": [\#(listings.joined(separator: ","))]}"#)
    }

    private func ids(_ text: String, in client: TestClient) throws -> [JSON] {
        try client.ids("sort=priceLowToHigh&limit=200&q=" + text.percentEncoded)
    }

    private let town = [
        #""title": "Perfect place to stay", "place": "Back Bay", "amenities": ["Kitchen", "Beach access", "Pool table"]"#,
        #""title": "Loft near Harvard, steep stairs", "place": "Allston", "amenities": ["Travel crib", "Hair dryer"]"#,
        #""title": "Studio, no stairs", "place": "Allston", "amenities": ["Step-free access", "No smoking"]"#,
        #""title": "Walking distance to shops", "place": "Nice", "petsAllowed": true, "amenities": ["Pool", "Smoking allowed"]"#,
        #""title": "Room without a kitchen", "place": "East End", "amenities": ["Dedicated workspace", "Pets not allowed"]"#,
    ]

    @Test(
        arguments: [
            ("a place to stay", [1, 2, 3, 4, 5]), ("we're looking for something in Back Bay", [1]),
            ("nice loft", [2]), ("a stay in Nice", [4]), ("walking distance to Harvard", [2]),
            ("10 minutes from Harvard", [2]), ("good for toddlers", [2]), ("I need to work remotely", [5]),
            ("wheelchair accessible", [3]), ("somewhere to swim", [4]), ("pool", [4]), ("dryer", []), ("kitchen", [1]),
            ("bringing the dog", [4]), ("smoking", [4]), ("loft or studio", [2, 3]), ("Back Bay or East End", [1, 5]),
            ("no kitchen", [2, 3, 4, 5]), ("without stairs", [1, 3, 4, 5]), ("I don't want a pool", [1, 2, 3, 5]),
            ("no pets or kitchen", [2, 3, 5]), ("smoke-free", [1, 2, 3, 5]), ("anywhere but Allston", [1, 4, 5]),
            ("not in East End, no pool", [1, 2, 3]), ("no kitchen needed", [1, 2, 3, 4, 5]),
            ("not far from Harvard", [2]), ("no, a pool", [4]), ("loft no Allston", [2]),
            ("no kitchen, pool or crib", [3, 5]), ("no kitchen, pool", [4]), ("can't live without a pool", [4]),
            ("with or without a pool", [1, 2, 3, 4, 5]), ("Allston is not an option", [1, 4, 5]),
            ("kitchen not required in Allston", [2, 3]), ("just outside Allston", [2, 3]),
            ("we have no toddlers", [1, 2, 3, 4, 5]),
        ] as [(String, [JSON])])
    func finds(text: String, expected: [JSON]) throws {
        #expect(try ids(text, in: client(town)) == expected)
    }

    @Test func theResponseSaysHowEachWordWasTaken() throws {
        let page = try client(town).get("/api/listings?q=a+lofft+zeppelin+for+toddlers+in+Allston,+no+kitchen")
        #expect(
            page["words"] == [
                ["text": "a", "taken": "filler"], ["text": "lofft", "taken": "mended", "as": ["loft"]],
                ["text": "zeppelin", "taken": "leftOut"], ["text": "for", "taken": "filler"],
                ["text": "toddlers", "taken": "wish", "as": ["crib"]], ["text": "in", "taken": "filler"],
                ["text": "allston", "taken": "place"], ["text": "no kitchen", "taken": "excluded"],
            ])
    }

    @Test func thoseThatSayTheyHaveNotComeFirstAndProseCountsToo() throws {
        let rows = [#""about": "Up two stairs""#, #""about": "Bright""#, #""about": "There are no stairs here""#]
        let client = try client(rows, settings: #""attributes": {"about": "text"},"#)
        #expect(try client.ids("q=no+stairs") == [3, 2] && client.ids("q=stairs") == [1])
    }

    @Test(arguments: [
        ("de", "Haustiere erlaubt", "Haustiere nicht erlaubt", "ohne Haustiere"),
        ("es", "Mascotas", "No se admiten mascotas", "sin mascotas"),
        ("fr", "Animaux admis", "Animaux non admis", "pas d'animaux"), ("en", "Pets", "Pets: no", "no pets"),
    ])
    func anAmenityThatDeniesIsNotHad(language: String, having: String, denying: String, refusal: String) throws {
        let client = try client(
            [having, denying].map { #""amenities": ["\#($0)"]"# }, settings: #""languages": ["\#(language)"],"#)
        #expect(try ids(having, in: client) == [1] && ids(refusal, in: client) == [2])
    }

    @Test func petsStayWordsWhereTheyAreOnlyAnAmenity() throws {
        #expect(
            try client([#""amenities": ["Pets allowed"]"#, #""title": "Hut""#]).ids("interpret=true&q=dog+friendly")
                == [1])
    }

    @Test func anAmountThatWasNotReadIsSaidToBeLeftOut() throws {
        #expect(try client(town).get("/api/listings?q=loft+under+200")["leftOutWords"] == ["200"])
    }

    @Test func aRefusalIsNeverLeftOut() throws {
        let client = try client([#""title": "Loft", "amenities": ["Kitchen"]"#, #""title": "Hut""#])
        let page = try client.get("/api/listings?q=loft+without+kitchen")
        #expect(page["listings"].map("id") == [2] && page["leftOutWords"] == ["loft"])
    }

    @Test func anOwnerExtendsTheWishes() throws {
        let rows = [#""amenities": ["Board storage"]"#, #""amenities": ["Crib"]"#, #""amenities": ["Sandpit"]"#]
        let client = try client(rows, settings: #""wishes": {"surfing": ["Board storage"], "toddlers": ["Sandpit"]},"#)
        #expect(try ids("we go surfing", in: client) == [1] && ids("a toddler", in: client) == [2, 3])
        #expect(throws: (any Error).self) { try self.client(rows, settings: #""wishes": ["surfing"],"#) }
    }

    @Test func aWordOfTheLanguageIsOfferedAnotherSpellingButNeverGivenIt() throws {
        let client = try client([#""title": "Cabin by the lake""#])
        let page = try client.get("/api/listings?q=lame")
        #expect(page["totalCount"] == 0 && page["correctedWords"] == .absent && page["didYouMean"] == "lake")
        #expect(try client.ids("q=laqe") == [1])
    }

    @Test func aLandmarkGoesLast() throws {
        let client = try client([#""title": "By the Louvre""#, #""title": "Quiet loft", "amenities": ["Sauna"]"#])
        #expect(try ids("quiet loft with sauna near the louvre", in: client) == [1])
    }

    @Test func inALargeCatalogALandmarkHasSurroundingsAndRarePraiseOnlyRanks() throws {
        let rows = (0..<120).map { place in
            let title =
                place == 60
                ? "Flat by the Louvre" : place == 100 ? "Snug flat" : place == 110 ? "Sunny garret flat" : "Flat"
            // They lie 445 metres apart.
            return #""title": "\#(title)", "latitude": \#(48 + 0.004 * Double(place)), "longitude": 2"#
        }
        let client = try client(rows)
        #expect(try ids("near the Louvre", in: client) == [59, 60, 61, 62, 63] && client.ids("q=near+louvre")[0] == 61)
        #expect(try ids("louvre", in: client) == [61] && ids("snug", in: client) == [101])
        #expect(try ids("sunny garret flat", in: client) == [111], "a whole title is not widened")
        let page = try client.get("/api/listings?q=snug+flat")
        #expect(page["totalCount"] == 120 && page["listings"][0]["id"] == 101)
        #expect(page["words"].map("taken") == ["preferred", "word"])
        let next = try client.get("/api/listings?q=snug+flat&cursor=\(try #require(page["nextCursor"].text))")
        #expect(next["totalCount"] == 120 && next["listings"][0]["id"] == 10)
    }

    @Test(arguments: ["habitación luminosa", "habitacion luminosa", "habitaciones luminosas"])
    func wordsAreStemmedBeforeTheyLoseTheirAccents(text: String) throws {
        let rows = ["Habitaciones luminosas", "Habitación luminosa", "Terraza luminosa"].map { #""title": "\#($0)""# }
        #expect(try ids(text, in: client(rows, settings: #""languages": ["es"],"#)) == [1, 2])
    }

    @Test(arguments: [
        #"[{"de": "Garten", "en": "Garden"}, "Sauna"]"#,
        #"[{"name": {"en": "Garden", "de": "Garten"}}, {"name": "Sauna"}]"#,
        #"{"en": ["Garden", "Sauna"], "de": ["Garten", "Sauna"]}"#,
        #""[{\"en\": \"Garden\", \"de\": \"Garten\"}, \"Sauna\"]""#,
    ])
    func amenitiesMayBeGivenByLanguage(amenities: String) throws {
        let client = try client(
            [#""amenities": \#(amenities)"#, #""title": "Hut""#], settings: #""languages": ["en", "de"],"#)
        for query in ["q=garden", "q=garten", "requiredAmenities=Garden", "requiredAmenities=garten"] {
            #expect(try client.ids(query) == [1], "\(query)")
        }
        #expect(try client.get("/api/listings/1")["amenities"] == ["Garden", "Sauna"])
        #expect(try client.get("/api/listings/1?language=de")["amenities"] == ["Garten", "Sauna"])
    }
}
