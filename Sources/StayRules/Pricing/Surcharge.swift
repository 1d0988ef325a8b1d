import StayModel

/// A fee or a tax.
@usableFromInline
package struct Surcharge: Equatable, Sendable {
    @usableFromInline
    package enum Charge: Equatable, Sendable {
        /// Of the rent for a fee, and of the subtotal for a tax.
        case percent(Percent)
        /// Already in the prices, as VAT is: shown, but not added. Only a tax can be.
        case includedPercent(Percent)
        case perStay(Money)
        case perNight(Money)
        case perGuestNight(Money)
        case perGuest(Money)
    }

    package var name: String
    @usableFromInline package var charge: Charge
    /// The most nights that a charge by the night, or a percent, counts.
    @usableFromInline package var maxNights: Int?
    /// It counts the nights from the one and before the other. One that is charged once goes by the check-in day.
    @usableFromInline package var startDate, endDate: CalendarDay?
    @usableFromInline package var adultsOnly: Bool
    /// Only a party with pets pays it, and a charge by the guest then counts the pets.
    @usableFromInline package var petsOnly: Bool
    /// A child who is known to be younger does not pay.
    @usableFromInline package var fromAge: Int?
    /// A stay this long or longer does not pay it.
    @usableFromInline package var exemptFromNights: Int?
    /// Of a flat amount in the settings, where it is not the catalog's. Only listings in that currency may have it.
    package var currency: Currency?

    package init(
        name: String, charge: Charge, maxNights: Int? = nil, adultsOnly: Bool = false, fromAge: Int? = nil,
        exemptFromNights: Int? = nil, currency: Currency? = nil, petsOnly: Bool = false
    ) {
        self.name = name
        self.charge = charge
        self.maxNights = maxNights
        self.adultsOnly = adultsOnly
        self.petsOnly = petsOnly
        self.fromAge = fromAge
        self.exemptFromNights = exemptFromNights
        self.currency = currency
    }

    @inlinable package var isIncluded: Bool {
        if case .includedPercent = charge { true } else { false }
    }

    /// Whether it is an amount, and so has a currency.
    package var isFlat: Bool {
        switch charge {
        case .percent, .includedPercent: false
        case .perStay, .perNight, .perGuestNight, .perGuest: true
        }
    }

    @inlinable package var hasDates: Bool { startDate != nil || endDate != nil }

    @inlinable package var counting: NightCounting {
        let isOnce =
            switch charge {
            case .perStay, .perGuest: true
            default: false
            }
        return NightCounting(
            start: Int32(clamping: startDate?.number ?? .min), end: Int32(clamping: endDate?.number ?? .max),
            most: isOnce ? 0 : Int32(clamping: maxNights ?? .max))
    }

    /// What a stay owes under this rule, or nil if it is exempt or counts none of its nights.
    /// - Parameter base: What a percent is of.
    @inlinable
    package func amount(on base: Money, counting counted: Int, of nights: Int, party: Party) -> Money? {
        guard counted > 0, nights < exemptFromNights ?? .max, party.hasPets || !petsOnly else { return nil }
        var payers: Int { petsOnly ? party.pets : adultsOnly ? party.adults : party.count(fromAge: fromAge ?? 0) }
        return switch charge {
        case .percent(let percent): percent.of(base, for: counted, of: nights, isIncluded: false)
        case .includedPercent(let percent): percent.of(base, for: counted, of: nights, isIncluded: true)
        case .perStay(let amount): amount
        case .perNight(let amount): amount * counted
        case .perGuest(let amount): amount * payers
        case .perGuestNight(let amount): amount * counted * payers
        }
    }
}

/// Which nights of a stay a fee or a tax counts.
@usableFromInline
package struct NightCounting: BitwiseCopyable {
    @usableFromInline let start, end: Int32
    /// Zero for a charge that looks at the first night alone.
    @usableFromInline let most: Int32

    @inlinable
    init(start: Int32, end: Int32, most: Int32) {
        (self.start, self.end, self.most) = (start, end, most)
    }

    @inlinable @inline(__always)
    package func count(from checkIn: CalendarDay, nights: Int) -> Int {
        let inside = min(checkIn.number &+ (most == 0 ? 1 : nights), Int(end)) &- max(checkIn.number, Int(start))
        return max(0, min(inside, max(1, Int(most))))
    }

    /// The fewest and the most of any of a request's stays.
    package func counts(for request: StayRequest) -> (fewest: Int, most: Int) {
        let (arrivals, nights) = (request.arrivals, request.nights)
        // As the check-in moves on, the count rises until that reaches the start, and then falls.
        return (
            min(count(from: arrivals.lowerBound, nights: nights), count(from: arrivals.upperBound, nights: nights)),
            count(from: CalendarDay(number: Int(start)).clamped(to: arrivals), nights: nights)
        )
    }
}
