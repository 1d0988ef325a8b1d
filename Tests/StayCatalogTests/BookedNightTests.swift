import StayCatalog
import StayRules
import Testing

/// However a booking is written, its night is blocked or its owner is told.
@Suite struct BookedNightTests {
    private let night = "2027-07-01/2027-07-02"

    @Test(arguments: [
        #""blocked":null,"status":"booked""#, #""blocked":false,"booked":true"#, #""booked":true,"blocked":"""#,
        #""blocked":false,"status":"booked""#, #""available":true,"isAvailable":false"#,
        #""startDate":null,"endDate":null,"blocked":true"#,
    ])
    func anyBlockingMemberWins(members: String) throws {
        #expect(
            try load(#"[{"price":5,"calendar":[{"date":"2027-07-01",\#(members)}]}]"#).listings[0].blocks == [night])
    }

    @Test func aNullColumnHidesNoStatus() throws {
        let sql = """
            CREATE TABLE listings(id, price); INSERT INTO listings VALUES (1, 5);
            CREATE TABLE calendar(listing_id, date, blocked, status);
            INSERT INTO calendar VALUES (1, '2027-07-01', NULL, 'booked'), (1, '2027-08-01', 0, 'promo')
            """
        #expect(try load(sql: sql).listings[0].blocks == [night])
    }

    @Test(arguments: [
        #""bookings":[],"blockedDates":["2027-07-01"]"#, #""bookings":[],"reservations":[{"date":"2027-07-01"}]"#,
        #""bookings":{"b1":{"checkIn":"2027-07-01","checkOut":"2027-07-02","guest":"Ann"}}"#,
        #""bookings":{"checkIn":"2027-07-01","checkOut":"2027-07-02","guest":"Ann"}"#, #""bookings":"2027-07-01""#,
    ])
    func everyListOfBookingsCountsAndIsNotReturned(members: String) throws {
        let listing = try load(#"[{"price":5,\#(members)}]"#, options: .publishingAll).listings[0]
        #expect(listing.blocks == [night])
        #expect(listing.others.isEmpty)
    }

    @Test func datesInOneCell() throws {
        let csv = "price,blocked_dates\n5,\"2027-07-01,2027-07-02\"\n6,all of July\n7,\n"
        let loaded = try load(csv, config: #"{"publish":["blocked_dates"]}"#)
        #expect(loaded.listings[0].blocks == [night, "2027-07-02/2027-07-03"])
        #expect(loaded.listings[0].others == ["blocked_dates": #""2027-07-01,2027-07-02""#])
        #expect(loaded.report.problems.map(\.row) == [2])
        #expect(loaded.report.problems.map(\.outcome) == [.unbookable])
    }

    @Test func aCountOrARemarkIsAnOtherField() throws {
        let listing = try load(#"[{"price":5,"bookings":12,"reservations":"required"}]"#, options: .publishingAll)
            .listings[0]
        #expect(listing.others == ["bookings": "12", "reservations": #""required""#])
        #expect(listing.calendar.isEmpty)
    }

    @Test func rowsBesideTheListings() throws {
        func catalog(_ member: String) throws -> Loaded { try load(#"{"listings":[{"id":1,"price":5}],\#(member)}"#) }
        let row = #""listing_id":1,"date":"2027-07-01""#
        #expect(try catalog(#""calendar":[{\#(row),"blocked":true}]"#).listings[0].blocks == [night])
        #expect(try catalog(#""bookings":[],"reservations":[{\#(row)}]"#).listings[0].blocks == [night])
        #expect(try catalog(#""bookings":12"#).problems.isEmpty)
        #expect(try catalog(#""bookings":{"b1":{\#(row)}}"#).listings[0].blocks == [night])
    }
}
