import StayModel

/// The rates of one offer, and its reservations near some days. Its memory serves one offer after another.
package struct OfferRates: Sendable {
    /// Of the rates for one length, that which a party pays: the least that holds it, and the later on a tie.
    package struct Choice: BitwiseCopyable {
        /// Whether those that go by heads have beaten the others.
        package private(set) var isByHeads = false
        private var guests = Int.max
        private var chosen = 0

        package init() {}

        /// Nil is no rate.
        package var amount: Money? { chosen > 0 ? chosen : nil }

        @inline(__always)
        package mutating func consider(_ rate: Rate, forHeads heads: Int) {
            guard rate.guests > 0 else {
                if !isByHeads { chosen = rate.amount }
                return
            }
            if !isByHeads { (isByHeads, chosen) = (true, 0) }
            if rate.guests >= heads, rate.guests <= guests { (guests, chosen) = (rate.guests, rate.amount) }
        }
    }

    /// Whether any night may cost other than its terms and its calendar's plain prices say, or have no rate.
    package var isRated = false { didSet { isEmpty = !isRated && reservations.isEmpty } }
    /// Those that name no plan, and those that name the offer's. Later ones win.
    package var common: [RateCalendar] = []
    package var own: [RateCalendar] = []
    /// Those that have not expired.
    package var reservations: [Reservation] = [] { didSet { isEmpty = !isRated && reservations.isEmpty } }
    package var plan: Int?

    package init() {}

    /// Stored, so that asking copies nothing.
    package private(set) var isEmpty = true

    package mutating func removeAll() {
        isRated = false
        common.removeAll(keepingCapacity: true)
        own.removeAll(keepingCapacity: true)
        reservations.removeAll(keepingCapacity: true)
    }

    /// Nil if none of these has a price by heads for the night.
    @inline(__always)
    package static func price(in calendars: [RateCalendar], on day: CalendarDay, heads: Int) -> Choice? {
        var choice = Choice()
        for calendar in calendars {
            for rate in calendar[day] {
                if case .total = rate.kind { break }
                if case .price = rate.kind { choice.consider(rate, forHeads: heads) }
            }
        }
        return choice.isByHeads ? choice : nil
    }

    /// Gives the totals of the stays that start on a day: the plan's own if it has any.
    /// - Returns: Whether they are the plan's own. Nil if there are none.
    @inline(__always)
    package func forEachTotal(on day: CalendarDay, upTo longest: Int, _ body: (Rate, _ nights: Int) -> Void) -> Bool? {
        func hasTotals(_ calendars: [RateCalendar]) -> Bool {
            var hasAny = false
            for calendar in calendars {
                for rate in calendar[day] {
                    guard case .total(let nights) = rate.kind else { continue }
                    hasAny = true
                    guard nights <= longest else { break }
                    body(rate, nights)
                }
            }
            return hasAny
        }
        return hasTotals(own) ? true : hasTotals(common) ? false : nil
    }

    /// The millionths of its price that the night costs.
    package func season(on day: CalendarDay) -> Int? { latest(.season, on: day) }

    /// The rooms that its plan may still sell. Nil if only the room type limits them.
    package func allotment(on day: CalendarDay) -> Int? {
        guard !own.isEmpty, let allotted = latest(.allotment, on: day) else { return nil }
        let held = reservations.reduce(0) { sum, hold in
            hold.isHold && hold.plan == plan && hold.start <= day && day < hold.end ? sum + Int(hold.rooms) : sum
        }
        return max(0, allotted - held)
    }

    /// How many named rooms are taken on any of these nights.
    package func unitsTaken(from start: CalendarDay, to end: CalendarDay) -> Int {
        var seen = InlineArray<64, UInt64>(repeating: 0)
        return reservations.count { reservation in
            guard let unit = reservation.unit, reservation.start < end, start < reservation.end else { return false }
            defer { seen[unit >> 6] |= 1 << UInt64(unit & 63) }
            return seen[unit >> 6] >> UInt64(unit & 63) & 1 == 0
        }
    }

    /// Whether two days have the same rates.
    package func areAlike(_ one: CalendarDay, _ other: CalendarDay) -> Bool {
        [common, own].joined().allSatisfy { $0.place(ofTableOn: one) == $0.place(ofTableOn: other) }
    }

    private func latest(_ kind: Rate.Kind, on day: CalendarDay) -> Int? {
        var amount: Int?
        func read(_ calendars: [RateCalendar]) {
            for calendar in calendars {
                for rate in calendar[day] {
                    guard rate.kind.order <= kind.order else { break }
                    if rate.kind.order == kind.order { amount = rate.amount }
                }
            }
        }
        read(common)
        read(own)
        return amount
    }
}
