import StayModel

/// How a listing, a room type or a rate plan is sold, beyond what its fields and its calendar can say.
package struct RateBook: Equatable, Sendable {
    /// What the reader has worked out for one offer, which neither its room type nor its plan could hold.
    package enum OfferPrice: Equatable, Sendable {
        /// It has no price of its own, so this stands in, and only the nights that its calendar prices are sold.
        case standIn(Money)
        case unpriced
    }

    /// In the source's order, since later entries win.
    package var rates: [RateEntry] = []
    /// Those that hold under one plan only, by its place in the listing's `ratePlans`.
    package var planRates: [Int: [RateEntry]] = [:]
    /// By the place of the plan.
    package var offerPrices: [Int: OfferPrice] = [:]
    package var reservations: [Reservation] = []
    /// Of a rate plan, which is then sold and shown only to a request that has it.
    package var code: PromoCode?

    package init() {}
}

/// One thing that a calendar says of a day.
package struct Rate: Hashable, BitwiseCopyable, Sendable {
    package enum Kind: Hashable, BitwiseCopyable, Sendable {
        /// The amount is the millionths of its price that a night costs.
        case season
        /// The amount is the rooms that its plan has left to sell.
        case allotment
        case price
        /// The amount is for a whole stay of this length that starts on the day.
        case total(nights: Int)
    }

    package var kind: Kind
    /// The most heads that a price or a total is for. Zero is any.
    package var guests: Int
    /// A price or a total of zero is no rate.
    package var amount: Int

    package init(_ kind: Kind, guests: Int = 0, amount: Int) {
        self.kind = kind
        self.guests = guests
        self.amount = amount
    }

    /// Of a night, rounded half up. Nil unless it is a price or a total above zero.
    package var nightlyPrice: Money? {
        switch kind {
        case .price where amount > 0: amount
        case .total(let nights) where amount > 0: max(1, (2 * amount + nights) / (2 * nights))
        default: nil
        }
    }
}

package struct RateEntry: Equatable, BitwiseCopyable, Sendable {
    package var start, end: CalendarDay
    package var weekdays: Weekdays
    package var rate: Rate

    package init(start: CalendarDay, end: CalendarDay, weekdays: Weekdays = .all, _ rate: Rate) {
        self.start = start
        self.end = end
        self.weekdays = weekdays
        self.rate = rate
    }

    /// On the days of a calendar's entry.
    package init(_ rate: Rate, on days: CalendarEntry) {
        self.init(start: days.start, end: days.end, weekdays: days.weekdays, rate)
    }

    package func entry(with rules: DayRules) -> CalendarEntry {
        CalendarEntry(start: start, end: end, rules: rules, weekdays: weekdays)
    }
}

/// Nights that are taken only until some time, or in one named room. It has no padding, since it is stored as it is.
package struct Reservation: Equatable, BitwiseCopyable, Sendable {
    /// In seconds since 1970. Without an expiry, its room is counted in the calendar, and it only says which that is.
    package var expiry = Int.max
    private var first, last: Int32
    /// Zero closes its whole listing or room type.
    package var rooms: Int32
    private var storedUnit: Int16 = -1
    private var storedPlan: Int16 = -1

    package init(
        start: CalendarDay, end: CalendarDay, rooms: Int32, expiry: Int? = nil, unit: Int? = nil, plan: Int? = nil
    ) {
        (first, last) = (Int32(start.number), Int32(end.number))
        self.rooms = rooms
        self.expiry = expiry ?? .max
        storedUnit = Int16(unit ?? -1)
        storedPlan = Int16(plan ?? -1)
    }

    package var start: CalendarDay { CalendarDay(number: Int(first)) }
    package var end: CalendarDay { CalendarDay(number: Int(last)) }
    package var isHold: Bool { expiry != .max }
    /// Places among the room type's units, and among the listing's plans.
    package var unit: Int? { storedUnit < 0 ? nil : Int(storedUnit) }
    package var plan: Int? { storedPlan < 0 ? nil : Int(storedPlan) }

    /// What a hold does to a calendar while it lasts.
    package var entry: CalendarEntry {
        var rules = DayRules(blocked: rooms == 0)
        rules.roomsBooked = rooms
        return CalendarEntry(start: start, end: end, rules: rules)
    }

    package func precedes(_ other: Reservation) -> Bool {
        (first, last, expiry, rooms, storedUnit, storedPlan)
            < (other.first, other.last, other.expiry, other.rooms, other.storedUnit, other.storedPlan)
    }
}
