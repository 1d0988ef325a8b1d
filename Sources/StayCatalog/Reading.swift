import StayFormats
import StayModel
import StayRules

/// One pass over a catalog's rows: map, decode, join, publish.
final class Reading {
    let plan: ReadingPlan
    let findings: Findings
    let fields: FieldMap
    let publisher: Publisher
    let related: RelatedRows
    let calendars: CalendarDecoder
    let attributeSurvey: AttributeSurvey?
    /// Made when a row first has such a list.
    private(set) var layerReaders: [LayerKind: LayerReader] = [:]
    /// Nil if the settings say to show them.
    let hiddenRows: HiddenRows?
    private(set) var seasonEnds = SeasonEnds()
    let newer: NewerFields
    private(set) var noticeDaysWithoutZone = 0
    private let selection: RowSelection
    /// Nil when every row is read.
    private let wanted: Set<ListingID>?
    private let decoder: ListingDecoder
    private let blur: LocationBlur?
    private let traits: SourceTraits
    /// The row that each id was first used in.
    private var firstRows: [ListingID: Int] = [:]
    /// The first row with each id, of those that follow a row with none.
    private var statedIDs: [ListingID: Int] = [:]
    private(set) var hiddenIDs: Set<ListingID> = []
    private(set) var firstLargeID: ListingID?
    private(set) var rowsWithoutID = 0

    init(_ plan: ReadingPlan, _ selection: RowSelection) {
        self.plan = plan
        self.selection = selection
        traits = plan.source.listings.traits
        if case .ids(let ids, _) = selection { wanted = ids } else { wanted = nil }
        findings = Findings(problemLimit: plan.options.problemLimit)
        fields = FieldMap(names: plan.names)
        newer = NewerFields(areStrict: plan.settings.statesFormat2)
        decoder = ListingDecoder(fields: fields, plan: plan, newer: newer)
        related = RelatedRows(
            usualMarket: decoder.markets.usual, findings: findings,
            budget: wanted == nil ? plan.options.memoryBudget : .unlimited)
        attributeSurvey = plan.options.proposesAttributes ? AttributeSurvey(plan: plan) : nil
        blur = LocationBlur(plan.settings)
        publisher = Publisher(
            publish: plan.publish, publishesAll: !traits.isTabular, hidesWhereabouts: blur != nil,
            schema: plan.settings.schema)
        calendars = CalendarDecoder(
            notation: plan.notation, hasInclusiveEndDates: plan.hasInclusiveEndDates, newer: newer)
        hiddenRows = plan.showsUnpublished ? nil : HiddenRows()
    }

    func run(_ body: (Listing) throws -> Void) throws -> CatalogReport {
        if wanted == nil {
            (plan.source.settings.misspellings + [plan.unheededBlur].compactMap(\.self)).forEach(findings.add)
        }
        try readRelatedRows()
        // A position may serve as an id only once the later rows are known not to state it. So from the first row
        // that needs one, this pass only gathers ids, and a second takes over.
        var resumption = Int?.none
        try plan.source.listings.read(selection) { row in
            let isRecord = try load(row)
            if resumption == nil, isRecord, needsLaterIDs { resumption = row.number }
            guard resumption != nil else { return try take(row, isRecord: isRecord, body) }
            if isRecord, let id = try? statedID?.value.listingID(isUntyped: traits.isUntyped), statedIDs[id] == nil {
                statedIDs[id] = row.number
            }
        }
        if let resumption {
            try plan.source.listings.read(selection) { row in
                if row.number >= resumption { try take(row, isRecord: load(row), body) }
            }
        }
        guard wanted == nil else { return findings.report }
        guard findings.report.listingCount > 0 else { throw refusal("it has no usable listing") }
        return summary()
    }

    /// Returns whether the row is a record, which `fields` then holds.
    private func load(_ row: Row) throws -> Bool {
        try row.checkNumber(limit: CatalogLimits.rows)
        guard case .success(let record) = row.record else { return false }
        try fields.load(record)
        return true
    }

    /// In a table with no column of ids, no row can state one.
    private var needsLaterIDs: Bool {
        statedID == nil && !plan.options.isTracked && (fields[.id] != nil || !traits.isTabular)
    }

    private func take(_ row: Row, isRecord: Bool, _ body: (Listing) throws -> Void) throws {
        if isRecord, hiddenRows?.hides(fields) == true {
            // It counts, so that deleting the last listing empties a catalog rather than keeping the last good one.
            findings.report.listingCount += 1
            guard let id = try? id(of: row) else { return }
            hiddenIDs.insert(id)
            if id == plan.options.explainedID { findings.report.whyHidden = hiddenRows?.lastCause }
        } else if let listing = listing(in: row) {
            findings.report.listingCount += 1
            if listing.id == plan.options.explainedID, !listing.isActive {
                findings.report.whyHidden =
                    listing[flag: .active] == false ? "active is false" : "none of its offers is active"
            }
            try body(listing)
        } else if findings.report.skippedRows >= max(CatalogLimits.hopelessRows, findings.report.listingCount * 100) {
            throw refusal("hardly any of its first \(row.number) rows can be used")
        }
    }

    private func refusal(_ cause: String) -> FormatError {
        let examples = findings.report.problems.filter { $0.outcome == .skipped }.prefix(5)
        return FormatError(([cause] + examples.map(\.description)).joined(separator: "\n  "))
    }

    private func readRelatedRows() throws {
        let source = plan.source
        if plan.mayHaveOwnMarkets,
            !source.calendarRows.isEmpty || !source.rules.isEmpty || !source.layers.isEmpty || !plan.feeds.files.isEmpty
        {
            try findOwnMarkets()
        }
        for (list, rows) in source.rules {
            try rows.naming { try related.addRules(rows, to: list, newer: newer, selection) }
        }
        for (kind, rows) in source.layers {
            try rows.naming { try related.addLayers(rows, reader: layerReader(kind), selection) }
        }
        for (rows, kind) in source.calendarRows {
            try rows.naming { try related.addCalendar(rows, kind: kind, decoder: calendars, selection) }
        }
        if let rows = source.amenities { try rows.naming { try related.addAmenities(rows, selection) } }
        plan.feeds.addBlocks(
            of: wanted, to: related, memory: plan.options.feedMemory,
            findings: findings)
    }

    func layerReader(_ kind: LayerKind) -> LayerReader {
        let reader =
            layerReaders[kind]
            ?? LayerReader(kind, plan: plan, newer: newer, calendars: calendars, hiddenRows: hiddenRows)
        layerReaders[kind] = reader
        return reader
    }

    /// Other tables are read before the listings, but their amounts and times are in each listing's terms.
    private func findOwnMarkets() throws {
        try plan.source.listings.read(selection) { row in
            guard try load(row), let market = try? decoder.markets.reader(for: fields), market !== decoder.markets.usual
            else { return }
            let id =
                statedID == nil
                ? .integer(Int64(row.number)) : try? statedID?.value.listingID(isUntyped: traits.isUntyped)
            if let id, related.ownMarkets[id] == nil { related.ownMarkets[id] = market }
        }
    }

    private func listing(in row: Row) -> Listing? {
        var knownID: ListingID?
        do throws(FieldFault) {
            _ = try row.record.mapError { FieldFault(field: nil, detail: $0.detail) }.get()
            let id = try id(of: row)
            knownID = id
            guard wanted?.contains(id) != false else { return nil }
            if let first = firstRows[id] {
                throw FieldFault(field: fields[.id]?.source.path ?? "id", detail: "row \(first) has this id")
            }
            if statedID == nil, let later = statedIDs[id] {
                throw FieldFault(
                    field: "id", detail: "it is missing, and row \(later) has the id that its position would give")
            }
            var omitted: [FieldFault] = []
            let market = try decoder.markets.reader(for: fields)
            guard related.ownMarkets.isEmpty || related.market(of: id) === market else {
                throw FieldFault(field: "id", detail: "a row in another currency or time zone has this id")
            }
            let tabled = related.claimHotel(of: id)
            var listing = try decoder.listing(
                id: id, position: row.position, in: market, needsPrice: tabled == nil && !listsLayers, omitted: &omitted
            )
            try related.claimRules(for: &listing, newer: newer)
            let hotel = try addLayers(to: &listing, tabled: tabled, in: market)
            calendars.notation = market.notation
            let calendarFault = addCalendars(to: &listing, hotel: hotel)
            fields.noteNewerMatches()
            if market.timeZone == nil, listing[.advanceNoticeDays] ?? 0 > 0 { noticeDaysWithoutZone += 1 }
            listing.extras = publisher.extras(of: fields, keepsNulls: !traits.isTabular, omitted: &omitted)
            firstRows[id] = row.number

            for fault in omitted + hotel.all.flatMap(\.omitted) {
                findings.add(row.problem(fault, id: id, outcome: .omitted))
            }
            decoder.addAttributes(to: &listing) { findings.add(row.problem($0, id: id, outcome: .omitted)) }
            attributeSurvey?.add(fields)
            if let calendarFault { findings.add(row.problem(calendarFault, id: id, outcome: .unbookable)) }
            decoder.addFlaggedAmenities(to: &listing)
            if wanted == nil, !plan.hasInclusiveEndDates { seasonEnds.add(listing) }
            if plan.unheededBlur != nil { listing.location = nil }
            if let blur { listing.location = listing.location.map { blur.apply(to: $0, id: id) } }
            return listing
        } catch {
            findings.report.skippedRows += 1
            findings.add(row.problem(error, id: knownID, outcome: .skipped))
            return nil
        }
    }

    private var statedID: FieldMap.Match? {
        fields[.id].flatMap { $0.value.kind == .null || ($0.value.kind == .string && $0.value.text.isEmpty) ? nil : $0 }
    }

    private func id(of row: Row) throws(FieldFault) -> ListingID {
        var id = ListingID.integer(Int64(row.number))
        if let match = statedID {
            do { id = try match.value.listingID(isUntyped: traits.isUntyped) } catch {
                throw FieldFault(field: match.source.path, detail: error.detail)
            }
        } else if plan.options.isTracked {
            throw FieldFault(field: "id", detail: "it is missing, and a tracked source needs one in every row")
        } else {
            rowsWithoutID += 1
        }
        guard !plan.idsAsStrings else { return .string(id.description) }
        if case .integer(let value) = id, value.magnitude >= 1 << 53, firstLargeID == nil { firstLargeID = id }
        return id
    }
}
