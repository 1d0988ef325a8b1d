import Foundation
import StayClient
import Testing

private func calendar(_ zone: String, _ identifier: Calendar.Identifier = .gregorian) throws -> Calendar {
    var calendar = Calendar(identifier: identifier)
    calendar.timeZone = try #require(TimeZone(identifier: zone))
    return calendar
}

private func instant(_ text: String) throws -> Date { try Date(text, strategy: .iso8601) }

struct DateConversionTests {
    @Test(arguments: [("America/Los_Angeles", "2027-06-30"), ("UTC", "2027-07-01"), ("Asia/Tokyo", "2027-07-01")])
    func theCalendarsZoneDecidesTheDay(zone: String, day: String) throws {
        for identifier in [Calendar.Identifier.gregorian, .buddhist, .japanese] {
            #expect(try CalendarDay(instant("2027-07-01T02:00:00Z"), in: calendar(zone, identifier)).description == day)
        }
    }

    @Test func aShortNightAtAClockChangeIsStillANight() throws {
        let selection = try instant("2027-03-27T23:00:00Z")...instant("2027-03-28T22:00:00Z")
        let stay = try #require(try DateRange(selection, in: calendar("Europe/Rome")))
        #expect(stay.checkIn.description == "2027-03-28" && stay.nights == 1)
        #expect(try stay.dates(in: calendar("Europe/Rome")) == selection)
    }

    @Test func oneDayIsNoStay() throws {
        let selection = try instant("2027-07-01T08:00:00Z")...instant("2027-07-01T20:00:00Z")
        #expect(try DateRange(selection, in: calendar("UTC")) == nil)
    }

    /// Santiago's clocks skip midnight, and Kiritimati is 14 hours ahead.
    @Test(arguments: ["America/Santiago", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Australia/Lord_Howe"])
    func everyDayOfAYearComesBack(zone: String) throws {
        let calendar = try calendar(zone)
        let first = try #require(CalendarDay("2027-01-01"))
        for day in first..<first.advanced(by: 365) {
            #expect(CalendarDay(day.start(in: calendar), in: calendar) == day)
            #expect(CalendarDay(day.start(in: calendar) - 1, in: calendar) == day.advanced(by: -1))
        }
    }
}
