/// A day on the Gregorian calendar, from 0001 to 9999. Unlike a `Date`, it is the same day in every time zone.
public struct CalendarDay: Hashable, Strideable, BitwiseCopyable, Sendable {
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
        guard (1...9999).contains(year), (1...12).contains(month), day >= 1,
            day <= 28 || day <= Self.length(of: month, in: year)
        else { return nil }
        // Years start in March here, which puts the leap day last.
        let years = UInt32(truncatingIfNeeded: month > 2 ? year : year &- 1)
        let months = UInt32(truncatingIfNeeded: month > 2 ? month &- 3 : month &+ 9)
        let days = years &* 1_461 / 4 &- years / 100 &+ years / 400 &+ (153 &* months &+ 2) / 5
        number = Int(days) &+ day &- 1 &- Self.epoch
    }

    public var components: (year: Int, month: Int, day: Int) {
        // In quarters of a day, which makes each century and each year as long as the next.
        let (century, ofCentury) = (4 &* UInt32(truncatingIfNeeded: number &+ Self.epoch) &+ 3)
            .quotientAndRemainder(dividingBy: 146_097)
        let (year, ofYear) = (ofCentury | 3).quotientAndRemainder(dividingBy: 1_461)
        let (months, ofMonth) = (5 &* (ofYear / 4) &+ 2).quotientAndRemainder(dividingBy: 153)
        let years = Int(100 &* century &+ year)
        return (months < 10 ? years : years + 1, Int(months < 10 ? months + 3 : months - 9), Int(ofMonth / 5) + 1)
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

    private static func length(of month: Int, in year: Int) -> Int {
        switch month {
        case 2: year % (year % 100 == 0 ? 400 : 4) == 0 ? 29 : 28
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
        var digits: UInt32 = 0
        for (position, byte) in text.enumerated() {
            let digit = byte &- UInt8(ascii: "0")
            let isDash = position == 4 || position == 7
            guard isDash ? byte == UInt8(ascii: "-") : digit < 10 else { return nil }
            if !isDash { digits = digits &* 10 &+ UInt32(digit) }
        }
        self.init(year: Int(digits / 10_000), month: Int(digits / 100 % 100), day: Int(digits % 100))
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
