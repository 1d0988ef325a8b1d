import StayFormats
import StayRules

/// A look at what a mapping finds in the first rows, to learn how the source writes amounts, dates and ends.
struct ValueSurvey {
    private(set) var notation = NotationSurvey()
    /// Of the owner's attributes.
    private(set) var attributes = NotationSurvey()
    private(set) var ends = SeasonEnds()
    private let parts: MappedParts
    private let schema: Schema
    private let lists: ListDecoders
    private let elements = ListElements()
    private let parser = JSONParser()
    private var looksAtEnds: Bool

    /// A source whose first rows are all in plain notation is not surveyed further. A later value that is ambiguous
    /// is then reported, like any other that the survey cannot decide.
    init(_ parts: MappedParts, schema: Schema, looksAtEnds: Bool) throws {
        self.parts = parts
        self.schema = schema
        self.looksAtEnds = looksAtEnds
        lists = ListDecoders(parts.lists, for: Worker(schema: schema, notation: Notation(), ends: .watched))
        try survey(.first(Profile.sampleRows))
        guard !notation.isPlain || !attributes.isPlain else { return }
        let sampled = notation
        (notation, attributes, self.looksAtEnds) = (NotationSurvey(), NotationSurvey(), false)
        try survey(.all)
        if sampled.isPlain { notation = sampled }
    }

    private mutating func survey(_ selection: RowSelection) throws {
        for (part, sample) in [(parts.listings, nil)] + zip(parts.tables, parts.samples)
        where part.mapping.kind.hasListingFields || part.mapping.kind.isDated {
            guard let rows = (selection.isAll ? nil : sample) ?? part.rows else { continue }
            let decoder = part.mapping.kind.isDated ? EntryDecoder(part, for: lists.worker) : nil
            let fields = decoder?.fields ?? FieldMap(part, schema: schema)
            var calendars: [String: [CalendarEntry]] = [:]
            try rows.read(selection, isNamed: part.mapping.kind != .listings) { row in
                try row.checkNumber(limit: decoder == nil ? CatalogLimits.rows : CatalogLimits.relatedRows)
                guard case .success(let record) = row.record else { return }
                try fields.load(record)
                guard let decoder else { return surveyListing(fields) }
                surveyEntry(fields)
                guard looksAtEnds, decoder.kind != .bookings else { return }
                if let entry = decoder.sketch() {
                    calendars[fields[RowField.listingId]?.text.string ?? "", default: []].append(entry)
                }
            }
            let isInOwnWords =
                part.mapping.kind == .calendar && !part.mapping.hasOwnEnds && part.mapping.namesEndsAsOurs
            for calendar in calendars.values { ends.add(calendar, isInOwnWords: isInOwnWords) }
        }
    }

    private mutating func surveyListing(_ fields: FieldMap) {
        let stated = fields[ListingPart.currency].flatMap { CurrencyMark($0.value.text.trimmed.string) }
        if let price = fields[.pricePerNight], !price.value.isAbsent {
            notation.add(price: price.value, mark: price.source.binding.currency ?? stated)
        } else if let stated {
            notation.add(mark: stated)
        }
        for field in Schema.standard {
            guard let value = fields[Meaning(field)]?.value else { continue }
            switch field.type {
            case .number(.money), .number(.moneyChange): notation.add(charge: value)
            case .number(.rating), .number(.degrees(limit: 90)), .number(.percent): notation.add(number: value)
            case .date: notation.add(date: value)
            default: break
            }
        }
        fields.forEachOther { if case .charge = $0.source.binding.use { notation.add(charge: $0.value) } }
        surveyRateColumns(fields, mark: stated)
        for field in schema.declared {
            guard let value = fields[Meaning(field)]?.value else { continue }
            if field.type == .number(.decimal) { attributes.add(amount: value) }
            if field.type == .date { attributes.add(date: value) }
        }
        surveyDatedLists(of: fields)
        for (kind, part) in [(PartKind.roomTypes, ListingPart.roomTypes), (.ratePlans, .ratePlans)]
        where fields.part.kind != kind && fields.part.kind != .ratePlans {
            guard let list = fields[part]?.value.parsed(by: parser) else { continue }
            let layer = lists.fields(of: kind)
            // A fault is reported when the row is read.
            for record in list.children.prefix(kind.layerLimit)
            where record.kind == .object && (try? layer.load(record)) != nil {
                surveyListing(layer)
            }
        }
    }

    private mutating func surveyDatedLists(of fields: FieldMap) {
        var calendar: [CalendarEntry] = []
        var isInOwnWords = false
        let (lists, elements) = (lists, elements)
        lists.forEachDatedList(in: fields) { list, decoder in
            isInOwnWords =
                isInOwnWords
                || list.source.path.lowercased() == PartKind.calendar.rawValue && decoder.fields.part.namesEndsAsOurs
            elements.forEach(in: list.value) { element, _ in
                guard element.kind == .object, (try? decoder.fields.load(element)) != nil else { return }
                surveyEntry(decoder.fields)
                guard looksAtEnds, decoder.kind != .bookings else { return }
                if let entry = decoder.sketch() { calendar.append(entry) }
            }
        }
        ends.add(calendar, isInOwnWords: isInOwnWords)
    }

    private mutating func surveyEntry(_ fields: FieldMap) {
        if let date = fields[.startDate] ?? fields[.date] { notation.add(date: date) }
        if let date = fields[.endDate] { notation.add(date: date) }
        if let price = fields[Meaning(RowField.price)] {
            let stated = fields[RowField.currency].flatMap { CurrencyMark($0.text.trimmed.string) }
            notation.add(charge: price.value, mark: price.source.binding.currency ?? stated)
        }
        if let total = fields[.total] { notation.add(amount: total) }
        if let price = fields[RowField.weeklyPrice] { notation.add(amount: price) }
        surveyRateColumns(fields, mark: nil)
    }

    private mutating func surveyRateColumns(_ fields: FieldMap, mark: CurrencyMark?) {
        guard fields.hasRateColumns else { return }
        fields.forEachOther { match in
            guard match.source.binding.rate != nil, !match.value.isAbsent else { return }
            notation.add(amount: match.value)
            notation.add(price: match.value, mark: match.source.binding.currency ?? mark)
        }
    }
}
