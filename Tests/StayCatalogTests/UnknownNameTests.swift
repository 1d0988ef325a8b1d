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
        #""mothball":true"#, #""DeletedAtUtc":"2020-03-01""#, #""De baja":"sí""#,
    ])
    func whatSaysThatItIsWithdrawnHidesARow(members: String) throws {
        let loaded = try first(has: members)
        #expect(loaded.ids == ["2"] && loaded.questions == [])
    }

    @Test(arguments: [
        #""embargoed_on":"2020-03-01""#, #""is_dequeued":true"#, #""off_market_until":"2031-03-01""#,
        #""nights_required":4"#, #""stay_limit":14"#, #""Terms":"min. 3 nights""#, #""Minimum":3"#,
        #""linen":"$15""#, #""housekeeping_cents":1500"#, #""closed_from":"2031-11-01""#,
        #""min_span":5"#, #""Mindestmietdauer":7"#, #""ocupación mínima":3"#,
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
        #""min_age":21"#, #""min_to_beach":5"#, #""station_min":12"#, #""Minibar":2"#, #""hammock":true"#,
    ])
    func anOrdinaryFieldIsLeftAlone(members: String) throws {
        let loaded = try first(has: members)
        #expect(loaded.offered == ["1", "2"] && loaded.questions == [])
    }

    @Test(arguments: [
        "Shortest stay", "Fewest nights", "At least nights", "Séjour minimum", "Estancia mínima", "Smallest stay",
        "Noches mínimas", "Mindestnächte", "Notti minime", "Durée minimale", "Minimaal aantal nachten",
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

    @Test(arguments: [#""scale":2"#, #""divisor":100"#, #""decimals":2"#])
    func aNumberBesideAnAmountIsAsked(member: String) throws {
        let text = #"[{"id":1,"price":{"amount":9000,\#(member),"currency":"EUR"}}]"#
        let loaded = try load(text)
        let answered = try loaded.report.questions.flatMap(\.answers).map { try load(text, config: $0.line) }
        #expect(loaded.offered == [] && answered.map(\.prices) == [[9000], [900_000]])
        #expect(answered.allSatisfy { $0.offered == ["1"] })
    }

    @Test(arguments: ["prezzo_settimanale", "Wochenpreis", "Tarif hebdomadaire", "Alquiler semanal", "Weekprijs"])
    func aPriceForAWeekIsAskedInAnyLanguage(name: String) throws {
        let loaded = try load("id,\(name)\n1,700\n")
        #expect(loaded.offered == [] && loaded.questions == [name])
    }

    @Test(arguments: [
        "Taxa de limpeza", "Frais de ménage", "Reinigungsgebühr", "Schoonmaakkosten", "Gastos de limpieza",
    ])
    func aCleaningFeeIsReadInAnyLanguage(name: String) throws {
        #expect(try load("price,\(name)\n50,20\n").listings.map { $0[.cleaningFee] } == [2000])
    }

    @Test(arguments: [("Ref", "Cottage"), ("Van ID", "Property"), ("Unit #", "Cabin"), ("Nr.", "Alojamiento")])
    func aSheetStartsWithWhatItsRowsGoBy(id: String, title: String) throws {
        let text = "\(id),\(title),price,Nombre de personnes\nA4,Mill,5,4\nA9,Barn,6,2\n"
        let loaded = try load(text)
        #expect(loaded.offered == ["A4", "A9"] && loaded.listings.map { $0[text: .title] } == ["Mill", "Barn"])
        #expect(loaded.listings.map { $0[.guests] } == [4, 2])
        #expect(loaded.hasNotice(#"{"fields": {"id": null}}"#))
        #expect(try load(text, config: #"{"fields": {"id": null}}"#).ids == ["1", "2"])
    }

    @Test(arguments: ["Host ID", "Door code"])
    func aFirstColumnOfSomethingElseIsNoID(name: String) throws {
        #expect(try load("\(name),price\n4711,5\n4712,6\n").ids == ["1", "2"])
    }

    @Test func aClosedPeriodWithdrawsNothing() throws {
        let loaded = try load("id,price,Fermé du,Fermé au\n1,5,2031-11-15,2031-12-20\n2,6,,\n")
        #expect(loaded.ids == ["1", "2"] && loaded.offered == ["2"])
    }

    @Test func aBareResortIsOnlyWhereItsChaletsAre() throws {
        let loaded = try load(
            sql: """
                CREATE TABLE resorts(id INTEGER PRIMARY KEY, name); INSERT INTO resorts VALUES (1, 'Morzine');
                CREATE TABLE chalets(id INTEGER PRIMARY KEY, name, resort_id REFERENCES resorts, price);
                INSERT INTO chalets VALUES (7, 'Ibex', 1, 5), (8, 'Pine', 1, 6)
                """)
        #expect(loaded.ids == ["7", "8"] && loaded.listings.map { $0[text: .place] } == ["Morzine", "Morzine"])
    }

    @Test func roomsThatAreLeftMayHaveTheBookingsTakenOff() throws {
        let sql = """
            CREATE TABLE hotels(id INTEGER PRIMARY KEY, name); INSERT INTO hotels VALUES (1, 'A');
            CREATE TABLE room_types(id INTEGER PRIMARY KEY, hotel_id REFERENCES hotels, price, quantity);
            CREATE TABLE inventory(room_type_id REFERENCES room_types, date, remaining_rooms);
            CREATE TABLE bookings(room_type_id REFERENCES room_types, check_in, check_out);
            INSERT INTO room_types VALUES (1, 1, 50, 2); INSERT INTO inventory VALUES (1, '2031-07-01', 1);
            INSERT INTO bookings VALUES (1, '2031-07-01', '2031-07-02')
            """
        let loaded = try load(sql: sql)
        #expect(loaded.offered == [] && loaded.questions == ["inventory.remaining_rooms"])
        let answered = try loaded.report.questions.flatMap(\.answers).map { try load(sql: sql, config: $0.line) }
        let entries = answered.map { $0.listings[0].roomTypes[0].calendar.map(\.rules) }
        let left = entries.map { ($0.compactMap(\.roomsAvailable).last ?? 0) - $0.map(\.roomsBooked).reduce(0, +) }
        #expect(left == [1, 0] && answered.allSatisfy { $0.offered == ["1"] })
    }

    @Test func aKeyIsOfTheTableThatHasItsWholeName() throws {
        let loaded = try load(
            sql: """
                CREATE TABLE hotels(id INTEGER PRIMARY KEY, name); INSERT INTO hotels VALUES (1, 'A');
                CREATE TABLE room_types(id INTEGER PRIMARY KEY, name); INSERT INTO room_types VALUES (1, 'Twin');
                CREATE TABLE hotel_room_types(id INTEGER PRIMARY KEY, hotel_id, room_type_id, price);
                CREATE TABLE rooms(id INTEGER PRIMARY KEY, hotel_id, hotel_room_type_id);
                INSERT INTO hotel_room_types VALUES (7, 1, 1, 50); INSERT INTO rooms VALUES (1, 1, 7), (2, 1, 7)
                """)
        #expect(loaded.listings[0].roomTypes.map { $0[.roomCount] } == [2])
    }

    @Test func bookingsThatAReviewLeadsThroughStillBlock() throws {
        let loaded = try load(
            sql: """
                CREATE TABLE inns(id INTEGER PRIMARY KEY, name); INSERT INTO inns VALUES (1, 'A');
                CREATE TABLE rooms(id INTEGER PRIMARY KEY, inn_id REFERENCES inns, price); INSERT INTO rooms VALUES (1, 1, 5);
                CREATE TABLE bookings(id INTEGER PRIMARY KEY, room_id REFERENCES rooms, start_date, end_date);
                CREATE TABLE reviews(booking_id REFERENCES bookings, score); INSERT INTO reviews VALUES (1, 4);
                INSERT INTO bookings VALUES (1, 1, '2031-07-01', '2031-07-02')
                """)
        #expect(loaded.listings[0].roomTypes[0].calendar.map(\.rules.roomsBooked) == [1])
        #expect(loaded.listings[0][.reviewCount] == 1)
    }

    @Test(arguments: ["transactions", "contracts", "guests"])
    func whatHasStaysIsTheBookingsWhereNothingElseIs(table: String) throws {
        let loaded = try load(
            sql: """
                CREATE TABLE rooms(id INTEGER PRIMARY KEY, price, status);
                INSERT INTO rooms VALUES (1, 5, 'Vacant Dirty'), (2, 6, 'Occupied'), (3, 7, 'Out of order');
                CREATE TABLE \(table)(room_id REFERENCES rooms, check_in, check_out);
                INSERT INTO \(table) VALUES (1, '2031-07-01', '2031-07-03')
                """)
        #expect(loaded.offered == ["1", "2"] && loaded.listings.map(\.blocks) == [["2031-07-01/2031-07-03"], []])
    }

    @Test(arguments: ["guesthouses", "residencies"])
    func whatHasAnAddressAndRoomsIsAHotel(table: String) throws {
        let loaded = try load(
            sql: """
                CREATE TABLE \(table)(id INTEGER PRIMARY KEY, name, address, active, min_price_per_night);
                INSERT INTO \(table) VALUES (1, 'A', 'Quay 1', 1, 5), (2, 'B', 'Quay 2', 0, 6);
                CREATE TABLE rooms(id INTEGER PRIMARY KEY, parent_id REFERENCES \(table), price, max_users, available);
                INSERT INTO rooms VALUES (7, 1, 5, 2, 3), (8, 2, 6, 4, 1)
                """)
        #expect(loaded.listings.filter(\.isActive).map(\.id) == [1] && loaded.questions == [])
        #expect(loaded.listings[0].roomTypes.map { [$0[.guests], $0[.roomCount]] } == [[2, 3]])
    }

    @Test func aPlanIsValidForStaysAndNotForSale() throws {
        let loaded = try load(#"[{"id":1,"price":5,"ratePlans":[{"validFrom":"2061-06-01","validTo":"2061-06-16"}]}]"#)
        #expect(
            loaded.listings[0].isActive
                && loaded.listings[0].ratePlans[0][day: .bookableFrom]?.description == "2061-06-01")
    }

    @Test func aSpanishExportIsReadWhole() throws {
        let loaded = try load(
            """
            {"alojamientos":[{"_id":"a","precioPorNoche":9,"cantHuespedesMax":4,"direccion":{"ciudad":"Salta","lat":-24.8,"long":-65.4}}],
             "reservas":[{"alojamiento":"a","rangoFechas":{"fechaInicio":"2031-07-01","fechaFin":"2031-07-03"},"estado":"CONFIRMADA"},
                         {"alojamiento":"a","rangoFechas":{"fechaInicio":"2031-08-01","fechaFin":"2031-08-03"},"estado":"CANCELADA"}]}
            """)
        let home = loaded.listings[0]
        #expect(home.blocks == ["2031-07-01/2031-07-03"] && home[.guests] == 4 && home[text: .place] == "Salta")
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
