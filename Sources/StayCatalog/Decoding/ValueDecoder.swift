import StayFormats
import StayModel
import StayRules
import StaySupport

/// Reads a value of a source in the type that the schema gives its field.
struct ValueDecoder {
    let notation: Notation
    let settings: CatalogSettings
    private let lists = LabelsDecoder()

    /// Nil if the value says that there is none.
    /// - Parameter source: It may give the unit that a number is written in.
    func value(_ value: Value, of field: Field, from source: FieldMap.Source? = nil) throws(ValueFault) -> FieldValue? {
        switch field.type {
        case .text, .label:
            // Unlike a number, text may well read "None".
            guard value.kind != .null else { return nil }
            let text = try value.string()
            guard field.isDeclared else { return .text(text) }
            if value.kind == .string, value.text.trimmed.isEmpty { return nil }
            return field.type == .text ? .text(text) : try comparable([text]).first.map(FieldValue.text)
        case _ where value.isAbsent: return nil
        case .labels, .texts:
            let labels = try lists.labels(value)
            return .list(field.isDeclared ? try comparable(labels) : labels)
        case .boolean where source?.binding.units.contains(.count) == true:
            return .scalar(value.text.spells("-1") ? 1 : min(1, try notation.count(value, in: 0...Limits.maxCount)))
        case .boolean: return .scalar(try value.flag() ? 1 : 0)
        // A day that a stay is held against need only be as far off as any stay.
        case .date:
            return .scalar(try field.isDeclared ? notation.day(value).number : notation.day(value).clamped().number)
        case .time: return .scalar(try minuteOfDay(value))
        case .number(let unit):
            if let known = field.words.first(where: { value.text.trimmed.spells($0.word) }) {
                return known.number.map(FieldValue.scalar)
            }
            let number =
                switch (unit, source) {
                case (.money, let source?): try notation.amount(FieldMap.Match(value: value, source: source))
                case (.percentChange, let source?) where source.binding.units.contains(.off):
                    try -notation.percent(value).millionths
                case (.percent, let source?): try notation.percent(value, in: source.binding.units).millionths
                default: try number(value, in: unit, named: field.name)
                }
            return number == 0 && field.uses.contains(.unsetByZero) ? nil : .scalar(number)
        }
    }

    func degrees(_ value: Value, limit: Int) throws(ValueFault) -> Int {
        try degrees(notation.small(value, unit: "°"), in: value, limit: limit)
    }

    func degrees(_ number: DecimalNumber, in value: Value, limit: Int) throws(ValueFault) -> Int {
        guard let units = number.scaled(fractionDigits: 6), units.magnitude <= limit * Location.unitsPerDegree
        else { throw ValueFault(value, "is not from -\(limit) to \(limit)") }
        return Int(units)
    }

    private func number(_ value: Value, in unit: FieldType.Unit, named name: String) throws(ValueFault) -> Int {
        switch unit {
        case .money: return try notation.amount(value)
        case .moneyChange: return try notation.change(value)
        case .percentChange: return try notation.percentChange(value)
        case .percent: return try notation.percent(value).millionths
        case .count(let range, let noun): return try notation.count(value, in: range, of: noun)
        case .degrees(let limit): return try degrees(value, limit: limit)
        case .rating:
            let scale = settings.ratingScale ?? Rating(millionths: 100_000_000)
            guard let rating = Rating(try notation.small(value)), rating <= scale else {
                throw ValueFault(value, "is not from 0 to \(scale.decimal)")
            }
            return rating.millionths
        case .decimal:
            guard let millionths = try notation.decimal(value, named: name).scaled(fractionDigits: 6),
                millionths.magnitude <= Limits.maxDecimal * 1_000_000
            else { throw ValueFault(value, "is not within ±\(Limits.maxDecimal)") }
            return Int(millionths)
        }
    }

    /// Of `18:30`, `18:30:00`, `6:30 pm` or a whole hour.
    private func minuteOfDay(_ value: Value) throws(ValueFault) -> Int {
        let text = value.isContainer || value.text.count > 16 ? "" : value.text.string.lowercased().filter { $0 != " " }
        let half = ["am", "pm"].firstIndex(where: text.hasSuffix)
        let parts = text.dropLast(half == nil ? 0 : 2).split(separator: ":", omittingEmptySubsequences: false).map {
            UInt8($0)
        }
        guard (1...3).contains(parts.count), !parts.contains(nil), let hour = parts[0].map(Int.init),
            half == nil || hour <= 12,
            case let minute = parts.count > 1 ? Int(parts[1] ?? 0) : 0, minute < 60, hour * 60 + minute <= 24 * 60
        else { throw ValueFault(value, "is not a time of day, such as 18:00") }
        return (half.map { hour % 12 + 12 * $0 } ?? hour) * 60 + minute
    }

    /// Leaves out blanks. Labels such as $ and $$$ would compare as equal, so they are faults.
    private func comparable(_ labels: [String]) throws(ValueFault) -> [String] {
        var kept: [String] = []
        for label in labels {
            guard label.utf8.count <= Limits.maxLabelBytes else {
                throw ValueFault("it is past the limit of \(Limits.maxLabelBytes) bytes for a label; use the type text")
            }
            if label.utf8.contains(where: { $0.isLetter || $0.isDigit }) || !Folding.label(label).isEmpty {
                kept.append(label)
            } else if !label.allSatisfy({ $0.isWhitespace || "-–—".contains($0) }) {
                throw ValueFault("\(quoted(label)) has no letter or digit, and a label is compared by those alone")
            }
        }
        return kept
    }
}
