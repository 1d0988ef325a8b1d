import StayModel

/// What a calendar says of the days from `start` up to but not including `end`.
@usableFromInline
package struct CalendarEntry: Equatable, BitwiseCopyable, Sendable {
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

    /// Other rules for the same days.
    package func with(_ rules: DayRules) -> CalendarEntry {
        CalendarEntry(start: start, end: end, rules: rules, weekdays: weekdays)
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

/// A calendar's overrides for a day. A nil number leaves the listing's own in force. A price of zero is no rate.
@usableFromInline
package struct DayRules: Equatable, BitwiseCopyable, Sendable {
    // Without optionals it is a third of the size, and a catalog has tens of millions.
    @usableFromInline var storedPrice: Money = -1
    @usableFromInline var storedMin: Int32 = 0
    @usableFromInline var storedMax: Int32 = 0
    @usableFromInline var storedThrough: Int32 = 0
    @usableFromInline var storedAvailable: Int32 = -1
    @usableFromInline package var roomsBooked: Int32 = 0
    @usableFromInline package var blocked: Bool
    @usableFromInline package var noCheckIn: Bool
    @usableFromInline package var noCheckOut: Bool
    /// Whether its price names the offer's plan, which then does not adjust it. It is not stored.
    @usableFromInline package var isPlansPrice = false

    @inlinable
    package init(
        blocked: Bool = false, price: Money? = nil, minNights: Int? = nil, maxNights: Int? = nil,
        noCheckIn: Bool = false, noCheckOut: Bool = false, minNightsThrough: Int? = nil
    ) {
        self.blocked = blocked
        self.noCheckIn = noCheckIn
        self.noCheckOut = noCheckOut
        self.price = price
        self.minNights = minNights
        self.maxNights = maxNights
        self.minNightsThrough = minNightsThrough
    }

    @inlinable package var price: Money? {
        get { storedPrice < 0 ? nil : storedPrice }
        set { storedPrice = newValue ?? -1 }
    }

    @inlinable package var minNights: Int? {
        get { storedMin == 0 ? nil : Int(storedMin) }
        set { storedMin = Int32(clamping: newValue ?? 0) }
    }

    @inlinable package var maxNights: Int? {
        get { storedMax == 0 ? nil : Int(storedMax) }
        set { storedMax = Int32(clamping: newValue ?? 0) }
    }

    /// The shortest stay that may include this night.
    @inlinable package var minNightsThrough: Int? {
        get { storedThrough == 0 ? nil : Int(storedThrough) }
        set { storedThrough = Int32(clamping: newValue ?? 0) }
    }

    @inlinable package var roomsAvailable: Int32? {
        get { storedAvailable < 0 ? nil : storedAvailable }
        set { storedAvailable = newValue ?? -1 }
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
    @inline(__always)
    mutating func overlay(_ later: DayRules) {
        if later.storedPrice >= 0 { (storedPrice, isPlansPrice) = (later.storedPrice, later.isPlansPrice) }
        if later.storedMin != 0 { storedMin = later.storedMin }
        if later.storedMax != 0 { storedMax = later.storedMax }
        if later.storedThrough != 0 { storedThrough = later.storedThrough }
        if later.storedAvailable >= 0 { storedAvailable = later.storedAvailable }
        roomsBooked = min(roomsBooked + later.roomsBooked, Int32(Limits.maxRoomCount))
        blocked = blocked || later.blocked
        noCheckIn = noCheckIn || later.noCheckIn
        noCheckOut = noCheckOut || later.noCheckOut
    }
}
