/// A day on the Gregorian calendar, from 0001 to 9999. Unlike a `Date`, it is the same day in every time zone.
public struct CalendarDay: Hashable, Strideable, Sendable {
    /// Days since 1970-01-01.
    public let number: Int

    /// The days that the server accepts: 1970-01-01 to 2199-12-31.
    public static let supported = CalendarDay(number: 0)...CalendarDay(number: 84_005)

    @inlinable
    public init(number: Int) {
        self.number = number
    }

    /// Nil if there is no such day.
    public init?(year: Int, month: Int, day: Int) {
        guard (1...9999).contains(year), (1...12).contains(month), day >= 1, day <= Self.length(of: month, in: year)
        else { return nil }
        // Years start in March here, which puts the leap day last.
        let years = month > 2 ? year : year - 1
        let dayOfYear = (153 * ((month + 9) % 12) + 2) / 5 + day - 1
        number = Self.daysBeforeMarch(of: years) + dayOfYear - Self.epoch
    }

    public var components: (year: Int, month: Int, day: Int) {
        let days = number + Self.epoch
        var years = days * 400 / 146_097 + 1
        while Self.daysBeforeMarch(of: years) > days { years -= 1 }
        let dayOfYear = days - Self.daysBeforeMarch(of: years)
        let months = (5 * dayOfYear + 2) / 153
        return (months < 10 ? years : years + 1, (months + 2) % 12 + 1, dayOfYear - (153 * months + 2) / 5 + 1)
    }

    /// Whether this is a Friday or a Saturday, the nights that a weekend price is for.
    @inlinable
    public var isWeekendNight: Bool {
        let sinceThursday = (number % 7 + 7) % 7
        return sinceThursday == 1 || sinceThursday == 2
    }

    @inlinable
    public func advanced(by days: Int) -> CalendarDay { CalendarDay(number: number + days) }

    @inlinable
    public func distance(to other: CalendarDay) -> Int { other.number - number }

    @inlinable
    public static func == (left: CalendarDay, right: CalendarDay) -> Bool { left.number == right.number }

    @inlinable
    public static func < (left: CalendarDay, right: CalendarDay) -> Bool { left.number < right.number }

    /// Days from 0000-03-01 to 1970-01-01.
    private static let epoch = 719_468

    private static func daysBeforeMarch(of year: Int) -> Int { year * 365 + year / 4 - year / 100 + year / 400 }

    private static func length(of month: Int, in year: Int) -> Int {
        switch month {
        case 2: daysBeforeMarch(of: year) - daysBeforeMarch(of: year - 1) - 337
        case 4, 6, 9, 11: 30
        default: 31
        }
    }
}

extension CalendarDay: LosslessStringConvertible {
    /// Reads exactly `YYYY-MM-DD`.
    public init?(_ text: String) {
        self.init(utf8: text.utf8)
    }

    @inlinable
    package init?(utf8 text: some Collection<UInt8>) {
        guard text.count == 10 else { return nil }
        var digits = 0
        for (position, byte) in text.enumerated() {
            let digit = byte &- UInt8(ascii: "0")
            let isDash = position == 4 || position == 7
            guard isDash ? byte == UInt8(ascii: "-") : digit < 10 else { return nil }
            if !isDash { digits = digits * 10 + Int(digit) }
        }
        self.init(year: digits / 10_000, month: digits / 100 % 100, day: digits % 100)
    }

    public var description: String {
        let (year, month, day) = components
        let digits = String(100_000_000 + abs(year * 10_000 + month * 100 + day)).suffix(8)
        return "\(digits.prefix(4))-\(digits.dropFirst(4).prefix(2))-\(digits.suffix(2))"
    }
}

extension CalendarDay: Codable {
    public init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        guard let day = CalendarDay(try container.decode(String.self)) else {
            throw DecodingError.dataCorruptedError(in: container, debugDescription: "Expected a day as YYYY-MM-DD")
        }
        self = day
    }

    public func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        try container.encode(description)
    }
}
