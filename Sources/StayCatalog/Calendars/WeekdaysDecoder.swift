import StayFormats
import StayRules
import StaySupport
import StaySystem

/// Reads days of the week: a list of `mon` to `sun` or their full names, or one text such as `Sat, Sun` or `mon-fri`.
final class WeekdaysDecoder {
    private static let names = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]

    private let known = ByteTable<Weekdays>()

    func weekdays(_ value: Value) throws(ValueFault) -> Weekdays {
        var days: Weekdays = []
        for element in value.kind == .array ? Array(value.children) : [value] {
            guard element.kind == .string, element.text.count <= 200,
                let named = known[element.text] ?? learn(element.text)
            else {
                throw ValueFault(element, "is not a day from mon to sun")
            }
            days.formUnion(named)
        }
        guard !days.isEmpty else { throw ValueFault("it names no day") }
        return days
    }

    /// From 0 for Monday, by three letters or more.
    static func day(named word: String) -> Int? { word.count < 3 ? nil : names.firstIndex { $0.hasPrefix(word) } }

    private func learn(_ text: Bytes) -> Weekdays? {
        switch FieldName.key(text.string) {
        case "any", "anyday", "all", "alldays", "daily", "everyday", "flexible": return .all
        case "weekend", "weekends": return .weekendNights
        case "weekday", "weekdays", "midweek", "weeknight", "weeknights":
            return Weekdays.all.subtracting(.weekendNights)
        default: break
        }
        var days: Weekdays = []
        var last: Int?
        var isRange = false
        var rest = text.string.lowercased()[...]
        while let next = rest.first {
            let word = rest.prefix(while: \.isLetter)
            rest = rest.dropFirst(max(1, word.count))
            guard !word.isEmpty else {
                guard next.isWhitespace || ",;|/[]{}\"'-–".contains(next) else { return nil }
                isRange = isRange || "-–".contains(next)
                continue
            }
            guard word.count >= 2, let day = Self.names.firstIndex(where: { $0.hasPrefix(word) }),
                !isRange || last != nil
            else { return nil }
            let first = isRange ? last ?? day : day
            for step in 0...(day - first + 7) % 7 { days.insert(Weekdays(index: (first + step) % 7)) }
            last = day
            isRange = false
        }
        guard !isRange else { return nil }
        if known.count < 1_000 { known.insert(days, for: text) }
        return days
    }
}
