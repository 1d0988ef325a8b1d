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
    private let fields: FieldMap
    private let calendars = CalendarDecoder()
    private var rowCount = 0
    private var hasPrice = false

    init(_ source: CatalogSource, names: FieldNames) throws {
        fields = FieldMap(names: names)
        try survey(source, .first(Self.sampleRows))
        guard rowCount > 0 else { throw FormatError("it has no listings") }
        guard hasPrice || fields.sourceFields.isEmpty else { throw noPrice }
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
            surveyListing()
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

    private mutating func surveyListing() {
        if let price = fields[.pricePerNight] {
            hasPrice = true
            let stated = fields[.currency].flatMap { CurrencyMark($0.value.text.trimmed.string) }
            notation.add(price: price.value, mark: price.source.currency ?? stated)
        }
        for field in Schema.standard {
            guard let value = fields[Meaning(field)]?.value else { continue }
            switch field.type {
            case .number(.money): notation.add(amount: value)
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
        let likely = fields.sourceFields.filter(\.roles.isEmpty).map(\.path).last { path in
            ["pric", "rate", "cost", "night"].contains { FieldName.key(path).utf8.holds($0.utf8) }
        }
        return FormatError(
            "no field is known to be the price per night, among: \(listed(paths)); say which in a config file (--config): "
                + CatalogConfig.line(for: "pricePerNight", path: likely ?? "NAME"))
    }
}

extension RecordSource {
    /// Names this table or file in any error, for when it is not the listings' own.
    func naming(_ body: () throws -> Void) throws(FormatError) {
        do { try body() } catch { throw FormatError("\(name): \(error)") }
    }
}
