import StayFormats
import StayModel
import StayRules
import StaySystem

/// What a value could be, whatever it is called.
enum Look: Int, CaseIterable {
    /// A number with a currency beside it.
    case money
    case flag, number, wholeNumber, fraction, text, url, currency, weekdays
    /// A day, and one that is not merely a number in the range of some epoch.
    case date, writtenDate
    /// A day with a time of day, and two days between brackets.
    case instant, range
    /// A GeoJSON point, and two coordinates in a text.
    case point, pair
    /// A street and then a town.
    case address
    case object, flags, translations
    /// A list, and one of objects, of days, of entries that have days, of addresses of pictures, of names.
    case list, records, dates, urls, labels

    static func all(of value: Value, lists: ListElements) -> [Look] {
        switch value.kind {
        case .object: ofObject(value, lists: lists)
        case .array: [.list] + ofList(value, lists: lists)
        default: ofScalar(value)
        }
    }

    private static func ofScalar(_ value: Value) -> [Look] {
        let text = value.text.trimmed
        var looks: [Look] = value.truth == nil ? [] : [.flag]
        guard value.kind == .string || value.kind == .number else { return looks }
        if isURL(text) { return [.text, .url] }
        guard text.count <= 80 else { return [.text] + (ListElements.isDateText(text) ? [.dates] : []) }
        let hasDigits = text.contains(where: \.isDigit)
        let plain = DecimalNumber(text)
        let number = hasDigits && plain == nil ? NumberText(text) : nil
        let isDate = hasDigits && (plain == nil || text.count >= 5) && DateText(text) != nil
        // A count may have its noun beside it, and an amount its currency and its period.
        if plain != nil || (number.map { $0.unit.count <= 16 } == true && !isDate) { looks.append(.number) }
        if !isDate, number.flatMap({ CurrencyMark($0.unit) }) != nil { looks.append(.money) }
        if plain?.integer != nil { looks.append(.wholeNumber) }
        if text.starts(with: "0.".utf8) || text.starts(with: "0,".utf8),
            text.contains(where: { $0 > UInt8(ascii: "0") })
        {
            looks.append(.fraction)
        }
        if isDate { looks += plain == nil ? [.date, .writtenDate, .dates] : [.date] }
        if isDate, text.contains(UInt8(ascii: ":")), CalendarDay(plain: text) == nil { looks.append(.instant) }
        guard value.kind == .string, plain == nil, !isDate else { return looks }
        if hasDigits {
            if CoordinatePair.numbers(in: text) != nil { looks.append(.pair) }
            if DateRangeText(text) != nil {
                looks.append(.range)
            } else if ListElements.isDateText(text) {
                looks.append(.dates)
            }
        } else {
            if CurrencyMark(text.string) != nil { looks.append(.currency) }
            if (try? WeekdaysDecoder().weekdays(value)) != nil { looks.append(.weekdays) }
        }
        if text.contains(UInt8(ascii: ",")), !looks.contains(.pair) { looks.append(.address) }
        return looks + (CoordinatePair.appears(in: text) ? [] : [.text])
    }

    /// A link, a path on a site, or the name of a picture's file.
    static func isURL(_ text: Bytes) -> Bool {
        let start = text.part(0..<min(text.count, 8))
        if start.starts(with: "http://".utf8) || start.starts(with: "https://".utf8) { return true }
        guard text.count > 4, text.count < 2048 else { return false }
        if text[0] == UInt8(ascii: "/"), !text.contains(where: \.isSpace) { return true }
        let end = Array(text.suffix(5).map(\.lowercased))
        return [".jpg", ".jpeg", ".png", ".webp", ".avif", ".gif", ".svg", ".jfif"].contains {
            end.reversed().starts(with: $0.utf8.reversed())
        }
    }

    private static func ofObject(_ value: Value, lists: ListElements) -> [Look] {
        let members = value.children.prefix(50)
        var looks = [Look.object]
        if value["type"]?.text.spells("point") == true { looks.append(.point) }
        if members.allSatisfy({ $0.isAbsent || $0.truth != nil }) { looks.append(.flags) }
        if members.allSatisfy({
            ($0.kind == .string || $0.kind == .null) && $0.key.count < 12 && LanguageTag($0.key.string) != nil
        }) {
            looks.append(.translations)
        }
        if ListElements.isKeyedByDay(value)
            || (ListElements.isKeyedByID(value) && ofList(value, lists: lists).contains(.dates))
        {
            looks.append(.dates)
        }
        return looks
    }

    private static func ofList(_ value: Value, lists: ListElements) -> [Look] {
        let elements = value.children.lazy.filter { $0.kind != .null }.prefix(3)
        func holds(_ test: (Value) -> Bool) -> Bool {
            elements.contains { element in
                test(element)
                    || element.children.prefix(60).contains { test($0) || $0.children.prefix(10).contains(where: test) }
            }
        }
        var looks: [Look] = []
        if elements.contains(where: { $0.kind == .object }) { looks.append(.records) }
        if holds({ $0.kind == .string && $0.text.first?.isDigit == true && ofScalar($0).contains(.writtenDate) }) {
            looks.append(.dates)
        }
        if holds({ $0.kind == .string && isURL($0.text) }) { looks.append(.urls) }
        if elements.allSatisfy({ $0.kind == .string || $0["name"] != nil || $0["title"] != nil || $0["label"] != nil })
        {
            looks.append(.labels)
        }
        if (try? WeekdaysDecoder().weekdays(value)) != nil { looks.append(.weekdays) }
        return looks
    }
}
