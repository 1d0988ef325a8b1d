import StayFormats
import StayRules

/// All that is settled before the first listing is read, and that later readings of single listings reuse.
struct ReadingPlan {
    let options: CatalogOptions
    let source: CatalogSource
    let names: FieldNames
    let settings: CatalogSettings
    let notation: Notation
    /// Kept apart, so that declaring an attribute changes how no price or booking is read.
    let attributeNotation: Notation
    let publish: [String]
    let idsAsStrings: Bool
    let showsUnpublished: Bool
    let hasInclusiveEndDates: Bool
    /// Set if blur seems wanted but is not in force. No location is served then.
    let unheededBlur: CatalogProblem?
    /// What the first rows hold, at any depth.
    let shapes: FieldShapes
    let feeds: Feeds
    /// Whether the currency came from the prices rather than from a setting.
    let isCurrencyInferred: Bool
    /// Where the exchange rates are from, if that is a file.
    let ratesFile: RatesFile?
    private(set) var notices: [String] = []

    init(options: CatalogOptions, open: (CatalogConfig, FieldNames) throws -> CatalogSource) throws {
        self.options = options
        let config = try options.configPath.map(CatalogConfig.init(path:)) ?? CatalogConfig()
        source = try open(config, FieldNames(configured: config.fields))
        let format = try source.settings.format()
        let configName = options.configPath ?? "the config"
        var schema = try CatalogError.naming(configName) { try config.settings.schema() }
        do {
            if !config.settings.has(.attributes) { schema = try source.settings.schema() }
        } catch {
            // Before format 2 the name was the owner's to use.
            guard format < 2 else { throw error }
            notices.append("No attributes are declared, since this cannot be read: \(error).")
        }
        let raw = source.settings.overridden(by: config.settings)
        schema =
            try raw.read(.ranking) { [schema] value throws(ValueFault) in try RankingSetting.schema(schema, for: value)
            } ?? schema
        let given = try CatalogError.naming(configName) { try config.names(for: schema) }
        let stated = try raw.currency()
        let survey = try CatalogSurvey.fitting(source, names: given, isTracked: options.isTracked)
        names = survey.names
        shapes = survey.shapes
        notices += survey.notices
        let inferred =
            stated == nil ? try raw.currency(inferredFrom: survey.notation, hasRatesFile: config.ratesPath != nil) : nil
        isCurrencyInferred = inferred != nil
        unheededBlur = raw.unheededBlur(fields: shapes.paths)
        var decoded = try raw.decode(currency: stated ?? inferred ?? .usd, schema: schema)
        decoded.statesFormat2 = try raw.format() >= 2
        notices += try raw.addPriceSettings(to: &decoded, given: config.settings)
        notices += try raw.addTextSettings(to: &decoded, given: config.settings)
        ratesFile = try config.ratesPath.map { try options.ratesMemory.file(at: $0, for: decoded.currency) }
        decoded.exchangeRates = ratesFile?.rates ?? decoded.exchangeRates
        // Blur is what withholds the other fields that would give a location away.
        if unheededBlur != nil { decoded.blurMeters = Limits.maxBlurMeters }
        settings = decoded
        showsUnpublished = try raw.isOn(.showUnpublished)
        hasInclusiveEndDates = try raw.isOn(.inclusiveEndDates)
        publish = try raw.publish() + options.publish
        idsAsStrings = try raw.isOn(.idsAsStrings) || options.idsAsStrings
        feeds = try Feeds(options.feedFolder.map(Feeds.Setting.folder) ?? config.feeds)
        let leansToComma = source.listings.traits.leansToDecimalComma
        notation = survey.notation.notation(settings: settings, config: config, leansToDecimalComma: leansToComma)
        attributeNotation = survey.attributes.fillingGaps(from: survey.notation)
            .notation(settings: settings, config: config, leansToDecimalComma: leansToComma)
    }

    /// A server may have accepted newer ones since the plan was made.
    var currentRates: ExchangeRates? {
        options.ratesMemory.file.flatMap { $0.path == ratesFile?.path ? $0.rates : nil } ?? settings.exchangeRates
    }

    /// Whether some listing could have a currency or a time zone of its own.
    var mayHaveOwnMarkets: Bool {
        settings.exchangeRates != nil || !source.listings.traits.isTabular
            || names.configured[Meaning(StandardField.timeZone)] != nil
            || names.best(for: Meaning(StandardField.timeZone), among: shapes.topPaths) != nil
    }
}
