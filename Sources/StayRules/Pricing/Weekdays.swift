import StayModel

/// Some days of the week, with Monday as the lowest bit.
@usableFromInline
package struct Weekdays: OptionSet, Hashable, BitwiseCopyable, Sendable {
    package static let allNames = Weekday.allCases.map(\.rawValue)
    @inlinable package static var all: Weekdays { Weekdays(rawValue: 0x7F) }
    /// Friday and Saturday.
    package static var weekendNights: Weekdays { [Weekdays(index: 4), Weekdays(index: 5)] }

    @usableFromInline package let rawValue: UInt8

    @inlinable
    package init(rawValue: UInt8) {
        self.rawValue = rawValue
    }

    /// - Parameter index: From 0 for Monday to 6.
    @inlinable
    package init(index: Int) {
        rawValue = 1 &<< UInt8(truncatingIfNeeded: index)
    }

    @inlinable
    package init(of day: CalendarDay) {
        self.init(index: (day.number % 7 + 10) % 7)
    }

    package init(_ days: Set<Weekday>) {
        self = Weekday.allCases.enumerated().reduce([]) {
            days.contains($1.element) ? $0.union(Self(index: $1.offset)) : $0
        }
    }

    package var names: [String] { (0..<7).filter { contains(Weekdays(index: $0)) }.map { Self.allNames[$0] } }
}
