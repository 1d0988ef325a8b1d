import StayCatalog
import StayRules
import Testing

/// Names that no list has are judged by their grammar and their values.
@Suite struct UnknownNameTests {
    private func first(has members: String) throws -> Loaded {
        try load(#"[{"id":1,"price":5,\#(members)},{"id":2,"price":6}]"#)
    }

    @Test(arguments: [
        #""offMarket":true"#, #""withdrawn_on":"2020-03-01""#, #""Not for rent":"x""#, #""accepts_bookings":false"#,
        #""hiddenFromSearch":1"#, #""showOnWebsite":"no""#, #""out_of_service":true"#, #""doNotList":true"#,
        #""onHold":true"#, #""taken_down_at":"2020-03-01T10:00:00Z""#, #""no_longer_available":true"#,
        #""bookingsPaused":true"#, #""deactivation_date":"2020-03-01""#, #""off_market_since":"2020-03-01""#,
        #""lifecycle":"archived""#, #""stopSell":true"#, #""forRent":false"#, #""blocked_by_admin":true"#,
        #""gesperrt":"ja""#, #""En ligne":"non""#, #""Veröffentlicht":false"#, #""nascosto":1"#,
    ])
    func whatSaysThatItIsWithdrawnHidesARow(members: String) throws {
        let loaded = try first(has: members)
        #expect(loaded.ids == ["2"] && loaded.questions == [])
    }

    @Test(arguments: [
        #""embargoed_on":"2020-03-01""#, #""is_dequeued":true"#, #""off_market_until":"2031-03-01""#,
        #""nights_required":4"#, #""stay_limit":14"#, #""Terms":"min. 3 nights""#, #""Minimum":3"#,
        #""linen":"$15""#, #""housekeeping_cents":1500"#, #""closed_from":"2031-11-01""#,
    ])
    func whatMayBeARuleOrAChargeIsAsked(members: String) throws {
        let loaded = try first(has: members)
        #expect(loaded.ids == ["1", "2"] && loaded.offered == ["2"] && loaded.questions.count == 1)
        for answer in loaded.report.questions.flatMap(\.answers) {
            let answered = try load(#"[{"id":1,"price":5,\#(members)},{"id":2,"price":6}]"#, config: answer.line)
            #expect(answered.questions == [] && answered.problems == [], "\(answer.line)")
        }
    }

    @Test(arguments: [
        #""for_sale":false"#, #""on_sale":false"#, #""onOffer":false"#, #""show_on_home":false"#,
        #""show_on_map":false"#,
        #""hide_address":true"#, #""instant_bookable":false"#, #""online_booking":false"#, #""has_bookings":false"#,
        #""off_street_parking":true"#, #""off_grid":true"#, #""non_smoking":true"#, #""unfurnished":true"#,
        #""thatched":true"#, #""verified_at":"2020-03-01""#, #""renovated_on":"2020-03-01""#, #""pool":"closed""#,
        #""license_revoked_notice_id":4"#, #""featured_until":"2020-03-01""#, #""stays":14"#, #""nights_booked":120"#,
        #""points_per_night":40"#, #""average_stay":4"#, #""deposit":"$200""#, #""property_value":"$250,000""#,
        #""offMarket":false"#, #""withdrawn_on":null"#, #""listed_on":null"#, #""lifecycle":"published""#,
    ])
    func anOrdinaryFieldIsLeftAlone(members: String) throws {
        let loaded = try first(has: members)
        #expect(loaded.offered == ["1", "2"] && loaded.questions == [])
    }

    @Test(arguments: [
        "Shortest stay", "Fewest nights", "At least nights", "Séjour minimum", "Estancia mínima", "Smallest stay",
    ])
    func aSuperlativeIsABound(name: String) throws {
        #expect(
            try load("price,\(name),Longest stay\n5,4,9\n").listings.map { [$0[.minNights], $0[.maxNights]] } == [
                [4, 9]
            ])
    }

    @Test(arguments: ["active", "is_published"])
    func anApplicationsNullFlagIsFalse(column: String) throws {
        func sql(_ owner: String) -> String {
            """
            CREATE TABLE users(id INTEGER PRIMARY KEY); CREATE TABLE rooms(id INTEGER PRIMARY KEY, price, \(column), \(owner));
            INSERT INTO rooms VALUES (1, 5, 1, 1), (2, 5, NULL, 1), (3, 5, 0, 1)
            """
        }
        let application = sql("user_id REFERENCES users")
        #expect(try load(sql: application).ids == ["1"])
        #expect(try load(sql: application).hasNotice(#"{"hide": {"\#(column)": "whenFalse"}}"#))
        #expect(try load(sql: application, config: #"{"hide": {"\#(column)": "whenFalse"}}"#).ids == ["1", "2"])
        #expect(try load(sql: sql("floor")).ids.contains("2"))
    }

    @Test func whatStandsBesideAnAmountSaysHowItIsCounted() throws {
        let loaded = try load(#"[{"id":1,"rates":{"night":{"value":9000,"minor":true,"ccy":"EUR"}}}]"#)
        #expect(loaded.prices == [9000] && loaded.settings.currency.code == "EUR")
    }

    @Test func aHostsReviewOfAGuestIsNoPartOfTheRating() throws {
        let loaded = try load(
            sql: """
                CREATE TABLE rooms(id INTEGER PRIMARY KEY, price); INSERT INTO rooms VALUES (1, 5);
                CREATE TABLE reviews(room_id REFERENCES rooms, star, type);
                INSERT INTO reviews VALUES (1, 4, 'GuestReview'), (1, 1, 'HostReview')
                """)
        #expect([loaded.listings[0][.rating], loaded.listings[0][.reviewCount]] == [4_000_000, 1])
    }

    @Test func pricesByCategory() throws {
        let loaded = try load(
            sql: """
                CREATE TABLE rooms(id INTEGER PRIMARY KEY, name, category); CREATE TABLE room_prices(id, category, price);
                INSERT INTO rooms VALUES (1, 'A', 'suite'), (2, 'B', 'twin');
                INSERT INTO room_prices VALUES (1, 'twin', 60), (2, 'suite', 90)
                """)
        #expect(loaded.ids == ["1", "2"] && loaded.prices == [9000, 6000] && loaded.questions == [])
    }

    @Test(arguments: [
        #"{"a1":{"price":5,"tags":[{"n":1}]},"a2":{"price":6}}"#,
        #"{"currency":"EUR","listings":{"a1":{"price":5},"x":{"id":"a2","price":6}}}"#,
        #"{"homes":{"a1":{"price":5},"a2":{"price":6}},"bookings":{"-N3":{"homeId":"a3","date":"2031-07-01"}}}"#,
    ])
    func anObjectOfListingsByID(text: String) throws {
        let loaded = try load(text)
        #expect(loaded.offered == ["a1", "a2"] && loaded.prices == [500, 600])
    }
}
