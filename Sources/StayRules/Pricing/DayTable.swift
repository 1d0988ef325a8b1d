import StayModel

/// What a calendar says of each of some days in a row. It says nothing of any other day.
@usableFromInline
package struct DayTable: Sendable {
    @usableFromInline var first = 0
    @usableFromInline package private(set) var rules: [DayRules] = []

    package init() {}

    /// Forgets every entry. Its memory serves again.
    package mutating func reset(to days: ClosedRange<CalendarDay>) {
        first = days.lowerBound.number
        let count = days.upperBound.number - first + 1
        guard count == rules.count else {
            rules = Array(repeating: DayRules(), count: count)
            return
        }
        var days = rules.mutableSpan
        days.update(repeating: DayRules())
    }

    /// Later entries win.
    package mutating func add(_ entry: CalendarEntry) {
        let first = first
        var days = rules.mutableSpan
        for index in (entry.start.number - first..<max(entry.start, entry.end).number - first).clamped(to: days.indices)
        where entry.weekdays == .all || entry.weekdays.contains(Weekdays(of: CalendarDay(number: first &+ index))) {
            days[index].overlay(entry.rules)
        }
    }

    @inlinable @inline(__always)
    package subscript(day: CalendarDay) -> DayRules {
        let index = day.number &- first
        return UInt(bitPattern: index) < UInt(bitPattern: rules.count) ? rules[index] : DayRules()
    }
}
