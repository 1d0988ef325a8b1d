import Foundation

extension CalendarDay {
    /// The day on which `date` falls in the calendar's time zone. A Buddhist or Japanese calendar gives the same day.
    public init(_ date: Date, in calendar: Calendar) {
        let date = min(max(.distantPast, date), .distantFuture)
        let seconds = date.timeIntervalSince1970 + Double(calendar.timeZone.secondsFromGMT(for: date))
        self.init(number: Int((seconds / Self.secondsPerDay).rounded(.down)))
    }

    /// The first instant of this day in the calendar's time zone.
    public func start(in calendar: Calendar) -> Date {
        let noonInUTC = Date(timeIntervalSince1970: (Double(number) + 0.5) * Self.secondsPerDay)
        let noon = noonInUTC - Double(calendar.timeZone.secondsFromGMT(for: noonInUTC))
        return calendar.startOfDay(for: noon)
    }

    private static let secondsPerDay = 86_400.0
}

extension DateRange {
    /// A date picker's selection, from check-in to check-out. Nil if both fall on one day.
    public init?(_ dates: ClosedRange<Date>, in calendar: Calendar) {
        self.init(
            checkIn: CalendarDay(dates.lowerBound, in: calendar), checkOut: CalendarDay(dates.upperBound, in: calendar))
    }

    /// From the start of the check-in day to the start of the check-out day.
    public func dates(in calendar: Calendar) -> ClosedRange<Date> {
        checkIn.start(in: calendar)...checkOut.start(in: calendar)
    }
}
