import StayModel

/// Whether one listing can be booked, and for how much. This is the only place that decides either:
/// the index merely bounds these answers, and asks here whenever its bounds leave a doubt.
package struct Tariff: Sendable {
    package var terms: Terms
    /// It need only cover the days asked about, check-out included.
    package var schedule: Schedule
    package var serviceFee: Percent
    package var taxes: [TaxRule]

    package init(terms: Terms, schedule: Schedule, serviceFee: Percent, taxes: [TaxRule]) {
        self.terms = terms
        self.schedule = schedule
        self.serviceFee = serviceFee
        self.taxes = taxes
    }

    /// The cheapest bookable stay as a response shows it.
    package func pricedStay(for request: StayRequest, in currency: Currency) -> PricedStay? {
        cheapestBill(for: request).map {
            PricedStay(bill: $0, pricePerNight: pricePerNight(of: $0, in: currency), party: request.party, taxes: taxes)
        }
    }

    /// The bookable stay with the lowest total, the earliest on a tie. The party's size and pets are not checked.
    package func cheapestBill(for request: StayRequest) -> Bill? {
        var cheapest: Bill?
        for arrival in request.arrivals {
            let stay = DateRange(checkIn: arrival, nights: request.nights)
            // A total never falls as the accommodation rises.
            if let cheapest, accommodation(for: stay) >= cheapest.accommodation { continue }
            var isBookable = true
            forEachObstacle(to: stay, today: request.today) { _ in isBookable = false }
            guard isBookable else { continue }
            let bill = bill(for: stay, party: request.party)
            if bill.total < cheapest?.total ?? .max { cheapest = bill }
        }
        return cheapest
    }

    /// Reports each reason that the dates give for refusing `stay`.
    package func forEachObstacle(to stay: DateRange, today: CalendarDay?, _ report: (Obstacle) -> Void) {
        let arrival = schedule[stay.checkIn]
        if (stay.checkIn..<stay.checkOut).contains(where: { schedule[$0].blocked }) { report(.blocked) }
        if stay.nights < arrival.minNights ?? terms[.minNights] ?? 1 { report(.minNights) }
        if stay.nights > arrival.maxNights ?? terms[.maxNights] ?? .max { report(.maxNights) }
        if arrival.noCheckIn { report(.noCheckIn) }
        if schedule[stay.checkOut].noCheckOut { report(.noCheckOut) }
        if !isWithinBookableDates(stay) { report(.outsideBookableDates) }
        if isTooSoon(stay.checkIn, today: today) { report(.tooSoon) }
    }

    package func isWithinBookableDates(_ stay: DateRange) -> Bool {
        stay.checkIn >= terms[day: .bookableFrom] ?? stay.checkIn
            && stay.checkOut <= terms[day: .bookableUntil] ?? stay.checkOut
    }

    package func isTooSoon(_ day: CalendarDay, today: CalendarDay?) -> Bool {
        today.map { $0.distance(to: day) < terms[.advanceNoticeDays] ?? 0 } ?? false
    }

    package func price(on day: CalendarDay) -> Money {
        schedule[day].price ?? terms.usualPrice(on: day)
    }

    private func accommodation(for stay: DateRange) -> Money {
        (stay.checkIn..<stay.checkOut).reduce(0) { $0 + price(on: $1) }
    }

    package func bill(for stay: DateRange, party: Party) -> Bill {
        let accommodation = accommodation(for: stay)
        let extraGuests = max(0, party.guests - (terms[.guestsIncluded] ?? 1))
        var bill = Bill(
            stay: stay,
            accommodation: accommodation,
            discount: terms.discount(forNights: stay.nights).of(accommodation),
            extraGuestFee: extraGuests * stay.nights * (terms[.extraGuestFee] ?? 0),
            petFee: party.hasPets ? terms[.petFee] ?? 0 : 0,
            cleaningFee: terms[.cleaningFee] ?? 0)
        bill.serviceFee = serviceFee.of(bill.subtotal)
        for rule in taxes where !rule.isIncluded {
            bill.addedTaxes += rule.amount(subtotal: bill.subtotal, nights: stay.nights, party: party) ?? 0
        }
        return bill
    }

    /// The stay's average night, rounded half up: to a whole amount where the listing's own price is whole,
    /// since apps decode such prices as integers, and otherwise to the minor unit.
    package func pricePerNight(of bill: Bill, in currency: Currency) -> Money {
        let step = terms.pricePerNight % currency.wholeUnit == 0 ? currency.wholeUnit : 1
        let divisor = step * bill.stay.nights
        return (2 * bill.accommodation + divisor) / (2 * divisor) * step
    }
}
