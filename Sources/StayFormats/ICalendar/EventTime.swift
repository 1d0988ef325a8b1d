import StayModel
import StaySupport

/// When an event starts or ends.
struct EventTime {
    var day: CalendarDay
    /// Nil for a whole day.
    var second: Int?
    var isUTC = false
    /// Nil for local time, and for a name such as Outlook's that is not in the system's database.
    var zone: TimeZoneRules?

    /// Reads `20270701` or `20270701T150000Z`, with or without the dashes and colons of ISO 8601.
    init?(_ text: String, zone: TimeZoneRules?) {
        var bytes = text.uppercased().utf8.filter { $0 != UInt8(ascii: "-") && $0 != UInt8(ascii: ":") }[...]
        func take(_ count: Int) -> Int? {
            guard bytes.count >= count, bytes.prefix(count).allSatisfy(\.isDigit) else { return nil }
            defer { bytes.removeFirst(count) }
            return bytes.prefix(count).reduce(0) { $0 * 10 + Int($1 - 0x30) }
        }
        guard let year = take(4), let month = take(2), let date = take(2),
            let day = CalendarDay(year: year, month: month, day: date)
        else { return nil }
        self.day = day
        self.zone = zone
        guard let mark = bytes.popFirst() else { return }
        guard mark == UInt8(ascii: "T"), let hour = take(2), let minute = take(2), hour < 24, minute < 60 else {
            return nil
        }
        second = hour * 3600 + minute * 60 + min(59, take(2) ?? 0)
        isUTC = bytes.elementsEqual("Z".utf8)
        guard isUTC || bytes.isEmpty else { return nil }
    }

    /// This time plus a duration such as `P3D`, `P1W` or `P2DT20H`.
    func adding(duration: String) -> EventTime? {
        let text = duration.uppercased().drop { $0 == "+" }
        guard text.first == "P", text.count > 2 else { return nil }
        let units: [Character: Int] = ["W": 604_800, "D": 86_400, "H": 3_600, "M": 60, "S": 1]
        var total = second ?? 0
        var digits = ""
        var isInTime = false
        for character in text.dropFirst() {
            if character.isNumber {
                digits.append(character)
            } else if character == "T" {
                isInTime = true
            } else {
                guard let unit = units[character], isInTime == (unit < 86_400), let count = UInt32(digits),
                    total < 1 << 40
                else { return nil }
                total = total + Int(count) * unit
                digits = ""
            }
        }
        guard digits.isEmpty, total < 1 << 40 else { return nil }
        var end = self
        end.day = day.advanced(by: total / 86_400)
        end.second = second.map { _ in total % 86_400 }
        return end
    }

    /// The day at the property. An end in the last minute of a day means that the whole day is taken.
    func localDay(in home: TimeZoneRules?, isEnd: Bool) -> CalendarDay {
        guard let second = second.map({ $0 + (isEnd ? 60 : 0) }) else { return day }
        guard let home, isUTC || zone != nil else { return day.advanced(by: second / 86_400) }
        guard !isUTC, let zone else { return home.day(at: day.number * 86_400 + second) }
        return home.day(at: zone.instant(on: day, secondOfDay: second))
    }
}
