import StayModel
import TestSupport
import Testing

/// Each expected amount is worked out by hand. 2 August 2027 is a Monday, and the clock is at noon in UTC on 1 June.
struct RatesTests {
    private static let august = #""startDate":"2027-08-01","endDate":"2027-09-01""#

    private func client(_ listings: String, settings: String = "") throws -> TestClient {
        try TestClient(catalog: #"{"stayedgeFormat":2,"timeZone":"UTC",\#(settings)"listings":[\#(listings)]}"#)
    }

    /// The total of listing 1, or why it has none, once a search and the quote route have agreed on it.
    private func outcome(_ client: TestClient, from first: String = "2027-08-02", nights: Int, _ rest: String = "")
        throws -> JSON
    {
        let query = "checkIn=\(first)&checkOut=\(day(first).advanced(by: nights))&\(rest)"
        let quoted = try client.get("/api/listings/1/quote?\(query)")
        let found = try client.get("/api/listings?ids=1&sort=totalLowToHigh&\(query)")
        #expect(found["listings"][0]["quote"]["total"] == quoted["quote"]["total"], "\(query)")
        return quoted["status"] == 409 ? quoted["unavailable"] : quoted["quote"]["total"]
    }

    /// The figures are those of VikBooking's manual.
    @Test func totalsGoByLengthAndHeadCount() throws {
        let client = try client(
            """
            {"id":1,"guests":3,"weeklyDiscountPercent":50,"calendar":[
              {\(Self.august),"nights":3,"total":330},{\(Self.august),"nights":4,"total":400},
              {\(Self.august),"nights":7,"total":600,"guests":2},{\(Self.august),"nights":7,"total":690,"guests":3}]}
            """)
        #expect(try outcome(client, nights: 3) == 330)
        #expect(try outcome(client, nights: 5) == ["noRate"])
        #expect(try outcome(client, nights: 7, "adults=1") == 600)
        #expect(try outcome(client, nights: 7, "adults=3") == 690)
        #expect(try outcome(client, from: "2027-08-30", nights: 4) == 400)
        #expect(try outcome(client, from: "2027-09-01", nights: 4) == ["noRate"])
        #expect(try client.get("/api/listings")["listings"][0]["pricePerNight"] == 85.71)
        let nightly = try client.get("/api/listings/1/quote?checkIn=2027-08-02&checkOut=2027-08-09")["quote"]["nightly"]
        #expect(nightly.map("amount") == [85.72, 85.72, 85.72, 85.71, 85.71, 85.71, 85.71])
    }

    @Test func aPriceByHeadsTakesThePlaceOfTheFeeForExtraGuests() throws {
        let client = try client(
            """
            {"id":1,"guests":4,"pricePerNight":50,"extraGuestFee":7,"childPrices":[{"maxAge":5,"perNight":3}],"calendar":[
              {"date":"2027-08-02","price":80,"guests":1},{"date":"2027-08-02","price":120,"guests":3},
              {"date":"2027-08-02","price":1}]}
            """)
        #expect(try outcome(client, nights: 1, "adults=1") == 80)
        #expect(try outcome(client, nights: 2, "adults=2") == 177)
        #expect(try outcome(client, nights: 1, "occupancy=1-4") == 83)
        #expect(try outcome(client, nights: 1, "adults=4") == ["noRate"])
    }

    @Test func aSeasonComesBeforeThePlan() throws {
        let client = try client(
            """
            {"id":1,"pricePerNight":99.99,"ratePlans":[{"id":"saver","adjustPercent":-10,"adjustPerNight":1}],
             "calendar":[{\(Self.august),"adjustPercent":50},{"date":"2027-08-03","adjustPercent":-50}]}
            """)
        #expect(try outcome(client, nights: 2) == 181.99)
    }

    /// A calendar is read from marks, so a night with no rate is put after each number of others.
    @Test(arguments: 1...26)
    func aPriceOfZeroIsNoRate(after count: Int) throws {
        let days = (0...count).map { day("2027-08-01").advanced(by: $0) }
        let entries = days.enumerated().map { #"{"date":"\#($1)","price":\#($0 == count ? 0 : 100 + $0)}"# }
        let client = try client(#"{"id":1,"pricePerNight":50,"calendar":[\#(entries.joined(separator: ","))]}"#)
        #expect(try outcome(client, from: "\(days[count - 1])", nights: 2) == ["noRate"])
        #expect(try outcome(client, from: "\(days[count].advanced(by: 1))", nights: 1) == 50)
    }

    @Test func feesAndTaxesCountTheNightsWithinTheirDates() throws {
        let client = try client(
            """
            {"id":1,"pricePerNight":100,"fees":[{"name":"Heating","perNight":5,"startDate":"2027-08-04"},
                                               {"name":"Festival","perStay":40,"startDate":"2027-08-03"}]}
            """, settings: #""taxes":[{"name":"Levy","percent":10,"maxNights":3}],"#)
        #expect(try outcome(client, nights: 4) == 440.75)
        #expect(try outcome(client, from: "2027-08-03", nights: 1) == 154)
        let cheapest = "checkIn=2027-07-30&checkOut=2027-08-09&nights=2&maxTotal=220"
        #expect(try client.get("/api/listings?\(cheapest)")["listings"][0]["quote"]["fees"] == .absent)
        #expect(try client.ids(cheapest) == [1])
    }

    @Test func aTaxEndsAsSeasonsDo() throws {
        let (home, tax) = (
            #"{"id":1,"pricePerNight":100}"#, #""taxes":[{"name":"T","perNight":3,"endDate":"2027-07-31"}],"#
        )
        for (isInclusive, total) in [(true, 103), (false, 100)] as [(Bool, JSON)] {
            let client = try client(home, settings: #"\#(tax)"inclusiveEndDates":\#(isInclusive),"#)
            #expect(try outcome(client, from: "2027-07-31", nights: 1) == total)
        }
        #expect(throws: (any Error).self) { try client(home, settings: tax) }
    }

    @Test func severalRoomsObeyEachAllotmentAndTheTypesCount() throws {
        let client = try client(
            """
            {"id":1,"roomTypes":[{"id":"d","pricePerNight":100,"roomCount":9,"calendar":[
               {\(Self.august),"roomsAvailable":3,"ratePlan":"flex"},{\(Self.august),"roomsAvailable":1,"ratePlan":"saver"}]}],
             "ratePlans":[{"id":"flex"},{"id":"saver","adjustPercent":-20}]}
            """)
        func rooms(_ count: Int) -> String { Array(repeating: "occupancy=1", count: count).joined(separator: "&") }
        #expect(try (1...4).map { try outcome(client, nights: 1, rooms($0)) } == [80, 180, 280, ["blocked"]])
        let quote = "/api/listings/1/quote?checkIn=2027-08-02&checkOut=2027-08-03&\(rooms(2))"
        #expect(try client.get("\(quote)&offer=d/flex&offer=d/flex")["quote"]["total"] == 200)
        #expect(try client.get("\(quote)&offer=d/saver&offer=d/saver")["unavailable"] == ["blocked"])
    }

    @Test func aStayNeedsOneNamedRoomThroughout() throws {
        let client = try client(
            """
            {"id":1,"roomTypes":[{"id":"d","pricePerNight":100,"units":["101","102"]}],"bookings":[
              {"checkIn":"2027-08-02","checkOut":"2027-08-03","unit":"101"},
              {"checkIn":"2027-08-03","checkOut":"2027-08-04","unit":"102"}]}
            """)
        #expect(try outcome(client, nights: 1) == 100)
        #expect(try outcome(client, nights: 2) == ["blocked"])
    }

    @Test func aWholeAndItsPartsCloseEachOther() throws {
        let client = try client(
            """
            {"id":1,"pricePerNight":300,"bookings":[{"checkIn":"2027-08-10","checkOut":"2027-08-11"}]},
            {"id":2,"pricePerNight":100,"partOf":1,"bookings":[{"checkIn":"2027-08-02","checkOut":"2027-08-03"}]},
            {"id":3,"pricePerNight":100,"partOf":1}
            """)
        #expect(try client.ids("checkIn=2027-08-02&checkOut=2027-08-03") == [3])
        #expect(try client.ids("checkIn=2027-08-10&checkOut=2027-08-11") == [])
        #expect(try client.ids("checkIn=2027-08-11&checkOut=2027-08-12").count == 3)
    }

    @Test(arguments: [
        (#""expiresAt":"2027-06-01T12:00:01Z""#, false), (#""expiresAt":"2027-06-01T12:00:00Z""#, true),
        (#""expiresAt":"2027-06-01T13:00:00+02:00","status":"pending""#, true),
        (#""expiresAt":"2027-05-01T00:00:00Z","status":"confirmed""#, false),
        (#""expiresAt":"2027-05-01T00:00:00Z","paymentStatus":"paid""#, false),
        (#""expiresAt":"2027-05-01T00:00:00Z","isHold":false"#, false),
    ])
    func aHoldBlocksUntilItExpires(members: String, isOnSale: Bool) throws {
        let client = try client(
            #"{"id":1,"pricePerNight":100,"bookings":[{"checkIn":"2027-08-02","checkOut":"2027-08-03",\#(members)}]}"#)
        #expect(try outcome(client, nights: 1) == (isOnSale ? 100 : ["blocked"]))
    }

    @Test func childrenAndTheCutoffLimitAStay() throws {
        let client = try client(#"{"id":1,"pricePerNight":100,"guests":4,"maxChildren":1,"sameDayCutoff":"11:30"}"#)
        #expect(try outcome(client, nights: 1, "occupancy=1-9") == 100)
        #expect(try outcome(client, nights: 1, "occupancy=1-9,9") == ["tooManyGuests"])
        #expect(try outcome(client, from: "2027-06-01", nights: 1) == ["tooSoon"])
        #expect(try outcome(client, from: "2027-06-02", nights: 1) == 100)
    }

    @Test func aPlanBehindACodeShowsOnNoRouteWithoutIt() throws {
        let client = try client(
            """
            {"id":1,"pricePerNight":100,
             "ratePlans":[{"id":"open"},{"id":"acme","title":"Secret","promoCode":"ACME-27","adjustPercent":-37,"meals":"Secret"}]}
            """, settings: #""attributes":{"meals":"label"},"#)
        #expect(try outcome(client, nights: 1, "promoCode=other") == 100)
        #expect(try outcome(client, nights: 1, "promoCode=acme27") == 63)
        let stay = "checkIn=2027-08-02&checkOut=2027-08-03"
        for target in [
            "listings?facets=meals,price", "listings?\(stay)&facets=meals,total", "listings?maxPrice=70", "listings/1",
            "listings/1/offers?\(stay)", "listings/1/calendar", "hotels", "map",
        ] {
            let body = String(decoding: try client.request("/api/\(target)").body, as: UTF8.self)
            #expect(!["Secret", "acme", "ACME", ":63,", ":63}"].contains(where: body.contains), "\(target): \(body)")
        }
        #expect(try client.get("/api/listings/1/quote?\(stay)&offer=acme")["errors"].map("code") == ["unknownOffer"])
    }

    @Test func aChangedTotalIsAConflictWithTheNewQuote() throws {
        let client = try client(
            #"{"id":1,"pricePerNight":33.33}"#, settings: #""currency":"EUR","exchangeRates":{"JPY":161.7},"#)
        let target = "/api/listings/1/quote?checkIn=2027-08-02&checkOut=2027-08-05"
        #expect(try client.request("\(target)&expectedTotal=99.990").headers["Cache-Control"] == "no-store")
        #expect(try client.request("\(target)&expectedTotal=99.990").status == 200)
        let changed = try client.get("\(target)&expectedTotal=99.98")
        #expect(changed["errors"].map("code") == ["totalChanged"] && changed["quote"]["total"] == 99.99)
        let yen = try client.get("\(target)&currency=JPY")["quote"]
        #expect(yen["accommodation"] == 16168 && yen["nightly"].map("amount") == [5390, 5389, 5389])
        #expect(try client.request("/api/listings/1/quote").status == 400)
    }
}
