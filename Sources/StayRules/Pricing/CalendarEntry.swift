import StayModel

/// What a calendar says of the days from `start` up to but not including `end`.
@usableFromInline
package struct CalendarEntry: Equatable, Sendable {
    @usableFromInline package var start: CalendarDay
    @usableFromInline package var end: CalendarDay
    @usableFromInline package var rules: DayRules
    /// It says nothing of other days.
    @usableFromInline package var weekdays: Weekdays

    @inlinable
    package init(start: CalendarDay, end: CalendarDay, rules: DayRules, weekdays: Weekdays = .all) {
        self.weekdays = weekdays
        self.start = start
        self.end = end
        self.rules = rules
    }

    @inlinable
    package func holds(on day: CalendarDay) -> Bool {
        start <= day && day < end && (weekdays == .all || weekdays.contains(Weekdays(of: day)))
    }

    /// This entry with a seventh of `weeklyPrice` for each night, and the odd minor units on the days from Monday on.
    /// - Precondition: `weeklyPrice` is at least 7.
    package func priced(byTheWeek weeklyPrice: Money) -> [CalendarEntry] {
        let (night, odd) = weeklyPrice.quotientAndRemainder(dividingBy: 7)
        let dearer = Weekdays(rawValue: 1 << UInt8(odd) - 1)
        return [(weekdays.intersection(dearer), night + 1), (weekdays.subtracting(dearer), night)]
            .filter { !$0.0.isEmpty }
            .map { days, price in
                var entry = self
                entry.weekdays = days
                entry.rules.price = price
                return entry
            }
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
    /// The shortest stay that may include this night.
    @usableFromInline package var minNightsThrough: Int?
    /// Narrow, since every span of every calendar has room for them.
    @usableFromInline package var roomsBooked: Int32 = 0
    @usableFromInline package var roomsAvailable: Int32?
    @usableFromInline package var blocked: Bool
    @usableFromInline package var noCheckIn: Bool
    @usableFromInline package var noCheckOut: Bool

    @inlinable
    package init(
        blocked: Bool = false, price: Money? = nil, minNights: Int? = nil, maxNights: Int? = nil,
        noCheckIn: Bool = false, noCheckOut: Bool = false, minNightsThrough: Int? = nil
    ) {
        self.blocked = blocked
        self.price = price
        self.minNights = minNights
        self.maxNights = maxNights
        self.minNightsThrough = minNightsThrough
        self.noCheckIn = noCheckIn
        self.noCheckOut = noCheckOut
    }

    @inlinable package var countsRooms: Bool { roomsBooked != 0 || roomsAvailable != nil }

    /// More bookings than rooms is none left.
    @inlinable
    package func roomsLeft(of roomCount: Int) -> Int {
        max(0, (roomsAvailable.map { Int($0) } ?? roomCount) - Int(roomsBooked))
    }

    /// All that it says of rooms, and nothing else.
    package var roomsOnly: DayRules {
        var rules = DayRules()
        rules.roomsBooked = roomsBooked
        rules.roomsAvailable = roomsAvailable
        return rules
    }

    package var withoutRooms: DayRules {
        var rules = self
        rules.roomsBooked = 0
        rules.roomsAvailable = nil
        return rules
    }

    /// A true flag always wins, so that no price row can erase a booking. Bookings add up. For the other
    /// numbers, `later` wins.
    mutating func overlay(_ later: DayRules) {
        price = later.price ?? price
        minNights = later.minNights ?? minNights
        maxNights = later.maxNights ?? maxNights
        minNightsThrough = later.minNightsThrough ?? minNightsThrough
        roomsAvailable = later.roomsAvailable ?? roomsAvailable
        roomsBooked = min(roomsBooked + later.roomsBooked, Int32(Limits.maxRoomCount))
        blocked = blocked || later.blocked
        noCheckIn = noCheckIn || later.noCheckIn
        noCheckOut = noCheckOut || later.noCheckOut
    }
}
