import StayModel
import StaySystem

/// The order of a date's parts.
package enum DateOrder: String, CaseIterable, Sendable {
    case dayFirst = "DMY"
    case monthFirst = "MDY"
    case yearFirst = "YMD"
}

/// A date as people and programs write it: `2027-07-01`, `1.7.2027`, `7/1/27`, `Thu, July 1st 2027`, `20270701`,
/// any of them with a time, or a count of days or seconds as spreadsheets and databases keep it.
package struct DateText {
    /// A year of two digits is taken to be one of these.
    private static let shortYears = 2020...2069
    private static let months = [
        "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
        "december",
    ]
    private static let weekdays = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]

    /// The day under each order that gives a real one. Never empty.
    package private(set) var readings: [DateOrder: CalendarDay] = [:]
    /// The time of day, in seconds, if it is stated in UTC and so may fall on another day locally.
    package private(set) var utcSecond: Int?
    /// For a time with another offset: the seconds from the start of its day in UTC, which may be outside that day.
    package private(set) var secondByOffset: Int?
    /// The same for a time with no zone.
    package private(set) var localSecond: Int?

    package init?(_ text: Bytes) {
        guard text.count <= 64 else { return nil }
        if text.count != 8 || !text.allSatisfy(\.isDigit), let number = DecimalNumber(text) {
            guard readCount(number) else { return nil }
            return
        }
        let (date, time) = Self.splitTime(Array(text.string.lowercased().utf8))
        guard readTime(time), readDate(date), !readings.isEmpty else { return nil }
    }

    private mutating func set(_ day: CalendarDay?) {
        for order in DateOrder.allCases { readings[order] = day }
    }

    /// The ranges are far apart, and each covers only the years around ours.
    private mutating func readCount(_ number: DecimalNumber) -> Bool {
        guard let tenths = number.scaled(fractionDigits: 1).map(Int.init) else { return false }
        let seconds: Int
        switch tenths / 10 {
        case 36_526...73_050 where number.integer != nil: seconds = (tenths / 10 - 25_569) * 86_400  // A spreadsheet.
        case 2_451_544...2_524_593 where tenths % 10 == 5: seconds = (tenths / 10 - 2_440_587) * 86_400  // Julian day.
        case 1_000_000_000..<7_300_000_000: seconds = tenths / 10
        case 1_000_000_000_000..<7_300_000_000_000: seconds = tenths / 10_000
        default: return false
        }
        set(CalendarDay(number: seconds / 86_400))
        utcSecond = seconds % 86_400
        return true
    }

    private static func splitTime(_ text: [UInt8]) -> (date: ArraySlice<UInt8>, time: ArraySlice<UInt8>) {
        guard let colon = text.firstIndex(of: UInt8(ascii: ":")) else { return (text[...], []) }
        let start = text[..<colon].lastIndex { !$0.isDigit }.map { $0 + 1 } ?? 0
        return (text[..<start], text[start...])
    }

    /// A time with an offset or with no zone is local to its writer.
    private mutating func readTime(_ text: ArraySlice<UInt8>) -> Bool {
        guard !text.isEmpty else { return true }
        let clock = text.prefix { $0.isDigit || $0 == UInt8(ascii: ":") }
        let parts = clock.split(separator: UInt8(ascii: ":")).map(Self.integer)
        guard (2...3).contains(parts.count), parts[0] < 24, parts[1] < 60, parts.allSatisfy({ $0 <= 60 }) else {
            return false
        }
        let rest = text.dropFirst(clock.count).drop { $0.isDigit || $0 == UInt8(ascii: ".") }
        let zone = String(decoding: rest.filter { !$0.isSpace && $0 != UInt8(ascii: ":") }, as: UTF8.self)
        let second = parts[0] * 3600 + parts[1] * 60 + (parts.count > 2 ? parts[2] : 0)
        if ["z", "utc", "gmt", "+00", "+0000", "-0000", "gmt+0000", "+0000utc"].contains(zone) {
            utcSecond = second
        } else if [3, 5].contains(zone.count), !zone.utf8[zone.startIndex].isDigit, let offset = Int(zone) {
            secondByOffset = second - (zone.count == 3 ? offset * 3600 : offset / 100 * 3600 + offset % 100 * 60)
        } else if zone.isEmpty {
            localSecond = second
        }
        // More than an offset's digits would be a second date, as in a range.
        return rest.count(where: \.isDigit) <= 4
    }

    private mutating func readDate(_ text: ArraySlice<UInt8>) -> Bool {
        let numbers = text.split { !$0.isDigit }
        let words = text.split { !$0.isLetter }.map { String(decoding: $0, as: UTF8.self) }.filter { word in
            !["t", "st", "nd", "rd", "th", "of", "at"].contains(word) && Self.index(of: word, in: Self.weekdays) == nil
        }
        if words.count == 1, numbers.count == 2, let month = Self.index(of: words[0], in: Self.months) {
            let (year, day) = numbers[0].count == 4 ? (numbers[0], numbers[1]) : (numbers[1], numbers[0])
            set(Self.day(year: year, month: month + 1, day: day))
        } else if words.isEmpty, numbers.count == 1, numbers[0].count == 8 {
            let digits = numbers[0]
            guard (1900...2999).contains(Self.integer(digits.prefix(4))) || digits.starts(with: "9999".utf8) else {
                return false
            }
            set(
                Self.day(
                    year: digits.prefix(4), month: Self.integer(digits.dropLast(2).suffix(2)), day: digits.suffix(2)))
        } else if words.isEmpty, numbers.count == 3 {
            let first = numbers[0]
            let second = numbers[1]
            let third = numbers[2]
            readings[.yearFirst] = Self.day(year: first, month: Self.integer(second), day: third)
            guard first.count < 4 else {
                set(readings[.yearFirst])
                return true
            }
            readings[.dayFirst] = Self.day(year: third, month: Self.integer(second), day: first)
            // Nobody who puts the month first writes dots.
            guard !text.contains(UInt8(ascii: ".")) else {
                if let day = readings[.dayFirst] { set(day) }
                return true
            }
            readings[.monthFirst] = Self.day(year: third, month: Self.integer(first), day: second)
        }
        return true
    }

    private static func day(year: ArraySlice<UInt8>, month: Int, day: ArraySlice<UInt8>) -> CalendarDay? {
        let number = integer(year) + (year.count == 2 ? 2000 : 0)
        guard day.count <= 2, year.count == 4 || (year.count == 2 && shortYears.contains(number)) else { return nil }
        return CalendarDay(year: number, month: month, day: integer(day))
    }

    private static func index(of word: String, in names: [String]) -> Int? {
        word.utf8.count >= 3 ? names.firstIndex { $0.hasPrefix(word) } : nil
    }

    private static func integer(_ digits: ArraySlice<UInt8>) -> Int {
        digits.reduce(0) { min(99_999_999, $0 * 10 + Int($1 - 0x30)) }
    }
}
