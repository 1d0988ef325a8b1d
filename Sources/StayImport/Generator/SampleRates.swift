import StayModel
import StayRules

/// Prices a listing as a channel manager would: a hotel's nights by head count, and a home's stays by their length.
struct SampleRates: Sendable {
    private static let lengths = 1...30

    let year: SampleYear

    func add(to listing: inout Listing, in city: City, with dice: inout Dice) {
        let swing = dice.between(0.15, 0.6)
        let seasons = year.seasons(peakMonth: city.peakMonth, swing: swing)
        if listing.roomTypes.isEmpty {
            listing.book.rates = totals(around: Self.dropPrices(of: &listing), in: seasons, with: &dice)
        }
        for place in listing.roomTypes.indices {
            let price = Self.dropPrices(of: &listing.roomTypes[place])
            let capacity = listing.roomTypes[place][.guests] ?? 1
            listing.roomTypes[place].book.rates = prices(around: price, upTo: capacity, in: seasons, with: &dice)
        }
    }

    /// Takes out what rates leave unused, and returns its usual price.
    private static func dropPrices(of layer: inout Listing) -> Double {
        for field in [StandardField.weekendPrice, .weeklyDiscountPercent, .monthlyDiscountPercent] {
            layer[field] = nil
        }
        layer.planCalendars = [:]
        for index in layer.calendar.indices { layer.calendar[index].rules.price = nil }
        layer.calendar.removeAll { $0.rules == DayRules() }
        return Double(layer[.pricePerNight] ?? 0) / 100
    }

    /// The longer the stay, the less each night costs.
    private func totals(around price: Double, in seasons: [SampleYear.Season], with dice: inout Dice) -> [RateEntry] {
        let rebate = dice.between(0.05, 0.35)
        return seasons.flatMap { season in
            let night = price * season.factor * dice.between(0.95, 1.05)
            return Self.lengths.map { nights in
                let total = night * Double(nights) * (1 - rebate * Double(nights - 1) / Double(nights + 6))
                let rate = Rate(.total(nights: nights), amount: dollars(total))
                return RateEntry(start: season.days.lowerBound, end: season.days.upperBound, rate)
            }
        }
    }

    private func prices(
        around price: Double, upTo capacity: Int, in seasons: [SampleYear.Season], with dice: inout Dice
    ) -> [RateEntry] {
        let ladder = [(1, dice.between(0.75, 0.95)), (2, 1), (max(3, capacity), dice.between(1.1, 1.4))]
        return seasons.flatMap { season in
            season.days.flatMap { day in
                let night = price * season.factor * (day.isWeekendNight ? 1.15 : 1) * dice.between(0.9, 1.1)
                return ladder.map { heads, factor in
                    let rate = Rate(.price, guests: heads, amount: dollars(night * factor))
                    return RateEntry(start: day, end: day.advanced(by: 1), rate)
                }
            }
        }
    }
}
