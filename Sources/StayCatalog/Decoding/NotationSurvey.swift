import StayFormats
import StayModel
import StayRules

/// Gathers what a source's values prove about its currency, its decimal separator and the order of its dates.
struct NotationSurvey {
    /// Whether every value so far was in a form that needs no such knowledge.
    private(set) var isPlain = true
    private var marks: [CurrencyMark] = []
    private var amountSeparators: Set<NumberText.Separator> = []
    private var otherSeparators: Set<NumberText.Separator> = []
    private var dateOrders = Set(DateOrder.allCases)

    mutating func add(amount value: Value) {
        guard value.kind == .string, let text = NumberText(value.text.trimmed) else { return }
        if !text.unit.isEmpty { add(CurrencyMark(Notation.withoutPeriod(text.unit))) }
        guard case .certain(_, let separator) = text.reading else {
            isPlain = false
            return
        }
        if let separator { amountSeparators.insert(separator) }
        isPlain = isPlain && text.unit.isEmpty && separator != .comma
    }

    mutating func add(number value: Value) {
        guard value.kind == .string, case .certain(_, let separator?)? = NumberText(value.text.trimmed)?.reading
        else { return }
        otherSeparators.insert(separator)
    }

    mutating func add(_ mark: CurrencyMark?) {
        if let mark, marks.count < 8, !marks.contains(mark) { marks.append(mark) }
    }

    mutating func add(date value: Value) {
        guard CalendarDay(utf8: value.text) == nil, let date = DateText(value.text.trimmed) else { return }
        dateOrders.formIntersection(date.readings.keys)
        isPlain = isPlain && date.readings.count == DateOrder.allCases.count && Set(date.readings.values).count == 1
    }

    /// The currency that all the symbols and codes share, or nil if there were none.
    func currency() throws(FormatError) -> Currency? {
        guard !marks.isEmpty else { return nil }
        if let shared = marks.compactMap(\.usualCurrency).first(where: { code in marks.allSatisfy { $0.fits(code) } }) {
            return shared
        }
        let cause = marks.count == 1 ? "which several currencies use" : "and a catalog has one currency"
        throw FormatError(
            "its prices are in \(marks.map(\.text).joined(separator: " and ")), \(cause); "
                + #"say which in a config file (--config), such as: "currency": "EUR""#)
    }

    /// Fills in what the config leaves open. Evidence that contradicts itself decides nothing.
    func apply(to notation: inout Notation, config: CatalogConfig) {
        // Ratings are weaker evidence than prices: a spreadsheet may have left them as text.
        let separators = amountSeparators.isEmpty && !notation.leansToDecimalComma ? otherSeparators : amountSeparators
        let isDoubtful = amountSeparators.isEmpty && !marks.isEmpty && notation.currency.fractionDigits < 3
        notation.decimalSeparator =
            config.decimalSeparator ?? (separators.count == 1 && !isDoubtful ? separators.first : nil)
        notation.dateOrders =
            config.dateOrder.map { [$0] } ?? (dateOrders.isEmpty ? Set(DateOrder.allCases) : dateOrders)
    }
}
