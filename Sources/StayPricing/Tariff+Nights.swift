import StayModel
import StayRules

/// The accommodation: each night's price, less `fewerGuestsDiscount`. The charges start from it.
extension Tariff {
    /// What the terms say of any night, for one party.
    struct NightPrices {
        fileprivate let weekday, weekend, discount: Money
    }

    /// The nights of a stay, added up.
    struct Nights {
        var sum: Money = 0
        /// How many are priced by heads, and so have no fee for extra guests.
        var byHeads = 0
        /// Whether one total priced them all, which no long-stay discount lowers.
        var isByLength = false
    }

    package struct Night {
        package let price: Money
        let isByHeads: Bool
    }

    @inline(__always)
    func nightPrices(for party: Party) -> NightPrices {
        let weekday = terms.adjusted(terms.pricePerNight)
        return NightPrices(
            weekday: weekday, weekend: terms[.weekendPrice].map(terms.adjusted) ?? weekday,
            discount: terms[.fewerGuestsDiscount].map { $0 * max(0, (terms[.guestsIncluded] ?? 1) - party.guests) } ?? 0
        )
    }

    /// - Precondition: It is not rated.
    @inline(__always)
    func price(on day: CalendarDay, by usual: NightPrices) -> Money {
        let price =
            terms.price(under: days[day])
            ?? (usual.weekend == usual.weekday || day.isWeekendNight ? usual.weekend : usual.weekday)
        return usual.discount == 0 ? price : max(1, price - usual.discount)
    }

    /// Nil if the stay has no rate.
    /// - Parameter each: Gets the price of each night, in order.
    @inline(__always)
    func nights(of stay: DateRange, party: Party, each: (Money) -> Void = { _ in }) -> Nights? {
        let usual = nightPrices(for: party)
        guard !rates.isRated else { return ratedNights(of: stay, party: party, less: usual.discount, each: each) }
        var sum = 0
        for day in stay.checkIn.number..<stay.checkOut.number {
            let price = price(on: CalendarDay(number: day), by: usual)
            sum += price
            each(price)
        }
        return Nights(sum: sum)
    }

    /// They add up to the accommodation. Nil if the stay has no rate.
    package func nightlyPrices(of stay: DateRange, party: Party) -> [Money]? {
        var prices: [Money] = []
        return nights(of: stay, party: party) { prices.append($0) }.map { _ in prices }
    }

    /// What a night costs in a stay that no total prices. Nil if it has no rate.
    package func night(on day: CalendarDay, heads: Int) -> Night? {
        let plain = days[day]
        let own = OfferRates.price(in: rates.own, on: day, heads: heads)
        if let choice = own ?? (plain.isPlansPrice ? nil : OfferRates.price(in: rates.common, on: day, heads: heads)) {
            return choice.amount.map { Night(price: charged($0, on: day, isPlans: own != nil), isByHeads: true) }
        }
        let usual = (day.isWeekendNight ? terms[.weekendPrice] : nil) ?? terms.pricePerNight
        guard let price = plain.price ?? (terms[.onlyPricedNights] == 1 ? nil : usual), price > 0 else { return nil }
        return Night(price: charged(price, on: day, isPlans: plain.isPlansPrice), isByHeads: false)
    }

    /// The least that the night can cost a party that takes every included place, or any party where prices go by heads.
    /// Where stays from that day go by their length, it is their least for a night. Nil if it has no rate.
    package func lowestPrice(on day: CalendarDay) -> Money? {
        var least: Money?
        let isPlans = rates.forEachTotal(on: day, upTo: .max) { rate, _ in
            if let price = rate.nightlyPrice { least = min(least ?? price, price) }
        }
        if let isPlans { return least.map { charged($0, on: day, isPlans: isPlans) } }
        return (1...(rates.isRated ? terms.guests : 1)).lazy.compactMap { night(on: day, heads: $0)?.price }.min()
    }

    /// Whether a total from one of the 31 days before reaches this night, which then needs no price of its own.
    package func mayBeInStayByLength(_ night: CalendarDay) -> Bool {
        (1...31).contains { earlier in
            var reaches = false
            _ = rates.forEachTotal(on: night.advanced(by: -earlier), upTo: .max) {
                reaches = reaches || ($1 > earlier && $0.amount > 0)
            }
            return reaches
        }
    }

    private func ratedNights(of stay: DateRange, party: Party, less discount: Money, each: (Money) -> Void) -> Nights? {
        let heads = party.guests - party.childAges.count { charges.childPrice(at: $0) != nil }
        var total = OfferRates.Choice()
        let isPlans = rates.forEachTotal(on: stay.checkIn, upTo: stay.nights) { rate, nights in
            if nights == stay.nights { total.consider(rate, forHeads: heads) }
        }
        var nights = Nights(isByLength: isPlans != nil)
        for offset in 0..<stay.nights {
            let day = stay.checkIn.advanced(by: offset)
            let found =
                isPlans == nil
                ? night(on: day, heads: heads)
                : total.amount.map {
                    let share = $0 / stay.nights + (offset < $0 % stay.nights ? 1 : 0)
                    return Night(price: charged(share, on: day, isPlans: isPlans == true), isByHeads: total.isByHeads)
                }
            guard let found else { return nil }
            let price = found.isByHeads ? found.price : max(1, found.price - discount)
            nights.sum += price
            nights.byHeads += found.isByHeads ? 1 : 0
            each(price)
        }
        return nights
    }

    /// After the day's season, and the plan's adjustments unless the price is the plan's own.
    private func charged(_ price: Money, on day: CalendarDay, isPlans: Bool) -> Money {
        let seasonal = max(1, rates.season(on: day).map { (price * $0 + 500_000) / 1_000_000 } ?? price)
        // Two of the greatest adjustments on the greatest price would overflow.
        return isPlans ? seasonal : terms.adjusted(min(seasonal, Limits.maxAmount))
    }
}
