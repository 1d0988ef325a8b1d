import Foundation
import StayModel
import StayRules
import TestSupport
import Testing

@testable import StayImport

struct InsideAirbnbTests {
    private static let calendarHeader = "listing_id,date,available,price,adjusted_price,minimum_nights,maximum_nights\n"
    private static let twoListings = "id,name,price,minimum_nights,maximum_nights\n1,Loft,$100.00,2,30\n2,Barn,,1,30\n"

    private func imported(_ listings: String, days: String? = nil) throws -> InsideAirbnbImport {
        try inScratchFolder { folder in
            try listings.write(toFile: "\(folder)/listings.csv", atomically: false, encoding: .utf8)
            let calendar = days.map { Self.calendarHeader + $0 }
            try calendar?.write(toFile: "\(folder)/calendar.csv", atomically: false, encoding: .utf8)
            return try InsideAirbnbImport(
                listings: "\(folder)/listings.csv", calendar: days.map { _ in "\(folder)/calendar.csv" }, currency: .usd
            )
        }
    }

    private func refusal(_ listings: String, days: String? = nil) -> String {
        #expect(throws: ImportError.self) { try imported(listings, days: days) }?.description ?? ""
    }

    private func july(_ first: Int, _ end: Int, _ rules: DayRules) -> CalendarEntry {
        let day = CalendarDay(year: 2027, month: 7, day: first)!
        return CalendarEntry(start: day, end: day.advanced(by: end - first), rules: rules)
    }

    @Test func aDetailedRowCarriesOverWithoutItsHost() throws {
        let export = try imported(
            #"""
            id,name,host_name,host_about,neighbourhood,neighbourhood_cleansed,room_type,accommodates,bathrooms_text,\#
            amenities,price,cleaning_fee,guests_included,extra_people,review_scores_rating,latitude,longitude
            906000000000000001,Loft,Ann,"Call me
            on 555",junk,Södermalm,Private room,3,Shared half-bath,\#
            "[""Fast wifi \u2013 300 Mbps"", ""Pets allowed"", ""Pool table""]","$1,309.50",$25.00,2,$10.00,96,59.3,18.07
            """#)
        var expected = Listing(id: "906000000000000001", position: 1, pricePerNight: 130_950)
        expected.title = "Loft"
        expected[text: .place] = "Södermalm"
        expected[text: .category] = "Private room"
        expected[.guests] = 3
        expected.amenities = ["Fast wifi – 300 Mbps", "Pets allowed", "Pool table", "Wifi"]
        expected[.cleaningFee] = 2_500
        expected[.guestsIncluded] = 2
        expected[.extraGuestFee] = 1_000
        expected[flag: .petsAllowed] = true
        expected.rating = Rating(millionths: 96_000_000)
        expected.location = Location(latitude: 59_300_000, longitude: 18_070_000)
        expected["bathrooms", in: UsualAttributes.schema] = .scalar(500_000)
        expected["neighbourhood", in: UsualAttributes.schema] = .text("Södermalm")
        #expect(export.listings == [expected])
    }

    @Test func oldAmenityListsAreRead() throws {
        let cell = #""{TV,""Wireless Internet"",""Desk, chair"",""translation missing: en.hosting_amenity_50""}""#
        let export = try imported("id,name,price,amenities\n1,Loft,90,\(cell)\n2,Barn,90,{}\n")
        #expect(export.listings.map(\.amenities) == [["TV", "Wireless Internet", "Desk, chair", "Wifi"], []])
    }

    @Test func daysInAnyOrderBecomeEntriesAndGapsAreClosed() throws {
        let export = try imported(
            Self.twoListings,
            days: """
                1,2027-07-06,f,$100.00,$1.00,2,30
                2,2027-07-01,t,$70.00,,1,30
                1,2027-07-01,t,$100.00,$1.00,2,30
                1,2027-07-03,t,$150.00,$1.00,7,5
                1,2027-07-02,t,$150.00,$1.00,7,5
                1,2027-07-07,t,,,,
                """)
        let loft = export.listings[0]
        #expect(
            loft.calendar == [
                july(2, 4, DayRules(price: 15_000, minNights: 7, maxNights: 5)), july(4, 7, DayRules(blocked: true)),
            ])
        #expect(
            [loft[day: .bookableFrom], loft[day: .bookableUntil]] == [
                CalendarDay("2027-07-01"), CalendarDay("2027-07-08"),
            ])
    }

    @Test func aFlatCalendarPriceOnlyFillsAGap() throws {
        let export = try imported(
            Self.twoListings,
            days: "1,2027-07-01,t,$500.00,,2,30\n1,2027-07-02,t,$500.00,,2,30\n2,2027-07-01,t,$70.00,,1,30")
        #expect(export.listings.map(\.terms.pricePerNight) == [10_000, 7_000])
        #expect(export.listings.allSatisfy { $0.calendar.isEmpty })
        #expect(export.report.repaired == 1)
    }

    @Test func withNoCalendarAListingWithoutAvailabilityIsClosed() throws {
        let export = try imported("id,name,price,has_availability\n1,Loft,$90,f\n2,Barn,$90,t\n3,Mill,$90,\n")
        #expect(export.listings.map(\.calendar) == [[.blockedForever], [], []])
    }

    @Test func whatTheCalendarDoesNotVouchForIsClosed() throws {
        let export = try imported(
            "id,name,price\n1,Loft,100\n2,Barn,100\n",
            days: "1,2027-07-01,t,ask,,,\n1,2027-07-02,?,,,,\n9,2027-07-01,t,,,,")
        #expect(export.listings.map(\.calendar) == [[july(1, 3, DayRules(blocked: true))], [.blockedForever]])
        #expect(export.report.findings.filter { $0.kind == .calendar }.map(\.count) == [1, 1, 1])
    }

    @Test func respelledDatesAreReadOnlyWhenTheirOrderIsSure() throws {
        let export = try imported(Self.twoListings, days: "1,7/1/2027,t,,,,\n1,7/13/2027,t,,,,")
        #expect(export.listings[0][day: .bookableFrom] == CalendarDay("2027-07-01"))
        #expect(refusal(Self.twoListings, days: "1,7/1/2027,t,,,,").contains("the day or the month comes first"))
    }

    @Test func eachBadRowIsCountedUnderItsCause() throws {
        let export = try imported(
            """
            id,name,price,cleaning_fee,bedrooms
            1,,90,,many
            9.06E+17,Rounded,90,,
            1,Again,90,,
            2,Free,$0.00,,
            3,Vague,90,ask,
            4,Split, in two,90,,1
            5,Cut,9
            """)
        #expect(export.listings.map(\.title) == ["Stay"])
        #expect((export.report.kept, export.report.repaired, export.report.skipped) == (1, 1, 6))
        let skipped = export.report.findings.filter { $0.kind == .skipped }
        #expect(skipped.map(\.firstLine) == [3, 4, 5, 6, 7])
        for (finding, word) in zip(skipped, ["spreadsheet", "repeats", "no price", "cleaning_fee", "header"]) {
            #expect(finding.cause.contains(word))
        }
    }

    @Test func anExportThatGivesNothingIsRefusedWithItsCause() {
        #expect(refusal("id,name,price\n1,Loft,\n").contains("no prices at all"))
        #expect(refusal("id,name\n1,Loft\n", days: "1,2027-07-01,t,,,1,30").contains("no prices at all"))
        #expect(refusal("id,name,price\n").contains("has no listings"))
        #expect(refusal(Self.calendarHeader).contains("not an Inside Airbnb listings file"))
        #expect(refusal(Self.twoListings, days: "9,2027-07-01,t,$70.00,,1,30").contains("another city"))
    }
}
