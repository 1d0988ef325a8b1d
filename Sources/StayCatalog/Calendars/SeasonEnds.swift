import StayModel
import StayRules

/// Looks for seasons that were written with their last night as the end, which leaves that night at the usual price.
struct SeasonEnds {
    private var listingCount = 0
    private var meetingCount = 0
    private var example: (id: ListingID, end: CalendarDay)?

    mutating func add(_ listing: Listing) {
        func isSeason(_ entry: CalendarEntry) -> Bool {
            !entry.rules.blocked && entry.start.distance(to: entry.end) > 1
        }
        // Seasons that meet show that their writer knows the rule. Most that do are next to each other.
        let calendar = listing.calendar
        let neighboursMeet = calendar.indices.dropFirst().contains {
            calendar[$0 - 1].end == calendar[$0].start && isSeason(calendar[$0 - 1]) && isSeason(calendar[$0])
        }
        let seasons = neighboursMeet ? [] : calendar.filter(isSeason)
        let starts = Set(seasons.map(\.start))
        guard !neighboursMeet, !seasons.contains(where: { starts.contains($0.end) }) else {
            meetingCount += 1
            return
        }
        let suspects = seasons.lazy.filter {
            starts.contains($0.end.advanced(by: 1))
                || (Self.startsMonth($0.start) && Self.startsMonth($0.end.advanced(by: 1)))
        }
        // A booking may be what cut a season short.
        guard
            let suspect = suspects.prefix(8).first(where: { season in
                !listing.calendar.contains { $0.start == season.end }
            })
        else { return }
        listingCount += 1
        if example == nil { example = (listing.id, suspect.end) }
    }

    var notices: [String] {
        // Among many listings whose seasons meet, a few gaps of a day are chance.
        guard let example, listingCount * 10 > meetingCount else { return [] }
        return [
            "Some listings (\(listingCount)) have seasons whose end looks like their last night, as \(example.end) "
                + "does in listing \(printable(example.id.description)). That night is not in the season. "
                + "If it should be, put in a config file: \(ConfigLine.setting("inclusiveEndDates", true))"
        ]
    }

    private static func startsMonth(_ day: CalendarDay) -> Bool { day.components.day == 1 }
}
