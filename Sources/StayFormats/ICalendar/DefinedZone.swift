import StayModel

/// A zone as a feed's own VTIMEZONE gives it, for names such as Outlook's that the system's database lacks.
struct DefinedZone {
    /// The properties of one STANDARD or DAYLIGHT part.
    typealias Observance = [ContentLines.Line]

    private struct Change {
        var instant: Int
        var before: Int
        var after: Int
    }

    /// In order, and never empty.
    private var changes: [Change] = []

    /// Nil if the definition is incomplete.
    init?(_ observances: [Observance], budget: RepeatBudget) throws(FormatError) {
        for observance in observances {
            func value(_ name: String) -> String { observance.first { $0.name == name }?.value ?? "" }
            guard var start = EventTime(value("DTSTART")), let before = Self.offset(value("TZOFFSETFROM")),
                let after = Self.offset(value("TZOFFSETTO"))
            else { return nil }
            start.zone = nil
            var readings = [start.reading]
            for line in observance where line.name == "RDATE" {
                readings += line.value.split(separator: ",").compactMap { EventTime($0)?.reading }
            }
            for line in observance where line.name == "RRULE" {
                guard let rule = try? RepeatRule(line, start: start), rule.frequency == .yearly else { return nil }
                let last = rule.until.map { $0.reading + ($0.isUTC ? before : 0) } ?? .max
                let end = CalendarDay.supported.upperBound.number * 86_400
                readings += try RuleExpansion(rule, through: min(last, end), budget: budget).readings
            }
            changes += readings.map { Change(instant: $0 - before, before: before, after: after) }
        }
        guard !changes.isEmpty else { return nil }
        changes.sort { $0.instant < $1.instant }
    }

    func offset(at instant: Int) -> Int {
        changes.last(whilePrefix: { $0.instant <= instant })?.after ?? changes[0].before
    }

    func offset(showing reading: Int) -> Int {
        changes.last(whilePrefix: { $0.instant + max($0.before, $0.after) <= reading })?.after ?? changes[0].before
    }

    /// Reads `+0100` or `-033000` as seconds.
    private static func offset(_ text: String) -> Int? {
        let digits = text.dropFirst().filter { $0 != ":" }
        guard text.first == "+" || text.first == "-", digits.count == 4 || digits.count == 6,
            let number = UInt32(digits).map({ Int($0) * (digits.count == 4 ? 100 : 1) }), number < 240_000
        else { return nil }
        return (number / 10_000 * 3600 + number / 100 % 100 * 60 + number % 100) * (text.first == "-" ? -1 : 1)
    }
}

extension Array {
    /// The last element that passes a test which no element passes after one has failed it. O(log n).
    func last(whilePrefix passes: (Element) -> Bool) -> Element? {
        var low = 0
        var high = count
        while low < high {
            let middle = (low + high) / 2
            if passes(self[middle]) { low = middle + 1 } else { high = middle }
        }
        return low > 0 ? self[low - 1] : nil
    }
}
