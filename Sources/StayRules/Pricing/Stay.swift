import StayModel

/// Who is coming.
package struct Party: Equatable, Sendable {
    package var guests: Int
    /// How many of `guests` are children.
    package var children: Int
    package var hasPets: Bool

    package init(guests: Int = 1, children: Int = 0, hasPets: Bool = false) {
        self.guests = guests
        self.children = children
        self.hasPets = hasPets
    }
}

/// A stay of `nights` somewhere in `window`. With fixed dates it fills the window.
package struct StayRequest: Equatable, Sendable {
    package var window: DateRange
    package var nights: Int
    package var party: Party
    /// Today in the catalog's time zone, if it has one.
    package var today: CalendarDay?

    package init(window: DateRange, nights: Int? = nil, party: Party = Party(), today: CalendarDay? = nil) {
        self.window = window
        self.nights = nights ?? window.nights
        self.party = party
        self.today = today
    }

    /// The possible check-in days.
    package var arrivals: ClosedRange<CalendarDay> { window.checkIn...window.checkOut.advanced(by: -nights) }
}

/// A reason why a stay cannot be booked.
package enum Obstacle: String, CaseIterable, Sendable {
    case blocked, minNights, maxNights, noCheckIn, noCheckOut, outsideBookableDates, tooSoon, tooManyGuests, noPets
}

/// What a listing answers to a `StayRequest`.
package struct PricedStay: Sendable {
    package let bill: Bill
    package let pricePerNight: Money
    package let party: Party
    package let taxes: [TaxRule]
}

/// The lines of a quote. Each tax is `TaxRule.amount` of the subtotal.
package struct Bill: Equatable, Sendable {
    package var stay: DateRange
    package var accommodation: Money
    package var discount: Money
    package var extraGuestFee: Money
    package var petFee: Money
    package var cleaningFee: Money
    package var serviceFee: Money = 0
    /// The taxes that are not already in the prices.
    package var addedTaxes: Money = 0

    package var subtotal: Money { accommodation - discount + extraGuestFee + petFee + cleaningFee }
    package var totalBeforeTaxes: Money { subtotal + serviceFee }
    package var total: Money { totalBeforeTaxes + addedTaxes }
}
