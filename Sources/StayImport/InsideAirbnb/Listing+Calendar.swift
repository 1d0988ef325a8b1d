import StayModel
import StayRules

extension Listing {
    /// Takes on an export's days, keeping only what differs from the listing's own terms. Other days are closed.
    mutating func adopt(_ days: [CalendarEntry], withPrices: Bool) {
        guard let first = days.map(\.start).min(), let end = days.map(\.end).max() else {
            calendar = [.blockedForever]
            return
        }
        self[day: .bookableFrom] = first
        self[day: .bookableUntil] = min(end, CalendarDay.supported.upperBound)
        var covered = first
        for var entry in days.sorted(by: { $0.start < $1.start }) {
            if covered < entry.start {
                calendar.join(CalendarEntry(start: covered, end: entry.start, rules: DayRules(blocked: true)))
            }
            covered = max(covered, entry.end)
            if !withPrices || entry.rules.price == self[.pricePerNight] { entry.rules.price = nil }
            if entry.rules.minNights == self[.minNights] ?? 1 { entry.rules.minNights = nil }
            if entry.rules.maxNights == self[.maxNights] { entry.rules.maxNights = nil }
            if entry.rules != DayRules() { calendar.join(entry) }
        }
    }
}

extension [CalendarEntry] {
    /// The median price of the days that have one.
    var usualPrice: Money? {
        let prices = flatMap { entry in
            entry.rules.price.map { [Money](repeating: $0, count: entry.start.distance(to: entry.end)) } ?? []
        }
        return prices.isEmpty ? nil : prices.sorted()[(prices.count - 1) / 2]
    }
}
