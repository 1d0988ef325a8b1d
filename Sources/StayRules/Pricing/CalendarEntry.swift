import StayModel

/// What a calendar says of the days from `start` up to but not including `end`.
@usableFromInline
package struct CalendarEntry: Equatable, Sendable {
    @usableFromInline package var start: CalendarDay
    @usableFromInline package var end: CalendarDay
    @usableFromInline package var rules: DayRules

    @inlinable
    package init(start: CalendarDay, end: CalendarDay, rules: DayRules) {
        self.start = start
        self.end = end
        self.rules = rules
    }

    /// Makes a listing unbookable, for when part of its calendar cannot be read.
    package static let blockedForever = CalendarEntry(
        start: CalendarDay.supported.lowerBound, end: CalendarDay.supported.upperBound.advanced(by: 1),
        rules: DayRules(blocked: true))
}

/// A calendar's overrides for a day. A nil number leaves the listing's own in force; the others are above zero.
@usableFromInline
package struct DayRules: Equatable, Sendable {
    @usableFromInline package var price: Money?
    @usableFromInline package var minNights: Int?
    @usableFromInline package var maxNights: Int?
    @usableFromInline package var blocked: Bool
    @usableFromInline package var noCheckIn: Bool
    @usableFromInline package var noCheckOut: Bool

    @inlinable
    package init(
        blocked: Bool = false, price: Money? = nil, minNights: Int? = nil, maxNights: Int? = nil,
        noCheckIn: Bool = false, noCheckOut: Bool = false
    ) {
        self.blocked = blocked
        self.price = price
        self.minNights = minNights
        self.maxNights = maxNights
        self.noCheckIn = noCheckIn
        self.noCheckOut = noCheckOut
    }

    /// A true flag always wins, so that no price row can erase a booking. For the numbers, `later` wins.
    mutating func overlay(_ later: DayRules) {
        price = later.price ?? price
        minNights = later.minNights ?? minNights
        maxNights = later.maxNights ?? maxNights
        blocked = blocked || later.blocked
        noCheckIn = noCheckIn || later.noCheckIn
        noCheckOut = noCheckOut || later.noCheckOut
    }
}
