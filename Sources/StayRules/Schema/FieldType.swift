import StayModel
import StaySupport

/// What a field's values are, and so how they are read, stored, tested, counted and written.
package enum FieldType: Equatable, Sendable {
    case number(Unit)
    case boolean
    case date
    /// Of day, in minutes.
    case time
    /// One of a set of names, compared by `Folding.label`.
    case label
    case labels
    case text
    /// Several in order, each kept as written.
    case texts

    /// What a number counts. It is held as a whole number of the smallest step.
    package enum Unit: Equatable, Sendable {
        /// Millionths, within ±`Limits.maxDecimal`.
        case decimal
        /// `noun` may follow the number in a source: "4 guests".
        case count(ClosedRange<Int>, of: String)
        case money
        case percent
        /// As `money`, but it may be negative.
        case moneyChange
        /// In millionths of the whole, within `Limits.adjustPercents`.
        case percentChange
        case rating
        case degrees(limit: Int)

        package func fractionDigits(in currency: Currency) -> Int {
            switch self {
            case .count: 0
            case .money, .moneyChange: currency.fractionDigits
            case .percent, .percentChange: 4
            case .decimal, .rating, .degrees: 6
            }
        }
    }

    /// Those that the `attributes` setting can name.
    package static let declarable: [FieldType] = [.number(.decimal), .boolean, .date, .label, .labels, .text]

    package init?(name: String) {
        guard let type = Self.declarable.first(where: { $0.name == name }) else { return nil }
        self = type
    }

    package var name: String {
        switch self {
        case .number: "number"
        case .boolean: "boolean"
        case .date: "date"
        case .time: "time"
        case .label: "label"
        case .labels: "labels"
        case .text: "text"
        case .texts: "texts"
        }
    }

    package var isAmount: Bool { self == .number(.money) || self == .number(.moneyChange) }

    /// Whether its values are `FieldValue.scalar`, and so have an order.
    package var isScalar: Bool {
        switch self {
        case .number, .boolean, .date, .time: true
        case .label, .labels, .text, .texts: false
        }
    }

    /// As `09:30`.
    package static func time(_ minutes: Int) -> String {
        [minutes / 60, minutes % 60].map { String(100 + $0).dropFirst() }.joined(separator: ":")
    }

    package func write(_ value: FieldValue, to json: inout JSONWriter, currency: Currency) {
        switch (value, self) {
        case (.scalar(let number), .number(let unit)):
            json.value(FixedPoint(number, fractionDigits: unit.fractionDigits(in: currency)))
        case (.scalar(let number), .date): json.value(CalendarDay(number: number))
        case (.scalar(let minutes), .time): json.value(Self.time(minutes))
        case (.scalar(let number), _): json.value(number != 0)
        case (.text(let text), _): json.value(text)
        case (.list(let labels), _): json.array(of: labels) { json, label in json.value(label) }
        }
    }
}

/// What one listing has for one field.
package enum FieldValue: Equatable, Sendable {
    /// A number in its unit's smallest step, a day's number, or 0 or 1 for a Boolean.
    case scalar(Int)
    case text(String)
    case list([String])

    package var scalar: Int? { if case .scalar(let number) = self { number } else { nil } }
}
