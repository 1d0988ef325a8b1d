import StayModel
import StayRules

/// When a listing can be booked. The index's `Availability` and `StayLimits` say the same of many rows at once.
extension Tariff {
    /// Reports each reason that the dates give for refusing `stay`.
    @inline(__always)
    package func forEachObstacle(to stay: DateRange, _ report: (Obstacle) -> Void) {
        let arrival = days[stay.checkIn]
        var shortest = arrival.minNights ?? terms[.minNights] ?? 1
        var isBlocked = isWithinTurnover(stay)
        let roomCount = terms.roomCount
        for night in stay.checkIn.number..<stay.checkOut.number {
            let rules = days[CalendarDay(number: night)]
            isBlocked = isBlocked || rules.blocked || rules.roomsLeft(of: roomCount) == 0
            shortest = max(shortest, rules.minNightsThrough ?? 1)
        }
        if isBlocked || (!rates.isEmpty && roomsLeft(during: stay).ofPlan == 0) { report(.blocked) }
        if stay.nights < shortest { report(.minNights) }
        if stay.nights > arrival.maxNights ?? terms[.maxNights] ?? .max { report(.maxNights) }
        if arrival.noCheckIn { report(.noCheckIn) }
        if days[stay.checkOut].noCheckOut { report(.noCheckOut) }
        if !isWithinBookableDates(stay) { report(.outsideBookableDates) }
        if isTooSoon(stay.checkIn) { report(.tooSoon) }
        if isTooFarAhead(stay.checkIn) { report(.tooFarAhead) }
    }

    /// The same, and that this party has no rate.
    package func obstacles(to stay: DateRange, party: Party) -> [Obstacle] {
        var obstacles: [Obstacle] = []
        forEachObstacle(to: stay) { obstacles.append($0) }
        return obstacles + (nights(of: stay, party: party) == nil ? [.noRate] : [])
    }

    package func roomsLeft(on day: CalendarDay) -> RoomsLeft {
        RoomsLeft(ofType: days[day].roomsLeft(of: terms.roomCount), allotted: rates.allotment(on: day) ?? .max)
    }

    /// Where reservations name their rooms, a stay needs one that is free throughout.
    func roomsLeft(during stay: DateRange) -> RoomsLeft {
        let roomCount = terms.roomCount
        var (left, allotted) = (Int.max, Int.max)
        for night in stay.checkIn.number..<stay.checkOut.number {
            left = min(left, days[CalendarDay(number: night)].roomsLeft(of: roomCount))
        }
        guard !rates.isEmpty else { return RoomsLeft(ofType: left) }
        for night in stay.checkIn..<stay.checkOut { allotted = min(allotted, rates.allotment(on: night) ?? .max) }
        let gap = terms[.turnoverNights] ?? 0
        let taken = rates.unitsTaken(from: stay.checkIn.advanced(by: -gap), to: stay.checkOut.advanced(by: gap))
        return RoomsLeft(ofType: taken == 0 ? left : min(left, roomCount - taken), allotted: allotted)
    }

    /// Whether a blocked night lies too close before or after the stay.
    package func isWithinTurnover(_ stay: DateRange) -> Bool {
        (0..<(terms[.turnoverNights] ?? 0)).contains { gap in
            days[stay.checkIn.advanced(by: -1 - gap)].blocked || days[stay.checkOut.advanced(by: gap)].blocked
        }
    }

    package func isWithinBookableDates(_ stay: DateRange) -> Bool {
        stay.checkIn >= terms[day: .bookableFrom] ?? stay.checkIn
            && stay.checkOut <= terms[day: .bookableUntil] ?? stay.checkOut
    }

    package func isTooSoon(_ day: CalendarDay) -> Bool {
        day < today.first(daysAhead: terms[.advanceNoticeDays] ?? 0)
            || terms[.sameDayCutoff].map { today.hasReached(minute: $0, of: day) } == true
    }

    package func isTooFarAhead(_ day: CalendarDay) -> Bool {
        terms[.maxAdvanceDays].map { day > today.last(daysAhead: $0) } ?? false
    }

    /// The last day on which the stay can be cancelled for free; nil if there is none, or it has passed.
    package func freeCancellationEnd(checkingIn day: CalendarDay) -> CalendarDay? {
        guard let notice = terms[.freeCancellationDays] else { return nil }
        let last = day.advanced(by: -notice)
        return last >= today.latest ? last : nil
    }
}

extension Terms {
    package func forEachObstacle(to party: Party, _ report: (Obstacle) -> Void) {
        if party.guests > guests || party.adults > self[.maxAdults] ?? .max
            || party.children > self[.maxChildren] ?? .max
        {
            report(.tooManyGuests)
        }
        if party.hasPets, !allowsPets { report(.noPets) }
    }
}
