import StayHandler
import StayModel
import StayRules
import TestSupport
import Testing

/// `rooms`, `checkInDays` and `/api/dates`. 6 January 2031 is a Monday.
struct GuestsTests {
    private let client: TestClient
    private let night = "checkIn=2031-01-06&checkOut=2031-01-07"

    init() throws {
        client = try TestClient(
            catalog: """
                {"currency": "EUR", "listings": [
                {"id": 1, "title": "Doubles", "roomTypes": [{"id": "double", "price": 100, "guests": 2, "roomCount": 3}]},
                {"id": 2, "title": "Mixed", "roomTypes": [
                    {"id": "double", "price": 90, "guests": 2, "roomCount": 5},
                    {"id": "family", "price": 180, "guests": 4, "maxAdults": 2, "petsAllowed": true}]},
                {"id": 3, "title": "House", "price": 500, "guests": 5, "calendar": [
                    {"date": "2031-01-07", "price": 20}, {"date": "2031-01-08", "blocked": true}]}]}
                """)
    }

    private func rooms(_ query: String) throws -> [JSON] {
        try client.get("/api/listings?\(night)&sort=totalLowToHigh&\(query)")["listings"].elements.map {
            .array([$0["id"], $0["quote"]["total"]] + $0["offers"].map("occupancy"))
        }
    }

    @Test func fiveAdultsFindAHotelOfDoubles() throws {
        #expect(try rooms("occupancy=5") == [[3, 500]])
        #expect(try rooms("occupancy=5&rooms=auto") == [[2, 270, "2", "2", "1"], [1, 300, "2", "2", "1"], [3, 500]])
        #expect(try rooms("occupancy=5&rooms=4") == [[2, 360, "2", "1", "1", "1"], [3, 500]])
    }

    @Test func aTieTakesTheFewestRoomsAndEachRoomHasAnAdult() throws {
        #expect(try rooms("occupancy=2-4,11&rooms=auto") == [[2, 180, "2-4,11"], [1, 200, "1-4", "1-11"], [3, 500]])
        #expect(try rooms("occupancy=1-4,11&rooms=auto") == [[2, 180, "1-4,11"], [3, 500]])
    }

    @Test func childrenOfUnknownAgesAreCountedAndPetsStayInTheFirstRoom() throws {
        let offers = try client.get("/api/listings/2?\(night)&adults=3&children=1&pets=1&rooms=auto")["offers"]
        #expect(offers.elements.map { $0["roomType"]["id"] } == ["family", "double"])
        #expect(offers.map("adults") == [2, 1] && offers.map("children") == [1, 0])
        #expect(offers.map("occupancy") == [.absent, "1"])
    }

    @Test func aCheckoutAndTheOffersTakeTheSameDivision() throws {
        let party = "\(night)&occupancy=5&rooms=auto"
        #expect(
            try client.get("/api/listings/1/quote?\(party)&expectedTotal=300")["offers"].map("occupancy") == [
                "2", "2", "1",
            ])
        #expect(try client.get("/api/listings/1/offers?\(party)")["rooms"].map("occupancy") == ["2", "2", "1"])
        #expect(try client.get("/api/listings/1?\(night)&occupancy=7&rooms=auto")["unavailable"] == ["blocked"])
    }

    @Test func twoRoomsAreAHotelsWhereThereAreHotels() throws {
        func parameters(_ text: String) throws -> JSON {
            try client.get("/api/listings?interpret=true&q=\(text.percentEncoded)")["interpretation"]["parameters"]
        }
        #expect(try parameters("2 rooms for 3 adults") == ["minGuests": "3", "rooms": "2"])
        #expect(try parameters("house with 2 rooms") == ["minBedrooms": "2"])
        #expect(try parameters("3 rooms for 2 adults") == ["minGuests": "2"])
    }

    @Test func eachDayHasItsCountAndItsLowestTotal() throws {
        let days = "/api/dates?from=2031-01-06&to=2031-01-10"
        #expect(try client.get(days + "&occupancy=5").at("days", "minTotal") == [500, 20, .null, 500])
        #expect(try client.get(days + "&occupancy=5&rooms=auto&nights=2").at("days", "totalCount") == [3, 2, 2, 3])
        #expect(try client.get(days + "&ids=3&maxTotal=100").at("days", "totalCount") == [0, 1, 0, 0])
        #expect(try client.get(days + "&checkInDays=thu").at("days", "totalCount") == [0, 0, 0, 3])
        #expect(try client.get(days + "&q=house+mixed&ids=2,3").at("days", "totalCount") == [1, 1, 1, 1])
    }

    @Test(arguments: [(4, 200, 200), (5, 503, 200), (301, 503, 503)])
    func aServerThatIsBehindRefusesQuotesAndThenDates(seconds: Int, quote: Int, dates: Int) throws {
        var options = RouterOptions.patient
        (options.staleness, options.maxStale) = ({ .seconds(seconds) }, .seconds(300))
        let client = TestClient([Listing(1, price: 80)], options: options)
        #expect(try client.request("/api/listings/1/quote?\(night)").status == quote)
        #expect(try client.request("/api/dates?from=2031-01-06").status == dates)
    }

    @Test func aFlexibleStayBeginsOnlyOnTheDaysAskedFor() throws {
        let window = "/api/listings?ids=3&checkIn=2031-01-06&checkOut=2031-03-01&nights=1"
        #expect(try client.get(window)["listings"][0]["quote"]["checkIn"] == "2031-01-07")
        #expect(try client.get(window + "&checkInDays=wed,sat")["listings"][0]["quote"]["checkIn"] == "2031-01-11")
    }

    @Test(arguments: [
        ("listings?rooms=0", "rooms"), ("listings?rooms=9&occupancy=9", "rooms"), ("listings?rooms=many", "rooms"),
        ("listings?rooms=3&occupancy=2-4", "rooms"), ("listings?rooms=auto&occupancy=1&occupancy=1", "rooms"),
        ("listings?rooms=auto&minGuests=17", "rooms"), ("listings?checkInDays=fri", "checkInDays"),
        ("listings?checkIn=2031-01-06&checkOut=2031-01-09&nights=1&checkInDays=fri", "checkInDays"),
        ("dates?from=2031-01-01&to=2032-01-03", "to"), ("dates?from=2031-01-01&to=2031-01-01", "to"),
        ("dates?from=2199-12-01&to=2199-12-30&nights=9", "to"), ("dates?checkIn=2031-01-01", "checkIn"),
        ("dates?nights=0", "nights"),
    ])
    func refuses(target: String, parameter: String) throws {
        #expect(try client.get("/api/" + target)["errors"].map("parameter") == [.string(parameter)])
    }
}

extension JSON {
    fileprivate func at(_ list: String, _ member: String) -> [JSON] { self[list].map(member) }
}
