import StayModel

/// One place to stay, as its catalog gives it, within `Limits`. A nil field was absent, and is absent in responses.
package struct Listing: Equatable, Sendable {
    /// A published field that stayedge does not interpret.
    package struct Extra: Equatable, Sendable {
        package var name: String
        /// One valid JSON value.
        package var json: [UInt8]

        package init(name: String, json: [UInt8]) {
            self.name = name
            self.json = json
        }
    }

    package var id: ListingID
    /// Grows with the source's order, which `/api/hotels` keeps. It may have gaps; equal positions go by id.
    package var position: Int
    package var active: Bool?
    package var title: String
    package var place: String?
    package var category: String?
    /// As written, in order.
    package var amenities: [String] = []
    package var guests = 1
    package var bedrooms: Int?
    package var rating: Rating?
    package var reviewCount: Int?
    package var location: Location?
    package var taxRegion: String?
    package var terms: Terms
    /// In the source's order, since later entries win.
    package var calendar: [CalendarEntry] = []
    /// Each name once, and none that the fields above are written under.
    package var extras: [Extra] = []

    package init(id: ListingID, position: Int = 0, title: String = "", pricePerNight: Money) {
        self.id = id
        self.position = position
        self.title = title
        self.terms = Terms(pricePerNight: pricePerNight)
    }

    package var isActive: Bool { active ?? true }
}

/// A listing's own prices and stay rules, which its calendar may override day by day.
@usableFromInline
package struct Terms: Equatable, Sendable {
    /// Above zero, as `weekendPrice` is.
    @usableFromInline package var pricePerNight: Money
    @usableFromInline package var weekendPrice: Money?
    package var cleaningFee: Money?
    package var petFee: Money?
    package var guestsIncluded: Int?
    package var extraGuestFee: Money?
    package var weeklyDiscount: Percent?
    package var monthlyDiscount: Percent?
    package var petsAllowed: Bool?
    package var minNights: Int?
    package var maxNights: Int?
    package var bookableFrom: CalendarDay?
    package var bookableUntil: CalendarDay?
    package var advanceNoticeDays: Int?

    @inlinable
    package init(pricePerNight: Money) {
        self.pricePerNight = pricePerNight
    }

    /// The price of a night that the calendar does not price.
    @inlinable
    package func usualPrice(on day: CalendarDay) -> Money {
        day.isWeekendNight ? weekendPrice ?? pricePerNight : pricePerNight
    }

    package func discount(forNights nights: Int) -> Percent {
        if nights >= 28, let monthlyDiscount, monthlyDiscount != .zero { return monthlyDiscount }
        return nights >= 7 ? weeklyDiscount ?? .zero : .zero
    }
}
