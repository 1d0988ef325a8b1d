import StayFormats
import StayModel
import StayRules

/// Gathers what a source's values prove about its currency, its decimal separator and the order of its dates.
struct NotationSurvey {
    /// Whether every value so far was in a form that needs no such knowledge.
    private(set) var isPlain = true
    /// How many nightly prices have each symbol or code.
    private var marks: [CurrencyMark: Int] = [:]
    /// Those of fees and the like, which show the currency where no price does.
    private var otherMarks: [CurrencyMark: Int] = [:]
    private var amountSeparators: Set<NumberText.Separator> = []
    private var otherSeparators: Set<NumberText.Separator> = []
    private var dateOrders = Set(DateOrder.allCases)

    /// - Parameter mark: What the row says elsewhere of its currency.
    mutating func add(price value: Value, mark: CurrencyMark?) {
        guard !value.isAbsent else { return }
        let unit = value.kind == .string ? NumberText(value.text.trimmed)?.unit : nil
        if let mark = unit.flatMap({ CurrencyMark(Notation.withoutPeriod($0)) }) ?? mark {
            marks[mark, default: 0] += 1
        }
    }

    /// For a listing whose prices are its rooms' or its seasons'.
    mutating func add(charge value: Value, mark: CurrencyMark? = nil) {
        add(amount: value)
        let unit = value.kind == .string ? NumberText(value.text.trimmed)?.unit : nil
        if let mark = unit.flatMap({ CurrencyMark($0) }) ?? mark { otherMarks[mark, default: 0] += 1 }
    }

    mutating func add(mark: CurrencyMark) { marks[mark, default: 0] += 1 }

    /// What the values have settled, for a config to state.
    var settled: [(String, ConfigValue?)] {
        let separator = amountSeparators == [.comma] ? ConfigValue(",") : nil
        return [
            ("decimalSeparator", separator),
            ("dateOrder", dateOrders.count == 1 ? dateOrders.first.map { ConfigValue($0.rawValue) } : nil),
        ]
    }

    mutating func add(amount value: Value) {
        guard value.kind == .string, let text = NumberText(value.text.trimmed) else { return }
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

    mutating func add(date value: Value) {
        guard CalendarDay(plain: value.text) == nil, let date = DateText(value.text.trimmed) else { return }
        dateOrders.formIntersection(date.readings.keys)
        isPlain = isPlain && date.readings.count == DateOrder.allCases.count && Set(date.readings.values).count == 1
    }

    /// The currency that the prices share, or nil if none shows one. A few strays change nothing: they are reported
    /// row by row.
    func currency() throws(FormatError) -> Currency? {
        let marks = marks.isEmpty ? otherMarks : marks
        let all = marks.keys.sorted { $0.text < $1.text }
        let shared = all.compactMap(\.usualCurrency).first { currency in all.allSatisfy { $0.fits(currency) } }
        if let shared { return shared }
        let total = marks.values.reduce(0, +)
        let usual = all.compactMap(\.usualCurrency).first { currency in
            marks.filter { $0.key.fits(currency) }.values.reduce(0, +) * 2 > total
        }
        guard total > 0, usual == nil else { return usual }
        let cause = all.count == 1 ? "which several currencies use" : "and a catalog has one currency"
        let commonest = all.max { marks[$0, default: 0] < marks[$1, default: 0] }
        throw FormatError(
            "its prices are in \(all.map(\.text).joined(separator: " and ")), \(cause); "
                + "say which in a config file (--config), such as: "
                + ConfigValue.setting("currency", commonest?.exampleCode ?? "EUR").description)
    }

    /// This evidence, with that of `other` for whatever this leaves open.
    func fillingGaps(from other: NotationSurvey) -> NotationSurvey {
        var merged = self
        if amountSeparators.isEmpty {
            merged.amountSeparators = other.amountSeparators
            merged.otherSeparators = other.otherSeparators
        }
        if !dateOrders.isDisjoint(with: other.dateOrders) { merged.dateOrders.formIntersection(other.dateOrders) }
        return merged
    }

    /// Fills in what the config leaves open. Evidence that contradicts itself decides nothing.
    func notation(settings: CatalogSettings, config: CatalogConfig, leansToDecimalComma: Bool) -> Notation {
        // Ratings are weaker evidence than prices: a spreadsheet may have left them as text.
        let trustsOthers = !leansToDecimalComma && (marks.isEmpty || settings.currency.fractionDigits >= 3)
        let separators = amountSeparators.isEmpty && trustsOthers ? otherSeparators : amountSeparators
        return Notation(
            currency: settings.currency, timeZone: settings.timeZone,
            decimalSeparator: config.decimalSeparator ?? (separators.count == 1 ? separators.first : nil),
            isSeparatorStated: config.decimalSeparator != nil, leansToDecimalComma: leansToDecimalComma,
            dateOrders: config.dateOrder.map { [$0] } ?? (dateOrders.isEmpty ? Set(DateOrder.allCases) : dateOrders))
    }
}
