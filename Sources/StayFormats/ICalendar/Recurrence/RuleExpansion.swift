import StayModel
import StaySupport

/// When the instances of a rule start, on the clock of its event. The rule's UNTIL is the caller's to apply.
struct RuleExpansion {
    /// In order.
    private(set) var readings: [Int] = []
    private let rule: RepeatRule
    private let last: Int
    /// The candidates of one period, for BYSETPOS to choose among.
    private var held: [Int] = []

    init(_ rule: RepeatRule, through last: Int, budget: RepeatBudget) throws(FormatError) {
        self.rule = rule
        self.last = last
        guard rule.start.reading <= last else { return }
        // BYSETPOS counts within whole periods, so the first and the last are needed in full.
        let margin = rule.positions.isEmpty ? 0 : [.weekly: 6, .monthly: 30, .yearly: 365][rule.frequency] ?? 0
        var days = try RuleDays(
            rule, from: rule.start.day.advanced(by: -margin), through: CalendarDay(reading: last).advanced(by: margin),
            budget: budget)
        let firstPeriod = period(of: rule.start.reading)
        while !isComplete, let day = try days.next() {
            let candidates = candidates(on: day)
            try budget.spend(candidates.count - 1, line: rule.line)
            for reading in candidates where (period(of: reading) - firstPeriod).isMultiple(of: rule.interval) {
                if let other = held.first, period(of: other) != period(of: reading) { endPeriod() }
                if rule.positions.isEmpty { add(reading) } else { held.append(reading) }
            }
        }
        endPeriod()
    }

    private var isComplete: Bool { readings.count == rule.count }

    private func candidates(on day: CalendarDay) -> [Int] {
        var readings = [day.number]
        for (values, count) in [(rule.hours, 24), (rule.minutes, 60), (rule.seconds, 60)] {
            let allowed = values.isEmpty ? Array(0..<count) : values
            readings = readings.flatMap { larger in allowed.map { larger * count + $0 } }
        }
        return readings
    }

    /// Numbers the years, months, weeks or smaller steps that the rule repeats by.
    private func period(of reading: Int) -> Int {
        var day: CalendarDay { CalendarDay(reading: reading) }
        return switch rule.frequency {
        case .secondly: reading
        case .minutely: reading.dividedRoundingDown(by: 60)
        case .hourly: reading.dividedRoundingDown(by: 3600)
        case .daily: day.number
        case .weekly: (day.number - day.daysSinceWeekStart(rule.weekStart)).dividedRoundingDown(by: 7)
        case .monthly: day.components.year * 12 + day.components.month
        case .yearly: day.components.year
        }
    }

    private mutating func endPeriod() {
        let candidates = held
        held = []
        for (index, reading) in candidates.enumerated() {
            if isChosen(index + 1) || isChosen(index - candidates.count) { add(reading) }
        }
    }

    private func isChosen(_ position: Int) -> Bool { rule.positions.last(whilePrefix: { $0 <= position }) == position }

    private mutating func add(_ reading: Int) {
        if reading >= rule.start.reading, reading <= last, !isComplete { readings.append(reading) }
    }
}
