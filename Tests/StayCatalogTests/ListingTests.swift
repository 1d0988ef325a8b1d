import StayCatalog
import StayModel
import StayRules
import TestSupport
import Testing

@Suite struct ListingTests {
    @Test func idsHaveTheirOwnTypeAndRepeatsAreSkipped() throws {
        let uuid = "0A1B2C3D-0000-4000-8000-00000000ABCD"
        let ids = ["1", #""1""#, #""2""#, "\"\(uuid)\"", "\"\(uuid.lowercased())\"", "null", "9007199254740993"]
        let catalog = "[\(ids.map { #"{"id":\#($0),"price":5}"# }.joined(separator: ","))]"
        let loaded = try load(catalog)
        #expect(loaded.ids == ["1", #""2""#, "\"\(uuid)\"", "6", #""9007199254740993""#])
        #expect(loaded.problems.first == "row 2, id 1: id: row 1 has this id; the row is skipped")
        let asStrings = try load(catalog, options: CatalogOptions(idsAsStrings: true))
        #expect(asStrings.ids.allSatisfy { $0.hasPrefix("\"") })
    }

    @Test(arguments: [
        ("pricePerNight", "null"), ("pricePerNight", "0.004"), ("pricePerNight", "1000000000.01"),
        ("pricePerNight", "true"),
        ("id", "1.5"), ("id", "[1]"), ("id", "\"\(String(repeating: "x", count: 129))\""), ("guests", "0"),
        ("guests", "2.5"),
        ("guests", "1001"), ("cleaningFee", "-1"),
        ("weeklyDiscountPercent", "100.1"),
        ("active", #""perhaps""#), ("taxRegion", #""milan""#), ("minNights", "-1"),
    ])
    func aBadRowIsSkippedAndReportedByField(field: String, value: String) throws {
        let price = field == "pricePerNight" ? "" : #""pricePerNight":5,"#
        let loaded = try load(#"{"taxes":{"rome":[]},"listings":[{"price":9},{\#(price)"\#(field)":\#(value)}]}"#)
        #expect(loaded.prices == [900])
        #expect(loaded.report.skippedRows == 1)
        #expect(loaded.report.problems.map(\.row) == [2])
        #expect(loaded.report.problems.map(\.field) == [field])
    }

    @Test func hotelFlagsAreAmenitiesOnce() throws {
        let hotel =
            #"[{"name":"Inn","price":90,"guestRating":8.7,"amenities":["wi-fi"],"wifiIncluded":true,"breakfast":1,"parking":false,"airportShuttle":"yes"}]"#
        let listing = try #require(try load(hotel).listings.first)
        #expect(listing.amenities == ["wi-fi", "Breakfast", "Airport shuttle"])
        #expect(listing.rating == Rating(millionths: 8_700_000))
        #expect(listing.others == [:])
    }

    @Test func otherFieldsAreKeptAsWritten() throws {
        let loaded = try load(
            #"[{"title":"A","name":"B","pricePerNight":5,"price":"high","city":"Rome","n":[1.50,12345678901234567890,null],"n":2}]"#,
            config: #"{"publish":["*"]}"#, options: .describing)
        #expect(
            loaded.listings[0].others == [
                "name": #""B""#, "price": #""high""#, "city": #""Rome""#, "n": "[1.50,12345678901234567890,null]",
            ])
        #expect(loaded.listings[0][text: .place] == "Rome")
        #expect(
            loaded.report.mapping.map { "\($0.sources[0]) \($0.field)" } == [
                "title title", "pricePerNight pricePerNight", "city place", "city city",
            ])
    }

    @Test func privateFieldsAreWithheldAtAnyDepth() throws {
        let catalog = #"""
            [{"price":5,"ownerEmail":"s","wifi_password":"s","iCalURL":"s","Address":{"street":"Via Po","doorCode":"s"},"internalNotes":"s",
              "tropical":1,"headphones":1,"privatePool":1,"hosts":[{"name":"Ann","e-mail":"s","phone2":"s"}]}]
            """#
        let loaded = try load(catalog, options: CatalogOptions(publish: ["*"]))
        #expect(
            loaded.listings[0].others == [
                "tropical": "1", "headphones": "1", "privatePool": "1", "hosts": #"[{"name":"Ann"}]"#,
            ])
        #expect(
            loaded.hasNotice("ownerEmail, wifi_password, iCalURL, Address, internalNotes, hosts.e-mail, hosts.phone2"))
        let named = try load(catalog, options: CatalogOptions(publish: ["address", "hosts", "hosts.email"])).listings[0]
            .others
        #expect(named["Address"] == #"{"street":"Via Po"}"#)
        #expect(named["hosts"] == #"[{"name":"Ann","e-mail":"s"}]"#)
    }

    @Test func aTablePublishesOnlyWhatIsListed() throws {
        let table = "price,photo,margin,email\n5,a.jpg,30,s\n"
        #expect(try load(table).listings[0].others == [:])
        #expect(try load(table, config: #"{"publish":["Photo"]}"#).listings[0].others == ["photo": #""a.jpg""#])
        #expect(
            try load(table, config: #"{"publish":["*"]}"#, options: .describing).report.published == [
                "photo", "margin",
            ])
    }

    @Test(arguments: [
        (#""location":{"lat":52.371234,"lng":4.891234}"#, "{}"),
        (#""lat":52.371234,"lng":4.891234,"geo":[52.371234]"#, "{}"),
        (#""location":{"type":"Point","coordinates":[4.891234,52.371234]}"#, "{}"),
        (#""at":[52.371234,4.891234]"#, #"{"latitude":"at.0","longitude":"at[1]"}"#),
    ])
    func blurLeavesNoTraceOfTheTruePlace(members: String, fields: String) throws {
        let listing = try load(
            #"[{"price":5,\#(members)}]"#, config: #"{"publish":["*"],"blurMeters":300,"fields":\#(fields)}"#
        )
        .listings[0]
        let home = Location(latitude: 52_371_234, longitude: 4_891_234)
        #expect((1...300).contains(try #require(listing.location).meters(from: home.coordinate)))
        #expect(!listing.others.values.joined().contains("1234"))
    }

    @Test(arguments: [
        #"{"startDate":"2027-07-02","endDate":"2027-07-01","blocked":true}"#,
        #"{"startDate":"2027-07-01","blocked":true}"#,
        #"{"startDate":"soon","endDate":"2027-07-02","price":5}"#, "7",
    ])
    func anEntryWithUnreadableDatesMakesItsListingUnbookable(entry: String) throws {
        let loaded = try load(#"[{"price":5,"calendar":[{"date":"2027-01-01","price":9},\#(entry)]}]"#)
        #expect(loaded.listings[0].calendar.contains(.blockedForever))
        #expect(loaded.report.problems.map(\.outcome) == [.unbookable])
        #expect(loaded.report.problems.first?.field?.hasPrefix("calendar[1]") == true)
    }

    @Test func calendarsAndBookingsInTheirUsualSpellings() throws {
        let listing = try load(
            """
            [{"price":5,"calendar":[{"start_date":"0001-01-01","end_date":"1970-01-03","isBlocked":1},
               {"date":"2027-07-01","available":"f"},{"from":"2199-12-30","to":"9999-12-31","status":"Booked"}],
              "bookings":[{"checkIn":"2027-08-01","checkOut":"2027-08-03","guest":"Ann","price":700},
               {"checkIn":"2027-09-01","checkOut":"2027-09-03","status":"cancelled"}]}]
            """
        ).listings[0]
        #expect(
            listing.blocks == [
                "1970-01-01/1970-01-03", "2027-07-01/2027-07-02", "2199-12-30/2200-01-01", "2027-08-01/2027-08-03",
            ])
        #expect(listing.calendar.allSatisfy { $0.rules.price == nil })
        #expect(listing.others == [:])
    }

    @Test func aProblemCannotForgeALineOrDriveATerminal() throws {
        let problem = try load(#"[{"price":5},{"id":"a\nb","price":"\u001b[2J"}]"#).problems[0]
        #expect(problem.unicodeScalars.allSatisfy { $0.value >= 0x20 })
    }
}
