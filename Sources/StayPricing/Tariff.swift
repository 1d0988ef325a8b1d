import StayModel
import StayRules

/// Whether one offer can be booked, and for how much. This is the only place that decides either:
/// the index merely bounds these answers, and asks here whenever its bounds leave a doubt.
package struct Tariff: Sendable {
    package var terms = Terms()
    /// It need only cover the days asked about, check-out and the turnover nights included.
    package var days = DayTable()
    package var charges = Charges.none
    /// Minor units in one major unit of the listing's currency.
    package var wholeUnit: Money = 1
    package var today = Today(CalendarDay(number: 0))

    package init() {}

    /// The cheapest bookable stay as a response shows it.
    package func pricedStay(for request: StayRequest) -> PricedStay? { cheapestBill(for: request).map(pricedStay(of:)) }

    /// A stay at the usual nightly price. No date is known, so nothing counts that depends on one: the calendar, the
    /// weekend price and promotions.
    package func undatedStay(nights: Int, party: Party) -> PricedStay {
        var usual = self
        usual.days = DayTable()
        usual.terms.remove(.weekendPrice)
        usual.terms.remove(.freeCancellationDays)
        let stay = DateRange(checkIn: CalendarDay(number: 0), nights: nights)
        return usual.pricedStay(of: usual.bill(for: stay, StayRequest(window: stay, party: party), isPromoted: false))
    }

    private func pricedStay(of bill: Bill) -> PricedStay {
        PricedStay(
            bill: bill, pricePerNight: pricePerNight(of: bill),
            freeCancellationUntil: freeCancellationEnd(checkingIn: bill.stay.checkIn),
            roomsLeft: roomsLeft(during: bill.stay))
    }

    /// The bookable stay with the lowest total, the earliest on a tie. The party's size and pets are not checked.
    package func cheapestBill(for request: StayRequest) -> Bill? {
        var cheapest: Bill?
        for offset in 0...request.window.nights - request.nights {
            let stay = DateRange(checkIn: request.window.checkIn.advanced(by: offset), nights: request.nights)
            // But for a promotion, a total never falls as the accommodation rises.
            if let cheapest, charges.rules.promotions.isEmpty,
                accommodation(for: stay, party: request.party) >= cheapest.accommodation
            {
                continue
            }
            guard allows(arrival: offset, of: request) else { continue }
            let bill = bill(for: stay, request)
            if bill.total < cheapest?.total ?? .max { cheapest = bill }
        }
        return cheapest
    }

    /// Whether the dates allow the stay that begins so many days into the request's window.
    package func allows(arrival: Int, of request: StayRequest) -> Bool {
        let stay = DateRange(checkIn: request.window.checkIn.advanced(by: arrival), nights: request.nights)
        var isBookable = !request.needsFreeCancellation || freeCancellationEnd(checkingIn: stay.checkIn) != nil
        forEachObstacle(to: stay) { _ in isBookable = false }
        return isBookable
    }

    package func pricePerNight(of bill: Bill) -> Money {
        terms.average(of: bill.accommodation, nights: bill.stay.nights, wholeUnit: wholeUnit)
    }
}
