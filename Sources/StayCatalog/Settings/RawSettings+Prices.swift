import StayFormats
import StayRules

/// The settings that bear on prices. What is not known in a rule is a fault, since a misspelt one would change them.
extension RawSettings {
    func addPriceSettings(to settings: inout CatalogSettings) throws(FormatError) {
        let (currency, schema) = (settings.currency, settings.schema)
        let notation = Notation(currency: currency, timeZone: settings.timeZone)
        let ends = try endDates() ?? .watched
        func rules(_ list: Value, of kind: PartKind) throws(ValueFault) -> ListedRules {
            var rules = ListedRules()
            let brief = Brief(
                given: Mapping(), schema: schema,
                publication: Publication(publish: [], hidesWhereabouts: false, schema: schema))
            let names: PartInference
            do { names = try PartInference(Mapping.Part(kind), profile: Profile(), brief: brief) } catch {
                throw ValueFault("\(error)")
            }
            let fields = FieldMap(MappedPart(mapping: names.part, judge: names), schema: schema)
            try RuleReader(fields: fields, worker: nil, notation: notation, ends: ends).add(
                list: list, to: &rules, parser: JSONParser())
            return rules
        }
        settings.fees = try read(.fees) { list throws(ValueFault) in try rules(list, of: .fees).fees } ?? []
        settings.promotions =
            try read(.promotions) { list throws(ValueFault) in try rules(list, of: .promotions).promotions } ?? []
        settings.taxes =
            try read(.taxes) { value throws(ValueFault) in
                try Self.regions(value) { list throws(ValueFault) in try rules(list, of: .taxes).taxes }
            } ?? [:]
        settings.exchangeRates = try read(.exchangeRates) { value throws(ValueFault) in
            try ExchangeRates(setting: value, for: currency)
        }
    }

    /// An object of regions, or a bare list for the default one.
    private static func regions(_ value: Value, _ read: (Value) throws(ValueFault) -> [Surcharge]) throws(ValueFault)
        -> [String: [Surcharge]]
    {
        let usual = CatalogSettings.defaultTaxRegion
        guard value.isContainer else {
            throw ValueFault(value, "is not an object of regions, each with a list of rules")
        }
        var regions: [String: [Surcharge]] = [:]
        for list in value.kind == .array ? [value] : Array(value.children) {
            let name = value.kind == .array || FieldName.key(list.key.string) == usual ? usual : list.key.string
            guard list.kind == .array else { throw ValueFault("the region \(quoted(name)) is not a list of rules") }
            guard regions[name] == nil else { throw ValueFault("the region \(quoted(name)) is given twice") }
            do { regions[name] = try read(list) } catch { throw ValueFault("in \(quoted(name)), \(error.detail)") }
        }
        return value.kind == .array ? regions.filter { !$0.value.isEmpty } : regions
    }

    /// With rates, prices in several currencies are no fault, and one that has a rate of its own is not the catalog's.
    func currency(inferredFrom survey: NotationSurvey, hasRatesFile: Bool) throws(FormatError) -> Currency? {
        let rates = try? read(.exchangeRates) { value throws(ValueFault) in try ExchangeRates(setting: value, for: .usd)
        }
        guard rates != nil || hasRatesFile else { return try survey.currency() }
        guard let shared = try? survey.currency() else { return nil }
        return rates?.rates[shared] ?? ExchangeRates.one == ExchangeRates.one ? shared : nil
    }
}
