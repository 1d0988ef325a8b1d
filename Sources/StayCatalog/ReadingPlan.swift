import StayFormats
import StayModel
import StayRules
import StaySupport

/// All that is settled before the first listing is read, and that later readings of single listings reuse.
final class ReadingPlan {
    let options: CatalogOptions
    let config: CatalogConfig
    let inference: Inference
    let parts: MappedParts
    /// Nil unless the source is a database.
    let layout: DatabaseLayout?
    let settings: CatalogSettings
    let notation: Notation
    /// Kept apart, so that declaring an attribute changes how no price or booking is read.
    let attributeNotation: Notation
    let ends: EndDates
    let infersInclusiveEnds: Bool
    let blocksDatesAlone: Bool?
    let idsAsStrings: Bool
    let showsUnpublished: Bool
    /// Set if blur seems wanted but is not in force. No location is served then.
    let unheededBlur: CatalogProblem?
    private(set) var feeds: Feeds
    /// Where the exchange rates are from, if that is a file.
    let ratesFile: RatesFile?
    /// What the values have shown, where no setting says it.
    let inferredCurrency: Currency?
    let survey: NotationSurvey
    private(set) var notices: [Notice] = []
    /// The ids that a reading of all rows found to be nearly each listing's.
    var nearIDs: [ListingID: [ListingID]] = [:]
    /// What is asked about every listing, as far as the settings and a reading of all rows have shown.
    var generalDoubts: [(name: String, doubt: Doubt)]
    /// As the last reading of each listing found them.
    var families = Families()
    let isPricedByCalendar: Bool
    /// Whether a table has prices by plan and day, that are not said to be exceptions.
    let hasDailyRates: Bool
    let ownSeasons: String?
    /// Set where the listings' rows have their dates too: the columns that say nothing of a listing itself.
    let datedColumns: Set<String>?
    let netCountSuspects: [(part: Mapping.Part, binding: Binding)]
    /// Whether a SELECT or a view does, so that rows change with no edit.
    let readsClock: Bool

    init(_ tables: any Tables, config: CatalogConfig, options: CatalogOptions) throws {
        self.options = options
        self.config = config
        inference = try Inference(tables, config: config, options: options)
        generalDoubts =
            inference.settings.doubts
            + inference.listings.part.bindings.filter { $0.doubt == .namedWhole }.map { ($0.path, .namedWhole) }
        if try (tables as? DatabaseTables)?.database.mayHideTables() == true, !inference.brief.ignores("unseen tables")
        {
            generalDoubts.append(("unseen tables", .hiddenTables))
        }
        isPricedByCalendar = !inference.isPriced
        hasDailyRates = inference.hasDailyRates
        ownSeasons = inference.ownSeasons
        netCountSuspects = inference.netCountSuspects
        var parts = try inference.mappedParts()
        let unread = inference.listings.part.bindings.filter { !$0.hasEffect }.map(\.path)
        datedColumns = parts.tables.contains(where: \.isInListings) ? Set(unread) : nil
        layout = (tables as? DatabaseTables).map { DatabaseLayout($0, parts: &parts, isTracked: options.isTracked) }
        self.parts = parts
        readsClock = try layout?.readsClock() ?? false
        notices += try layout?.requireEveryRow().map(Notice.source) ?? []
        feeds = try Feeds(options.feedFolder.map(Feeds.Setting.folder) ?? config.feeds)
        try inference.requireEssentials(hasFeeds: !feeds.files.isEmpty)

        let raw = inference.settings
        let (statedCurrency, statedEnds) = (try raw.currency(), try raw.endDates())
        let values = try ValueSurvey(parts, schema: inference.schema, looksAtEnds: statedEnds == nil)
        survey = values.notation
        ends = statedEnds ?? values.ends.verdict
        infersInclusiveEnds = statedEnds == nil && ends.areSeasonsInclusive
        if infersInclusiveEnds { notices.append(.inclusiveEnds) }
        inferredCurrency =
            statedCurrency == nil ? try raw.currency(inferredFrom: survey, hasRatesFile: config.ratesPath != nil) : nil
        var decoded = try raw.decode(currency: statedCurrency ?? inferredCurrency ?? .unknown, schema: inference.schema)
        if statedCurrency == nil { notices.append(inferredCurrency.map { .currencyInferred($0.code) } ?? .noCurrency) }
        guard decoded.currency != .unknown || config.ratesPath == nil else {
            throw FormatError(
                "a file of exchange rates needs the catalog's own currency; say it in a config file, such as: \(ConfigValue.setting("currency", "USD"))"
            )
        }
        ratesFile = try config.ratesPath.map { try options.ratesMemory.file(at: $0, for: decoded.currency) }
        decoded.exchangeRates = ratesFile?.rates ?? decoded.exchangeRates
        unheededBlur = raw.unheededBlur(fields: inference.listings.profile.paths)
        // Blur is what withholds the other fields that would give a location away.
        if unheededBlur != nil { decoded.blurMeters = Limits.maxBlurMeters }
        decoded.today = options.today ?? decoded.today
        settings = decoded
        feeds.maxAge = try raw.feedMaxAge()
        showsUnpublished = try raw.isOn(.showUnpublished)
        blocksDatesAlone = try raw.blocksDatesAlone()
        idsAsStrings = try raw.isOn(.idsAsStrings) || options.idsAsStrings
        let leansToComma = parts.rows.traits.leansToDecimalComma
        notation = survey.notation(settings: settings, config: config, leansToDecimalComma: leansToComma)
        attributeNotation = values.attributes.fillingGaps(from: survey).notation(
            settings: settings, config: config, leansToDecimalComma: leansToComma)
    }

    var publication: Publication { inference.brief.publication }

    var namesWholes: Bool {
        inference.listings.part.bindings.contains {
            $0.field == ListingPart.partOf.stringValue || $0.doubt?.isLink == true
        }
    }

    var terms: UInt64 {
        let bindings = inference.parts.map(\.part).flatMap { part in
            part.bindings.filter(\.hasEffect).map {
                "\(part.kind) \(part.subject($0.path)) \($0.use) \($0.units.map(\.rawValue).sorted()) \($0.currency as Any) \($0.rank)"
            }
        }
        let doubts = generalDoubts.map(\.name).withoutRepeats + nearIDs.map { "\($0)" }
        let selects = layout?.queries.map(\.select) ?? []
        let habits =
            "\(notation.habits) \(attributeNotation.habits) \(ends) \(isPricedByCalendar) \(unheededBlur == nil)"
        let switches = "\(showsUnpublished) \(idsAsStrings) \(blocksDatesAlone as Any)"
        return Hashing.hash(((bindings + doubts + selects).sorted() + [habits, switches]).joined(separator: "\0"))
    }

    /// A server may have accepted newer ones since the plan was made.
    var currentRates: ExchangeRates? {
        options.ratesMemory.file.flatMap { $0.path == ratesFile?.path ? $0.rates : nil } ?? settings.exchangeRates
    }

    /// Whether some listing could have a currency or a time zone of its own.
    var mayHaveOwnMarkets: Bool {
        settings.exchangeRates != nil || !parts.rows.traits.isTabular
            || parts.listings.mapping.has(StandardField.timeZone)
    }
}
