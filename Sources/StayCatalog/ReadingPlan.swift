import StayFormats
import StayRules

/// All that is settled before the first listing is read, and that later readings of single listings reuse.
struct ReadingPlan {
    let options: CatalogOptions
    let source: CatalogSource
    let names: FieldNames
    let settings: CatalogSettings
    let notation: Notation
    let publish: [String]
    let idsAsStrings: Bool
    let feeds: Feeds
    /// Whether the currency came from the prices rather than from a setting.
    let isCurrencyInferred: Bool

    init(options: CatalogOptions, open: (CatalogConfig, FieldNames) throws -> CatalogSource) throws {
        self.options = options
        let config = try options.configPath.map(CatalogConfig.init(path:)) ?? CatalogConfig()
        names = FieldNames(configured: config.fields)
        source = try open(config, names)
        try source.settings.checkFormat()
        let raw = source.settings.overridden(by: config.settings)
        let stated = try raw.currency()
        let survey = try CatalogSurvey(source, names: names).notation
        let inferred = stated == nil ? try survey.currency() : nil
        isCurrencyInferred = inferred != nil
        settings = try raw.decode(currency: stated ?? inferred ?? .usd)
        publish = try raw.publish() + options.publish
        idsAsStrings = try raw.idsAsStrings() || options.idsAsStrings
        feeds = try Feeds(options.feedFolder.map(Feeds.Setting.folder) ?? config.feeds)
        notation = survey.notation(
            settings: settings, config: config, leansToDecimalComma: source.listings.traits.leansToDecimalComma)
    }
}
