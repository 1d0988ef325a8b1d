import StayModel

extension Matches {
    private static let nearbyDays = 7
    private static let mostNearbyDates = 3

    /// Stays of the same length that start up to a week before or after those asked for and have matches, with how
    /// many. The nearest first, and of two as near the earlier.
    package func nearbyDates() throws -> [(stay: DateRange, totalCount: Int)] {
        guard let asked = criteria.filter.stay(promoCode: nil) else { return [] }
        var found: [(stay: DateRange, totalCount: Int)] = []
        for days in 1...Self.nearbyDays {
            for arrival in [
                asked.arrivals.lowerBound.advanced(by: -days), asked.arrivals.upperBound.advanced(by: days),
            ] {
                let stay = DateRange(checkIn: arrival, nights: asked.nights)
                guard [stay.checkIn, stay.checkOut].allSatisfy(CalendarDay.supported.contains) else { continue }
                let moved = try with {
                    $0.filter.dateRange = stay
                    $0.filter.nights = nil
                }
                if moved.count > 0 { found.append((stay, moved.count)) }
                if found.count == Self.mostNearbyDates { return found }
            }
        }
        return found
    }
}
