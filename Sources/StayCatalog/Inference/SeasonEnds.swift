import StayModel
import StayRules

/// Looks for seasons and closures that were written with their last night as the end.
struct SeasonEnds {
    private var listingCount = 0
    private var suspectCount = 0
    private var meetingCount = 0
    /// The listings whose seasons, and whose closures, a person would read in no other way.
    private var shown = (seasons: 0, closures: 0)
    /// How many more seasons are whole weeks or end as a month begins than are not.
    private var roundLead: Int?

    /// Among many listings whose seasons meet, a few gaps of a day are chance.
    var verdict: EndDates {
        if suspectCount * 10 > meetingCount, suspectCount * 20 >= listingCount {
            guard meetingCount == 0, (shown.seasons + shown.closures) * 2 >= suspectCount else { return .doubted }
            return shown.closures > 0 ? .allInclusive : .inclusiveForSeasons
        }
        if meetingCount > 0 { return .exclusive }
        return listingCount >= 50 ? .presumedExclusive : roundLead.map { $0 > 0 ? .watched : .untold } ?? .unseen
    }

    /// - Parameter isInOwnWords: Whether it is a `calendar`, whose writer may have read that its ends are exclusive.
    mutating func add(_ calendar: [CalendarEntry], isInOwnWords: Bool) {
        let empty = calendar.filter { $0.start == $0.end }
        let ranges = calendar.filter { $0.start.distance(to: $0.end) > 1 }
        guard !ranges.isEmpty || !empty.isEmpty else { return }
        listingCount += 1
        // Seasons that meet show that their writer knows the rule.
        let starts = Set(ranges.map(\.start))
        if empty.isEmpty, ranges.contains(where: { starts.contains($0.end) }) {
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
        let signs = empty + suspects.prefix(8).filter { season in !calendar.contains { $0.start == season.end } }
        guard !signs.isEmpty else { return }
        suspectCount += 1
        guard !isInOwnWords else { return }
        if signs.contains(where: \.rules.blocked) { shown.closures += 1 } else { shown.seasons += 1 }
    }

    static func isRound(_ season: CalendarEntry) -> Bool {
        season.end.components.day == 1 || season.start.distance(to: season.end).isMultiple(of: 7)
    }

    /// Whether one season ended on the day that another starts, before each was given the night of its end.
    static func met(_ calendar: [CalendarEntry]) -> Bool {
        let seasons = calendar.filter { !$0.rules.blocked && $0.start.distance(to: $0.end) > 2 }
        let starts = Set(seasons.map(\.start))
        return seasons.contains { starts.contains($0.end.advanced(by: -1)) }
    }

    static func lookInclusive(_ calendar: [CalendarEntry]) -> Bool {
        var ends = SeasonEnds()
        ends.add(calendar, isInOwnWords: true)
        return ends.suspectCount > 0
    }
}
