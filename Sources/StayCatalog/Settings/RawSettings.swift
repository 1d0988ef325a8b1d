import StayFormats
import StaySupport

/// Settings as JSON text. Amounts among them cannot be read until the currency is known.
struct RawSettings {
    enum Name: String, CaseIterable {
        case stayedgeFormat, currency, serviceFeePercent, taxes, ratingScale, timeZone, blurMeters, blurKey, ranking
        case publish, idsAsStrings, attributes, showUnpublished, inclusiveEndDates, fees, promotions, exchangeRates
        case languages, synonyms

        /// Whether an older catalog may keep something else under this name, even its listings.
        var isNewer: Bool { [.attributes, .fees, .promotions, .exchangeRates, .languages, .synonyms].contains(self) }

        init?(_ name: String) {
            let key = FieldName.key(name)
            guard let match = Self.allCases.first(where: { $0.rawValue.lowercased() == key }) else { return nil }
            self = match
        }

        /// The setting that `name` is a slip or two away from.
        init?(near name: String) {
            let key = FieldName.key(name)
            // Catalogs have these for reasons of their own.
            guard !key.hasPrefix("feed"), key != "language" else { return nil }
            let shortened: [String: Self] = ["tax": .taxes, "servicefee": .serviceFeePercent]
            let match =
                shortened[key]
                ?? Self.allCases.first {
                    FieldName.isWithin(
                        $0.rawValue.count > 8 ? 2 : 1, editsOf: Array($0.rawValue.lowercased().utf8)[...],
                        Array(key.utf8)[...])
                }
            guard let match else { return nil }
            self = match
        }
    }

    private var values: [Name: [UInt8]] = [:]
    private(set) var misspellings: [CatalogProblem] = []
    /// What was meant as `blurMeters` but is spelt otherwise or stands in the wrong place.
    private(set) var strayBlur: (name: String, json: [UInt8])?

    init() {}

    /// - Parameter rows: A name and a value each. Rows that name no setting belong to someone else.
    init(rows: some RecordSource) throws {
        let parser = JSONParser()
        try rows.read(.all) { row in
            let cells = Array(try row.record.get().children)
            // People type EUR for "EUR".
            let parsed = cells[1].kind == .string ? try? parser.parse(cells[1].text) : nil
            try set(cells[0].text.string, to: (parsed ?? cells[1]).json)
        }
    }

    mutating func set(_ name: String, to json: [UInt8]) throws(FormatError) {
        guard let name = Name(name) else {
            return BlurNames.asksForBlur(name) ? noteStrayBlur(name, json: json) : passOver(name)
        }
        if let earlier = values.updateValue(json, forKey: name), earlier != json {
            throw FormatError("the setting \(name) is given twice, with different values")
        }
    }

    /// Takes note of a name that stands among the settings but is none, in case it was meant as one.
    mutating func passOver(_ name: String) {
        guard misspellings.count < 20, let meant = Name(near: name) else { return }
        misspellings.append(
            CatalogProblem(
                source: "settings", field: name, detail: "there is no such setting, but there is \(meant)",
                outcome: .ignored))
    }

    mutating func noteStrayBlur(_ name: String, json: [UInt8]) {
        let isOff = ["0", "false", "null"].contains { json.elementsEqual($0.utf8) }
        if strayBlur == nil, !isOff { strayBlur = (name, json) }
    }

    func has(_ name: Name) -> Bool { values[name] != nil }

    func overridden(by other: RawSettings) -> RawSettings {
        var merged = self
        merged.values.merge(other.values) { $1 }
        return merged
    }

    /// Nil if the setting is absent or null.
    func read<Result>(_ name: Name, _ decode: (Value) throws(ValueFault) -> Result) throws(FormatError) -> Result? {
        guard let json = values[name] else { return nil }
        let parser = JSONParser()
        defer { withExtendedLifetime(parser) {} }
        do {
            let value = try json.withBytes(parser.parse)
            return value.kind == .null ? nil : try decode(value)
        } catch {
            throw FormatError("the setting \(name): \((error as? ValueFault)?.detail ?? "it is \(error)")")
        }
    }
}
