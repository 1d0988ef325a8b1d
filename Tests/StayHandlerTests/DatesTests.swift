import StayHandler
import StayModel
import StayRules
import StaySupport
import TestSupport
import Testing

struct DatesTests {
    private let booked = Listing(1) {
        $0.calendar = [
            CalendarEntry("2027-07-01", "2027-07-05", DayRules(blocked: true)),
            CalendarEntry("2027-07-06", "2027-07-09", DayRules(blocked: true)),
            CalendarEntry("2027-07-01", "2027-07-12", DayRules(price: 15_000)),
        ]
    }

    @Test(arguments: Transport.allCases)
    func aOneNightGapBetweenTwoBookingsCanBeBooked(transport: Transport) throws {
        let client = try transport.client([booked])
        #expect(try client.ids("checkIn=2027-07-05&checkOut=2027-07-06") == [1])
        #expect(try client.ids("checkIn=2027-07-04&checkOut=2027-07-06") == [])
        #expect(try client.ids("checkIn=2027-07-05&checkOut=2027-07-07") == [])
    }

    /// Clocks change in New York on 14 March 2027, in Berlin on the 28th, and by half an hour on Lord Howe on 4 April.
    @Test(arguments: ["America/New_York", "Europe/Berlin", "Australia/Lord_Howe"])
    func aNightAcrossAClockChangeIsOneNight(zone: String) throws {
        let client = try Transport.nginx.client(
            [Listing(1) { $0[.weekendPrice] = 15_000 }], environment: ["TZ": zone])
        for saturday in [day("2027-03-13"), day("2027-03-27"), day("2027-04-03")] {
            let dates = "checkIn=\(saturday)&checkOut=\(saturday.advanced(by: 1))"
            let quote = try client.get("/api/listings?" + dates)["listings"][0]["quote"]
            #expect(quote["nights"] == 1 && quote["total"] == 150 && quote["checkIn"].text == saturday.description)
        }
    }

    @Test func flexibleDatesTakeTheCheapestStayAndTheEarliestOnATie() throws {
        let page = try TestClient([booked]).get("/api/listings?checkIn=2027-07-01&checkOut=2027-07-20&nights=3")
        #expect(page["listings"][0]["quote"]["checkIn"] == "2027-07-12" && page["listings"][0]["quote"]["total"] == 300)
    }

    @Test func noticeCountsFromTodayInTheCatalogsZone() throws {
        var settings = CatalogSettings()
        settings.timeZone = TimeZoneRules(named: "Asia/Tokyo")
        let listings = [Listing(1), Listing(2) { $0[.advanceNoticeDays] = 2 }]
        func client(atUTCHour hour: Int) -> TestClient {
            let clock: @Sendable () -> Int = { day("2027-07-01").number * 86_400 + hour * 3_600 }
            return TestClient(
                listings, settings: settings, options: RouterOptions(deadline: .seconds(60), clock: clock))
        }
        let beforeMidnight = client(atUTCHour: 14)
        let afterMidnight = client(atUTCHour: 15)
        #expect(try beforeMidnight.ids("checkIn=2027-07-03&checkOut=2027-07-04") == [1, 2])
        #expect(try afterMidnight.ids("checkIn=2027-07-03&checkOut=2027-07-04") == [1])
        #expect(try afterMidnight.ids("checkIn=2027-07-01&checkOut=2027-07-04") == [])
        #expect(
            try afterMidnight.get("/api/listings/2?checkIn=2027-07-03&checkOut=2027-07-04")["unavailable"] == [
                "tooSoon"
            ])
        #expect(
            try afterMidnight.get("/api/listings/2/calendar")["days"].map("available").prefix(3) == [
                false, false, true,
            ])
        #expect(
            try beforeMidnight.request("/api/listings").headers["ETag"]
                != afterMidnight.request("/api/listings").headers["ETag"])
    }

    /// At 11:00 in UTC on 10 July it is the 9th on Baker Island, and the 11th on Kiritimati.
    @Test func withNoZoneEachRuleTakesTheCautiousSide() throws {
        let listings = [
            Listing(1), Listing(2) { $0[.advanceNoticeDays] = 2 }, Listing(3) { $0[.maxAdvanceDays] = 3 },
            Listing(4) { $0[.freeCancellationDays] = 1 },
        ]
        let options = RouterOptions(deadline: .seconds(60)) { day("2027-07-10").number * 86_400 + 11 * 3_600 }
        func ids(_ date: Int, _ more: String = "") throws -> [JSON] {
            let checkIn = day("2027-06-30").advanced(by: date)
            return try TestClient(listings, options: options)
                .ids("checkIn=\(checkIn)&checkOut=\(checkIn.advanced(by: 1))&sort=priceLowToHigh\(more)")
        }
        #expect(try ids(8) == [] && ids(9) == [1, 3, 4] && ids(12) == [1, 3, 4] && ids(13) == [1, 2, 4])
        #expect(try ids(11, "&freeCancellation=true") == [] && ids(12, "&freeCancellation=true") == [4])
    }

    @Test func theSettingTodayTakesTheClocksPlace() throws {
        let client = try TestClient(catalog: #"{"today": "2020-07-01", "listings": [{"id": 1, "price": 5}]}"#)
        #expect(try client.ids("checkIn=2020-07-01&checkOut=2020-07-02") == [1])
        #expect(try client.ids("checkIn=2020-06-30&checkOut=2020-07-02") == [])
        #expect(try client.get("/api/schema")["today"] == "2020-07-01")
        #expect(try client.get("/api/listings/1/calendar")["from"] == "2020-07-01")
    }

    @Test(arguments: Transport.allCases)
    func aListingNamesEveryReasonWhyItIsUnavailable(transport: Transport) throws {
        let strict = Listing("a/b") {
            $0[day: .bookableUntil] = day("2027-07-02")
            let rules = DayRules(blocked: true, minNights: 5, maxNights: 1, noCheckIn: true, noCheckOut: true)
            $0.calendar = [CalendarEntry("2027-07-01", "2027-07-09", rules)]
        }
        let client = try transport.client([strict, Listing(2) { $0[flag: .active] = false }])
        let response = try client.request(
            "/api/listings/a%2Fb?checkIn=2027-07-01&checkOut=2027-07-03&minGuests=2&pets=1")
        let reasons = Obstacle.allCases.filter { ![.tooSoon, .tooFarAhead, .noRate, .openQuestion].contains($0) }.map {
            JSON.string($0.rawValue)
        }
        #expect(try response.json()["unavailable"] == .array(reasons) && response.json()["quote"] == .absent)
        #expect(response.headers["Cache-Control"] == "no-store")
        for target in ["/api/listings/2", "/api/listings/3", "/api/listings/3/calendar?from=2027-01-01"] {
            #expect(try client.request(target).status == 404)
        }
    }

    @Test func aListingAndItsCalendarAgreeWithTheSearch() throws {
        var sampler = Sampler(seed: 21)
        let listings = sampler.listings(25).filter(\.isActive)
        let client = TestClient(listings, settings: sampler.settings())
        var quoted = 0
        for _ in 0..<8 {
            let stay = DateRange(
                checkIn: Sampler.firstDay.advanced(by: sampler.between(0...60)), nights: sampler.between(1...9))
            let dates = "checkIn=\(stay.checkIn)&checkOut=\(stay.checkOut)"
            for listing in listings {
                let quote = try client.get("/api/listings/\(listing.id)?\(dates)")["quote"]
                #expect(try client.get("/api/listings?ids=\(listing.id)&\(dates)")["listings"][0]["quote"] == quote)

                let range = "from=\(stay.checkIn)&to=\(stay.checkOut.advanced(by: 1))"
                let days = try client.get("/api/listings/\(listing.id)/calendar?\(range)")["days"].elements
                let nights = days.dropLast()
                let length = JSON(integerLiteral: stay.nights).decimal ?? 0
                let pickerAllows =
                    nights.allSatisfy { $0["available"] == true } && days[0]["noCheckIn"] == false
                    && days[stay.nights]["noCheckOut"] == false && days[0]["minNights"].decimal ?? 0 <= length
                    && days[0]["maxNights"].decimal ?? length >= length
                #expect(pickerAllows == (quote != .absent))
                guard pickerAllows else { continue }
                #expect(nights.compactMap { $0["price"].decimal }.reduce(0, +) == quote["accommodation"].decimal)
                quoted += 1
            }
        }
        #expect(quoted > 40)
    }
}
