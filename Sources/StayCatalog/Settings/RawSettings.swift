import StayFormats
import StayRules
import StaySupport

/// Settings as JSON text. Amounts among them cannot be read until the currency is known.
struct RawSettings {
    enum Name: String, CaseIterable {
        case stayedgeFormat, currency, serviceFeePercent, taxes, ratingScale, timeZone, blurMeters, blurKey, ranking
        case publish, idsAsStrings, attributes, showUnpublished, inclusiveEndDates, fees, promotions, exchangeRates
        case languages, synonyms, wishes, datesAlone, today, feedMaxAgeHours

        /// Whether it may be a long list, or an object that an export keeps its records in.
        var isLarge: Bool {
            [.attributes, .fees, .promotions, .exchangeRates, .languages, .synonyms, .wishes].contains(self)
        }

        init?(_ name: String) {
            let key = FieldName.key(name)
            guard let match = Self.allCases.first(where: { $0.rawValue.lowercased() == key }) else { return nil }
            self = match
        }

        /// The setting that `name` is a slip or two away from.
        init?(near name: String) {
            let key = FieldName.key(name)
            // Catalogs have these for reasons of their own.
            guard !key.hasPrefix("feed") || key.hasPrefix("feedmax"), key != "language" else { return nil }
            let match = Self.allCases.first {
                FieldName.isWithin(
                    $0.rawValue.count > 8 ? 2 : 1, editsOf: Array($0.rawValue.lowercased().utf8)[...],
                    Array(key.utf8)[...])
            }
            guard let match else { return nil }
            self = match
        }
    }

    /// Those that a source may keep in an object of its own settings.
    private static let adoptable: [Name] = [
        .currency, .timeZone, .serviceFeePercent, .taxes, .fees, .promotions, .exchangeRates,
    ]

    private(set) var values: [Name: [UInt8]] = [:]
    /// What stands among the settings and is none, but nearly has the name of one.
    private var misspellings: [(name: String, meant: Name)] = []
    /// What stands there and looks like a charge or a rule.
    private(set) var doubts: [(name: String, doubt: Doubt)] = []
    /// What was meant as `blurMeters` but is spelt otherwise or stands in the wrong place.
    private(set) var strayBlur: (name: String, json: [UInt8])?

    /// Those that a source may mean something else by.
    private var fromSource: Set<Name> = []

    init() {}

    /// Whether the value of a member of this name has to be looked at.
    static func mayConcern(_ name: String) -> Bool {
        guard name.utf8.count <= 64 else { return false }
        return Name(name) != nil || BlurNames.asksForBlur(name) || FieldName.key(name) == "currencycode"
            || bearsOnStays(StayCatalog.Name(name))
    }

    private static func bearsOnStays(_ name: StayCatalog.Name) -> Bool {
        let isCharge =
            (name.has(Words.fees) || name.has(Words.taxes)) && !name.has(Words.unpaid) && !name.has(Words.chosen)
        return isCharge || ListingNames.listings.claim(to: StandardField.minNights, of: name) != nil
    }

    /// Names that are no setting's belong to someone else, unless they look like one or like a charge.
    mutating func set(_ name: String, to json: [UInt8]) throws(FormatError) {
        guard let setting = Name(name) else {
            guard name.utf8.count <= 64 else { return }
            if BlurNames.asksForBlur(name) { return noteStrayBlur(name, json: json) }
            guard let meant = Name(near: name),
                Self.amount(in: json) == nil || !Self.bearsOnStays(StayCatalog.Name(name))
                    || meant == .serviceFeePercent
            else { return adopt(name, json: json) }
            if misspellings.count < 20 { misspellings.append((name, meant)) }
            return
        }
        if let earlier = values.updateValue(json, forKey: setting), earlier != json {
            throw FormatError("the setting \(setting) is given twice, with different values")
        }
    }

    /// Takes what bears on prices from among someone else's settings.
    mutating func adopt(_ name: String, json: [UInt8]) {
        if let setting = FieldName.key(name) == "currencycode" ? .currency : Name(name) {
            if Self.adoptable.contains(setting), values[setting] == nil { values[setting] = json }
        } else if case let words = StayCatalog.Name(name), Self.bearsOnStays(words), doubts.count < 20 {
            let isRule = words.has(["min"])
            guard let amount = Self.amount(in: json) else {
                return json.first == UInt8(ascii: "[") && json.count > 2
                    ? doubts.append((name, .setting(amount: nil, isTax: false))) : ()
            }
            if Double(amount) ?? 0 > (isRule ? 1 : 0) {
                doubts.append((name, .setting(amount: isRule ? nil : amount, isTax: words.has(Words.taxes))))
            }
        }
    }

    /// A later line of a config replaces an earlier one, but the lists that lines are suggested for add up.
    mutating func replace(_ name: Name, with value: Value?) {
        var json = value?.json ?? Array("null".utf8)
        if [.publish, .fees, .taxes].contains(name), let earlier = values[name], earlier.first == UInt8(ascii: "["),
            json.first == earlier.first,
            earlier.count > 2
        {
            json = json.count > 2 ? earlier.dropLast() + ",".utf8 + json.dropFirst() : earlier
        }
        values[name] = json
    }

    /// Leaves out what the config ignores.
    /// - Throws: If a setting is nearly named, since what it was to charge would be missing from every total.
    func checked(ignoring ignored: [String]) throws(FormatError) -> RawSettings {
        let keys = Set(ignored.map(FieldName.key))
        if let (name, meant) = misspellings.first(where: { !keys.contains(FieldName.key($0.name)) }) {
            throw FormatError(
                "there is no setting \(quoted(name)), but there is \(meant); rename it or, if it has no bearing, put in a config file: \(ConfigValue.ignoring(name))"
            )
        }
        var checked = self
        checked.doubts.removeAll { keys.contains(FieldName.key($0.name)) }
        for name in values.keys where ignored.contains("settings.\(name)") { checked.values[name] = nil }
        return checked
    }

    private static func amount(in json: [UInt8]) -> String? {
        let text = String(decoding: json.filter { !#""% "#.utf8.contains($0) }, as: UTF8.self)
        return text.withBytes { JSONParser.isNumber($0) } ? text : nil
    }

    mutating func noteStrayBlur(_ name: String, json: [UInt8]) {
        let isOff = ["0", "false", "null"].contains { json.elementsEqual($0.utf8) }
        if strayBlur == nil, !isOff { strayBlur = (name, json) }
    }

    func has(_ name: Name) -> Bool { values[name] != nil }

    func overridden(by other: RawSettings) -> RawSettings {
        var merged = self
        merged.fromSource = Set(values.keys.filter { $0.isLarge && !other.has($0) })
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
            let remedy =
                fromSource.contains(name)
                ? ". If it is no setting of stayedge's, put in a config file: \(ConfigValue.ignoring("settings.\(name)"))"
                : ""
            throw FormatError("the setting \(name): \((error as? ValueFault)?.detail ?? "it is \(error)")\(remedy)")
        }
    }
}
