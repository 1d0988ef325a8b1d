import StayModel

/// Who is coming.
@usableFromInline
package struct Party: Equatable, Sendable {
    @usableFromInline package var guests: Int
    /// How many of `guests` are children.
    @usableFromInline package var children: Int
    @usableFromInline package var pets: Int
    /// Of those children whose ages are known, the oldest first.
    package let childAges: [Int]

    package init(guests: Int = 1, children: Int = 0, pets: Int = 0) {
        self.guests = guests
        self.children = children
        self.pets = pets
        childAges = []
    }

    /// Everyone in these rooms.
    package init(_ rooms: [Occupancy], pets: Int = 0) {
        childAges = rooms.flatMap(\.childAges).sorted(by: >)
        guests = rooms.reduce(0) { $0 + $1.guests }
        children = childAges.count
        self.pets = pets
    }

    @inlinable package var adults: Int { guests - children }
    @inlinable package var hasPets: Bool { pets > 0 }

    /// Nil if the children's ages are not known.
    package var occupancy: Occupancy? {
        childAges.count == children ? Occupancy(adults: adults, childAges: childAges.reversed()) : nil
    }

    /// All but the children who are known to be younger.
    @usableFromInline
    package func count(fromAge age: Int) -> Int { guests - childAges.count { $0 < age } }
}

/// A stay of `nights` somewhere in `window`. With fixed dates it fills the window.
package struct StayRequest: Equatable, Sendable {
    package var window: DateRange
    package var nights: Int
    package var party: Party
    package var promoCode: PromoCode?
    /// Whether only a stay that can still be cancelled for free will do.
    package var needsFreeCancellation = false
    package var checkInDays = Weekdays.all
    /// Whether bounds from below must hold for any party that is as large, and has no fewer adults and no younger children.
    package var standsForOlderParties = false

    package init(window: DateRange, nights: Int? = nil, party: Party = Party()) {
        self.window = window
        self.nights = nights ?? window.nights
        self.party = party
    }

    /// The possible check-in days.
    package var arrivals: ClosedRange<CalendarDay> { window.checkIn...window.checkOut.advanced(by: -nights) }

    /// Whether `checkInDays` has that which is so many days into the window.
    @inline(__always)
    package func wants(arrival: Int) -> Bool {
        checkInDays == .all || checkInDays.contains(Weekdays(of: window.checkIn.advanced(by: arrival)))
    }

    package var wantedArrivals: [CalendarDay] { arrivals.filter { checkInDays.contains(Weekdays(of: $0)) } }
}

/// A reason why a stay cannot be booked.
package enum Obstacle: String, CaseIterable, Sendable {
    case blocked, minNights, maxNights, noCheckIn, noCheckOut, outsideBookableDates, tooSoon, tooManyGuests, noPets
    case tooFarAhead, openQuestion, noRate
}
