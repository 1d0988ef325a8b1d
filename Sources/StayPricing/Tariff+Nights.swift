import StayModel
import StayRules

/// The accommodation: each night's price, less `fewerGuestsDiscount`. The charges start from it.
extension Tariff {
    /// For a party that takes every included place.
    @inline(__always)
    package func price(on day: CalendarDay) -> Money {
        days[day].price ?? terms.usualPrice(on: day)
    }

    @inline(__always)
    func price(on day: CalendarDay, for party: Party) -> Money { charged(price(on: day), to: party) }

    func accommodation(for stay: DateRange, party: Party) -> Money {
        var sum = 0
        for day in stay.checkIn..<stay.checkOut {
            sum += price(on: day, for: party)
        }
        return sum
    }

    @inline(__always)
    private func charged(_ price: Money, to party: Party) -> Money {
        guard let discount = terms[.fewerGuestsDiscount] else { return price }
        return max(1, price - discount * max(0, (terms[.guestsIncluded] ?? 1) - party.guests))
    }
}
