import StayCatalog
import StayRules
import StaySupport
import Testing

struct AttributeReadingTests {
    private static let declared = """
        "attributes": {"bathrooms": "number", "instantBook": "boolean", "region": "label", "views": "labels",
                       "listedOn": "date", "description": "text"}
        """
    private static let config = "{\(declared)}"
    private static let expected = [
        #""bathrooms":2.5,"description":"By the sea","instantBook":true,"listedOn":"1968-03-25","region":"Algarve","views":["Sea","Old town"]"#,
        #""bathrooms":1250,"instantBook":false"#,
    ]

    @Test func everySourceGivesTheSameValues() throws {
        let json = try load(
            """
            {\(Self.declared), "listings": [
              {"price": 9, "bathrooms": 2.5, "instantBook": true, "region": "Algarve", "views": ["Sea", "Old town"],
               "listedOn": "1968-03-25", "description": "By the sea"},
              {"price": 9, "Bathrooms": "1,250", "instant_book": 0, "region": null, "views": null, "description": ""}]}
            """)
        let csv = try load(
            """
            Price;Bathrooms;Instant book;Region;Views;Listed on;Description
            9;2,5;yes;Algarve;Sea, Old town;25.03.1968;By the sea
            9;1.250;no;-;;n/a;
            """, config: Self.config)
        let sqlite = try load(
            sql: """
                CREATE TABLE listings (price, bathrooms, instant_book, region, views, listed_on, description);
                INSERT INTO listings VALUES (9, 2.5, 1, 'Algarve', '["Sea","Old town"]', '1968-03-25', 'By the sea'),
                    (9, 1250, 0, NULL, NULL, NULL, NULL)
                """, config: Self.config)
        for loaded in [json, csv, sqlite] {
            #expect(loaded.attributes == Self.expected && loaded.problems.isEmpty)
            #expect(loaded.listings.allSatisfy { $0.extras.isEmpty })
        }
    }

    @Test(arguments: [
        ("bathrooms", #""many""#, "is not a number"), ("bathrooms", "1000000000000.1", "is not within"),
        ("bathrooms", #""2 km""#, "is not a number"), ("bathrooms", #""1.250""#, "is ambiguous"),
        ("instantBook", #""maybe""#, "is not true or false"), ("listedOn", #""spring""#, "is not a date"),
        ("region", #"{"a": 1}"#, "is not text"), ("region", #""$$$""#, "has no letter or digit"),
        ("views", "3", "is not a list"),
    ])
    func anUnreadableValueCostsOnlyItself(name: String, value: String, cause: String) throws {
        let loaded = try load(#"[{"id": 1, "price": 9, "\#(name)": \#(value)}]"#, config: Self.config)
        #expect(loaded.prices == [900] && loaded.attributes == [""] && loaded.listings[0].extras.isEmpty)
        let problem = try #require(loaded.problems.first)
        #expect(problem.hasPrefix("row 1, id 1: \(name): ") && problem.contains(cause))
        #expect(problem.hasSuffix("the listing is served without it"))
    }

    @Test func theConfigsFieldsFindAnAttributeWithoutTakingItFromAStandardField() throws {
        let loaded = try load(
            #"[{"price_eur": 9, "city": "Faro", "host": {"super": "t"}, "town": "stale"}]"#,
            config: """
                {"publish": ["*"], "attributes": {"town": "label", "superhost": "boolean", "price_eur": "number"},
                 "fields": {"town": "city", "superhost": "host.super"}}
                """)
        #expect(loaded.attributes == [#""price_eur":9,"superhost":true,"town":"Faro""#])
        #expect(loaded.prices == [900] && loaded.listings[0][text: .place] == "Faro")
        #expect(loaded.listings[0].others.keys.sorted() == ["city", "host"])
    }

    @Test func anAttributeChangesHowNoPriceIsRead() throws {
        let table = "id,price,size\n1,1.250,2.5\n2,80,3.5"
        #expect(try load(table, config: #"{"attributes": {"size": "number"}}"#).problems == load(table).problems)
    }

    @Test(arguments: [
        (#"["bathrooms"]"#, "is not an object"), (#"{"beds": "integer"}"#, "the types are number, boolean"),
        (#"{"cleaningFee": "number"}"#, "a name that stayedge uses"), (#"{"total": "number"}"#, "stayedge uses"),
        (#"{"rating": "label"}"#, "an attribute already"), (#"{"a,b": "label"}"#, "no comma"),
        (#"{"sea_view": "boolean", "seaView": "boolean"}"#, "are one name"),
        ("{\((0...100).map { #""a\#($0)": "number""# }.joined(separator: ","))}", "limit of 100 attributes"),
    ])
    func aBadSettingRefusesTheCatalog(setting: String, cause: String) throws {
        let rest = #""attributes": \#(setting), "listings": [{"price": 9}]}"#
        expectRefusal(cause) { try load(#"{"stayedgeFormat": 2, "# + rest) }
        expectRefusal(cause) { try load(#"[{"price": 9}]"#, config: #"{"attributes": \#(setting)}"#) }
        expectRefusal(cause) { try load("{" + rest) }
    }

    @Test func listingsThatAreKeptUnderAttributesStillLoad() throws {
        #expect(try load(#"{"data": {"attributes": {"currency": "JPY", "listings": [{"price": 9}]}}}"#).prices == [9])
        #expect(try load(#"{"attributes": [{"price": 9}]}"#, config: #"{"listings": "attributes"}"#).prices == [900])
    }

    @Test func aDeclaredNameThatNoRowHasIsNoticed() throws {
        let loaded = try load(
            #"[{"price": 9, "bathrooms": 2}]"#, config: #"{"attributes": {"bathroms": "number", "guests": "number"}}"#)
        #expect(loaded.hasNotice(#"No row has the attribute "bathroms". Did you mean 'bathrooms'?"#))
    }

    @Test func eachProposedTypeFitsEveryValue() throws {
        var options = CatalogOptions()
        options.describesMapping = true
        let story = String(repeating: "Close to the sea. ", count: 5)
        let table = """
            price,beds,super,pool,since,zip,kind,tags,story,host_id,photo,phone,floor
            9,1,t,0,2020-01-31,02134,Flat,"[""a""]",\(story),7,https://example.com/a,555,2
            9,1,f,1,,10001,Villa,[],\(story)!,8,,556,ground
            """
        let proposed = try load(table, options: options).report.proposedAttributes.map { "\($0.name):\($0.type.name)" }
        #expect(
            proposed.joined(separator: " ")
                == "beds:number super:boolean since:date zip:label kind:label tags:labels story:text floor:label"
        )
    }
}

extension Loaded {
    /// Each listing's attributes, as JSON members.
    fileprivate var attributes: [String] {
        listings.map { listing in
            let json = JSONWriter.bytes { json in
                for entry in listing.entries where entry.tag >= Schema.firstDeclaredTag {
                    settings.schema[tag: entry.tag].write(entry.value, to: &json, currency: .usd)
                }
            }
            return String(decoding: json, as: UTF8.self)
        }
    }
}
