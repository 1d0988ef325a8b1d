import StayModel
import StayRecords
import StayRules
import StaySupport

/// The days that a segment indexes one by one: its busy months, with one more week at each end.
///
/// A listing whose calendar changes only in the busy months repeats those end weeks for ever, so they answer for any
/// date beyond. Other listings are priced exactly, one at a time, when a stay goes beyond.
struct Horizon: BitwiseCopyable {
    /// Eighteen months. Each day costs three bytes a listing.
    static let maxBusyDays = 550

    private let first: Int32
    private let count: Int32

    /// The number of slots, one for each day.
    var dayCount: Int { Int(count) }
    var start: CalendarDay { CalendarDay(number: Int(first)) }
    var end: CalendarDay { start.advanced(by: dayCount) }
    /// A change on one of these days leaves both end weeks ordinary.
    var busyDays: ClosedRange<CalendarDay> { start.advanced(by: 7)...end.advanced(by: -7) }

    static let empty = Horizon(first: 0, count: 14)

    var isPlausible: Bool { (14...Self.maxBusyDays + 14).contains(dayCount) }

    /// The slot of `day` or, beyond the horizon, of the same weekday in the nearer end week.
    func slot(of day: CalendarDay) -> Int {
        let offset = start.distance(to: day)
        if offset < 0 { return offset.modulo(7) }
        return offset < dayCount ? offset : dayCount - 7 + (offset - dayCount) % 7
    }

}

extension Horizon {
    /// Counts the days on which calendars change, to find the busy months.
    struct Survey: ~Copyable {
        /// For each day from `origin`. It grows to hold those that come.
        private var changes = GrowingColumn<Int>()
        private var origin = 0

        mutating func add(_ record: ListingRecord) {
            add(record.terms, record.spans)
            if !record.lists.book.isEmpty {
                for rates in record.lists.book.allRates {
                    for day in rates.changes where day.isChange { count(day) }
                }
            }
            guard !record.lists.hotel.bytes.isEmpty else { return }
            for calendar in record.lists.hotel.planCalendars { add(Terms(), SpanReader(calendar.run ?? .empty)) }
            for layer in record.lists.hotel.layers(.roomType) + record.lists.hotel.layers(.ratePlan) { add(layer) }
        }

        private mutating func add(_ terms: Terms, _ spans: SpanReader) {
            terms.forEachChange(with: spans) { count($0) }
        }

        @inline(__always)
        private mutating func count(_ day: CalendarDay) {
            if !changes.all.indices.contains(day.number &- origin) { makeRoom(for: day.number) }
            changes.all[day.number &- origin] &+= 1
        }

        private mutating func makeRoom(for day: Int) {
            let (known, first) = (Array(changes.all.readOnly), changes.count == 0 ? day : origin)
            let margin = max(512, known.count)
            origin = day <= first ? day - margin : first
            changes.reset(count: max(first + known.count, day < first ? 0 : day + margin) - origin, to: 0)
            for (offset, count) in known.enumerated() { changes.all[first - origin + offset] = count }
        }

        /// - Parameter today: Past days count for less, so that years of old bookings do not crowd out the coming
        ///   months. It affects only speed, never an answer.
        func horizon(today: CalendarDay) -> Horizon {
            let days = zip(origin..., changes.all.readOnly).filter { $1 > 0 }
                .map { (day: $0, weight: $0 < today.number ? $1 : $1 * 16) }
            var best = days[..<0]
            var bestWeight = 0
            var weight = 0
            var first = 0
            for last in days.indices {
                weight += days[last].weight
                while days[last].day - days[first].day > maxBusyDays {
                    weight -= days[first].weight
                    first += 1
                }
                if weight > bestWeight {
                    best = days[first...last]
                    bestWeight = weight
                }
            }
            // A handful of stray changes is not worth months of columns.
            var spare = bestWeight / 20_000
            while let edge = best.last, edge.weight <= spare { spare -= best.removeLast().weight }
            spare = bestWeight / 20_000
            while let edge = best.first, edge.weight <= spare { spare -= best.removeFirst().weight }
            guard let start = best.first?.day, let end = best.last?.day else { return .empty }
            return Horizon(first: Int32(start - 7), count: Int32(end - start + 14))
        }
    }
}

extension CalendarDay {
    /// False for the ends of what holds for ever.
    @inline(__always) var isChange: Bool { self > Self.supported.lowerBound && self <= Self.supported.upperBound }
}

extension Terms {
    /// Gives each day that the calendar or the bookable dates may treat differently from the day before.
    @inline(__always)
    func forEachChange(with spans: some Sequence<CalendarEntry>, _ body: (CalendarDay) -> Void) {
        func report(_ day: CalendarDay?) {
            if let day, day.isChange { body(day) }
        }
        report(self[day: .bookableFrom])
        report(self[day: .bookableUntil])
        let turnover = self[.turnoverNights] ?? 0
        for span in spans {
            report(span.start)
            report(span.end)
            guard turnover > 0, span.rules.blocked else { continue }
            for edge in [span.start, span.end] {
                report(edge.advanced(by: -turnover))
                report(edge.advanced(by: turnover))
            }
        }
    }
}
