import StayModel
import StaySupport

/// The clocks that a feed's time refers to.
enum EventZone {
    case utc
    case system(TimeZoneRules)
    case defined(DefinedZone)

    /// A repeated or skipped reading takes the offset from before the change, as RFC 5545 asks.
    func instant(showing reading: Int) -> Int {
        switch self {
        case .utc: reading
        case .system(let rules): rules.instant(on: CalendarDay(number: 0), secondOfDay: reading)
        case .defined(let zone): reading - zone.offset(showing: reading)
        }
    }

    func reading(at instant: Int) -> Int {
        switch self {
        case .utc: instant
        case .system(let rules): instant + rules.offset(at: instant)
        case .defined(let zone): instant + zone.offset(at: instant)
        }
    }
}
