import StayModel
import StaySupport

/// The present, as a request sees it.
package enum Now: Sendable {
    /// In seconds since 1970.
    case time(Int)
    /// The same day in every zone.
    case pinned(CalendarDay)

    package func today(in zone: TimeZoneRules?) -> Today {
        switch self {
        case .pinned(let day): return Today(day)
        case .time(let seconds):
            let (behind, ahead) = zone.map { $0.offset(at: seconds) }.map { ($0, $0) } ?? (-12 * 3600, 14 * 3600)
            return Today(
                earliest: CalendarDay(number: (seconds + behind) / 86_400),
                latest: CalendarDay(number: (seconds + ahead) / 86_400), instant: seconds, latestTime: seconds + ahead)
        }
    }

    /// What "tomorrow" is counted from: the day in `zone`, or else in UTC.
    package func day(in zone: TimeZoneRules?) -> CalendarDay {
        guard zone == nil, case .time(let seconds) = self else { return today(in: zone).earliest }
        return CalendarDay(number: seconds / 86_400)
    }
}

/// Which day it is at a listing. With no time zone it is any from `earliest` to `latest`, and each rule goes by the one
/// that promises a guest less.
@usableFromInline
package struct Today: Equatable, Sendable {
    package let earliest: CalendarDay
    package let latest: CalendarDay
    /// The present in seconds since 1970, and the same by the clock that is furthest ahead. Neither makes it another day.
    package let instant: Int
    let latestTime: Int

    @usableFromInline
    package static func == (left: Today, right: Today) -> Bool {
        left.earliest == right.earliest && left.latest == right.latest
    }

    /// Whether that minute of that day may have begun.
    package func hasReached(minute: Int, of day: CalendarDay) -> Bool { latestTime > day.number * 86_400 + minute * 60 }

    /// The first check-in that is surely so many days off. With none asked for, the first that is not past everywhere.
    package func first(daysAhead days: Int) -> CalendarDay { days > 0 ? latest.advanced(by: days) : earliest }

    /// The last check-in that is surely within so many days.
    package func last(daysAhead days: Int) -> CalendarDay { earliest.advanced(by: days) }

    /// The most days for which `first(daysAhead:)` is not after `day`. Negative if it is past.
    package func notice(before day: CalendarDay) -> Int { day < earliest ? -1 : max(0, latest.distance(to: day)) }
}

extension Today {
    package init(_ day: CalendarDay) {
        self.init(earliest: day, latest: day, instant: day.number * 86_400, latestTime: day.number * 86_400)
    }
}
