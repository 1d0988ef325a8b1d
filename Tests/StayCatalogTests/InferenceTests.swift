import StayCatalog
import StayModel
import StayRules
import TestSupport
import Testing

/// What a person would not doubt needs no config.
@Suite struct InferenceTests {
    private func listing(_ members: String, settings: String = "") throws -> Listing {
        let loaded = try load(#"{\#(settings)"listings":[{"id":1,"price":100,\#(members)}]}"#)
        #expect(loaded.questions == [] && loaded.problems == [])
        return try #require(loaded.listings.first)
    }

    @Test(arguments: [
        (#""No. of guests":4"#, StandardField.guests, 4), (#""occupancy":{"max":5}"#, .guests, 5),
        (#""max_adults":2,"max_children":1"#, .guests, 3), (#""policies":{"stay":{"nights_min":3}}"#, .minNights, 3),
        (#""minimumstaynights":7"#, .minNights, 7), (#""bedroomsNumber":2"#, .bedrooms, 2),
        (#""avg_review_score":4.5"#, .rating, 4_500_000),
        (#""pricing":{"fee_for_cleaning":45}"#, .cleaningFee, 4500),
        (#""guestsIncluded":2,"additional_person_charge":20"#, .extraGuestFee, 2000),
        (#""weekendBasePrice":130"#, .weekendPrice, 13000),
        (#""weeklyPriceFactor":0.9"#, .weeklyDiscountPercent, 100_000),
        (#""details":"{\"minStay\":2}""#, .minNights, 2), (#""dogs_welcome":"yes""#, .petsAllowed, 1),
        (#""Séjour minimum":5"#, .minNights, 5), (#""cleaning":{"fee":4500,"unit":"cents"}"#, .cleaningFee, 4500),
        (#""reviews":[{"stars":5},{"stars":4},{"stars":1,"hidden":true}]"#, .rating, 4_500_000),
    ])
    func wordsInAnyOrderAndAtAnyDepth(members: String, field: StandardField, value: Int) throws {
        #expect(try listing(members)[field] == value)
    }

    @Test func aLimitOnAdultsMakesNoRoomWhereGuestsAreGiven() throws {
        let hotel = try listing(
            #""roomTypes":[{"id":"a","guests":3},{"id":"b","maxAdults":2}],"ratePlans":[{"id":"p","maxAdults":2}]"#)
        #expect(hotel.roomTypes.map { $0[.guests] } == [3, nil] && hotel.ratePlans[0][.guests] == nil)
    }

    @Test func roomsThatAreCountedBesideBathroomsAreNotLetSingly() throws {
        let booked = #""bookings":[{"from":"2031-07-01","to":"2031-07-04"}]"#
        #expect(try listing(#""roomCount":3,"bathroomCount":1,\#(booked)"#)[.roomCount] == nil)
    }

    @Test func aChargeThatNamesItsUnit() throws {
        let rules = try listing(
            #""resort_fee_per_night":25,"linenFeePerPerson":8,"tourist_tax_per_adult_per_night":2,"pet_fee_per_night":10,"service_fee_pct":5"#
        ).rules
        #expect(
            rules.fees == [
                Surcharge(name: "Resort fee", charge: .perNight(2500)),
                Surcharge(name: "Linen fee", charge: .perGuest(800)),
                Surcharge(name: "Pet fee", charge: .perNight(1000), petsOnly: true),
                Surcharge(name: "Service fee", charge: .percent(Percent(millionths: 50_000))),
            ])
        #expect(rules.taxes == [Surcharge(name: "Tourist tax", charge: .perGuestNight(200), adultsOnly: true)])
    }

    @Test func oneLineChargesAColumn() throws {
        let loaded = try load(
            "id,price,kurtaxe\n1,100,3\n",
            config: #"{"charges": {"Kurtaxe": {"tax": "perGuestNight", "name": "Visitor tax"}}}"#)
        #expect(loaded.listings[0].rules.taxes == [Surcharge(name: "Visitor tax", charge: .perGuestNight(300))])
    }

    @Test func aFeeThatSaysItsUnitAndOneThatIsChosen() throws {
        let fees =
            #""fees":[{"name":"Linen","amount":8,"type":"per_person"},{"name":"Cot","amount":9,"type":"per_stay","optional":true}]"#
        #expect(try listing(fees).rules.fees == [Surcharge(name: "Linen", charge: .perGuest(800))])
    }

    @Test(arguments: [
        #""blackoutDates":["2031-07-01","2031-07-02"]"#,
        #""stays":[{"guest":"Ann","from":"2031-07-01","to":"2031-07-03"}]"#,
        #""ownerBlocks":[["2031-07-01","2031-07-03"]]"#,
        #""bookings":[{"arrival":"2031-07-01","nights":2,"status":"wc-processing"}]"#,
        #""bookings":[{"firstNight":"2031-07-01","lastNight":"2031-07-02"},{"date":"2031-07-04","status":"wc-failed"}]"#,
        #""availability":{"2031-07-01":false,"2031-07-02":false,"2031-07-03":true}"#,
        #""calendar":[{"dates":{"start":"2031-07-01","end":"2031-07-03"},"price":90,"stop_sell":true}]"#,
        #""availableDates":[{"from":"2031-06-20","to":"2031-07-01"},{"from":"2031-07-03","to":"2031-07-20"}]"#,
        #""bookings":[{"during":"[2031-07-01,2031-07-03)"}]"#,
    ])
    func takenNightsInAnyShape(members: String) throws {
        let calendar = try listing(members).calendar.filter(\.rules.blocked)
        let days = (-1...4).map { day("2031-07-01").advanced(by: $0) }
        #expect(
            days.map { night in calendar.contains { $0.holds(on: night) } } == [false, true, true, false, false, false])
    }

    @Test func aSeasonsOwnWeekendPriceAndDayOfArrival() throws {
        let calendar = try listing(
            #""changeoverDay":"Saturday","seasons":[{"from":"2031-04-01","to":"2031-11-01","rate":190,"weekendRate":220}]"#
        ).calendar
        let week = (0..<7).map { offset in
            calendar.filter { $0.holds(on: day("2031-05-05").advanced(by: offset)) }.map(\.rules)
        }
        #expect(week.map { $0.compactMap(\.price).last } == [19000, 19000, 19000, 19000, 22000, 22000, 19000])
        #expect(week.map { $0.contains(where: \.noCheckIn) } == [true, true, true, true, true, false, true])
    }

    @Test func aPriceForEachGuestAndNight() throws {
        let dorm = try load(#"[{"pricePerPersonPerNight":30,"guests":6}]"#).listings[0]
        #expect([dorm[.pricePerNight], dorm[.guestsIncluded], dorm[.extraGuestFee]] == [3000, 1, 3000])
    }

    @Test func whereOnlySeasonsHavePricesOtherNightsAreNotSold() throws {
        let seasons =
            #"[{"from":"2031-06-01","to":"2031-07-01","price":90},{"from":"2031-07-01","to":"2031-08-01","price":70}]"#
        let loaded = try load(#"[{"id":1,"rates":\#(seasons)},{"id":2,"rates":[]}]"#)
        #expect(
            loaded.prices == [7000] && loaded.listings[0][flag: .onlyPricedNights] == true)
    }

    @Test(arguments: [
        (#""is_public":false"#, true), (#""bookable":0"#, true), (#""soldOut":true"#, true),
        (#""status":"sold""#, true),
        (#""status":"whatever""#, true), (#""specialStatus":"archived""#, true), (#""expires_at":"2020-01-01""#, true),
        (#""published_at":"2140-01-01T00:00:00Z""#, true), (#""expires_at":"2140-01-01""#, false),
        (#""status":"Published""#, false),
        (#""verified":false"#, false), (#""isPrivate":true"#, false),
    ])
    func besideAnActiveRow(members: String, isHidden: Bool) throws {
        let loaded = try load(#"[{"id":1,"price":5,\#(members)},{"id":2,"price":5,"status":"active"}]"#)
        #expect(loaded.offered == (isHidden ? ["2"] : ["1", "2"]) && loaded.questions == [])
        #expect((loaded.report.nextChange != nil) == members.contains("2140"))
    }

    @Test func onlyStandardDeclaredAndPublishedFieldsAreReturned() throws {
        let home = try listing(
            #"""
            "summary":"By the sea","pictures":[{"original":"https://example.com/b.jpg","sortOrder":2},{"original":"/a.jpg","sortOrder":1},
            {"original":"javascript:alert(1)//.jpg"}],"url":"https://example.com/1","lock":"4711","floor":2
            """#, settings: #""publish":["floor"],"#)
        #expect(home.imageURLs == ["/a.jpg", "https://example.com/b.jpg"] && home.others == ["floor": "2"])
        #expect(
            [StandardField.imageURL, .listingURL, .descriptionText].map { home[text: $0] } == [
                "/a.jpg", "https://example.com/1", "By the sea",
            ])
    }

    @Test(arguments: [
        ("Sendlinger Str. 12, 80331 München", "München"), ("12 Rue des Rosiers, Paris, France", "Paris, France"),
        ("Mill Lane, St Ives", "St Ives"), ("Keizersgracht", nil),
    ])
    func underBlurNoStreetIsAPlace(written: String, place: String?) throws {
        #expect(try listing(#""location":"\#(written)""#, settings: #""blurMeters":500,"#)[text: .place] == place)
    }

    @Test func currencies() throws {
        #expect(try load("id,price\n1,5\n").settings.currency == .unknown)
        #expect(try load(#"{"meta":{"currency":"EUR"},"data":[{"price":5}]}"#).settings.currency.code == "EUR")
        #expect(try load("id,price,currency\n1,900,Kronor\n2,5,EUR\n").ids == ["2"])
    }

    @Test func zeroZeroIsNoLocation() throws {
        #expect(try listing(#""lat":0,"lng":0"#).location == nil && listing(#""lat":0,"lng":9.4"#).location != nil)
    }

    @Test(arguments: [
        #"{"id":"quay","title":"Quay","prices":{"basePrice":90},"pictures":[{"id":"p1","thumbnail":"/1.jpg"}]}"#,
        #"{"status":"success","result":{"id":"quay","name":"Quay","price":90,"images":[{"id":1,"url":"/1.jpg"}]}}"#,
    ])
    func aFileThatIsOneListing(text: String) throws {
        let loaded = try load(text)
        #expect(
            loaded.offered == ["quay"] && loaded.prices == [9000] && loaded.listings[0][text: .imageURL] == "/1.jpg")
    }

    @Test func bookingsAttachToNoPositionAndToNoCutDate() throws {
        let folder = try Folder()
        let config = #"{"bookings":"b.csv"}"#
        try folder.write("b.csv", "listing_id,start_date,end_date\n1,2031-07-01,2031-07-25\n".utf8)
        expectRefusal("only by its id") {
            try folder.load(folder.write("l.csv", "title,price\nMill,5\n".utf8), config: config)
        }
        try folder.write("b.csv", "listing_id,start_date,end_date\n1,2031-07-01,2031-07-2".utf8)
        expectRefusal("stops inside a date") {
            try folder.load(folder.write("l.csv", "id,price\n1,5\n".utf8), config: config)
        }
    }
}

func day(_ text: String) -> CalendarDay { CalendarDay(text) ?? CalendarDay(number: 0) }
