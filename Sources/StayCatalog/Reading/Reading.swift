import StayFormats
import StayModel
import StayRules

/// One pass over a catalog's rows, by its mapping: decode, join, publish.
final class Reading {
    let plan: ReadingPlan
    let selection: RowSelection
    let findings: Findings
    let fields: FieldMap
    let worker: Worker
    let lists: ListDecoders
    let decoder: ListingDecoder
    let publisher: Publisher
    let related: RelatedRows
    let attributeSurvey: AttributeSurvey?
    /// Made when a row first has such a list.
    private var layerReaders: [PartKind: LayerReader] = [:]
    /// Nil when every row is read.
    private let wanted: Set<ListingID>?
    private let blur: LocationBlur?
    private let rows: any RecordSource
    private var nearIDs: NearIDs?
    /// Those that other rows may be meant for, until it is known that no later listing has the very id.
    private var heldBack: [(listing: Listing, near: [ListingID])] = []
    /// The row that each id was first used in.
    private var firstRows: [ListingID: Int] = [:]
    /// The first row with each id, of those that follow a row with none.
    private var statedIDs: [ListingID: Int] = [:]
    /// Where a listing has a row for each of its dates, hashes of the rest of its first.
    private var firstValues: [ListingID: Set<Int>] = [:]
    private var family = FamilyCloser()
    /// Whether the plan's families have been found for these rows.
    private var knowsWholes = false
    private var hiddenIDs: Set<ListingID> = []
    private var rowsWithoutID = 0
    private var roomlessCount = 0

    init(_ plan: ReadingPlan, _ selection: RowSelection) {
        self.plan = plan
        self.selection = selection
        rows = plan.parts.rows
        if case .ids(let ids, _) = selection { wanted = ids } else { wanted = nil }
        findings = Findings(problemLimit: plan.options.problemLimit)
        fields = FieldMap(plan.parts.listings, schema: plan.settings.schema)
        worker = Worker(
            schema: plan.settings.schema, notation: plan.notation, ends: plan.ends,
            blocksDatesAlone: plan.blocksDatesAlone,
            showsUnpublished: plan.showsUnpublished, now: plan.settings.now())
        worker.ignores = plan.inference.brief.ignores
        worker.ownSeasons = plan.ownSeasons
        lists = ListDecoders(plan.parts.lists, for: worker)
        decoder = ListingDecoder(fields: fields, lists: lists, markets: MarketReaders(plan), plan: plan)
        related = RelatedRows(
            usualMarket: decoder.markets.usual, sameIDs: plan.config.sameIDs, worker: worker, findings: findings,
            budget: wanted == nil ? plan.options.memoryBudget : .unlimited)
        attributeSurvey = plan.options.describesMapping ? AttributeSurvey(plan: plan) : nil
        blur = LocationBlur(plan.settings)
        publisher = Publisher(plan.publication)
    }

    func run(_ output: (Listing) throws -> Void) throws -> CatalogReport {
        func body(_ listing: Listing) throws {
            if plan.families.contains(listing.id) { family.add(listing, isShown: true) } else { try output(listing) }
        }
        knowsWholes = plan.namesWholes
        if knowsWholes, wanted == nil { try findWholes() }
        if wanted == nil, let problem = plan.unheededBlur { findings.add(problem) }
        try readRelatedRows()
        // A position may serve as an id only once the later rows are known not to state it. So from the first row
        // that needs one, this pass only gathers ids, and a second takes over.
        var resumption = Int?.none
        try rows.read(selection) { row in
            let isRecord = try load(row)
            if resumption == nil, isRecord, needsLaterIDs { resumption = row.number }
            guard resumption != nil else { return try take(row, isRecord: isRecord, body) }
            if isRecord, let id = try? statedID?.value.listingID(isUntyped: rows.traits.isUntyped), statedIDs[id] == nil
            {
                statedIDs[id] = row.number
            }
        }
        if let resumption {
            try rows.read(selection) { row in
                if row.number >= resumption { try take(row, isRecord: load(row), body) }
            }
        }
        try releaseHeldBack(body)
        try family.release(
            by: plan.families,
            report: {
                findings.add(
                    CatalogProblem(row: firstRows[$0], id: $0, field: "partOf", detail: $1, outcome: .unbookable))
            },
            output)
        guard wanted != nil || findings.report.listingCount > 0 else { throw refusal("it has no usable listing") }
        findings.report.questions = worker.inquiry.questions.filter { $0.listingCount > 0 }
        findings.changes(at: worker.hiddenRows.nextChange)
        if wanted == nil {
            addNotices()
            plan.addAccount(to: findings, after: self)
        }
        return findings.report
    }

    func layerReader(_ kind: PartKind) -> LayerReader {
        let reader = layerReaders[kind] ?? LayerReader(lists.part(kind), in: self)
        layerReaders[kind] = reader
        return reader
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
        statedID == nil && !plan.options.isTracked && (fields[.id] != nil || !rows.traits.isTabular)
    }

    private func take(_ row: Row, isRecord: Bool, _ body: (Listing) throws -> Void) throws {
        if isRecord, !knowsWholes, let whole = fields[.partOf] ?? doubtedLinks.first, whole.value.isHeld {
            throw LateWhole(path: whole.source.path)
        }
        if isRecord, repeatsListing(row) { return }
        if isRecord, worker.hiddenRows.hides(fields) {
            // It counts, so that deleting the last listing empties a catalog rather than keeping the last good one.
            findings.report.listingCount += 1
            guard let id = try? id(of: row) else { return }
            hiddenIDs.insert(id)
            if plan.families.contains(id) { family.add(hiddenMember(id), isShown: false) }
            if id == plan.options.explainedID { findings.report.whyHidden = worker.hiddenRows.lastCause }
        } else if var listing = listing(in: row) {
            findings.report.listingCount += 1
            if listing.id == plan.options.explainedID, !listing.isActive {
                findings.report.whyHidden =
                    listing[flag: .active] == false ? "active is false" : "none of its offers is active"
            }
            let near = wanted == nil ? nearIDs?.ids(near: listing) ?? [] : plan.nearIDs[listing.id] ?? []
            if wanted != nil { raiseQuestions(about: near, of: listing.id) }
            closeIfQuestioned(&listing)
            if near.isEmpty || wanted != nil { try body(listing) } else { heldBack.append((listing, near)) }
        } else if findings.report.skippedRows >= max(CatalogLimits.hopelessRows, findings.report.listingCount * 100) {
            throw refusal("hardly any of its first \(row.number) rows can be used")
        }
    }

    /// Whether it says of a listing just what an earlier row did, for the sake of other dates.
    private func repeatsListing(_ row: Row) -> Bool {
        guard let dated = plan.datedColumns, let id = try? id(of: row), let record = try? row.record.get() else {
            return false
        }
        let own = record.children.lazy.filter { !$0.isAbsent && !dated.contains($0.key.string) }
        let values = Set(own.map { [Array($0.key), $0.json].hashValue })
        guard let first = firstValues[id] else {
            firstValues[id] = values
            return false
        }
        if values.isSubset(of: first) { return true }
        if wanted != nil { findings.report.fullLoadReason = "the rows of one listing disagree" }
        return false
    }

    private func closeIfQuestioned(_ listing: inout Listing) {
        guard case let raised = worker.inquiry.take(), !raised.isEmpty, listing.isActive else { return }
        listing.questions = (listing.questions + worker.inquiry.settle(raised)).sorted()
    }

    private func raiseQuestions(about near: [ListingID], of id: ListingID) {
        for other in near { worker.inquiry.raise(.nearID(other, listing: id), about: other.description) }
    }

    private func releaseHeldBack(_ body: (Listing) throws -> Void) throws {
        if let wanted {
            let strays = related.unclaimed.filter {
                wanted.contains($0) && related.mattersForDates($0)
                    && !plan.config.mapping.ignored.contains($0.description)
            }
            findings.report.nearlyNamed = strays.flatMap(NearIDs.otherSpellings)
        }
        for (var listing, near) in heldBack {
            let strays = near.filter { related.mattersForDates($0) && !hiddenIDs.contains($0) }
            plan.nearIDs[listing.id] = strays.isEmpty ? nil : strays
            raiseQuestions(about: strays, of: listing.id)
            closeIfQuestioned(&listing)
            try body(listing)
        }
    }

    private func refusal(_ cause: String) -> FormatError {
        let examples = findings.report.problems.filter { $0.outcome != .omitted }.prefix(5)
        let questions =
            worker.inquiry.questions
            + plan.generalDoubts.map {
                OpenQuestion($1, about: Binding($0, .ignored), in: Mapping.Part(.listings))
            }
        return FormatError(
            ([cause] + questions.map { "\($0.subject): \($0.cause)" }.withoutRepeats + examples.map(\.description))
                .joined(
                    separator: "\n  "))
    }

    private func readRelatedRows() throws {
        guard !plan.parts.tables.isEmpty || !plan.feeds.files.isEmpty else { return }
        if plan.mayHaveOwnMarkets { try findOwnMarkets() }
        for part in plan.parts.tables { try related.add(part, selection, in: self) }
        plan.generalDoubts += related.ownerless.filter { !plan.inference.brief.ignores($0) }.map {
            ($0, .ownerlessRows)
        }
        plan.feeds.addBlocks(
            of: wanted, to: related, memory: plan.options.feedMemory, now: plan.settings.now(), findings: findings)
        if wanted == nil {
            nearIDs = NearIDs(among: related, feeds: plan.feeds, ignoring: plan.config.mapping.ignored.contains)
        }
    }

    /// Other tables are read before the listings, but their amounts and times are in each listing's terms.
    private func findOwnMarkets() throws {
        try forEachRecord { id in
            guard let market = try? decoder.markets.reader(for: fields), market !== decoder.markets.usual else {
                return
            }
            related.ownMarkets[id] = related.ownMarkets[id] ?? market
        }
    }

    /// Loads each row that states an id.
    func forEachRecord(_ body: (ListingID) -> Void) throws {
        try rows.read(selection) { row in
            guard try load(row), let id = try? statedID?.value.listingID(isUntyped: rows.traits.isUntyped) else {
                return
            }
            body(id)
        }
    }

    private func listing(in row: Row) -> Listing? {
        var knownID: ListingID?
        do throws(FieldFault) {
            let record = try row.record.mapError { FieldFault(field: nil, detail: $0.detail) }.get()
            let id = try id(of: row)
            knownID = id
            guard wanted?.contains(id) != false else { return nil }
            try requireOwn(id)
            let market = try decoder.markets.reader(for: fields)
            guard related.ownMarkets.isEmpty || statedID == nil || related.market(of: id) === market else {
                throw FieldFault(field: "id", detail: "a row in another currency or time zone has this id")
            }
            var omitted: [FieldFault] = []
            let rest = related.claimRest(of: id)
            if let fault = rest?.fault { throw fault }
            let needsPrice =
                rest?.hotel.isEmpty != false && !listsLayers && !plan.isPricedByCalendar && !plan.parts.hasRoomTypeTable
            var listing = try decoder.listing(
                id: id, position: row.position, in: market, needsPrice: needsPrice, omitted: &omitted)
            if let rest { try add(rest, to: &listing, in: market) }
            guard try whole() == nil || statedID != nil else {
                throw FieldFault(field: "id", detail: "it is missing, and a part of another listing needs one")
            }
            var calendar = calendar(of: &listing, rest: rest, in: market)
            let hotel = try addLayers(to: &listing, rest: rest, in: market)
            for closure in try add(&calendar, to: &listing, hotel: hotel, in: market) {
                findings.add(row.problem(closure.fault, id: id, outcome: closure.outcome))
            }
            guard try settlePrices(of: &listing, hotel: hotel, omitted: &omitted) else { return unsold(listing) }
            listing.extras = publisher.extras(of: fields, keepsNulls: !rows.traits.isTabular, omitted: &omitted)
            firstRows[id] = row.number

            for fault in omitted + hotel.all.flatMap(\.omitted) {
                findings.add(row.problem(fault, id: id, outcome: .omitted))
            }
            decoder.addAttributes(to: &listing) { findings.add(row.problem($0, id: id, outcome: .omitted)) }
            attributeSurvey?.add(record)
            decoder.addOtherAmenities(to: &listing)
            decoder.addReviews(to: &listing)
            worker.raiseQuestions(in: fields)
            worker.inquiry.add(related.generalQuestions)
            for (subject, doubt) in plan.generalDoubts { worker.inquiry.raise(doubt, about: subject) }
            if plan.unheededBlur != nil { listing.location = nil }
            if let blur { listing.location = listing.location.map { blur.apply(to: $0, id: id) } }
            return listing
        } catch {
            _ = worker.inquiry.take()
            findings.report.skippedRows += 1
            findings.add(row.problem(error, id: knownID, outcome: .skipped))
            if let id = knownID, plan.families.contains(id) {
                // Nobody can tell when it is taken.
                var member = Listing(layer: id)
                member.calendar = [.blockedForever]
                family.add(member, isShown: false)
            }
            return nil
        }
    }

    /// A hotel that has no rooms yet has nothing to sell, which is no fault.
    private func unsold(_ listing: Listing) -> Listing? {
        let id = listing.id
        if plan.families.contains(id) { family.add(listing, isShown: false) }
        _ = worker.inquiry.take()
        hiddenIDs.insert(id)
        roomlessCount += 1
        if id == plan.options.explainedID { findings.report.whyHidden = "it has no room or no night with a price" }
        return nil
    }

    private func add(_ rest: RelatedRows.Rest, to listing: inout Listing, in market: MarketReader) throws(FieldFault) {
        worker.inquiry.add(rest.questions)
        rest.scores.add(to: &listing)
        guard !rest.rules.isEmpty else { return }
        listing.rules.append(contentsOf: rest.rules)
        do { try listing.rules.checkLimits() } catch { throw FieldFault(field: nil, detail: error.detail) }
    }

    // MARK: Ids

    private var statedID: FieldMap.Match? {
        fields[.id].flatMap { $0.value.kind == .null || ($0.value.kind == .string && $0.value.text.isEmpty) ? nil : $0 }
    }

    private func requireOwn(_ id: ListingID) throws(FieldFault) {
        if let first = firstRows[id] {
            throw FieldFault(field: fields[.id]?.source.path ?? "id", detail: "row \(first) has this id")
        }
        guard statedID == nil else { return }
        if let later = statedIDs[id] {
            throw FieldFault(
                field: "id", detail: "it is missing, and row \(later) has the id that its position would give")
        }
        guard !related.unclaimedIncludes(id) else {
            throw FieldFault(
                field: "id", detail: "it is missing, and other rows or a feed name its position, which is no id")
        }
    }

    private func id(of row: Row) throws(FieldFault) -> ListingID {
        var id = ListingID.integer(Int64(row.number))
        if let match = statedID {
            id = try match.read { value throws(ValueFault) in try value.listingID(isUntyped: rows.traits.isUntyped) }
        } else if plan.options.isTracked {
            throw FieldFault(field: "id", detail: "it is missing, and a tracked source needs one in every row")
        } else {
            rowsWithoutID += 1
        }
        guard !plan.idsAsStrings else { return .string(id.description) }
        return id
    }

    private func addNotices() {
        let orphans = related.unclaimed.filter { !hiddenIDs.contains($0) }.sorted { $0.precedes($1) }.map(\.description)
        let own: [Notice?] = [
            roomlessCount > 0 ? .roomless(roomlessCount) : nil,
            rowsWithoutID > 0 ? .rowsWithoutID(rowsWithoutID) : nil,
            orphans.isEmpty ? nil : .orphans(orphans),
        ]
        (worker.hiddenRows.notices + worker.statuses.notices + own.compactMap(\.self)).forEach(findings.notice)
    }
}
