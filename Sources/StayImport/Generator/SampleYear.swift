import StayModel
import StayRules

/// Invents a year of seasonal prices, stay rules and bookings.
struct SampleYear: Sendable {
    /// A month, and what it does to a price.
    typealias Season = (days: Range<CalendarDay>, factor: Double, isPeak: Bool)

    static let length = 365

    private let days: Range<CalendarDay>
    /// The year cut at each first of the month, with the month's number.
    private let months: [(number: Int, days: Range<CalendarDay>)]
    private let christmas: CalendarDay?

    init(from firstDay: CalendarDay) {
        days = firstDay..<firstDay.advanced(by: Self.length)
        let starts = days.filter { $0 == firstDay || $0.components.day == 1 }
        months = zip(starts, starts.dropFirst() + [days.upperBound]).map { ($0.components.month, $0..<$1) }
        christmas = days.first { $0.components.month == 12 && $0.components.day == 25 }
    }

    var firstDay: CalendarDay { days.lowerBound }

    /// `demand`, from 0 to 1, is about the share of the nearest nights that are booked.
    func calendar(for listing: Listing, peakMonth: Int, demand: Double, with dice: inout Dice) -> [CalendarEntry] {
        let style = dice.fraction()
        var entries = style < 0.25 ? [] : seasons(for: listing, peakMonth: peakMonth, with: &dice)
        if style > 0.94 { entries += weeklyPrices(around: listing[.pricePerNight] ?? 0, with: &dice) }
        if dice.chance(0.02) { entries += saturdayChangeovers(in: peakMonth) }
        if let christmas, dice.chance(0.15) {
            entries.append(entry(christmas..<christmas.advanced(by: 1), DayRules(noCheckIn: true, noCheckOut: true)))
        }
        return entries + bookings(minNights: listing[.minNights] ?? 1, demand: demand, with: &dice)
    }

    /// Dearer in the peak month and the two beside it, and cheaper half a year away.
    func seasons(peakMonth: Int, swing: Double) -> [Season] {
        months.map { month in
            let apart = abs(month.number - peakMonth)
            return (month.days, 1 + swing * [1, 0.6, 0, 0, 0, -0.4, -0.4][min(apart, 12 - apart)], apart == 0)
        }
    }

    private func seasons(for listing: Listing, peakMonth: Int, with dice: inout Dice) -> [CalendarEntry] {
        let swing = dice.between(0.15, 0.6)
        let peakMinimum = dice.maybe(0.3) { $0.roll(3...7) }
        var entries: [CalendarEntry] = []
        for month in seasons(peakMonth: peakMonth, swing: swing) where month.factor != 1 {
            let rules = DayRules(
                price: dollars(Double(listing[.pricePerNight] ?? 0) / 100 * month.factor),
                minNights: month.isPeak ? peakMinimum.map { max($0, listing[.minNights] ?? 1) } : nil)
            if entries.last?.rules == rules, entries.last?.end == month.days.lowerBound {
                entries[entries.count - 1].end = month.days.upperBound
            } else {
                entries.append(entry(month.days, rules))
            }
        }
        return entries
    }

    /// What a pricing tool does: a new price for each of the next 26 weeks.
    private func weeklyPrices(around price: Money, with dice: inout Dice) -> [CalendarEntry] {
        (0..<26).map { week in
            let start = days.lowerBound.advanced(by: 7 * week)
            let rules = DayRules(price: dollars(Double(price) / 100 * dice.between(0.8, 1.45)))
            return entry(start..<start.advanced(by: 7), rules)
        }
    }

    private func saturdayChangeovers(in peakMonth: Int) -> [CalendarEntry] {
        let peak = months.filter { $0.number == peakMonth }.flatMap(\.days)
        let sundays = peak.filter { !$0.isWeekendNight && $0.advanced(by: -1).isWeekendNight }
        return sundays.map { entry($0..<$0.advanced(by: 6), DayRules(noCheckIn: true, noCheckOut: true)) }
    }

    /// They thin out towards the end of the year, as bookings do.
    private func bookings(minNights: Int, demand: Double, with dice: inout Dice) -> [CalendarEntry] {
        var entries: [CalendarEntry] = []
        var offset = -dice.roll(0...20)
        while offset < Self.length {
            let nights = max(minNights, dice.chance(0.12) ? dice.roll(10...24) : dice.roll(2...7))
            let occupancy = demand * (1 - 0.6 * Double(offset) / Double(Self.length))
            offset += Int(dice.between(0, 2) * Double(nights) * (1 - occupancy) / occupancy)
            let booked = (offset..<offset + nights).clamped(to: 0..<Self.length)
            if !booked.isEmpty {
                let first = days.lowerBound.advanced(by: booked.lowerBound)
                entries.append(entry(first..<first.advanced(by: booked.count), DayRules(blocked: true)))
            }
            offset += nights
        }
        return entries
    }

    private func entry(_ days: Range<CalendarDay>, _ rules: DayRules) -> CalendarEntry {
        CalendarEntry(start: days.lowerBound, end: days.upperBound, rules: rules)
    }
}

/// To the nearest whole dollar, as hosts set prices, and at least one.
func dollars(_ amount: Double) -> Money { max(1, Int(amount.rounded())) * 100 }
