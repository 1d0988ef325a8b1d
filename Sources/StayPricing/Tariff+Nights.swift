import StayModel
import StayRules

/// The accommodation: each night's price, less `fewerGuestsDiscount`. The charges start from it.
extension Tariff {
    /// What the terms say of any night, for one party.
    struct NightPrices {
        fileprivate let weekday, weekend, discount: Money
    }

    /// For a party that takes every included place.
    package func price(on day: CalendarDay) -> Money { price(on: day, by: nightPrices(for: Party(guests: .max))) }

    @inline(__always)
    func nightPrices(for party: Party) -> NightPrices {
        let weekday = terms.adjusted(terms.pricePerNight)
        return NightPrices(
            weekday: weekday, weekend: terms[.weekendPrice].map(terms.adjusted) ?? weekday,
            discount: terms[.fewerGuestsDiscount].map { $0 * max(0, (terms[.guestsIncluded] ?? 1) - party.guests) } ?? 0
        )
    }

    @inline(__always)
    func price(on day: CalendarDay, by usual: NightPrices) -> Money {
        let price =
            days[day].price ?? (usual.weekend == usual.weekday || day.isWeekendNight ? usual.weekend : usual.weekday)
        return usual.discount == 0 ? price : max(1, price - usual.discount)
    }

    func accommodation(for stay: DateRange, party: Party) -> Money {
        let usual = nightPrices(for: party)
        var sum = 0
        for day in stay.checkIn.number..<stay.checkOut.number { sum += price(on: CalendarDay(number: day), by: usual) }
        return sum
    }
}
