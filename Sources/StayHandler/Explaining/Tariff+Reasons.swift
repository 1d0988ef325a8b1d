import StayIndex
import StayModel
import StayPricing
import StayRules

extension Tariff {
    /// In words, with the nights and the rules. Empty if one of the request's stays can be booked.
    func reasons(against request: StayRequest, for party: Party) -> [String] {
        var reasons: [String] = []
        for arrival in request.wantedArrivals {
            let stay = DateRange(checkIn: arrival, nights: request.nights)
            let obstacles = obstacles(to: stay, party: party)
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
            let closed = (window.checkIn..<window.checkOut).filter { days[$0].blocked || roomsLeft(on: $0).ofPlan == 0 }
            guard !closed.isEmpty else {
                guard isWithinTurnover(stay) else {
                    return "no one room is free on all the nights from \(stay.checkIn)"
                }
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
            let first = today.first(daysAhead: terms[.advanceNoticeDays] ?? 0)
            guard stay.checkIn >= first, let cutoff = terms[.sameDayCutoff] else {
                return "the earliest check-in is \(first)"
            }
            return "a stay from \(stay.checkIn) had to be booked by \(FieldType.time(cutoff)) on that day"
        case .noRate: return "it has no rate for this party from \(stay.checkIn) to \(stay.checkOut)"
        case .tooFarAhead:
            return "the latest check-in is \(today.last(daysAhead: terms[.maxAdvanceDays] ?? 0))"
        case .tooManyGuests, .noPets, .openQuestion: return obstacle.rawValue
        }
    }
}
