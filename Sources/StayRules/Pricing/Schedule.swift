import StayModel
import StaySupport

/// Settles the overlaps of a calendar, in memory that serves one calendar after another. Calendars that say the same of
/// every day get equal spans.
@usableFromInline
package struct Schedule: ~Copyable {
    /// A bit for each of 64 days on which an entry starts or ends, and how many such days come before them.
    private struct Marks: BitwiseCopyable {
        var days: UInt64 = 0
        var earlier = 0
    }

    @usableFromInline var entries = GrowingColumn<CalendarEntry>()
    private var marks = GrowingColumn<Marks>()
    /// Stretch i runs from edge i to edge i + 1, and no entry starts or ends inside it.
    private var edges = GrowingColumn<CalendarDay>()
    private var painted = GrowingColumn<DayRules>()

    package init() {}

    package static func settled(_ entries: some Sequence<CalendarEntry>) -> [CalendarEntry] {
        var schedule = Schedule()
        schedule.settle(entries)
        let spans = Array(schedule.spans)
        _ = consume schedule
        return spans
    }

    /// Once settled they are in order, and none is empty or says nothing. Two share no date, or else all their dates and
    /// no weekday. They are valid until it next changes.
    @inlinable package var spans: Column<CalendarEntry> { entries.all.readOnly }

    @inlinable package mutating func removeAll() { entries.removeAll() }

    /// Later entries win.
    @inlinable package mutating func append(_ entry: CalendarEntry) { entries.append(entry) }

    @inlinable
    package mutating func settle(_ calendar: some Sequence<CalendarEntry>) {
        removeAll()
        for entry in calendar { append(entry) }
        settle()
    }

    /// - Complexity: O(n log n), however the entries overlap.
    @usableFromInline
    package mutating func settle() {
        guard entries.count > 0 else { return }
        var origin = findEdges()
        let given = spans
        if given.count > 128, given.reduce(0, { $0 + stretches(of: $1, from: origin).count }) > 32 * given.count {
            // Within a settled half nothing overlaps, so no stretch is then painted more than twice.
            let halves = Self.settled(given[..<(given.count / 2)]) + Self.settled(given[(given.count / 2)...])
            removeAll()
            for span in halves { append(span) }
            guard !halves.isEmpty else { return }
            origin = findEdges()
        }
        // Where any entry names weekdays, each stretch has rules for each of the seven.
        if spans.allSatisfy({ $0.weekdays == .all }) {
            paint(width: 1, from: origin)
        } else {
            paint(width: 7, from: origin)
        }
    }

    /// Cuts the entries to the supported days, and returns the first day of any.
    private mutating func findEdges() -> CalendarDay {
        let supported = CalendarEntry.blockedForever.start...CalendarEntry.blockedForever.end
        let all = entries.all
        var (first, last) = (supported.upperBound, supported.lowerBound)
        for index in all.indices {
            all[index].start = all[index].start.clamped(to: supported)
            all[index].end = max(all[index].start, min(all[index].end, supported.upperBound))
            (first, last) = (min(first, all[index].start), max(last, all[index].end))
        }
        marks.reset(count: first.distance(to: last) >> 6 + 1, to: Marks())
        let marks = marks.all
        for entry in all.readOnly {
            let (start, end) = (entry.start.number &- first.number, entry.end.number &- first.number)
            marks[start >> 6].days |= 1 &<< UInt64(truncatingIfNeeded: start)
            marks[end >> 6].days |= 1 &<< UInt64(truncatingIfNeeded: end)
        }
        edges.removeAll()
        for word in marks.indices where marks[word].days != 0 {
            marks[word].earlier = edges.count
            marks[word].days.forEachBit { edges.append(CalendarDay(number: first.number &+ word &* 64 &+ $0)) }
        }
        return first
    }

    @inline(__always)
    private func stretches(of entry: CalendarEntry, from origin: CalendarDay) -> Range<Int> {
        @inline(__always)
        func edge(_ day: CalendarDay) -> Int {
            let offset = day.number &- origin.number
            let word = marks.all[offset >> 6]
            return word.earlier &+ (word.days & ~(~0 &<< UInt64(truncatingIfNeeded: offset))).nonzeroBitCount
        }
        return edge(entry.start)..<edge(entry.end)
    }

    @inline(__always)
    private mutating func paint(width: Int, from origin: CalendarDay) {
        let edges = edges.all
        painted.reset(count: (edges.count - 1) * width, to: DayRules())
        let painted = painted.all
        for entry in spans {
            for stretch in stretches(of: entry, from: origin) {
                for weekday in 0..<width where width == 1 || entry.weekdays.contains(Weekdays(index: weekday)) {
                    painted[stretch &* width &+ weekday].overlay(entry.rules)
                }
            }
        }
        removeAll()
        var start = edges[0]
        for stretch in 0..<edges.count - 1 {
            let (own, next) = (stretch &* width, (stretch &+ 1) &* width)
            if next < painted.count, (0..<width).allSatisfy({ painted[next &+ $0] == painted[own &+ $0] }) { continue }
            let end = edges[stretch &+ 1]
            let first = entries.count
            for weekday in 0..<width where painted[own &+ weekday] != DayRules() {
                let (rules, day) = (painted[own &+ weekday], width == 1 ? .all : Weekdays(index: weekday))
                if width > 1, let same = (first..<entries.count).first(where: { spans[$0].rules == rules }) {
                    entries.all[same].weekdays.formUnion(day)
                } else {
                    append(CalendarEntry(start: start, end: end, rules: rules, weekdays: day))
                }
            }
            start = end
        }
    }
}
