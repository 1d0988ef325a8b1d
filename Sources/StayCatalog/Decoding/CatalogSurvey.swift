import StayFormats
import StayRules

/// A look at a source before it is read, to refuse it early if it has no price and to learn how it writes values.
struct CatalogSurvey {
    /// A source whose first rows are all in plain notation is not surveyed further. A later value that is ambiguous
    /// is then reported, like any other that the survey cannot decide.
    private static let sampleRows = 1000

    private(set) var notation = NotationSurvey()
    /// Of the owner's attributes.
    private(set) var attributes = NotationSurvey()
    let shapes = FieldShapes()
    private(set) var notices: [String] = []
    private let fields: FieldMap
    private let calendars = CalendarDecoder()
    private let parser = JSONParser()
    private var layerFields: [LayerKind: FieldMap] = [:]
    private var rowCount = 0
    private var hasPrice = false
    private var guessedIDs: Set<String> = []
    private var hasRepeatedGuessedID = false

    var names: FieldNames { fields.names }

    /// Surveys a source under these names or, where its first rows show that they do not fit it, under better ones.
    static func fitting(_ source: CatalogSource, names: FieldNames, isTracked: Bool) throws -> CatalogSurvey {
        var survey = try CatalogSurvey(sampling: source, names: names)
        if let prefixed = names.sharingPrefix(of: survey.shapes.topPaths) {
            survey = try CatalogSurvey(sampling: source, names: prefixed)
        }
        if survey.hasRepeatedGuessedID, !isTracked {
            survey = try CatalogSurvey(sampling: source, names: survey.names.taking(.id, from: nil))
        }
        if !survey.hasPrice, names.configured[.pricePerNight] == nil,
            let path = PriceNames.onlyNested(among: survey.shapes.numberPaths),
            // A lone record with `a1.price` is more likely an object of listings by their ids.
            survey.rowCount > 1 || ["amount", "value"].contains(FieldName.words(path).last)
        {
            survey = try CatalogSurvey(sampling: source, names: survey.names.taking(.pricePerNight, from: path))
            survey.notices.append(
                "The price per night is taken from \(quoted(path)), the only amount that could be it.")
        }
        guard survey.hasPrice || survey.fields.sourceFields.isEmpty else { throw survey.noPrice }
        try survey.settleNotation(of: source)
        return survey
    }

    private init(sampling source: CatalogSource, names: FieldNames) throws {
        fields = FieldMap(names: names)
        try survey(source, .first(Self.sampleRows))
        guard rowCount > 0 else { throw FormatError("it has no listings") }
    }

    private mutating func settleNotation(of source: CatalogSource) throws {
        guard !notation.isPlain || !attributes.isPlain else { return }
        let sampled = notation
        notation = NotationSurvey()
        attributes = NotationSurvey()
        try survey(source, .all)
        if sampled.isPlain { notation = sampled }
    }

    private mutating func survey(_ source: CatalogSource, _ selection: RowSelection) throws {
        try source.listings.read(selection) { row in
            rowCount += 1
            try row.checkNumber(limit: CatalogLimits.rows)
            guard case .success(let record) = row.record else { return }
            try fields.load(record)
            surveyValues(in: fields)
            surveyListedLayers()
            guard case .first = selection else { return }
            shapes.add(record)
            if let id = fields[.id], id.role.standing == .guess, !id.value.isAbsent {
                if !guessedIDs.insert(id.value.text.string).inserted { hasRepeatedGuessedID = true }
            }
        }
        for (kind, rows) in source.layers {
            try rows.naming {
                try rows.read(selection) { row in
                    if case .success(let record) = row.record { survey(layer: record, kind) }
                }
            }
        }
        for (related, _) in source.calendarRows {
            try related.naming {
                try related.read(selection) { row in
                    try row.checkNumber(limit: CatalogLimits.relatedRows)
                    guard case .success(let record) = row.record else { return }
                    calendars.load(record)
                    calendars.surveyLoaded(into: &notation)
                }
            }
        }
    }

    private mutating func surveyListedLayers() {
        for kind in LayerKind.allCases {
            guard let match = fields[Meaning(kind.part)],
                match.role.standing.isSure || fields[.pricePerNight]?.value.isAbsent != false,
                let list = match.value.kind == .string ? try? parser.parse(match.value.text) : match.value
            else { continue }
            for record in list.children.prefix(kind.limit) { survey(layer: record, kind) }
        }
    }

    private mutating func survey(layer record: Value, _ kind: LayerKind) {
        let fields = layerFields[kind] ?? FieldMap(names: FieldNames(in: kind, schema: names.schema))
        layerFields[kind] = fields
        // A fault is reported when the row is read.
        if record.kind == .object, (try? fields.load(record)) != nil { surveyValues(in: fields) }
    }

    private mutating func surveyValues(in fields: FieldMap) {
        if let price = fields[.pricePerNight] {
            hasPrice = hasPrice || price.value.kind != .object
            let stated = fields[.currency].flatMap { CurrencyMark($0.value.text.trimmed.string) }
            notation.add(price: price.value, mark: price.source.currency ?? stated)
        }
        for field in Schema.standard {
            guard let value = fields[Meaning(field)]?.value else { continue }
            switch field.type {
            case .number(.money), .number(.moneyChange): notation.add(amount: value)
            case .number(.rating), .number(.degrees(limit: 90)), .number(.percent): notation.add(number: value)
            case .date: notation.add(date: value)
            default: break
            }
        }
        for field in fields.names.schema.declared {
            guard let value = fields[Meaning(field)]?.value else { continue }
            if field.type == .number(.decimal) { attributes.add(amount: value) }
            if field.type == .date { attributes.add(date: value) }
        }
        if let list = fields[.calendar] { calendars.survey(list: list.value, kind: .calendar, into: &notation) }
        for list in fields.bookingLists { calendars.survey(list: list.value, kind: .bookings, into: &notation) }
    }

    private var noPrice: FormatError {
        let paths = fields.sourceFields.map(\.path)
        if case let path?? = fields.names.configured[.pricePerNight] {
            return FormatError(
                "it has no field \(quoted(path)), which the config gives for the price; it has: \(listed(paths))")
        }
        let remedy =
            PriceNames.likeliest(among: shapes.numberPaths).map { ": " + ConfigLine.field("pricePerNight", from: $0) }
            ?? ", as pricePerNight under fields"
        return FormatError(
            "no field is known to be the price per night, among: \(listed(paths)); "
                + "say which in a config file (--config)\(remedy)")
    }
}

extension RecordSource {
    /// Names this table or file in any error, for when it is not the listings' own.
    func naming(_ body: () throws -> Void) throws(FormatError) {
        do { try body() } catch { throw FormatError("\(name): \(error)") }
    }
}
