import StayIndex
import StayModel
import StayPricing
import StayRules

extension Tariff {
    /// In words, with the nights and the rules. Empty if one of the request's stays can be booked.
    func reasons(against request: StayRequest) -> [String] {
        var reasons: [String] = []
        for arrival in request.arrivals {
            var obstacles: [Obstacle] = []
            let stay = DateRange(checkIn: arrival, nights: request.nights)
            forEachObstacle(to: stay) { obstacles.append($0) }
            guard !obstacles.isEmpty else { return [] }
            for reason in obstacles.map({ describe($0, to: stay, in: request.window) }) where !reasons.contains(reason)
            {
                reasons.append(reason)
            }
        }
        return reasons
    }

    private func describe(_ obstacle: Obstacle, to stay: DateRange, in window: DateRange) -> String {
        let arrival = days[stay.checkIn]
        switch obstacle {
        case .blocked:
            let closed = (window.checkIn..<window.checkOut).filter { days[$0].blocked || roomsLeft(on: $0) == 0 }
            guard !closed.isEmpty else {
                return "a booking is within its \(terms[.turnoverNights] ?? 0) turnover nights"
            }
            return "booked or closed on the night of " + closed.map(\.description).joined(separator: ", ")
        case .minNights:
            let through = (stay.checkIn..<stay.checkOut).compactMap { days[$0].minNightsThrough }
            return "the shortest stay is \((through + [arrival.minNights ?? terms[.minNights] ?? 1]).max() ?? 1) nights"
        case .maxNights: return "the longest stay is \(arrival.maxNights ?? terms[.maxNights] ?? 0) nights"
        case .noCheckIn: return "no check-in on \(stay.checkIn)"
        case .noCheckOut: return "no check-out on \(stay.checkOut)"
        case .outsideBookableDates:
            let ends = [
                terms[day: .bookableFrom].map { "from \($0)" }, terms[day: .bookableUntil].map { "until \($0)" },
            ]
            return "it is bookable only " + ends.compactMap(\.self).joined(separator: " ")
        case .tooSoon:
            return
                "the earliest check-in is \(today.first(daysAhead: terms[.advanceNoticeDays] ?? 0))"
        case .tooFarAhead:
            return "the latest check-in is \(today.last(daysAhead: terms[.maxAdvanceDays] ?? 0))"
        case .tooManyGuests, .noPets, .openQuestion: return obstacle.rawValue
        }
    }
}
