import StayModel

/// The days that pass all of a rule's BY parts, in order.
///
/// Given a whole rule, libical 3.0 ignores or misreads some combinations of parts, and searches for thousands of years
/// or for ever when they never coincide, as on 30 February. Any one part soon matches, so each is expanded alone, and
/// the days that all have in common are taken.
struct RuleDays {
    /// What starting an expansion costs, in dates.
    private static let startingCost = 10

    private let rule: RepeatRule
    private let last: CalendarDay
    private let budget: RepeatBudget
    private var parts: [(days: RecurrenceIterator, current: CalendarDay)] = []
    private var earliest: CalendarDay

    init(_ rule: RepeatRule, from first: CalendarDay, through last: CalendarDay, budget: RepeatBudget)
        throws(FormatError)
    {
        self.rule = rule
        self.last = last
        self.budget = budget
        earliest = first
        // libical keeps each list in an array of fixed size, and writes past the end of a full one.
        guard rule.weekdays.count <= 366, rule.yearDays.count <= 366, rule.monthDays.count <= 31 else {
            throw FormatError("the RRULE lists more days than a month or a year has", line: rule.line)
        }
        for text in Self.singleParts(of: rule) {
            try budget.spend(Self.startingCost + text.utf8.count / 4, line: rule.line)
            // libical takes what a rule leaves open from its start, and every month has a first day.
            let start = first.advanced(by: 1 - first.components.day)
            parts.append((try RecurrenceIterator(text, from: start), start.advanced(by: -1)))
        }
    }

    mutating func next() throws(FormatError) -> CalendarDay? {
        while earliest <= last {
            let candidate = earliest
            for index in parts.indices {
                while parts[index].current < earliest {
                    try budget.spend(1, line: rule.line)
                    guard let day = parts[index].days.next() else {
                        throw FormatError("the RRULE reaches past the years that libical knows", line: rule.line)
                    }
                    parts[index].current = day
                }
                earliest = parts[index].current
            }
            guard earliest == candidate else { continue }
            earliest = candidate.advanced(by: 1)
            if isInMonths(candidate), isInWeeks(candidate) { return candidate }
        }
        return nil
    }

    private static func singleParts(of rule: RepeatRule) -> [String] {
        func list(_ numbers: [Int]) -> String { numbers.map(String.init).joined(separator: ",") }
        var parts: [String] = []
        if !rule.weekdays.isEmpty {
            let names = rule.weekdays.map { ($0.position.map(String.init) ?? "") + RepeatRule.weekdayNames[$0.index] }
            let months = rule.months.isEmpty ? Array(1...12) : rule.months
            let scope = rule.countsWithinMonth ? "BYMONTH=\(list(months));" : ""
            parts.append("FREQ=YEARLY;\(scope)BYDAY=\(names.sorted().joined(separator: ","))")
        }
        if !rule.monthDays.isEmpty { parts.append("FREQ=MONTHLY;BYMONTHDAY=\(list(rule.monthDays))") }
        if !rule.yearDays.isEmpty { parts.append("FREQ=YEARLY;BYYEARDAY=\(list(rule.yearDays))") }
        return parts.isEmpty ? ["FREQ=DAILY"] : parts
    }

    private func isInMonths(_ day: CalendarDay) -> Bool {
        rule.months.isEmpty || rule.months.contains(day.components.month)
    }

    /// A week belongs to the year that has its fourth day.
    private func isInWeeks(_ day: CalendarDay) -> Bool {
        guard !rule.weeks.isEmpty else { return true }
        let fourth = day.advanced(by: 3 - day.daysSinceWeekStart(rule.weekStart))
        guard let january = CalendarDay(year: fourth.components.year, month: 1, day: 1),
            let december = CalendarDay(year: fourth.components.year, month: 12, day: 31)
        else { return false }
        return rule.weeks.contains(january.distance(to: fourth) / 7 + 1)
            || rule.weeks.contains(-(fourth.distance(to: december) / 7 + 1))
    }
}
