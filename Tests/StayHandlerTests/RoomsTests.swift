import StayIndex
import StayModel
import StayRules
import TestSupport
import Testing

/// Each expected amount is worked out by hand. 2 August 2027 is a Monday, 62 days after the clock.
struct RoomsTests {
    private static let stay = "checkIn=2027-08-02&checkOut=2027-08-04"
    private let client: TestClient

    init() throws {
        client = try TestClient(
            catalog: """
                {"stayedgeFormat":2,"timeZone":"UTC","exchangeRates":{"GBP":0.5},"attributes":{"meals":"label","floor":"number"},
                 "listings":[
                  {"id":"aurora","title":"Aurora","amenities":["Pool"],"guestsIncluded":2,"extraGuestFee":30,
                   "roomTypes":[
                    {"id":"double","title":"Double","roomCount":2,"guests":3,"pricePerNight":100,"floor":1,
                     "calendar":[{"startDate":"2027-08-03","endDate":"2027-08-04","roomsBooked":1},
                                 {"startDate":"2027-08-10","endDate":"2027-08-11","roomsBooked":9},
                                 {"startDate":"2027-08-20","endDate":"2027-08-21","price":70,"ratePlan":"saver"}]},
                    {"id":"suite","guests":4,"pricePerNight":250,"amenities":["Balcony"],"floor":5}],
                   "ratePlans":[
                    {"id":"flexible","freeCancellationDays":2},
                    {"id":"saver","adjustPercent":-10,"adjustPerNight":-0.5,"advanceNoticeDays":7},
                    {"id":"bb","meals":"Breakfast","fees":[{"name":"Breakfast","perGuestNight":15}],"roomTypes":["double"]}]},
                  {"id":"loft","pricePerNight":300,"guests":5,"amenities":["Balcony"]}]}
                """)
    }

    private func chosen(_ query: String) throws -> [String] {
        try client.get("/api/listings?ids=aurora&\(query)")["listings"][0]["offers"].elements.map {
            "\($0["roomType"]["id"].text ?? "")/\($0["ratePlan"]["id"].text ?? "")"
        }
    }

    @Test func aHotelIsOneHitWithItsCheapestOffer() throws {
        let page = try client.get("/api/listings?\(Self.stay)&occupancy=2&sort=totalLowToHigh")
        let hotel = page["listings"][0]
        #expect(page["totalCount"] == 2 && hotel["quote"]["total"] == 179)
        #expect(hotel["pricePerNight"] == 90 && hotel["guests"] == 3 && hotel["roomTypes"] == .absent)
        #expect(hotel["offers"][0]["roomsLeft"] == 1 && hotel["offers"][0]["roomType"]["title"] == "Double")
        #expect(page["listings"][1]["offers"] == .absent)
        #expect(try client.get("/api/hotels?sort=priceLowToHigh").map("price") == [90, 300])
        #expect(try client.get("/api/listings/aurora?\(Self.stay)&currency=GBP")["quote"]["total"] == 89.5)
    }

    @Test func everyFilterIsATestOfOneOffer() throws {
        #expect(try chosen("\(Self.stay)&requiredAmenities=Balcony,Pool") == ["suite/saver"])
        #expect(try chosen("\(Self.stay)&requiredAmenities=Balcony&maxTotal=400") == [])
        #expect(try chosen("\(Self.stay)&requiredAmenities=Balcony&filter=meals=Breakfast") == [])
        #expect(try chosen("\(Self.stay)&minTotal=201") == ["double/bb"])
        #expect(try chosen("\(Self.stay)&freeCancellation=true") == ["double/flexible"])
        #expect(try chosen("checkIn=2027-06-03&checkOut=2027-06-04") == ["double/flexible"])
        #expect(try chosen("checkIn=2027-08-10&checkOut=2027-08-11") == ["suite/saver"])
        #expect(try client.get("/api/listings/aurora?checkIn=2027-08-20&checkOut=2027-08-21")["quote"]["total"] == 70)
    }

    @Test func noTypeIsTakenMoreOftenThanItHasRooms() throws {
        #expect(try chosen("occupancy=2&occupancy=2") == ["double/saver", "double/saver"])
        #expect(try chosen("\(Self.stay)&occupancy=2&occupancy=2") == ["double/saver", "suite/saver"])
        #expect(try chosen("\(Self.stay)&occupancy=4&occupancy=1") == ["suite/saver", "double/saver"])
        #expect(try chosen("\(Self.stay)&occupancy=1&occupancy=1&occupancy=1") == [])
        let page = try client.get("/api/listings?\(Self.stay)&occupancy=2&occupancy=2-5&sort=totalLowToHigh")
        #expect(page["listings"].map("id") == ["loft", "aurora"])
        let quote = page["listings"][1]["quote"]
        #expect(quote["total"] == 688 && quote["guests"] == 5 && quote["extraGuestFee"] == 60)
        #expect(page["listings"][1]["guests"] == 7)
        let tooMany = try client.get("/api/listings/aurora?\(Self.stay)&occupancy=1&occupancy=1&occupancy=1")
        #expect(tooMany["unavailable"] == ["blocked"] && tooMany["offers"] == [])
    }

    /// The dear hotels lie together in the index, and only one night of one of them is cheap.
    @Test func flexibleDatesFindAHotelWhoseFirstStayIsDear() throws {
        let hotels = (1...300).map { id in
            let cheap = [1: 5, 300: 50][id].map { #","calendar":[{"date":"2027-08-20","price":\#($0)}]"# } ?? ""
            return #"{"id":\#(id),"roomTypes":[{"id":"a","pricePerNight":\#(100 + 10 * id)\#(cheap)}]}"#
        }
        let client = try TestClient(catalog: "[\(hotels.joined(separator: ","))]")
        #expect(
            try client.ids("checkIn=2027-08-02&checkOut=2027-08-30&nights=1&sort=totalLowToHigh&limit=2") == [1, 300])
    }

    @Test func aFacetCountsAHotelOnceUnderEachValue() throws {
        let facets = try client.get("/api/listings?facets=amenities,meals,floor")["facets"]
        #expect(facets["amenities"] == [["value": "Balcony", "count": 2], ["value": "Pool", "count": 1]])
        #expect(facets["meals"] == [["value": "Breakfast", "count": 1]] && facets["floor"].map("count") == [1, 1])
        #expect(
            try client.get("/api/listings?facets=floor&occupancy=1&occupancy=1")["facets"]["floor"].map("min") == [1])
    }

    @Test func everyOfferIsListedWithItsQuoteOrItsObstacles() throws {
        let rooms = try client.get("/api/listings/aurora/offers?\(Self.stay)&occupancy=1&occupancy=4")["rooms"]
        #expect(rooms[0]["offers"].map("quote").map { $0["total"] } == [179, 200, 230, 449, 500])
        #expect(
            rooms[1]["offers"].map("unavailable").suffix(4) == [.absent] + Array(repeating: ["tooManyGuests"], count: 3)
        )
        #expect(
            try client.get("/api/listings/loft/offers")["rooms"][0]["offers"] == [["pricePerNight": 300, "guests": 5]])
    }

    @Test func theCalendarHasEachDaysLowestPriceAndItsRooms() throws {
        let days = try client.get("/api/listings/aurora/calendar?from=2027-08-02&to=2027-08-11")["days"]
        #expect([0, 1, 8].map { days[$0]["roomsLeft"] } == [3, 2, 1])
        #expect([0, 8].map { days[$0]["price"] } == [89.5, 224.5])
        #expect(try client.get("/api/listings/loft/calendar?from=2027-08-02")["days"][0]["roomsLeft"] == .absent)
    }

    @Test func aScopeHidesOffersOnEveryRoute() throws {
        let scoped = try TestClient(
            catalog: """
                [{"id":1,"roomTypes":[{"id":"a","price":50},{"id":"b","price":80,"amenities":["Balcony"]}]}]
                """, scope: "amenities = Balcony")
        #expect(try scoped.get("/api/listings/1")["pricePerNight"] == 80)
        #expect(try scoped.get("/api/listings/1/offers")["rooms"][0]["offers"].map("pricePerNight") == [80])
        #expect(try scoped.get("/api/listings/1/calendar?from=2027-08-02")["days"][0]["price"] == 80)
    }

    @Test func aCursorBelongsToItsRooms() throws {
        let first = try client.get("/api/listings?limit=1&occupancy=1&occupancy=3")
        let cursor = try #require(first["nextCursor"].text)
        #expect(try client.request("/api/listings?limit=1&occupancy=1&occupancy=3&cursor=\(cursor)").status == 200)
        #expect(try client.request("/api/listings?limit=1&occupancy=2&occupancy=2&cursor=\(cursor)").status == 400)
    }

    @Test func whileOthersLoadARoomThatIsSoldIsClosedAndItsPriceStays() throws {
        func hotel(price: Int, booked: Int32) -> Listing {
            var room = Listing(layer: "a")
            var rules = DayRules()
            rules.roomsBooked = booked
            room[.pricePerNight] = price
            room[.roomCount] = 2
            room.calendar = [CalendarEntry("2027-08-02", "2027-08-03", rules)]
            var hotel = Listing(id: 1, pricePerNight: nil)
            hotel.roomTypes = [room]
            return hotel
        }
        let writer = IndexWriter(Snapshot([hotel(price: 100, booked: 0)]))
        #expect(writer.closeNights(blockedIn: [hotel(price: 900, booked: 0)]) == [])
        #expect(writer.closeNights(blockedIn: [hotel(price: 900, booked: 1)]) == [1])
        let offer = try TestClient(writer.snapshot).get("/api/listings/1?\(Self.stay)")["offers"][0]
        #expect(offer["roomsLeft"] == 1 && offer["quote"]["total"] == 2)
        #expect(writer.closeNights(blockedIn: [hotel(price: 900, booked: 2)]) == [1])
        #expect(try TestClient(writer.snapshot).ids(Self.stay) == [])
    }
}
