import StayModel
import StayRules

/// Looks for seasons and closures that were written with their last night as the end.
struct SeasonEnds {
    private var listingCount = 0
    private var suspectCount = 0
    private var meetingCount = 0
    /// How many more seasons are whole weeks or end as a month begins than are not.
    private var roundLead: Int?

    /// Among many listings whose seasons meet, a few gaps of a day are chance.
    var verdict: EndDates {
        if suspectCount * 10 > meetingCount, suspectCount * 20 >= listingCount { return .doubted }
        if meetingCount > 0 { return .exclusive }
        return listingCount >= 50 ? .presumedExclusive : roundLead.map { $0 > 0 ? .watched : .untold } ?? .unseen
    }

    mutating func add(_ calendar: [CalendarEntry]) {
        let hasEmptyRange = calendar.contains { $0.start == $0.end }
        let ranges = calendar.filter { $0.start.distance(to: $0.end) > 1 }
        guard !ranges.isEmpty || hasEmptyRange else { return }
        listingCount += 1
        // Seasons that meet show that their writer knows the rule.
        let starts = Set(ranges.map(\.start))
        if !hasEmptyRange, ranges.contains(where: { starts.contains($0.end) }) {
            meetingCount += 1
            return
        }
        for season in ranges where !season.rules.blocked {
            roundLead = (roundLead ?? 0) + (Self.isRound(season) ? 1 : -1)
        }
        let seasonStarts = Set(ranges.filter { !$0.rules.blocked }.map(\.start))
        let suspects = ranges.lazy.filter { entry in
            let next = entry.end.advanced(by: 1)
            let endsMonth = next.components.day == 1 && entry.start.distance(to: entry.end) >= 14
            return entry.rules.blocked
                ? endsMonth && entry.start.components.day == 1 : endsMonth || seasonStarts.contains(next)
        }
        // A booking may be what cut a season short.
        if hasEmptyRange
            || suspects.prefix(8).contains(where: { season in !calendar.contains { $0.start == season.end } })
        {
            suspectCount += 1
        }
    }

    static func isRound(_ season: CalendarEntry) -> Bool {
        season.end.components.day == 1 || season.start.distance(to: season.end).isMultiple(of: 7)
    }

    static func lookInclusive(_ calendar: [CalendarEntry]) -> Bool {
        var ends = SeasonEnds()
        ends.add(calendar)
        return ends.suspectCount > 0
    }
}
