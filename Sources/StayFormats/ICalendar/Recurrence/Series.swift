import StayModel

/// The instances of one event: its start, rules and added dates, less its exceptions and edited instances.
struct Series {
    /// An edit of an instance and of all after it.
    private struct Turn {
        /// When that instance would have started, on the clock of the series.
        var reading: Int
        /// Nil if they are cancelled.
        var span: EventSpan?
    }

    private let event: Event
    private let first: EventSpan
    private let context: FeedContext
    private var removedInstants: Set<Int> = []
    private var removedDays: Set<CalendarDay> = []
    private var turns: [Turn] = []

    init(_ event: Event, edits: [InstanceEdit], context: FeedContext) throws(FormatError) {
        self.event = event
        self.context = context
        first = try event.span(zones: context.zones)
        guard !event.hasExclusionRule || !event.repeats else {
            throw FormatError("EXRULE is obsolete and is not read; list the exceptions in EXDATE", line: event.line)
        }
        for line in event.excludedDates {
            for text in Self.values(of: line) where event.repeats || EventTime(text) != nil {
                remove(try context.zones.time(text, of: line))
            }
        }
        for edit in edits {
            guard let id = edit.id else { continue }
            remove(id)
            guard edit.reachesFuture, event.repeats else { continue }
            let span = edit.span?.converted(to: first.start.zone)
            turns.append(Turn(reading: context.align(id, with: first.start).reading, span: span))
        }
        turns.sort { $0.reading < $1.reading }
    }

    /// Without the edited instances, which stand for themselves.
    func spans() throws(FormatError) -> [EventSpan] {
        var readings: Set = [first.start.reading]
        var periods: [EventSpan] = []
        for line in event.rules { readings.formUnion(try expand(line)) }
        for line in event.addedDates {
            for text in Self.values(of: line) {
                try context.budget.spend(1, line: line.number)
                if text.contains("/") {
                    periods.append(try period(text, of: line))
                } else {
                    readings.insert(context.align(try context.zones.time(text, of: line), with: first.start).reading)
                }
            }
        }
        return readings.sorted().compactMap { edited(first.starting(at: $0), reading: $0) }
            + periods.compactMap { edited($0, reading: context.align($0.start, with: first.start).reading) }
    }

    private mutating func remove(_ time: EventTime) {
        if time.isWholeDay {
            removedDays.insert(time.day)
        } else {
            removedInstants.insert(context.align(time, with: first.start).instant)
        }
    }

    /// What the exceptions and edits leave of the instance that starts at `reading`.
    private func edited(_ span: EventSpan, reading: Int) -> EventSpan? {
        let start = first.start.showing(reading)
        // A series in UTC has no days of its own, so a bare date is one of the property's.
        let day = start.isUTC ? start.localDay(in: context.home, isEnd: false) : start.day
        guard !removedDays.contains(day), !removedInstants.contains(start.instant) else { return nil }
        guard let turn = turns.last(whilePrefix: { $0.reading <= reading }) else { return span }
        guard let model = turn.span else { return nil }
        let days = CalendarDay(reading: turn.reading).distance(to: start.day)
        let distance = model.start.isWholeDay ? days * 86_400 : reading - turn.reading
        return model.starting(at: model.start.reading + distance)
    }

    private func expand(_ line: ContentLines.Line) throws(FormatError) -> [Int] {
        let rule = try RepeatRule(line, start: first.start)
        var last = rule.until.map(lastReading) ?? .max
        if let turn = turns.last, turn.span == nil { last = min(last, turn.reading) }
        // A difference of zones, or an edit, can bring an instance from beyond the horizon to before it.
        let advance = turns.map { $0.reading - ($0.span?.start.reading ?? $0.reading) }.max() ?? 0
        let horizon = (context.horizon.number + 2) * 86_400 + max(0, advance)
        try context.budget.spend(turns.count, line: line.number)
        let expansion = try RuleExpansion(rule, through: min(last, horizon), budget: context.budget)
        if last > horizon, expansion.readings.count != rule.count { context.passesHorizon = true }
        return expansion.readings
    }

    private func lastReading(until: EventTime) -> Int {
        until.isWholeDay ? until.reading + 86_399 : until.converted(to: first.start.zone ?? wholeDayZone(until)).reading
    }

    /// The zone in which to read the end of a series that has none. Writers end one of whole days at the first or
    /// last second of a day in UTC, and mean that day.
    private func wholeDayZone(_ until: EventTime) -> EventZone? {
        first.start.isWholeDay && [0, 86_399].contains(until.secondOfDay) ? nil : context.home
    }

    /// Reads `start/end` or `start/duration`.
    private func period(_ text: Substring, of line: ContentLines.Line) throws(FormatError) -> EventSpan {
        let start = try context.zones.time(text.prefix { $0 != "/" }, of: line)
        let rest = text.drop { $0 != "/" }.dropFirst()
        if let length = EventLength(duration: rest) {
            return EventSpan(start: start, length: length, line: line.number)
        }
        return EventSpan(start: start, end: try context.zones.time(rest, of: line), line: line.number)
    }

    private static func values(of line: ContentLines.Line) -> [Substring] {
        line.value.split { $0 == "," || $0 == " " }
    }
}
