import StayModel
import StaySupport

/// A calendar with its overlaps settled. Calendars that say the same of every day have equal schedules.
package struct Schedule: Equatable, Sendable {
    /// In order and disjoint. None is empty or says nothing, and neighbours that touch differ.
    package private(set) var spans: [CalendarEntry]

    /// Takes spans that are already settled, such as part of another schedule.
    package init(spans: [CalendarEntry]) {
        self.spans = spans
    }

    /// - Complexity: O(n log² n), however the entries overlap.
    package init(_ entries: [CalendarEntry]) {
        guard entries.count > 128 else {
            self.init(painting: entries)
            return
        }
        // Within a settled half nothing overlaps, so no stretch is painted more than twice.
        let halves = [entries[..<(entries.count / 2)], entries[(entries.count / 2)...]]
        self.init(painting: halves.flatMap { Schedule(Array($0)).spans })
    }

    /// - Complexity: O(n log n) plus the number of stretches that each entry covers.
    private init(painting entries: [CalendarEntry]) {
        let days = CalendarEntry.blockedForever.start...CalendarEntry.blockedForever.end
        var edges: [Int] = []
        edges.reserveCapacity(2 * entries.count)
        for entry in entries {
            edges.append(entry.start.clamped(to: days).number)
            edges.append(entry.end.clamped(to: days).number)
        }
        edges.sort()
        var distinct = 0
        for position in edges.indices where position == 0 || edges[position] != edges[distinct - 1] {
            edges[distinct] = edges[position]
            distinct += 1
        }

        // Stretch i runs from edge i to edge i + 1, and no entry starts or ends inside it.
        var stretches = [DayRules](repeating: DayRules(), count: max(0, distinct - 1))
        for entry in entries {
            var stretch = stretches.indices.partitionPoint { edges[$0] >= entry.start.number }
            while stretch < stretches.count, edges[stretch] < entry.end.number {
                stretches[stretch].overlay(entry.rules)
                stretch += 1
            }
        }

        spans = []
        spans.reserveCapacity(stretches.count)
        for (stretch, rules) in stretches.enumerated() where rules != DayRules() {
            let start = CalendarDay(number: edges[stretch])
            let end = CalendarDay(number: edges[stretch + 1])
            if let last = spans.last, last.end == start, last.rules == rules {
                spans[spans.count - 1].end = end
            } else {
                spans.append(CalendarEntry(start: start, end: end, rules: rules))
            }
        }
    }

    /// - Complexity: O(log n).
    @inline(__always)
    package subscript(day: CalendarDay) -> DayRules {
        let span = spans.indices.partitionPoint { spans[$0].end > day }
        return span < spans.count && spans[span].start <= day ? spans[span].rules : DayRules()
    }
}
