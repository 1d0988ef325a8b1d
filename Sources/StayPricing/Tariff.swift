import StayModel
import StayRules

/// Whether one offer can be booked, and for how much. This is the only place that decides either:
/// the index merely bounds these answers, and asks here whenever its bounds leave a doubt.
package struct Tariff: Sendable {
    package var terms = Terms()
    /// It need only cover the days asked about, check-out and the turnover nights included.
    package var days = DayTable()
    package var rates = OfferRates()
    package var charges = Charges.none
    /// Minor units in one major unit of the listing's currency.
    package var wholeUnit: Money = 1
    package var today = Today(CalendarDay(number: 0))

    package init() {}

    /// The cheapest bookable stay as a response shows it.
    package func pricedStay(for request: StayRequest) -> PricedStay? {
        guard let bill = cheapestBill(for: request) else { return nil }
        return pricedStay(of: bill)
    }

    /// A stay at the usual nightly price. No date is known, so nothing counts that depends on one: the calendar, the
    /// weekend price, promotions and dated charges.
    package func undatedStay(nights: Int, party: Party) -> PricedStay? {
        var usual = self
        (usual.days, usual.rates) = (DayTable(), OfferRates())
        usual.terms.remove(.weekendPrice)
        usual.terms.remove(.freeCancellationDays)
        let stay = DateRange(checkIn: CalendarDay(number: 0), nights: nights)
        return usual.bill(for: stay, StayRequest(window: stay, party: party), hasDays: false).map(usual.pricedStay(of:))
    }

    private func pricedStay(of bill: Bill) -> PricedStay {
        PricedStay(
            bill: bill, pricePerNight: pricePerNight(of: bill),
            freeCancellationUntil: freeCancellationEnd(checkingIn: bill.stay.checkIn),
            rooms: roomsLeft(during: bill.stay))
    }

    /// The bookable stay with the lowest total, the earliest on a tie. The party's size and pets are not checked.
    package func cheapestBill(for request: StayRequest) -> Bill? {
        var cheapest: Bill?
        for offset in 0...request.window.nights - request.nights {
            let stay = DateRange(checkIn: request.window.checkIn.advanced(by: offset), nights: request.nights)
            if let cheapest, isPricedByItsNights,
                nights(of: stay, party: request.party)?.sum ?? .max >= cheapest.accommodation
            {
                continue
            }
            guard allows(arrival: offset, of: request), let bill = bill(for: stay, request) else { continue }
            if bill.total < cheapest?.total ?? .max { cheapest = bill }
        }
        return cheapest
    }

    /// Whether, among stays of one length, a total never falls as the sum of the plain nightly prices rises.
    var isPricedByItsNights: Bool { charges.areAlikeOnAllDates && !rates.isRated }

    /// Whether the dates allow the stay that begins so many days into the request's window. It may yet have no rate.
    package func allows(arrival: Int, of request: StayRequest) -> Bool {
        guard request.wants(arrival: arrival) else { return false }
        let stay = DateRange(checkIn: request.window.checkIn.advanced(by: arrival), nights: request.nights)
        var isBookable = !request.needsFreeCancellation || freeCancellationEnd(checkingIn: stay.checkIn) != nil
        forEachObstacle(to: stay) { _ in isBookable = false }
        return isBookable
    }

    package func pricePerNight(of bill: Bill) -> Money {
        terms.average(of: bill.accommodation, nights: bill.stay.nights, wholeUnit: wholeUnit)
    }
}
