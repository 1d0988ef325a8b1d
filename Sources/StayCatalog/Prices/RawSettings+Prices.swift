import StayFormats
import StayRules

/// The settings of format 2 that bear on prices.
extension RawSettings {
    /// - Parameter config: The settings that came from the config, where no name ever meant anything else.
    /// - Returns: A notice of each that an older catalog uses for something else.
    func addPriceSettings(to settings: inout CatalogSettings, given config: RawSettings) throws(FormatError) -> [String]
    {
        let currency = settings.currency
        let decoder = RuleDecoder(
            notation: Notation(currency: currency, timeZone: settings.timeZone), allowsOtherCurrencies: true)
        let isStrict = settings.statesFormat2
        var notices: [String] = []
        func read(_ name: Name, _ decode: (Value) throws(ValueFault) -> Void) throws(FormatError) {
            do { _ = try self.read(name, decode) } catch {
                guard !isStrict, !config.has(name) else { throw error }
                notices.append("This has no effect, and is not charged, since it cannot be read: \(error).")
            }
        }
        var rules = ListedRules()
        for (name, list) in [(Name.fees, RuleList.fees), (.promotions, .promotions)] {
            try read(name) { value throws(ValueFault) in
                try list.add(list: value, to: &rules, by: decoder, parser: JSONParser())
            }
        }
        settings.fees = rules.fees
        settings.promotions = rules.promotions
        try read(.exchangeRates) { value throws(ValueFault) in
            settings.exchangeRates = try ExchangeRates(setting: value, for: currency)
        }
        return notices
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
