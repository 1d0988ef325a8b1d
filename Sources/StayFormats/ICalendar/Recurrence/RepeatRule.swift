import StayModel

/// An RRULE (RFC 5545, 3.3.10), with what it leaves unsaid taken from the event's start.
///
/// Every number is checked here, because libical lets a large one wrap around.
struct RepeatRule {
    enum Frequency: String {
        case secondly, minutely, hourly, daily, weekly, monthly, yearly
    }

    /// `FR`, or `-1FR` for the last Friday.
    struct Weekday: Hashable {
        var position: Int?
        /// Monday is 0.
        var index: Int
    }

    static let weekdayNames = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]
    /// libical changes to the Julian calendar not long before.
    private static let firstYear = 1600

    let start: EventTime
    let line: Int
    private(set) var frequency = Frequency.daily
    private(set) var interval = 1
    private(set) var count: Int?
    private(set) var until: EventTime?
    private(set) var weekStart = 0
    // Each list is in order and has no repeats. An empty one allows every value.
    private(set) var months: [Int] = []
    private(set) var weeks: [Int] = []
    private(set) var yearDays: [Int] = []
    private(set) var monthDays: [Int] = []
    private(set) var hours: [Int] = []
    private(set) var minutes: [Int] = []
    private(set) var seconds: [Int] = []
    private(set) var positions: [Int] = []
    private(set) var weekdays: Set<Weekday> = []

    init(_ property: ContentLines.Line, start: EventTime) throws(FormatError) {
        self.start = start
        line = property.number
        var names: Set<Substring> = []
        for part in property.value.uppercased().filter({ $0 != " " }).split(separator: ";") {
            let name = part.prefix { $0 != "=" }
            guard names.insert(name).inserted else { throw fault("has a part twice") }
            try read(name, value: part.dropFirst(name.count + 1))
        }
        guard names.contains("FREQ") else { throw fault("has no FREQ") }
        guard start.day.components.year >= Self.firstYear else { throw fault("starts before \(Self.firstYear)") }
        let highestPosition = frequency == .monthly || frequency == .yearly ? (countsWithinMonth ? 5 : 53) : 0
        guard weekdays.allSatisfy({ abs($0.position ?? 0) <= highestPosition }) else {
            throw fault("has a BYDAY whose number does not fit its FREQ")
        }
        guard !start.isWholeDay || ![.hourly, .minutely, .secondly].contains(frequency) else {
            throw fault("repeats a whole day more often than daily")
        }
        addDefaultDays()
        addDefaultTimes()
    }

    /// Whether `2FR` is the second Friday of a month, rather than of a year.
    var countsWithinMonth: Bool { frequency != .yearly || !months.isEmpty }

    private mutating func read(_ name: Substring, value: Substring) throws(FormatError) {
        let invalid = fault("has a \(name) that is not valid")
        func valid<Value>(_ value: Value?) throws(FormatError) -> Value {
            guard let value else { throw invalid }
            return value
        }
        switch name {
        case "FREQ": frequency = try valid(Frequency(rawValue: value.lowercased()))
        case "INTERVAL": interval = try valid(Self.number(value, in: 1...Int(Int32.max)))
        case "COUNT": count = try valid(Self.number(value, in: 1...Int(Int32.max)))
        case "UNTIL": until = try valid(EventTime(value))
        case "WKST": weekStart = try valid(Self.weekdayNames.firstIndex(of: String(value)))
        case "BYMONTH": months = try valid(Self.numbers(value, in: 1...12))
        case "BYWEEKNO": weeks = try valid(Self.numbers(value, in: -53...53))
        case "BYYEARDAY": yearDays = try valid(Self.numbers(value, in: -366...366))
        case "BYMONTHDAY": monthDays = try valid(Self.numbers(value, in: -31...31))
        case "BYHOUR": hours = try valid(Self.numbers(value, in: 0...23))
        case "BYMINUTE": minutes = try valid(Self.numbers(value, in: 0...59))
        case "BYSECOND": seconds = try valid(Self.numbers(value, in: 0...59))
        case "BYSETPOS": positions = try valid(Self.numbers(value, in: -366...366))
        case "BYDAY": weekdays = try valid(Self.list(value, of: Self.weekday))
        case "RSCALE" where value == "GREGORIAN", "SKIP" where value == "OMIT": break
        case _ where name.hasPrefix("X-"): break
        default: throw fault("has a part that is not in RFC 5545")
        }
    }

    private mutating func addDefaultDays() {
        guard weekdays.isEmpty, monthDays.isEmpty, yearDays.isEmpty else { return }
        if frequency == .weekly || !weeks.isEmpty {
            weekdays = [Weekday(index: start.day.daysSinceWeekStart(0))]
        } else if frequency == .monthly || frequency == .yearly {
            monthDays = [start.day.components.day]
            if frequency == .yearly, months.isEmpty { months = [start.day.components.month] }
        }
    }

    private mutating func addDefaultTimes() {
        let second = start.secondOfDay
        if start.isWholeDay || hours.isEmpty && ![.hourly, .minutely, .secondly].contains(frequency) {
            hours = [second / 3600]
        }
        if start.isWholeDay || minutes.isEmpty && ![.minutely, .secondly].contains(frequency) {
            minutes = [second / 60 % 60]
        }
        if start.isWholeDay || seconds.isEmpty && frequency != .secondly { seconds = [second % 60] }
    }

    private func fault(_ cause: String) -> FormatError { FormatError("the RRULE \(cause)", line: line) }

    /// Where a number may count back from the end, there is no zero.
    private static func number(_ text: Substring, in range: ClosedRange<Int>) -> Int? {
        Int(text).flatMap { range.contains($0) && ($0 != 0 || range.lowerBound == 0) ? $0 : nil }
    }

    private static func numbers(_ text: Substring, in range: ClosedRange<Int>) -> [Int]? {
        list(text) { number($0, in: range) }?.sorted()
    }

    private static func weekday(_ text: Substring) -> Weekday? {
        guard let index = weekdayNames.firstIndex(of: String(text.suffix(2))) else { return nil }
        if text.count == 2 { return Weekday(index: index) }
        return number(text.dropLast(2), in: -53...53).map { Weekday(position: $0, index: index) }
    }

    private static func list<Element>(_ text: Substring, of read: (Substring) -> Element?) -> Set<Element>? {
        let elements = text.split(separator: ",").map(read)
        return elements.isEmpty || elements.contains { $0 == nil } ? nil : Set(elements.compactMap(\.self))
    }
}

extension CalendarDay {
    /// From 0 to 6, in a week that starts on `weekStart`, where Monday is 0.
    func daysSinceWeekStart(_ weekStart: Int) -> Int { ((number + 3 - weekStart) % 7 + 7) % 7 }
}
