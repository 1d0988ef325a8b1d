import StayIndex
import StayModel
import StayRules

/// One search on many check-in days. What no date changes is worked out once.
package struct DaySearch {
    package struct Day {
        package let checkIn: CalendarDay
        package var count = 0
        /// The lowest total. Nil if nothing matches.
        package var least: Int?
    }

    private let criteria: Criteria
    private let nights: Int
    private let context: SearchContext
    private let wording: WeighedWording?
    /// For each part of the snapshot, the rows that pass all but the dates, the budget and a hotel's offers.
    private let undated: [PartMatches]

    /// - Parameter criteria: With any dates.
    package init(_ criteria: Criteria, nights: Int, in context: SearchContext) throws {
        let wording =
            try criteria.text.isForgiving ? WeighedWording(WordingReader.wording(of: criteria.text, in: context)) : nil
        self.criteria = criteria
        self.nights = nights
        self.context = context
        self.wording = wording
        let dated = criteria.moved(to: context.today, nights: nights)
        undated = try context.snapshot.parts.enumerated().map { number, part in
            var plan = FilterPlan(dated, in: part, context: context)
            try plan.addOnlyUndatedFilters(wording: wording, ofPart: number)
            return try PartMatches(plan)
        }
    }

    /// That of every amount.
    package var currency: Currency { undated[0].measures.currency }

    package func day(_ checkIn: CalendarDay) throws -> Day {
        let wanted = criteria.filter.checkInDays
        guard wanted.isEmpty || Weekdays(wanted).contains(Weekdays(of: checkIn)) else { return Day(checkIn: checkIn) }
        let criteria = criteria.moved(to: checkIn, nights: nights)
        var parts = try undated.filter { $0.rows.count > 0 }.map { wider in
            var plan = FilterPlan(criteria, in: wider.part, context: context)
            plan.addStayFilters(to: wider.rows)
            return try PartMatches(plan)
        }
        // Which words a search leaves out depends on its dates.
        if let wording, parts.reduce(0, { $0 + $1.rows.count }) < max(wording.thinPage, wording.mayLeaveOut ? 1 : 0) {
            parts = try Matches(criteria, in: context).parts
        }
        var day = Day(checkIn: checkIn)
        for part in parts where part.rows.count > 0 {
            day.count += part.rows.count
            day.least = try part.measures.measure(.total)?.leastValue(
                among: part.rows, upTo: day.least, pause: context.deadline.check)
        }
        try context.deadline.checkWorkIsWhole()
        return day
    }
}

extension Criteria {
    fileprivate func moved(to checkIn: CalendarDay, nights: Int) -> Criteria {
        var moved = self
        moved.filter.dateRange = DateRange(checkIn: checkIn, nights: nights)
        moved.filter.nights = nil
        return moved
    }
}
