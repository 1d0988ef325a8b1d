import StayModel
import StaySupport

/// What the events of one feed share while their nights are worked out.
final class FeedContext {
    let budget = RepeatBudget()
    let zones: FeedZones
    /// The property's zone.
    let home: EventZone?
    /// The first day for which repeats are not worked out.
    let horizon: CalendarDay
    var passesHorizon = false
    private(set) var assumedUTC = false

    init(_ contents: FeedContents, timeZone: TimeZoneRules?, today: CalendarDay) throws(FormatError) {
        zones = FeedZones(budget: budget)
        zones.definitions = contents.zoneDefinitions
        var home = timeZone.map(EventZone.system)
        for name in contents.homeNames where home == nil { home = try zones.zone(named: name) }
        self.home = home
        let newYear = CalendarDay(year: today.components.year + FormatLimits.repeatYears + 1, month: 1, day: 1)
        horizon = min(newYear ?? CalendarDay.supported.upperBound, CalendarDay.supported.upperBound)
    }

    /// Records that the day of `time` at the property was needed.
    func noteDay(of time: EventTime) {
        assumedUTC = assumedUTC || (home == nil && time.isUTC && time.secondOfDay != 0)
    }

    /// `time` as a series that begins at `start` would write it: on its clock, and as a day if it has whole days.
    /// A bare date in a series with times takes the time of `start`.
    func align(_ time: EventTime, with start: EventTime) -> EventTime {
        if time.isWholeDay { return start.showing(time.reading + start.secondOfDay) }
        guard start.isWholeDay else { return start.showing(time.converted(to: start.zone ?? home).reading) }
        // Outlook names a whole day by its midnight, in its own zone or turned into UTC.
        guard time.isUTC, time.secondOfDay != 0 else { return start.showing(time.day.number * 86_400) }
        noteDay(of: time)
        return start.showing(time.converted(to: home).day.number * 86_400)
    }
}
