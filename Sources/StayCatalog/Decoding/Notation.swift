import StayFormats
import StayModel
import StayRules
import StaySupport

/// Reads numbers and dates the way one source writes them. What could mean two things is a fault, never a guess.
final class Notation {
    let currency: Currency
    private let timeZone: TimeZoneRules?
    private let decimalSeparator: NumberText.Separator?
    private let isSeparatorStated: Bool
    private let leansToDecimalComma: Bool
    private let dateOrders: Set<DateOrder>
    /// Whether `timeZone` is a listing's own. A time with an offset may then be local to somewhere else.
    private var hasOwnZone = false
    private var currencyHolder = "catalog"

    /// - Parameters:
    ///   - decimalSeparator: Nil if nothing says which it is.
    ///   - isSeparatorStated: Whether the config says so, rather than the other values.
    ///   - leansToDecimalComma: Set for semicolon-separated files, which come from the places that write one.
    ///   - dateOrders: Those that the source's dates leave possible.
    init(
        currency: Currency = .unknown, timeZone: TimeZoneRules? = nil, decimalSeparator: NumberText.Separator? = nil,
        isSeparatorStated: Bool = false, leansToDecimalComma: Bool = false,
        dateOrders: Set<DateOrder> = Set(DateOrder.allCases)
    ) {
        self.currency = currency
        self.timeZone = timeZone
        self.decimalSeparator = decimalSeparator
        self.isSeparatorStated = isSeparatorStated
        self.leansToDecimalComma = leansToDecimalComma
        self.dateOrders = dateOrders
    }

    var habits: String {
        "\(decimalSeparator as Any) \(isSeparatorStated) \(leansToDecimalComma) \(dateOrders.map(\.rawValue).sorted())"
    }

    /// The same habits, for a listing in this currency and, unless that is nil, a time zone of its own.
    func reading(_ currency: Currency, timeZone ownZone: TimeZoneRules?) -> Notation {
        let other = Notation(
            currency: currency, timeZone: ownZone ?? timeZone, decimalSeparator: decimalSeparator,
            isSeparatorStated: isSeparatorStated, leansToDecimalComma: leansToDecimalComma, dateOrders: dateOrders)
        other.hasOwnZone = ownZone != nil
        other.currencyHolder = currency == self.currency ? currencyHolder : "listing"
        return other
    }

    // MARK: Numbers

    func amount(_ value: Value) throws(ValueFault) -> Money {
        let number = try writtenAmount(value)
        guard let money = currency.money(number) else {
            throw ValueFault(
                value, number.isNegative ? "is negative" : "is past the limit of \(currency.decimal(Limits.maxAmount))")
        }
        return money
    }

    /// In the unit and the currency that its mapping gives.
    @inline(__always)
    func amount(_ match: FieldMap.Match) throws(ValueFault) -> Money {
        if let mark = match.source.binding.currency { try check(unit: mark.text, of: match.value) }
        return try match.source.isInCents ? minorAmount(match.value) : amount(match.value)
    }

    /// An amount that may be negative.
    func change(_ value: Value) throws(ValueFault) -> Money {
        guard let money = try writtenAmount(value).scaled(fractionDigits: currency.fractionDigits),
            money.magnitude <= Limits.maxAmount
        else { throw ValueFault(value, "is past the limit of ±\(currency.decimal(Limits.maxAmount))") }
        return Money(money)
    }

    private func writtenAmount(_ value: Value) throws(ValueFault) -> DecimalNumber {
        try number(value) { text, separator throws(ValueFault) in
            try isDecimal(separator, in: value, hasUnit: !text.unit.isEmpty)
        } checkingUnit: { unit throws(ValueFault) in
            try check(unit: Self.withoutPeriod(unit), of: value)
        }
    }

    /// An amount that is written in cents, or whatever the currency's minor unit is.
    func minorAmount(_ value: Value) throws(ValueFault) -> Money {
        var fault: ValueFault { ValueFault(value, "is not a whole number of cents from 0 to \(Limits.maxAmount)") }
        let number = try number(value) { _, _ in
            false
        } checkingUnit: { _ throws(ValueFault) in
            throw fault
        }
        guard let money = number.integer.map(Money.init), (0...Limits.maxAmount).contains(money) else { throw fault }
        return money
    }

    /// Faults a currency's symbol or code that is not the catalog's.
    func check(unit: String, of value: Value) throws(ValueFault) {
        guard !unit.isEmpty, unit.uppercased() != currency.code else { return }
        guard let mark = CurrencyMark(unit) else { throw ValueFault(value, "is not an amount") }
        guard mark.fits(currency) else {
            throw ValueFault(value, "is in \(mark.text), but the \(currencyHolder)'s currency is \(currency.code)")
        }
    }

    /// Takes "/night" or "per night" off a price's unit.
    static func withoutPeriod(_ unit: String) -> String {
        let period = ["/night", "pernight", "anight", "/nt"].first(where: unit.lowercased().hasSuffix)
        return String(unit.dropLast(period?.count ?? 0))
    }

    /// A number too small to have thousands, such as a rating or a latitude.
    func small(_ value: Value, unit allowed: String = "") throws(ValueFault) -> DecimalNumber {
        try number(value) { _, _ in
            true
        } checkingUnit: { unit throws(ValueFault) in
            guard unit == allowed else { throw ValueFault(value, "is not a number") }
        }
    }

    /// In millionths of the whole.
    /// - Parameter isFactor: Whether 1.2 stands for 20% more.
    func percentChange(_ value: Value, isFactor: Bool = false) throws(ValueFault) -> Int {
        let range = Limits.adjustPercents
        let written =
            try isFactor ? small(value).scaled(fractionDigits: 6) : small(value, unit: "%").scaled(fractionDigits: 4)
        guard let millionths = written.map({ Int($0) - (isFactor ? 1_000_000 : 0) }),
            (range.lowerBound * 10_000...range.upperBound * 10_000).contains(millionths),
            !isFactor || millionths > -1_000_000
        else {
            throw ValueFault(
                value,
                isFactor ? "is not above 0 and up to 11" : "is not from \(range.lowerBound) to \(range.upperBound)")
        }
        return millionths
    }

    /// In seconds since 1970. A time with no zone may be in UTC or in the listing's, and counts as the later.
    func instant(endingWith value: Value) throws(ValueFault) -> Int {
        guard let date = DateText(value.text.trimmed), let day = date.readings.values.max() else {
            throw ValueFault(value, "is not a time")
        }
        if let second = date.utcSecond ?? date.secondByOffset { return day.number * 86_400 + second }
        let instant = day.number * 86_400 + (date.localSecond ?? 86_400)
        return instant - min(0, timeZone?.offset(at: instant) ?? 0)
    }

    func percent(_ value: Value, in units: Set<Binding.Unit> = []) throws(ValueFault) -> Percent {
        if units.contains(.fraction) || units.contains(.factor) {
            guard let share = try small(value).scaled(fractionDigits: 6).map(Int.init), (0...1_000_000).contains(share)
            else {
                throw ValueFault(value, "is not from 0 to 1")
            }
            return Percent(millionths: units.contains(.factor) && share > 0 ? 1_000_000 - share : share)
        }
        guard let percent = Percent(try small(value, unit: "%")) else {
            throw ValueFault(value, "is not from 0 to 100")
        }
        return percent
    }

    /// An attribute's number. A percent sign, the catalog's currency or the attribute's own name may stand beside it,
    /// but no other unit, since 500 m and 2 km would then be out of order.
    func decimal(_ value: Value, named name: String) throws(ValueFault) -> DecimalNumber {
        try number(value) { _, separator throws(ValueFault) in
            if let decimalSeparator { return separator == decimalSeparator }
            guard separator == .comma, !leansToDecimalComma else { throw Self.ambiguity(of: value) }
            return false
        } checkingUnit: { unit throws(ValueFault) in
            let noun = FieldName.key(unit)
            let isOwnName = !noun.isEmpty && [noun, noun + "s"].contains(FieldName.key(name))
            guard unit == "%" || isOwnName || (try? check(unit: unit, of: value)) != nil else {
                throw ValueFault(value, "is not a number")
            }
        }
    }

    /// - Parameter noun: A word that may follow the number, in the singular: "4 guests".
    func count(_ value: Value, in range: ClosedRange<Int>, of noun: String = "") throws(ValueFault) -> Int {
        let number = try number(value) { _, separator throws(ValueFault) in
            // A count has no fraction, so only "2.000" is in doubt.
            value.text.string.hasSuffix("000")
                ? try isDecimal(separator, in: value, hasUnit: false) : separator == decimalSeparator
        } checkingUnit: { unit throws(ValueFault) in
            guard !noun.isEmpty, [noun, noun + "s"].contains(unit.lowercased()) else {
                throw ValueFault(value, "is not a number")
            }
        }
        guard let count = number.integer.map(Int.init), range.contains(count) else {
            throw ValueFault(value, "is not a whole number from \(range.lowerBound) to \(range.upperBound)")
        }
        return count
    }

    private func number(
        _ value: Value, isDecimal: (NumberText, NumberText.Separator) throws(ValueFault) -> Bool,
        checkingUnit check: (String) throws(ValueFault) -> Void
    ) throws(ValueFault) -> DecimalNumber {
        if value.kind == .number, let number = DecimalNumber(value.text) { return number }
        guard value.kind == .string, let text = NumberText(value.text.trimmed) else {
            throw ValueFault(value, "is not a number")
        }
        if !text.unit.isEmpty { try check(text.unit) }
        switch text.reading {
        case .certain(let number, _): return number
        case .ambiguous(let separator, let decimal, let thousands):
            return try isDecimal(text, separator) ? decimal : thousands
        }
    }

    /// Decides `1.250` and `1,250`. Without evidence, only the usual spelling of thousands is safe to read.
    private func isDecimal(_ separator: NumberText.Separator, in value: Value, hasUnit: Bool) throws(ValueFault) -> Bool
    {
        if let decimalSeparator {
            // Beside 9.50, a price of 1.250 is as likely a slip for 1,250 as a way to write 1.25.
            let isPadded = currency.fractionDigits < 3 && value.text.last(where: \.isDigit) == UInt8(ascii: "0")
            if separator != decimalSeparator || isSeparatorStated || !isPadded { return separator == decimalSeparator }
        } else if currency.fractionDigits >= 3 {
            if separator == .point, !leansToDecimalComma { return true }
        } else if hasUnit || (separator == .comma && !leansToDecimalComma) {
            return false
        }
        throw Self.ambiguity(of: value)
    }

    private static func ambiguity(of value: Value) -> ValueFault {
        ValueFault(
            value,
            "is ambiguous: the mark could be a decimal or a thousands separator; "
                + "say which in a config file: " + ConfigValue.choice("decimalSeparator", of: [".", ","]))
    }

    // MARK: Dates

    lazy var inUTC = reading(currency, timeZone: TimeZoneRules(named: "UTC"))

    func needsZone(for value: Value) -> Bool {
        timeZone == nil && CalendarDay(plain: value.text) == nil && DateText(value.text.trimmed)?.utcSecond ?? 0 != 0
    }

    /// The day of one end of a stay. Midnight in UTC stands for a date, unless the other end is an instant too.
    func day(_ value: Value, beside other: Value?) throws(ValueFault) -> CalendarDay {
        let day = try day(value)
        guard let timeZone, let other, CalendarDay(plain: other.text) == nil,
            // The last minute of a day is another way to write a date.
            let second = DateText(other.text.trimmed)?.utcSecond, (1..<86_340).contains(second),
            DateText(value.text.trimmed)?.utcSecond == 0
        else { return day }
        return timeZone.day(at: day.number * 86_400)
    }

    /// The day as written, which may be outside the supported years.
    func day(_ value: Value) throws(ValueFault) -> CalendarDay {
        if let day = CalendarDay(plain: value.text) { return day }
        let text = value.text.trimmed
        if text.spells("infinity") { return CalendarDay.supported.upperBound.advanced(by: 1) }
        if text.spells("-infinity") { return CalendarDay.supported.lowerBound.advanced(by: -1) }
        guard let date = DateText(text) else { throw ValueFault(value, "is not a date; write it as YYYY-MM-DD") }
        let days = Set(dateOrders.compactMap { date.readings[$0] })
        guard let day = days.first else { throw ValueFault(value, "is not a date in the order that dateOrder gives") }
        guard days.count == 1 else {
            throw ValueFault(
                value,
                "is ambiguous: the other dates do not show whether the day or the month comes first; "
                    + "say which in a config file: "
                    + ConfigValue.choice(
                        "dateOrder",
                        of: DateOrder.allCases.filter { dateOrders.contains($0) && date.readings[$0] != nil }.map(
                            \.rawValue)))
        }
        if hasOwnZone, let timeZone, let second = date.secondByOffset {
            return timeZone.day(at: day.number * 86_400 + second)
        }
        guard let second = date.utcSecond, second != 0 else { return day }
        guard let timeZone else {
            throw ValueFault(
                value, "is a time in UTC, so its day depends on the time zone; set timeZone, or give a date")
        }
        return timeZone.day(at: day.number * 86_400 + second)
    }
}

extension CalendarDay {
    /// Reads `2027-07-01`, alone or at midnight, which is nearly every date and needs no further thought.
    init?(plain text: Bytes) {
        let isMidnight = (19...29).contains(text.count) && text.part(11..<19).spells("00:00:00")
        self.init(utf8: isMidnight ? text.part(0..<10) : text)
    }

    /// Within the supported years, or up to `slack` days past them.
    func clamped(slack: Int = 0) -> CalendarDay {
        max(Self.supported.lowerBound, min(self, Self.supported.upperBound.advanced(by: slack)))
    }
}
