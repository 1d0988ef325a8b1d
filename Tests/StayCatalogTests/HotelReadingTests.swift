import StayCatalog
import StayRules
import TestSupport
import Testing

struct HotelReadingTests {
    private static let night = #""startDate":"2027-07-01","endDate":"2027-07-02""#
    private static let ownTables = """
        CREATE TABLE hotels(id INTEGER PRIMARY KEY, name);
        CREATE TABLE room_types(id INTEGER PRIMARY KEY, owner REFERENCES hotels, name, price, max_guests, quantity);
        CREATE TABLE reservations(id INTEGER PRIMARY KEY, kind REFERENCES room_types, check_in, check_out, status, rooms);
        INSERT INTO hotels VALUES (1, 'Aurora');
        INSERT INTO room_types VALUES (7, 1, 'Double', 90, 2, 20), (8, 1, 'Suite', 200, 4, 1);
        INSERT INTO reservations VALUES (1, 7, '2027-07-01', '2027-07-03', 'confirmed', 3),
            (2, 7, '2027-07-01', '2027-07-02', 'cancelled', 1), (3, 8, '2027-07-01', '2027-07-02', NULL, NULL)
        """

    private func hotel(_ fields: String) throws -> Loaded {
        try load(
            #"{"currency":"USD","listings":[{"id":"h",\#(fields)},{"id":"home","price":1}]}"#
        )
    }

    private func booked(_ listing: Listing) -> [Int32] { listing.calendar.map(\.rules.roomsBooked) }

    @Test func aHotelsOwnTablesAreFollowedByTheirForeignKeys() throws {
        let loaded = try load(sql: Self.ownTables)
        #expect(loaded.hasNotice(#"{"listings": "room_types"}"#))
        let rooms = try #require(loaded.listings.first).roomTypes
        #expect(rooms.map(\.title) == ["Double", "Suite"] && rooms.map(\.terms.roomCount) == [20, 1])
        #expect(rooms.map(booked) == [[3], [1]] && rooms.allSatisfy(\.blocks.isEmpty) && loaded.problems == [])
    }

    @Test func aRoomTypeMayBeAListingAndItsQuantityCounts() throws {
        let loaded = try load(sql: Self.ownTables, config: #"{"listings":"room_types"}"#)
        try #require(loaded.ids == ["7", "8"])
        #expect(loaded.listings[0].terms.roomCount == 20 && booked(loaded.listings[0]) == [3])
        #expect(loaded.listings[0].blocks == [] && booked(loaded.listings[1]) == [1])
    }

    @Test(arguments: [
        ("room_type_id INTEGER PRIMARY KEY", "kind REFERENCES room_types, hotel"),
        ("id INTEGER PRIMARY KEY", "kind REFERENCES room_types(code), hotel_id"),
    ])
    func aReservationFindsItsRoomTypeByAnyKey(key: String, columns: String) throws {
        let loaded = try load(
            sql: """
                CREATE TABLE hotels(id INTEGER PRIMARY KEY);
                CREATE TABLE room_types(\(key), code UNIQUE, hotel_id, price);
                CREATE TABLE reservations(\(columns), check_in, check_out, no_of_rooms);
                INSERT INTO hotels VALUES (1);
                INSERT INTO room_types VALUES (1, 2, 1, 90), (2, 1, 1, 200);
                INSERT INTO reservations VALUES (1, 1, '2027-07-01', '2027-07-03', 2)
                """, config: #"{"listings":"hotels"}"#)
        #expect(loaded.listings[0].roomTypes.map(booked) == (columns.contains("code") ? [[], [2]] : [[2], []]))
    }

    @Test(arguments: [
        ("reservations", "check_in, check_out, rooms"), ("calendar", "start_date, end_date, rooms_booked"),
    ])
    func aRowWithABlankHotelIsItsRoomTypes(table: String, columns: String) throws {
        let loaded = try load(
            sql: """
                CREATE TABLE hotels(id INTEGER PRIMARY KEY);
                CREATE TABLE room_types(id, hotel_id, price, quantity);
                CREATE TABLE \(table)(hotel_id, room_type_id, \(columns));
                INSERT INTO hotels VALUES (1), (2);
                INSERT INTO room_types VALUES (7, 1, 90, 9), ('twin', 1, 90, 9), (8, 2, 90, 9), ('twin', 2, 90, 9);
                INSERT INTO \(table) VALUES (NULL, 7, '2027-07-01', '2027-07-03', 2), ('', '8', '2027-07-01', '2027-07-03', 3),
                    (2, 'twin', '2027-07-01', '2027-07-03', 4), (NULL, 'twin', '2027-07-01', '2027-07-03', 5)
                """, config: #"{"listings":"hotels"}"#)
        #expect(loaded.listings.map { $0.roomTypes.map(booked) } == [[[2], []], [[3], [4]]])
        #expect(loaded.problems.count == 1, "the last row could be either hotel's")
    }

    @Test func whereRoomsAreTheListingsAHotelsIDIsNotTheirs() throws {
        let loaded = try load(
            sql: """
                CREATE TABLE hotels(id); CREATE TABLE rooms(id, hotel_id, price); INSERT INTO rooms VALUES (1, 1, 9), (2, 1, 9);
                CREATE TABLE bookings(hotel_id, room_id, check_in, check_out);
                INSERT INTO bookings VALUES (1, 2, '2027-07-01', '2027-07-02')
                """, config: #"{"listings":"rooms"}"#)
        #expect(loaded.listings.map(\.blocks.count) == [0, 1])
    }

    @Test func aPlanNeitherReopensARoomTypeNorAddsRoomsByAGuess() throws {
        let listing = try hotel(
            #""roomTypes":[{"id":"a","price":1,"active":false}],"ratePlans":[{"id":"p","active":true,"quantity":3}]"#
        ).listings[0]
        #expect(!listing.isActive && listing.ratePlans[0][.roomCount] == nil)
    }

    @Test func roomsAreRoomTypesUnlessOnlyTheHomeHasAPrice() throws {
        let unpriced = try hotel(#""Rooms":[{"Type":"Budget","BaseRate":"79,50","SleepsCount":2}]"#).listings[0]
        #expect(unpriced.roomTypes.map(\.terms.pricePerNight) == [7_950] && unpriced.roomTypes[0].terms.guests == 2)
        #expect(try load(#"[{"price":50,"rooms":[{"type":"Bedroom","beds":2}]}]"#).listings[0].roomTypes == [])
    }

    @Test(arguments: [
        (
            #""roomTypes":[{"id":"a","price":1},{"id":"a","price":2}]"#,
            #"roomTypes[1].id: roomTypes[0] has the id "a" too"#
        ),
        (
            #""roomTypes":[{"id":"a","price":1}],"ratePlans":[{"id":"p","roomTypes":["b"]}]"#,
            #"ratePlans[0].roomTypes: the listing has no room type "b""#
        ),
        (#""roomTypes":[{"id":"a"}],"ratePlans":[{"id":"p"}]"#, "roomTypes[0] under ratePlans[0]: there is no price"),
        (#""price":9,"ratePlans":[{"id":"p","adjustPercent":-101}]"#, "ratePlans[0].adjustPercent"),
        (#""roomTypes":[{"id":"a","price":1,"currency":"EUR"}]"#, "roomTypes[0].currency"),
        (#""roomTypes":[{"id":"a","price":1},"Double"]"#, "is not a room type"),
        (
            #""price":9,"roomTypes":[\#((0...200).map { #"{"id":\#($0)}"# }.joined(separator: ","))]"#,
            "limit of 200 room types"
        ),
    ])
    func aFaultIsReportedByHotelAndField(fields: String, cause: String) throws {
        let loaded = try hotel(fields)
        #expect(loaded.ids == [#""home""#])
        #expect(loaded.problems.contains { $0.contains("id h") && $0.contains(cause) }, "\(loaded.problems)")
    }

    @Test(arguments: [
        #""calendar":[{\#(night),"roomsAvailable":5,"roomType":"b"}]"#,
        #""calendar":[{\#(night),"price":5,"ratePlan":"x"}]"#,
        #""bookings":[{\#(night),"roomType":"b"}]"#, #""calendar":[{\#(night),"roomsBooked":-1}]"#,
    ])
    func anEntryThatNamesNothingKnownFreesNoRoom(fields: String) throws {
        let loaded = try hotel(#""roomTypes":[{"id":"a","price":1}],\#(fields)"#)
        #expect(loaded.listings[0].blocks.first?.hasPrefix("2027-07-01/2027-07-0") == true)
        #expect(loaded.report.problems.map(\.outcome) == [.closed])
    }

    @Test func aRoomTypeAtZeroSellsOnlyItsPricedNights() throws {
        let loaded = try hotel(#""price":9,"roomTypes":[{"id":"a","price":0},{"id":"b"}]"#)
        #expect(loaded.listings[0].roomTypes.map { $0[flag: .onlyPricedNights] } == [true, nil])
    }

    @Test func aBookingTakesRoomsOfItsTypeOrElseClosesTheHotel() throws {
        let listing = try hotel(
            """
            "roomTypes":[{"id":"a","title":"Twin room","price":1},{"id":"b","price":1}],"bookings":[{\(Self.night),"roomType":"a","rooms":2},
              {\(Self.night),"room_type":"twin room","ratePlan":"any"},{\(Self.night),"roomType":"a","rooms":"two"},{\(Self.night)}]
            """
        ).listings[0]
        #expect(booked(listing.roomTypes[0]) == [2, 1, 1_000_000] && listing.blocks == ["2027-07-01/2027-07-02"])
    }
}
