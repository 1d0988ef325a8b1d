import StayFormats
import StayRules

/// A mapping's parts as reading takes them.
struct MappedParts {
    let listings: MappedPart
    let rows: any RecordSource
    let lists: [PartKind: MappedPart]
    var tables: [MappedPart]
    /// The first rows of each of `tables`.
    let samples: [(any RecordSource)?]

    var hasRoomTypeTable: Bool { tables.contains { $0.mapping.kind == .roomTypes } }

    /// Whether a table says day by day both how many rooms a type has and how many are left.
    var hasInventory: Bool {
        tables.contains { table in
            table.mapping.kind == .calendar
                && ["date", "roomsAvailable", "roomsLeft"].allSatisfy { !table.mapping.paths(of: $0).isEmpty }
        }
    }
}

/// Samples a source and works out its mapping, as far as the config leaves that open. All guessing starts here.
final class Inference {
    let tables: any Tables
    /// The source's, with the config's in place of them.
    let settings: RawSettings
    let schema: Schema
    let brief: Brief
    let found: TableInference
    /// One for each kind of list that a listing or a room type may have.
    private(set) var lists: [PartInference] = []

    init(_ tables: any Tables, config: CatalogConfig, options: CatalogOptions) throws {
        self.tables = tables
        let graph = TableGraph(tables)
        let table = try graph.chooseListings(given: config.mapping)
        _ = try CatalogError.naming(options.configPath ?? "the config") {
            try config.settings.read(.attributes, AttributeSetting.schema)
        }
        settings = try tables.settings(besideListings: table).checked(ignoring: config.mapping.ignored).overridden(
            by: config.settings)
        schema = try settings.schema()
        let isBlurred = try settings.blurMeters() > 0 || settings.unheededBlur(fields: []) != nil
        brief = Brief(
            given: config.mapping, schema: schema,
            publication: Publication(
                publish: try settings.publish() + options.publish, hidesWhereabouts: isBlurred, schema: schema))
        found = TableInference(graph, brief: brief)
        try found.run(listings: table)
        // Room types come first, since they have lists of their own.
        for kind in PartKind.allCases where kind.mayBeList {
            let field = kind == .photos ? StandardField.imageURLs.name : kind.rawValue
            let holders = parts.filter {
                $0.part.kind.hasListingFields && !($0.part.kind == .ratePlans && kind == .roomTypes)
            }
            let nodes = holders.flatMap { holder in
                holder.part.paths(of: field).compactMap { path in holder.profile.nodes.first { $0.path == path } }
            }
            let given = try brief.givenList(of: kind)
            let profile = try Profile(steppingInto: GivenPaths(given).steps)
            for node in nodes { try Profile.forEachElement(of: node) { try profile.add($0) } }
            lists.append(try PartInference(given, profile: profile, brief: brief))
        }
    }

    var listings: PartInference { found.parts[0].inference }
    var parts: [PartInference] { found.parts.map(\.inference) + lists }
    /// Whether listings, room types or plans have a price of their own.
    var isPriced: Bool {
        parts.contains { $0.part.has(StandardField.pricePerNight) } || listings.profile.nodeCount == 0
    }

    /// With all that has been met so far.
    func mapping() throws -> Mapping {
        var mapping = Mapping()
        mapping.listings = try listings.finishedPart()
        mapping.parts = try (lists + found.parts.dropFirst().map(\.inference)).map { try $0.finishedPart() }
        mapping.ignored = found.ignored + brief.given.ignored
        return mapping
    }

    func mappedParts() throws -> MappedParts {
        func mapped(_ inference: PartInference, hasRows: Bool) throws -> MappedPart {
            let part = inference.part
            let isForbidden = part.bindings.first?.doubt == .forbiddenTable
            let rows =
                hasRows && !isForbidden
                ? try tables.rows(of: part, reading: Set(part.bindings.filter(\.hasEffect).map(\.path))) : nil
            let isInListings = part.kind != .listings && hasRows && part.table == listings.part.table ?? ""
            return MappedPart(mapping: part, judge: inference, rows: rows, isInListings: isInListings)
        }
        let own = try mapped(listings, hasRows: true)
        guard let rows = own.rows else { preconditionFailure("the listings have rows") }
        let others = found.parts.dropFirst()
        return MappedParts(
            listings: own, rows: rows,
            lists: Dictionary(uniqueKeysWithValues: try lists.map { ($0.part.kind, try mapped($0, hasRows: false)) }),
            tables: try others.map { try mapped($0.inference, hasRows: true) }, samples: others.map(\.sample))
    }

    /// The first table or list of prices, if all are an application's own, whose order need not mean what a calendar's does.
    var ownSeasons: String? {
        let priced = parts.map(\.part).filter {
            $0.kind == .calendar && ($0.hasRates || $0.has(RowField.adjustPercent))
        }
        let labels = priced.flatMap { part -> [String?] in
            guard part.table == nil else { return [part.hasOwnEnds ? part.label : nil] }
            return parts.flatMap { $0.part.paths(of: part.kind.rawValue) }.map {
                FieldName.key($0) == part.kind.rawValue ? nil : $0
            }
        }
        return labels.contains(nil) ? nil : labels.first ?? nil
    }

    /// The counts of rooms that only a usual name gave, each with the question whether bookings are off it already.
    var netCountSuspects: [(part: Mapping.Part, binding: Binding)] {
        guard let bookings = brief.bookings, !brief.ignores(bookings) else { return [] }
        return found.parts.map(\.inference).compactMap { inference in
            inference.holders["roomsAvailable"]?.first { !$0.claim.standing.isSure }.map {
                (inference.part, Binding($0.node.path, .question(.roomsLeft(bookings: bookings))))
            }
        }
    }

    /// Whether a table has prices by plan and day, that its names do not call exceptions.
    var hasDailyRates: Bool {
        let exceptions = Words.set("override special custom exception event holiday")
        return !listings.part.unset.contains("onlyPricedNights")
            && parts.map(\.part).contains { part in
                part.kind == .calendar && [RowField.date, .ratePlan, .price].allSatisfy(part.has)
                    && !([part.label ?? ""] + part.paths(of: "price")).contains { Name($0).has(exceptions) }
            }
    }

    /// Throws unless the mapping finds what every answer needs.
    func requireEssentials(hasFeeds: Bool) throws {
        guard listings.profile.rowCount > 0 || listings.profile.hasUnreadableRows else {
            throw FormatError("it has no listings")
        }
        let hasSeasons = parts.contains { $0.part.hasRates }
        guard isPriced || (hasSeasons && !listings.given.fields.contains("pricePerNight")) else { throw noPrice }
        for inference in found.parts.map(\.inference) where inference.part.kind != .unsettled {
            try requireColumns(of: inference)
        }
        let others = found.parts.dropFirst().map(\.inference.part).filter {
            $0.has(RowField.listingId) && !$0.kind.isDescriptive
        }
        guard !listings.part.has(ListingPart.id), hasFeeds || !others.isEmpty else { return }
        let unique = listings.profile.root.children.first {
            $0.isUnique && $0.hasEvidence && !$0.has(.fraction)
                && ($0.mostly(.text) || Name($0.path).has(["number", "code", "ref"]))
        }
        let remedy =
            unique.map {
                "; add a column id, or say which field it is in a config file: \(listings.part.line(Binding($0.path, .field("id"))))"
            } ?? "; add a column id"
        throw FormatError(
            "\(others.first.map(tables.title) ?? "the feeds") can name a listing only by its id, and the listings have none\(remedy)"
        )
    }

    /// A column that a migration has taken away must not leave a fee uncharged or a booking unread.
    private func requireColumns(of inference: PartInference) throws {
        let (part, paths) = (inference.part, inference.profile.root.children.map(\.path))
        let title = part.kind == .listings ? "it" : tables.title(of: part)
        if part.kind.isDated, !paths.isEmpty, !part.hasUndatedRates,
            !(part.has(RowField.date) || part.has(RowField.range) || part.has(RowField.startDate))
        {
            throw FormatError(
                "\(title): it needs the columns listing_id, start_date and end_date, but has: \(listed(paths))")
        }
        guard inference.mayJudgeByName, !part.kind.isDescriptive else { return }
        for binding in inference.unfound where binding.path.contains(".") == inference.isJoined(binding.path) {
            if case .amenity = binding.use { continue }
            guard
                binding.field.flatMap(schema.field(named:)).map({ !$0.uses.contains(.descriptive) && !$0.isDeclared })
                    ?? !PartInference.areas.contains(binding.field ?? "")
            else { continue }
            throw FormatError(
                "\(title) has no column \(quoted(binding.path)), which the config gives; it has: \(listed(paths))")
        }
    }

    private var noPrice: FormatError {
        let paths = listings.profile.root.children.map(\.path)
        if let path = listings.given.part.paths(of: "pricePerNight").first {
            return FormatError(
                "it has no field \(quoted(path)), which the config gives for the price; it has: \(listed(paths))")
        }
        let numbers = listings.profile.nodes.filter { $0.mostly(.number) }.map(\.path)
        let likeliest =
            numbers.first { ChargeNames.mayBePrice(Name($0)) }
            ?? numbers.first { Name($0).has(Words.prices.union(["amount"])) && !Name($0).has(["id"]) }
        let doubted = found.parts.map(\.inference.part).first {
            $0.kind == .unsettled && Name($0.table ?? "").has(Words.seasons)
        }
        if likeliest == nil, let doubted, let binding = doubted.bindings.first, let doubt = binding.doubt {
            let question = OpenQuestion(doubt, about: binding, in: doubted)
            let answers = question.answers.dropLast().map { "\n  \($0.meaning): \($0.line)" }.joined()
            return FormatError(
                "the listings have no price but in \(quoted(question.subject)). \(question.cause)\(answers)")
        }
        let remedy =
            likeliest.map { ": \(listings.part.line(Binding($0, .field("pricePerNight"))))" }
            ?? ", as pricePerNight under fields"
        return FormatError(
            "no field is known to be the price per night, among: \(listed(paths)); say which in a config file (--config)\(remedy)"
        )
    }
}
