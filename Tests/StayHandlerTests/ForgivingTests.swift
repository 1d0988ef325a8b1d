import Foundation
import TestSupport
import Testing

struct ForgivingTests {
    /// Ids count from 1. Listings are alike but for these members, so a tie goes to the lower id.
    private func client(_ rows: [String], settings: String = "", scope: String? = nil) throws -> TestClient {
        let listings = rows.enumerated().map { #"{"id": \#($0 + 1), "price": 80, \#($1)}"# }.joined(separator: ",")
        let languages = settings.contains("languages") ? "" : #""languages": ["en"],"#
        return try TestClient(catalog: #"{\#(languages) \#(settings) "listings": [\#(listings)]}"#, scope: scope)
    }

    private func titled(_ titles: String...) -> [String] { titles.map { #""title": "\#($0)""# } }

    @Test(arguments: [
        ("apartments", "Sunny apartment"), ("balcony", "Two balconies"), ("flat", "City Apartments"),
        ("st malo", "Saint-Malo"),
        ("saint paul", "St. Paul"), ("mabels inn", "Mabel’s Inn"), ("mabel's inn", "Mabels Inn"),
        ("ohare", "Near O'Hare"),
        ("guesthouse", "Guest House"), ("guest houses", "Guesthouse"), ("guesthouses", "Guest house"),
        ("muenster", "Münster"),
        ("münchen", "Muenchen"), ("tromsoe", "Tromsø"), ("hawaii", "Hawaiʻi"), ("jacuzzi", "With hot tubs"),
        ("hot tub", "Jacuzzi"),
        ("b%26b", "Bed and breakfast"), ("펜션", "해운대오션뷰펜션"), ("오션뷰", "오션 뷰 펜션"), ("해운대펜션", "해운대 오션뷰 펜션"),
        ("套房尖沙咀", "尖沙咀豪華套房"), ("the loft with a view", "View loft"), ("2br", "2 BR"),
        ("tvs", "With a TV"),
    ])
    func findsWhatWasMeantWithNothingToReport(query: String, title: String) throws {
        let page = try client(titled("Plain room 1 2", title)).get("/api/listings?q=\(query)")
        #expect(page["listings"].map("id") == [2])
        #expect(page["correctedWords"] == .absent && page["leftOutWords"] == .absent)
    }

    @Test(arguments: [("kadikoy", "Kadıköy"), ("KADIKÖY", "Kadıköy"), ("الاسكندريه", "الإِسكندرية"), ("مصطفي", "مصطفى")])
    func turkishAndArabicFoldInBothModes(query: String, title: String) throws {
        for match in ["exact", "forgiving"] {
            #expect(try client(titled("Other", title)).ids("match=\(match)&q=\(query)") == [2])
        }
    }

    @Test func forgivingIsTheDefaultWithoutLanguagesAndExactSeesLess() throws {
        let client = try TestClient(
            catalog:
                #"[{"id": 1, "price": 9, "title": "Münster cabin", "place": "A", "country": "Peru", "amenities": ["Pool"]}]"#
        )
        for word in ["cabins", "muenster", "peru", "pool", "munstercabin"] {
            #expect(try client.ids("q=\(word)&match=exact") == [] && client.ids("q=\(word)") == [1], "\(word)")
        }
        #expect(try client.get("/api/listings?language=de")["ignoredParameters"] == ["language"])
    }

    @Test func fieldsWeighInTheirOrder() throws {
        let rows = ["about", "amenities", "category", "country", "region", "city", "place", "title"].map {
            #""\#($0)": "Lime"\#($0 == "place" ? "" : #", "place": "Else""#)"#
        }
        #expect(
            try client(rows, settings: #""attributes": {"about": "text"},"#).ids("q=lime") == [8, 7, 6, 5, 4, 3, 2, 1])
    }

    @Test func areasAreFoundInAnAddressAndInUnpublishedColumns() throws {
        #expect(
            try client([#""address": {"city": "Porto", "country": "Portugal", "street": "Rua Azul"}"#]).ids(
                "q=porto,portugal") == [1])
        #expect(try client([#""address": {"street": "Rua Azul"}"#]).ids("q=azul") == [])
        let table = try TestClient(catalog: "id,price,city,state,country\n1,80,Austin,Texas,USA\n2,80,Paris,,France\n")
        let found = try table.get("/api/listings?q=texas+usa&match=forgiving")["listings"]
        #expect(found.map("id") == [1] && found[0]["country"] == .absent)
    }

    @Test(arguments: [
        ("studio on the hill", #""title": "Sunny studio on the hill top""#, #""title": "Studio on the hill""#),
        ("hill studio sunny", #""title": "Sunny studio, hill top view""#, #""title": "Sunny hill studio""#),
        ("garden room", #""title": "Room, garden view""#, #""category": "Garden room""#),
        ("the", #""title": "Plain""#, #""title": "The Nook""#),
        ("ward a", #""place": "Ward B""#, #""place": "Ward A""#),
    ])
    func aTitleOrANameOutweighsReviews(query: String, loved: String, meant: String) throws {
        let client = try client([loved + #", "rating": 5, "reviewCount": 900"#, meant])
        #expect(try client.ids("q=\(query)") == [2, 1])
    }

    @Test(arguments: [
        ("condo", #""title": "Bed in my condo", "category": "Private room in condo""#, #""category": "Entire condo""#),
        ("flat", #""category": "Entire home/apt""#, #""category": "Rental unit""#),
    ])
    func aRoomInAHomeAnswersForItOnlyWhereThereIsNoWholeOne(query: String, doubtful: String, whole: String) throws {
        #expect(try client([doubtful, whole]).ids("q=\(query)") == [2] && client([doubtful]).ids("q=\(query)") == [1])
    }

    @Test(
        arguments: [
            ("flat in Porto near the sea", [1]), ("flat in Rome", []), ("flat in New York with a view", []),
            ("cabin in reykjavik with a view", []), ("home in June", [2]), ("北京", []),
            ("sea-facing flat in Porto", [1]),
        ] as [(String, [JSON])])
    func whereIsKeptAndWishesGiveWay(query: String, expected: [JSON]) throws {
        let client = try client([
            #""title": "New flat", "place": "Porto""#,
            #""title": "Home with a view", "category": "Home", "place": "Sea Point""#,
            #""place": "東京""#,
        ])
        #expect(try client.ids("q=" + query.replacing(" ", with: "+")) == expected)
    }

    @Test func aHotelIsFoundOnlyByWhatEveryOfferHas() throws {
        let client = try client([
            #"""
            "roomTypes": [{"id": 1, "amenities": ["Safe"]}, {"id": 2, "amenities": ["Safe", "Sauna"], "active": false}],
            "ratePlans": [{"id": 1, "amenities": ["Breakfast"]}]
            """#
        ])
        #expect(
            try client.ids("q=safe+breakfast") == [1] && client.ids("q=sauna") == [] && client.ids("q=saunna") == [])
    }

    @Test(arguments: ["garden", "garden+loft"])
    func aNewListingMovesNoScoreOfALaterPage(query: String) throws {
        let rows = (0..<19).map { #""title": "\#($0 < 10 ? "Loft by a garden" : "Loft")", "amenities": ["Garden"]"# }
        let cursor = try #require(client(rows).get("/api/listings?q=\(query)")["nextCursor"].text)
        let later = try client(rows + [#""title": "Loft", "category": "Garden loft", "amenities": ["Garden"]"#])
        let ids = try later.ids("q=\(query)&limit=20&cursor=\(cursor)")
        #expect(ids.filter { $0 != 20 } == (11...19).map(JSON.init(integerLiteral:)))
    }

    @Test func withoutLanguagesACellIsNeverTitlesByLanguage() throws {
        let client = try TestClient(catalog: "id,price,title\n1,80,\"{\"\"en\"\":\"\"Lake\"\"}\"\n")
        #expect(try client.get("/api/listings/1")["title"] == #"{"en":"Lake"}"#)
    }

    @Test func wholeRareAndTogetherWin() throws {
        let loved = #""title": "Spacious loft", "rating": 5, "reviewCount": 900"#
        #expect(try client([loved] + titled("Loft with spa")).ids("q=spa") == [2, 1])
        #expect(try client(titled("View of the sea", "Sea view")).ids("q=sea+view") == [2, 1])
        let rare = try client(
            [#""title": "Cosy", "amenities": ["Sauna"]"#, #""title": "Sauna", "amenities": ["Cosy"]"#]
                + titled("Cosy", "Cosy", "Cosy"))
        #expect(try rare.ids("q=cosy+sauna") == [2, 1])
    }

    @Test func beingInAPlaceBeatsMentioningIt() throws {
        let rows = titled("Near Fenway") + Array(repeating: #""place": "Fenway""#, count: 20)
        #expect(try client(rows).ids("q=fenway&limit=21").last == 1)
    }

    @Test func aParkIsNoParking() throws {
        let client = try client([#""amenities": ["Parking"]"#] + titled("By the parks"))
        #expect(try client.ids("q=park") == [2] && client.ids("q=parki") == [1])
    }

    @Test func typosAreMendedAndSaid() throws {
        let client = try client(
            titled("Sea loft with a view", "Balcony in Porto", "Balcony in Porta Nuova", "Porta loft", "Room 1234"))
        let page = try client.get("/api/listings?q=balcny+portu+nuova")
        #expect(page["listings"].map("id") == [3])
        #expect(
            page["correctedWords"] == [["typed": "balcny", "meant": "balcony"], ["typed": "portu", "meant": "porta"]])
        #expect(try client.get("/api/map?q=seaview")["correctedWords"] == [["typed": "seaview", "meant": "sea view"]])
        #expect(
            try client.ids("q=1235") == [] && client.ids("q=sez") == [], "numbers and short words are not guessed at")
    }

    @Test func asFewWordsAsPossibleAreLeftOutAndNeverAPlace() throws {
        let client = try client([
            #""title": "Quiet cabin", "place": "Bled", "amenities": ["Sauna"]"#,
            #""title": "Quiet loft", "place": "Oslo""#,
            #""title": "Loft", "place": "Oslo", "amenities": ["Sauna"]"#, #""title": "Hut", "place": "Bergen""#,
        ])
        func outcome(_ query: String) throws -> [JSON] {
            let page = try client.get("/api/listings?q=\(query)")
            return [.array(page["listings"].map("id")), page["leftOutWords"]]
        }
        #expect(try outcome("quiet+cabin+sauna+oslo") == [[3], ["quiet", "cabin"]])
        #expect(try outcome("quiet+cabin+sauna+bergen") == [[4], ["quiet", "cabin", "sauna"]])
        #expect(try outcome("quiet+cabin+zeppelin") == [[1], ["zeppelin"]])
        for query in ["bled+oslo", "zeppelin+submarine", "cabin+in+reykjavik"] {
            #expect(try outcome(query) == [[], .absent])
        }
    }

    @Test func eachCountIsWhatChoosingItGives() throws {
        let client = try client([
            #""title": "Quiet loft", "category": "Room", "guests": 1"#,
            #""title": "Loft", "category": "Home", "guests": 4"#,
            #""title": "Loft", "category": "Room", "guests": 4"#,
        ])
        let empty = try client.get("/api/listings?q=quiet+loft&category=Home&facets=category")
        #expect(empty["totalCount"] == 0 && empty["facets"]["category"] == [["value": "Room", "count": 1]])
        #expect(empty["relaxations"].map("totalCount") == [1, 1])
        let fewer = try client.get("/api/listings?q=quiet+loft&minGuests=4&facets=category")
        #expect(fewer["leftOutWords"] == ["quiet"] && fewer["facets"]["category"].map("count") == [1, 1])
        #expect(try client.ids("q=quiet+loft&minGuests=4&category=Home") == [2])
    }

    @Test func aScopeHidesOthersWordsFromTheMending() throws {
        let rows = [
            #""title": "Secretive", "guests": 9"#, #""title": "Loft", "place": "Bled""#,
            #""place": "Oslo", "guests": 9"#,
        ]
        let client = try client(rows, scope: "guests < 9")
        #expect(try client.get("/api/listings?q=secretiv3")["correctedWords"] == .absent)
        #expect(try client.get("/api/listings?q=secrative")["correctedWords"] == .absent)
        #expect(try client.get("/api/listings?q=loft+oslo")["leftOutWords"] == ["oslo"])
    }

    @Test func theOwnersLanguagesAndSynonymsCount() throws {
        let settings = #""languages": ["de", "en"], "synonyms": [["fewo", "ferienwohnung"], ["nyc", "new york city"]],"#
        let client = try client(
            titled("Ferienwohnungen am See", "New York City loft", "New York", "York City"), settings: settings)
        #expect(try client.ids("q=fewo+mit+see") == [1] && client.ids("q=nyc") == [2])
    }

    @Test func aTitleComesInTheLanguageAskedFor() throws {
        let client = try client(
            [#""title": {"pt-BR": "Casa", "de": "Haus am See", "en": "Lake house"}, "latitude": 1, "longitude": 1"#],
            settings: #""languages": ["de"],"#)
        for (language, title): (String, JSON) in [
            ("", "Haus am See"), ("EN-gb", "Lake house"), ("pt", "Casa"), ("fr", "Haus am See"),
        ] {
            #expect(try client.get("/api/listings?q=lake&language=\(language)")["listings"].map("title") == [title])
            #expect(try client.get("/api/listings/1?language=\(language)")["title"] == title)
            #expect(try client.get("/api/map?language=\(language)")["features"][0]["properties"]["title"] == title)
            #expect(try client.get("/api/suggest?q=casa&language=\(language)")["suggestions"].map("text") == [title])
        }
        let table = try self.client([#""title": "{\"de\": \"Haus\", \"en\": \"House\"}""#])
        #expect(
            try table.get("/api/listings/1")["title"] == "House"
                && table.get("/api/listings/1?language=de")["title"] == "Haus")
    }

    @Test func aCursorKeepsItsWeightsWhenWordsGrowCommon() throws {
        let rows = [#""title": "Sauna", "amenities": ["Cosy"]"#, #""title": "Cosy", "amenities": ["Sauna"]"#]
        let before = try client(rows + titled("Cosy", "Cosy", "Cosy", "Cosy"))
        let after = try client(rows + titled("Sauna", "Sauna", "Sauna", "Sauna"))
        let cursor = try #require(before.get("/api/listings?q=cosy+sauna&limit=1")["nextCursor"].text)
        #expect(try before.ids("q=cosy+sauna") == [1, 2] && after.ids("q=cosy+sauna") == [2, 1])
        #expect(try after.ids("q=cosy+sauna&cursor=\(cursor)") == [2])
        #expect(try after.request("/api/listings?q=cosy+sauna&match=exact&cursor=\(cursor)").status == 400)
    }

    @Test(arguments: [#""languages": ["English"]"#, #""synonyms": ["flat"]"#, #""synonyms": [["a b c d e", "f"]]"#])
    func aSettingThatCannotBeReadIsRefused(setting: String) throws {
        let listings = #""listings": [{"id": 1, "price": 9, "title": "Cabin"}]"#
        #expect(throws: (any Error).self) {
            try TestClient(catalog: "{\(setting), \(listings)}")
        }
    }
}
