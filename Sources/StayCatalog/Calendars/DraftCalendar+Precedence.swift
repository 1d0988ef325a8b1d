import StayModel
import StayRules

/// Which of several prices holds, where a source's order says nothing.
extension DraftCalendar.Entries {
    private struct Nights: Hashable {
        let target: EntryTarget?
        let start, end: CalendarDay
        let weekdays: Weekdays
    }

    /// Lets a price apply that a later and longer season would wholly hide, as a festival is within a summer.
    /// - Returns: Whether two different prices are for the same nights, and neither is within the other.
    mutating func raiseHiddenSeasons() -> Bool {
        var prices: [Nights: Money] = [:]
        var seasons: [EntryTarget?: [Int]] = [:]
        var (hidden, hasRivals) = ([Int](), false)
        for place in all.indices.reversed() {
            guard case (let entry, let target) = (all[place], target(at: place)), let price = entry.rules.price,
                !entry.rules.blocked
            else { continue }
            let nights = Nights(target: target, start: entry.start, end: entry.end, weekdays: entry.weekdays)
            if let later = prices[nights] {
                hasRivals = hasRivals || later != price
                continue
            }
            prices[nights] = price
            // The nearest hundred, so that no number of seasons takes long.
            let later = seasons[target]?.suffix(100) ?? []
            if later.contains(where: { all[$0].contains(entry) }) { hidden.append(place) }
            hasRivals = hasRivals || later.contains { all[$0].rules.price != price && all[$0].crosses(entry) }
            if entry.start.distance(to: entry.end) > 1 { seasons[target, default: []].append(place) }
        }
        let longestFirst = hidden.sorted {
            (all[$1].start.distance(to: all[$1].end), $0) < (all[$0].start.distance(to: all[$0].end), $1)
        }
        for place in longestFirst {
            var rules = DayRules(price: all[place].rules.price)
            rules.minNights = all[place].rules.minNights
            append(all[place].with(rules), for: target(at: place))
        }
        return hasRivals
    }

    /// Puts the prices that have no dates first, so that any season wins over them, and those for some weekdays after the rest.
    mutating func lowerUndatedRates() {
        guard all.contains(where: \.isUndatedRate) else { return }
        let ranks = all.map { !$0.isUndatedRate ? 2 : $0.weekdays == .all ? 0 : 1 }
        let unsorted = self
        self = Self()
        for place in ranks.indices.sorted(by: { (ranks[$0], $0) < (ranks[$1], $1) }) {
            append(unsorted.all[place], for: unsorted.target(at: place))
        }
    }
}

extension [DraftCalendar] {
    /// Whether a price by party or by length that has no dates would win, as its kind does, where another seems meant: a
    /// season's, a weekend's, or a lower one of the layers' own for a party smaller than any that it names.
    func hasUndatedRival(of layers: [Listing]) -> Bool {
        let hasWeekendPrice = layers.contains { $0[.weekendPrice] != nil }
        var (undated, others) = (Set<EntryTarget.Use>(), Set<EntryTarget.Use>(hasWeekendPrice ? [.rules] : []))
        var smallest = (guests: Int.max, price: Money.max)
        for entries in map(\.entries) {
            for (place, entry) in entries.all.enumerated() where entry.rules.price != nil && !entry.rules.blocked {
                switch entries.target(at: place)?.use ?? .rules {
                case .roomsLeft, .hold, .rate(.season, _), .rate(.allotment, _): continue
                case .rules where entry.isUndatedRate && entry.weekdays == .all: continue
                case .rate(let kind, let guests) where entry.isUndatedRate:
                    undated.insert(.rate(kind, guests: guests))
                    if kind == .price {
                        smallest = (
                            Swift.min(smallest.guests, guests), Swift.min(smallest.price, entry.rules.price ?? 0)
                        )
                    }
                case let use: others.insert(use)
                }
            }
        }
        let isUndercut =
            (3..<Int.max).contains(smallest.guests) && layers.contains { $0[.pricePerNight] ?? .max < smallest.price }
        return isUndercut || !undated.isEmpty && !others.isEmpty && !undated.isSubset(of: others)
    }
}

extension CalendarEntry {
    fileprivate var isUndatedRate: Bool {
        rules.price != nil && start == Self.blockedForever.start && end == Self.blockedForever.end
    }

    fileprivate func contains(_ other: CalendarEntry) -> Bool {
        start <= other.start && other.end <= end && weekdays.isSuperset(of: other.weekdays)
    }

    /// Whether they share nights, and each has others of its own. One night is more likely a slip at an end.
    fileprivate func crosses(_ other: CalendarEntry) -> Bool {
        max(start, other.start).distance(to: min(end, other.end)) > 1 && !weekdays.isDisjoint(with: other.weekdays)
            && !contains(other) && !other.contains(self) && !isUndatedRate && !other.isUndatedRate
    }
}
