import Foundation
import StayCatalog
import StayModel
import StayRules
import TestSupport
import Testing

/// What a source leaves unsaid costs a question, and never a wrong price or a night sold twice.
@Suite struct UntoldTests {
    private func home(with table: String, _ rows: String) -> String {
        """
        CREATE TABLE homes(id INTEGER PRIMARY KEY, price); INSERT INTO homes VALUES (1, 100), (2, 90);
        CREATE TABLE \(table); INSERT INTO \(table.prefix { $0 != "(" }) VALUES \(rows)
        """
    }

    private func answers(to sql: String) throws -> [Loaded] {
        let answered = try load(sql: sql).report.questions.flatMap(\.answers).map {
            try load(sql: sql, config: $0.line)
        }
        #expect(answered.allSatisfy { $0.questions == [] && $0.problems == [] })
        return answered
    }

    private func pricedDays(_ loaded: Loaded) -> [String] {
        loaded.listings[0].calendar.filter { $0.rules.price != nil }.map { "\($0.start)/\($0.end)" }
    }

    @Test func onlyTheNightOfAnUntoldEndIsWithheld() throws {
        let sql = home(with: "seasons(home_id, start, end, price)", "(1, '2061-06-11', '2061-06-20', 150)")
        let loaded = try load(sql: sql)
        #expect(loaded.offered == ["1", "2"] && loaded.questions == ["seasons.end"])
        #expect(loaded.listings[0].blocks == ["2061-06-20/2061-06-21"])
        let answered = try answers(to: sql)
        #expect(answered.map(pricedDays) == [["2061-06-11/2061-06-21"], ["2061-06-11/2061-06-20"]])
        #expect(answered.allSatisfy { $0.listings[0].blocks == [] })
        #expect(try load(sql: sql, config: #"{"calendar": "seasons"}"#).questions == [])
    }

    @Test(arguments: [
        "(1, '2061-06-11', '2061-07-01', 150)", "(1, '2061-06-11', '2061-06-25', 150)",
        "(1, '2061-06-11', '2061-06-20', 150), (1, '2061-06-20', '2061-06-23', 160)",
        "(1, '2001-06-11', '2001-06-20', 150)",
    ])
    func anEndThatShowsItselfOrIsPastIsNotAsked(rows: String) throws {
        let loaded = try load(sql: home(with: "seasons(home_id, start, end, price)", rows))
        #expect(loaded.questions == [] && loaded.listings[0].blocks == [])
    }

    @Test(arguments: [
        ("arrival_from, arrival_to", "2061-08-01"), ("first_day, last_day", "2061-07-31"),
        ("valid_from, valid_through", "2061-07-31"), ("checkin_from, checkin_until", "2061-08-01"),
    ])
    func aSecondDayIsTheEnd(columns: String, end: String) throws {
        let loaded = try load(
            sql: home(with: "prices(home_id, \(columns), nights, total)", "(1, '2061-07-01', '\(end)', 3, 250)"))
        #expect(loaded.questions == [])
        #expect(loaded.listings[0].book.rates.map { "\($0.start)/\($0.end)" } == ["2061-07-01/2061-08-01"])
    }

    @Test func aWholeThatIsNamedByItsTitleIsAsked() throws {
        let loaded = try load(
            sql:
                "CREATE TABLE homes(id, name, price, contained_in); INSERT INTO homes VALUES (1, 'Villa', 400, NULL), (2, 'Wing', 150, 'Villa')"
        )
        #expect(loaded.questions == ["contained_in"] && loaded.offered == [])
    }

    @Test func anInventoryIsTheOnlyCountOfATypeThatHasNone() throws {
        let loaded = try load(
            sql: """
                CREATE TABLE hotels(id INTEGER PRIMARY KEY, name); INSERT INTO hotels VALUES (1, 'Inn');
                CREATE TABLE room_types(id INTEGER PRIMARY KEY, hotel_id REFERENCES hotels, price); INSERT INTO room_types VALUES (7, 1, 90);
                CREATE TABLE room_inventories(room_type_id REFERENCES room_types, date, available_rooms, total_rooms);
                CREATE TABLE bookings(id INTEGER PRIMARY KEY, room_type_id REFERENCES room_types, check_in, check_out);
                INSERT INTO room_inventories VALUES (7, '2061-07-01', 2, 3)
                """)
        let client = TestClient(loaded.listings)
        #expect(try client.get("/api/dates?from=2061-06-30&to=2061-07-03")["days"].map("totalCount") == [0, 1, 0])
    }

    @Test func aSecondDayOfNoKnownNameIsAsked() throws {
        let sql = home(
            with: "blocked_dates(home_id, date, reopens, created_on)", "(1, '2061-07-01', '2061-07-05', '2060-01-01')")
        #expect(try load(sql: sql).offered == ["2"])
        #expect(
            try answers(to: sql).map(\.listings[0].blocks) == [
                ["2061-07-01/2061-07-06"], ["2061-07-01/2061-07-05"], ["2061-07-01/2061-07-02"],
            ])
    }

    @Test func aDayByWhichAPriceMustBeBookedIsAsked() throws {
        let loaded = try load(
            sql: home(
                with: "seasons(home_id, start, end, price, deadline)",
                "(1, '2061-07-01', '2061-08-01', 50, '2061-01-31')"))
        #expect(loaded.offered == ["2"] && loaded.questions == ["seasons.deadline"])
    }

    @Test(arguments: [
        (#""house""#, #""belongs_to":"house""#), (#""house""#, #""haupthaus":"house""#),
        (#""house""#, #""closes":["house"]"#), ("7", #""master_id":7"#), ("7", #""linked_units":[7]"#),
    ])
    func whatHoldsAnotherListingsIDIsAsked(id: String, member: String) throws {
        let wing = id == "7" ? "8" : #""wing""#
        let loaded = try load(#"[{"id":\#(id),"price":300},{"id":\#(wing),"price":100,\#(member)}]"#)
        #expect(loaded.questions.count == 1 && loaded.offered == [] && loaded.problems == [])
    }

    @Test(arguments: [#""floor":1"#, #""similar":[1]"#, #""host_id":1"#, #""children":1"#, #""shared_bathrooms":1"#])
    func aNumberIsNoIDByChance(member: String) throws {
        #expect(try load(#"[{"id":1,"price":300},{"id":2,"price":100,\#(member)}]"#).questions == [])
    }

    @Test func aListingWithNoRowsIsNotOfferedWhileTheyMayBeTheOnlyOpenDates() throws {
        let loaded = try load(sql: home(with: "availability(home_id, start, end)", "(1, '2061-07-01', '2061-08-01')"))
        #expect(loaded.offered == [] && loaded.questions == ["availability"])
    }

    @Test(arguments: [
        ("status, payment_status", "'pending', 'paid'", false), ("status, payment_status", "'pending', 'unpaid'", true),
        ("status, paid_at", "'pending', '2060-01-01'", false), ("note, paid", "'', 0", true),
        ("note, paid", "'', 1", false),
    ])
    func aHoldThatIsPaidDoesNotLapse(columns: String, values: String, lapses: Bool) throws {
        let loaded = try load(
            sql: home(
                with: "bookings(home_id, check_in, check_out, expires_at, \(columns))",
                "(1, '2061-07-01', '2061-07-03', '2061-01-01T10:00:00Z', \(values))"))
        #expect(loaded.listings[0].blocks.isEmpty == lapses && loaded.listings[0].book.reservations.isEmpty != lapses)
    }

    @Test(arguments: [
        ("payment_status", "'Fail'", true), ("payment_status", "'refunded'", true),
        ("payment_status", "'unpaid'", false),
        ("status, payment_status", "'confirmed', 'failed'", false),
    ])
    func aFailedPaymentIsAskedWhereNoStatusSaysMore(columns: String, values: String, isAsked: Bool) throws {
        let loaded = try load(
            sql: home(
                with: "bookings(home_id, check_in, check_out, \(columns))", "(1, '2061-07-01', '2061-07-03', \(values))"
            ))
        #expect(loaded.questions == (isAsked ? ["bookings.payment_status"] : []))
        #expect(!loaded.listings[0].blocks.isEmpty)
    }

    @Test(arguments: [(1, ["inventory.allotment"]), (2, [])])
    func aCountThatFallsWithTheBookingsIsAsked(onBookedNight: Int, questions: [String]) throws {
        let sql = """
            CREATE TABLE hotels(id INTEGER PRIMARY KEY, name); INSERT INTO hotels VALUES (1, 'A');
            CREATE TABLE room_types(id INTEGER PRIMARY KEY, hotel_id REFERENCES hotels, price);
            CREATE TABLE inventory(room_type_id REFERENCES room_types, date, allotment);
            CREATE TABLE bookings(room_type_id REFERENCES room_types, check_in, check_out);
            INSERT INTO room_types VALUES (1, 1, 50); INSERT INTO bookings VALUES (1, '2061-07-01', '2061-07-02');
            INSERT INTO inventory VALUES (1, '2061-07-01', \(onBookedNight)), (1, '2061-07-02', 2)
            """
        #expect(try load(sql: sql).questions == questions && answers(to: sql).count == 2 * questions.count)
    }

    @Test func anApplicationsExtraGuestFeeNeedsACountOfThoseIncluded() throws {
        let loaded = try load(
            sql: """
                CREATE TABLE users(id INTEGER PRIMARY KEY);
                CREATE TABLE homes(id INTEGER PRIMARY KEY, user_id REFERENCES users, price, extra_guest_fee);
                INSERT INTO homes VALUES (1, 1, 100, 25), (2, 1, 90, 0)
                """)
        #expect(loaded.offered == ["2"] && loaded.questions == ["extra_guest_fee"])
    }

    @Test(arguments: [("linked_homes", true), ("similar_homes", false)])
    func aTableThatLinksListingsIsAsked(table: String, isAsked: Bool) throws {
        let sql =
            home(with: "\(table)(one REFERENCES homes, other REFERENCES homes)", "(1, 2)")
            + "; INSERT INTO homes VALUES (3, 80)"
        #expect(try load(sql: sql).offered == (isAsked ? ["3"] : ["1", "2", "3"]))
        #expect(try answers(to: sql).count == (isAsked ? 1 : 0))
    }

    private func hotel(with table: String, _ rows: String) -> String {
        """
        CREATE TABLE hotels(id INTEGER PRIMARY KEY, name); INSERT INTO hotels VALUES (1, 'A');
        CREATE TABLE room_types(id INTEGER PRIMARY KEY, hotel_id REFERENCES hotels, price, total_rooms);
        INSERT INTO room_types VALUES (7, 1, 50, 3);
        CREATE TABLE \(table); INSERT INTO \(table.prefix { $0 != "(" }) VALUES \(rows)
        """
    }

    @Test(arguments: ["units", "rooms_reserved", "unit_count", "rooms_requested"])
    func aBookingSaysHowManyRoomsItTakes(column: String) throws {
        let loaded = try load(
            sql: hotel(
                with: "bookings(room_type_id, arrival, departure, \(column))", "(7, '2061-07-01', '2061-07-03', 2)"))
        #expect(loaded.listings[0].roomTypes[0].calendar.map(\.rules.roomsBooked) == [2])
    }

    @Test(arguments: ["ooo", "held", "out_of_order"])
    func anotherNumberBesideACountOfRoomsIsAsked(column: String) throws {
        let loaded = try load(
            sql: hotel(with: "inventory(room_type_id, date, allotment, \(column))", "(7, '2061-07-01', 2, 1)"))
        #expect(loaded.questions == ["inventory.\(column)"])
    }

    @Test func aRoomThatIsOutOfOrderComesOffAStatedCount() throws {
        let loaded = try load(sql: hotel(with: "rooms(room_type_id, status)", "(7, 'available'), (7, 'out_of_order')"))
        #expect(loaded.listings[0].roomTypes[0][.roomCount] == 2)
    }

    @Test func aPlansOrASeasonsDiscountIsTakenOff() throws {
        let plans = try load(sql: hotel(with: "rate_plans(hotel_id, name, discount_percent)", "(1, 'Saver', 20)"))
        #expect(plans.questions == [] && plans.listings[0].ratePlans[0][.adjustPercent] == -200_000)
        let seasons = try load(
            sql: home(
                with: "seasons(home_id, start, end, surcharge_percent, discount_percent)",
                "(1, '2061-07-01', '2061-08-01', 20, 0), (1, '2061-08-01', '2061-09-01', NULL, 10)"))
        #expect(seasons.questions == [] && seasons.listings[0].book.rates.map(\.rate.amount) == [1_200_000, 900_000])
    }

    @Test func datesComeRoundAgain() throws {
        let rows = "(1, '2020-02-29', '2020-03-05', 1)"
        let year = CalendarDay(number: Int(Date().timeIntervalSince1970) / 86_400).components.year
        let later = year + (year % 4 == 3 ? 2 : 1)
        let yearly = try load(sql: home(with: "closures(home_id, start, end, repeats_yearly)", rows))
        #expect(yearly.questions == [] && yearly.listings[0].blocks.contains("\(later)-03-01/\(later)-03-05"))
        let asked = try answers(to: home(with: "closures(home_id, start, end, recurring)", rows))
        #expect(asked.map(\.listings[0].blocks) == [yearly.listings[0].blocks, ["2020-02-29/2020-03-05"]])
    }

    @Test func twoPricesForTheSameNightsAreAsked() throws {
        let sql = home(
            with: "rates(home_id, start, end, price, applies)",
            "(1, '2061-07-01', '2061-08-01', 120, 'web'), (1, '2061-07-01', '2061-08-01', 150, 'desk')")
        #expect(try load(sql: sql).offered == ["2"] && answers(to: sql).count == 1)
    }

    @Test func rowsOfOneListingThatDisagreeAreAsked() throws {
        let sheet = "name,cleaning,from,to,price\nElm,50,2061-06-01,2061-06-30,90\nElm,70,2061-07-01,2061-07-31,100\n"
        let folder = try Folder()
        let reader = try CatalogReader(location: folder.write("a.csv", sheet.utf8))
        let loaded = try Loaded(reader)
        #expect(loaded.questions == ["from"] && loaded.offered == [])
        #expect(try load(sheet, config: reader.config(keptIn: folder.path, after: loaded.report)).questions == ["from"])
    }

    @Test func namesakesInTwoTownsStayApart() throws {
        let loaded = try load("hotel,city,room,price\nIbis,Nice,Twin,100\nIbis,Rome,Double,80\n")
        #expect(loaded.prices == [10000, 8000])
    }

    @Test func aSeasonThatMeetsAnotherAmongInclusiveOnesIsAsked() throws {
        let inclusive = (1...1000).map { _ in "(1, '2061-07-01', '2061-07-31', 120)" }.joined(separator: ", ")
        let meeting = "(2, '2061-07-01', '2061-07-11', 120), (2, '2061-07-11', '2061-07-21', 130)"
        let loaded = try load(sql: home(with: "seasons(home_id, start, end, price)", "\(inclusive), \(meeting)"))
        #expect(loaded.questions == ["inclusiveEndDates"] && loaded.offered == ["1"])
    }

    @Test func aShortSeasonIsNotHiddenByTheLongOneAroundIt() throws {
        let loaded = try load(
            sql: home(
                with: "seasons(home_id, start, end, price)",
                "(1, '2061-07-01', '2061-07-08', 250), (1, '2061-06-01', '2061-09-01', 120)"))
        #expect(
            loaded.questions == []
                && Schedule.settled(loaded.listings[0].calendar).map(\.rules.price) == [12000, 25000, 12000])
    }

    @Test func anApplicationsFeesGoByTheirNames() throws {
        let names = ["Cleaning", "Dog", "Security deposit", "Late check-out", "Breakfast"]
        func sql(_ names: [String]) -> String {
            home(
                with: "fees(home_id, name, amount, unit)",
                names.map { "(1, '\($0)', 10, 'per stay')" }.joined(separator: ","))
        }
        let loaded = try load(sql: sql(names))
        #expect(
            loaded.questions == []
                && loaded.listings[0].rules.fees.map { "\($0.name) \($0.petsOnly)" } == ["Cleaning false", "Dog true"])
        #expect(try answers(to: sql(["Cleaning", "Extra guest"])).map(\.listings[0].rules.fees.count) == [1, 2])
    }

    @Test func feesAreFoundThroughAJunctionAndNeedNoName() throws {
        let loaded = try load(
            sql: home(with: "home_fees(home_id REFERENCES homes, fee_id REFERENCES fees)", "(1, 1), (2, 2)")
                + """
                ; CREATE TABLE fees(id INTEGER PRIMARY KEY, name, amount, unit, is_percentage);
                INSERT INTO fees VALUES (1, 'Linen', 10, 'per_person', 0), (2, 'Service', 5, 'per_stay', 1);
                CREATE TABLE stay_discounts(home_id, min_nights, discount_percent); INSERT INTO stay_discounts VALUES (1, 3, 5)
                """)
        #expect(
            loaded.questions == [] && loaded.problems == []
                && loaded.listings[0].rules.promotions.map(\.name) == ["Discount"])
        #expect(
            loaded.listings.flatMap(\.rules.fees).map { "\($0.name) \($0.isFlat)" } == ["Linen true", "Service false"])
    }

    @Test func aPriceSaysThatItHasItsTax() throws {
        let loaded = try load("id,price per night incl. VAT,VAT %,changeover day\n1,110,10,Any\n")
        #expect(loaded.offered == ["1"] && loaded.prices == [11000] && loaded.listings[0].calendar == [])
        #expect(
            loaded.listings[0].rules.taxes.map { if case .includedPercent = $0.charge { true } else { false } } == [
                true
            ])
    }
}
