import StayModel
import StayRules

extension Sampler {
    /// Of every kind, on a few weeks from `first`.
    package mutating func rates(from first: CalendarDay, upTo dearest: Money) -> [RateEntry] {
        let kinds = pick([[0], [0, 1], [1], [2], [2, 2, 0], [0, 1, 2]])
        return (0..<between(1...5)).flatMap { _ in
            let start = first.advanced(by: between(-3...30))
            let (end, weekdays) = (start.advanced(by: between(1...40)), Weekdays(rawValue: pick([127, 127, 48, 95])))
            let heads = pick([[0], [1, 2, 3], [2, 4], [2, 12]])
            let rates =
                switch pick(kinds) {
                case 0: heads.filter { $0 > 0 }.map { Rate(.price, guests: $0, amount: amount(upTo: dearest)) }
                case 1: [Rate(.season, amount: pick([1, 700_000, 1_333_333, 11_000_000]))]
                default:
                    pick([[1, 2, 3, 7], [3], [2, 3, 9, 28, 40]]).flatMap { nights in
                        heads.map { Rate(.total(nights: nights), guests: $0, amount: nights * amount(upTo: dearest)) }
                    }
                }
            return rates.map { RateEntry(start: start, end: end, weekdays: weekdays, $0) }
        }
    }

    /// Rates, nights with none, and charges with dates.
    package mutating func addRates(to listing: inout Listing) {
        if chance(0.7) { listing.book.rates = rates(from: Self.firstDay, upTo: 60_000) }
        listing[flag: .onlyPricedNights] = maybe(0.1, true)
        for place in listing.calendar.indices where chance(0.05) { listing.calendar[place].rules.price = 0 }
        for place in listing.rules.fees.indices {
            listing.rules.fees[place].startDate = maybe(0.4, Self.firstDay.advanced(by: between(0...20)))
            listing.rules.fees[place].endDate = maybe(0.4, Self.firstDay.advanced(by: between(21...60)))
        }
        guard chance(0.2) else { return }
        listing.rules.taxes.append(Surcharge(name: "Levy", charge: .percent(Percent(millionths: 50_000)), maxNights: 5))
    }

    private mutating func amount(upTo dearest: Money) -> Money { chance(0.04) ? 0 : between(dearest / 3...dearest) }
}
