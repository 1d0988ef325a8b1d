import StayFormats
import StayModel
import StayRules
import StaySystem

/// What other tables say of each listing, gathered in one pass over each so that no index is needed.
final class RelatedRows {
    /// What most listings have rows of.
    private struct Usual {
        var calendar = PackedCalendar()
        var bookings = PackedCalendar()
        var amenities: [String] = []
    }

    /// What fewer have.
    final class Rest {
        /// Of the listing under nil, and of each room type under its id.
        struct Described {
            var amenities: [String] = []
            var photos = Photos()
            var roomCount = 0
            var hiddenRoomCount = 0
        }

        var described: [ListingID?: Described] = [:]
        var scores = Scores()
        var openDates = PackedCalendar()
        var rules = ListedRules()
        var hotel = DraftHotel()
        /// The first that costs the whole listing.
        var fault: FieldFault?
        var questions: [Int] = []
        var mattersForDates = false
    }

    let sameIDs: [ListingID: ListingID]
    /// Of the listings that are not in the catalog's currency and time zone.
    var ownMarkets: [ListingID: MarketReader] = [:]
    /// Those that bear on every listing.
    private(set) var generalQuestions: [Int] = []
    /// The tables of prices and rules that have rows for no listing, and so perhaps for all.
    private(set) var ownerless: Set<String> = []
    private(set) var countsRooms = false
    private var listsOpenDates = false
    /// Stands for every listing, in the rows that name none. No source can give it as an id.
    private static let everyone = ListingID.string(String(repeating: "*", count: Limits.maxIDBytes + 1))
    private var forAll = (calendar: PackedCalendar(), rest: Rest?.none)
    private var usual: [ListingID: Usual] = [:]
    private var rest: [ListingID: Rest] = [:]
    /// Each that some row names, once.
    private var targets: [EntryTarget] = []
    private var targetPlaces: [EntryTarget: Int] = [:]
    /// For each, the one that followed it last. A table of rates goes through the same ones day after day.
    private var nextPlaces: [Int] = []
    private var lastPlace: Int?
    private let usualMarket: MarketReader
    private let worker: Worker
    private let findings: Findings
    private let budget: MemoryBudget

    init(
        usualMarket: MarketReader, sameIDs: [ListingID: ListingID], worker: Worker, findings: Findings,
        budget: MemoryBudget
    ) {
        self.usualMarket = usualMarket
        self.sameIDs = sameIDs
        self.worker = worker
        self.findings = findings
        self.budget = budget
    }

    /// The ids that no listing has claimed.
    var unclaimed: [ListingID] { Array(Set(usual.keys).union(rest.keys)) }

    func unclaimedIncludes(_ id: ListingID) -> Bool { usual[id] != nil || rest[id] != nil }

    /// Whether rows that nobody has claimed name this id, and take nights or set prices.
    func mattersForDates(_ id: ListingID) -> Bool {
        usual[id].map { !$0.calendar.isEmpty || !$0.bookings.isEmpty } == true || rest[id]?.mattersForDates == true
    }

    func market(of id: ListingID) -> MarketReader { ownMarkets.isEmpty ? usualMarket : ownMarkets[id] ?? usualMarket }

    // MARK: Taking

    func claimRest(of id: ListingID) -> Rest? {
        let own = rest.isEmpty ? nil : rest.removeValue(forKey: id)
        guard let shared = forAll.rest else { return own }
        let both = own ?? Rest()
        both.rules.append(contentsOf: shared.rules)
        both.hotel.ratePlans += shared.hotel.ratePlans
        both.questions += shared.questions
        both.fault = both.fault ?? shared.fault
        return both
    }

    /// Moves a listing's dated rows and amenities into it and its calendar.
    func claim(for listing: inout Listing, calendar: inout DraftCalendar, rest: Rest?) {
        if listsOpenDates {
            (rest?.openDates ?? PackedCalendar()).unpack(into: &calendar[.openDates], targets: targets)
        }
        forAll.calendar.unpack(into: &calendar.entries, targets: targets)
        guard !usual.isEmpty, let rows = usual.removeValue(forKey: listing.id) else { return }
        rows.calendar.unpack(into: &calendar.entries, targets: targets)
        rows.bookings.unpack(into: &calendar.bookings, targets: targets)
        listing.amenities += rows.amenities.prefix(CatalogLimits.amenities)
    }

    // MARK: Gathering

    func add(_ entries: [CalendarEntry], to id: ListingID) {
        usual[id, default: Usual()].calendar.append(
            contentsOf: entries.reduce(into: PackedCalendar()) { $0.append($1) })
    }

    func raise(_ doubt: Doubt, about subject: String, for id: ListingID) {
        worker.inquiry.raise(doubt, about: subject)
        keepQuestions(for: id)
    }

    func add(_ part: MappedPart, _ selection: RowSelection, in reading: Reading) throws {
        let kind = part.mapping.kind
        let doubted = kind == .unsettled ? part.mapping.bindings.first : nil
        if let doubted, let doubt = doubted.doubt, !part.mapping.has(RowField.listingId) {
            var hasRows = part.rows == nil
            try part.rows?.read(.first(1), isNamed: true) { _ in hasRows = true }
            if hasRows { worker.inquiry.raise(doubt, about: doubted, in: part.mapping) }
            generalQuestions += worker.inquiry.take()
            return
        }
        guard let rows = part.rows else { return }
        guard part.mapping.isForAll else { return try add(rows, of: part, selection, in: reading) }
        rest[Self.everyone] = forAll.rest
        try add(rows, of: part, .all, in: reading)
        forAll.rest = rest.removeValue(forKey: Self.everyone)
        forAll.calendar.append(contentsOf: usual.removeValue(forKey: Self.everyone)?.calendar ?? PackedCalendar())
    }

    private func add(_ rows: any RecordSource, of part: MappedPart, _ selection: RowSelection, in reading: Reading)
        throws
    {
        let kind = part.mapping.kind
        let doubted = kind == .unsettled ? part.mapping.bindings.first : nil
        guard !kind.isDated else { return try addDated(rows, of: part, selection) }
        let layers = kind.hasListingFields ? LayerReader(part, in: reading) : nil
        let fields = layers?.fields ?? FieldMap(part, schema: worker.schema)
        let labels = LabelsDecoder()
        countsRooms = countsRooms || kind == .rooms
        try forEachRow(of: rows, fields, selection) { id, record, row in
            let room = layers == nil ? fields[.roomType].flatMap { try? $0.listingID(isUntyped: false) } : nil
            guard layers != nil || !worker.hiddenRows.leavesOut(fields) else {
                if kind == .rooms { rest(of: id).described[room, default: .init()].hiddenRoomCount += 1 }
                return
            }
            switch kind {
            case .amenities:
                guard let name = fields[.name], name.kind != .null else { return }
                do throws(ValueFault) {
                    guard room == nil else {
                        return try labels.add(name, to: &rest(of: id).described[room, default: .init()].amenities)
                    }
                    try labels.add(name, to: &usual[id, default: Usual()].amenities)
                } catch {
                    findings.add(
                        row.problem(
                            FieldFault(field: name.key.string, detail: error.detail), source: rows.name, id: id,
                            outcome: .skipped))
                }
            case .photos: rest(of: id).described[room, default: .init()].photos.add(fields)
            case .reviews:
                rest(of: id).scores.add(fields, by: usualMarket.notation, scale: reading.plan.settings.ratingScale)
            case .rooms: rest(of: id).described[room, default: .init()].roomCount += 1
            case .unsettled:
                if let doubted, let doubt = doubted.doubt {
                    worker.inquiry.raise(doubt, about: doubted, in: part.mapping)
                }
            default: addTerms(record, in: fields, to: id, from: rows.name, layers: layers)
            }
        }
    }

    /// A room type, a rate plan or a rule.
    private func addTerms(
        _ record: Value, in fields: FieldMap, to id: ListingID, from source: String, layers: LayerReader?
    ) {
        let (rest, kind) = (rest(of: id), fields.part.kind)
        rest.mattersForDates = true
        guard rest.fault == nil else { return }
        do throws(FieldFault) {
            if let layers {
                return try layers.add(
                    record, at: "\(kind)[\(rest.hotel[kind].count)]", to: &rest.hotel[kind], market: market(of: id))
            }
            do {
                try RuleReader(fields: fields, worker: worker, notation: market(of: id).notation, ends: worker.ends)
                    .addLoaded(
                        to: &rest.rules)
            } catch {
                throw FieldFault(field: kind.rawValue, detail: error.detail)
            }
        } catch {
            rest.fault = FieldFault(field: error.field, detail: "in \(source): \(error.detail)")
        }
    }

    private func addDated(_ rows: any RecordSource, of part: MappedPart, _ selection: RowSelection) throws {
        let decoder = EntryDecoder(part, for: worker)
        listsOpenDates = listsOpenDates || decoder.kind == .openDates
        // A listing's rows mostly come together, so they are stored a run at a time.
        var owner = ListingID?.none
        var run = PackedCalendar()
        func endRun() {
            defer { run.removeAll() }
            guard let owner, !run.isEmpty else { return }
            switch decoder.kind {
            case .bookings: usual[owner, default: Usual()].bookings.append(contentsOf: run)
            case .openDates: rest(of: owner).openDates.append(contentsOf: run)
            default: usual[owner, default: Usual()].calendar.append(contentsOf: run)
            }
        }
        try forEachRow(of: rows, decoder.fields, selection) { id in
            endRun()
            owner = id
            decoder.notation = market(of: id).notation
        } visit: { id, _, row in
            if part.isInListings, decoder.kind != .calendar, !decoder.hasDates { return }
            do throws(FieldFault) {
                try decoder.forEachEntry { run.append($0, target: $1.map(place)) }
            } catch {
                let closure = decoder.closure()
                usual[id, default: Usual()].calendar.append(
                    closure?.entry ?? .blockedForever, target: closure?.target.map(place))
                findings.add(
                    row.problem(
                        error, source: rows.name, id: id == Self.everyone ? nil : id,
                        outcome: closure == nil ? .unbookable : .closed))
            }
        }
        endRun()
    }

    /// Loads each row that names a listing, and keeps the questions that it raises for that listing.
    @inline(__always)
    private func forEachRow(
        of rows: any RecordSource, _ fields: FieldMap, _ selection: RowSelection,
        onNextListing: (ListingID) -> Void = { _ in },
        visit: (ListingID, Value, Row) throws -> Void
    ) throws {
        let link = fields.part.kind.hasListingFields ? Meaning(ListingPart.listingId) : Meaning(RowField.listingId)
        var owner = ListingID?.none
        var ownerText = [UInt8]()
        try rows.read(selection, isNamed: true) { row in
            try row.checkNumber(limit: CatalogLimits.relatedRows)
            if row.number.isMultiple(of: 256) { try budget.check(needing: (usual.count + rest.count) * 256) }
            // Nobody can tell whose booking an unreadable row was, so no listing could be trusted.
            let record = try row.record.mapError { FormatError($0.detail, line: row.line) }.get()
            try fields.load(record)
            func take(_ cell: FieldMap.Match?) throws {
                if owner == nil || !ownerText.withBytes({ cell?.value.text.equals($0) == true }) {
                    if let owner { keepQuestions(for: owner) }
                    owner = id(in: cell, of: row, source: rows, fields: fields)
                    ownerText = Array(cell?.value.text ?? .empty)
                    if let owner { onNextListing(owner) }
                }
                if let owner { try visit(owner, record, row) }
            }
            // A link may be a list, as Airtable's all are.
            guard let list = fields[link], list.value.kind == .array, list.value.holdsSomething else {
                return try take(fields[link])
            }
            for id in list.value.children { try take(FieldMap.Match(value: id, source: list.source)) }
        }
        if let owner { keepQuestions(for: owner) }
    }

    private func keepQuestions(for id: ListingID) {
        guard case let raised = worker.inquiry.take(), !raised.isEmpty else { return }
        rest(of: id).questions += raised
        rest(of: id).mattersForDates = true
    }

    private func rest(of id: ListingID) -> Rest {
        if let known = rest[id] { return known }
        let made = Rest()
        rest[id] = made
        return made
    }

    private func place(of target: EntryTarget) -> Int {
        if let lastPlace, case let expected = nextPlaces[lastPlace], targets[expected] == target {
            self.lastPlace = expected
            return expected
        }
        let place = targetPlaces[target] ?? targets.count
        if place == targets.count {
            targetPlaces[target] = place
            targets.append(target)
            nextPlaces.append(place)
        }
        if let lastPlace { nextPlaces[lastPlace] = place }
        lastPlace = place
        return place
    }

    private func id(in cell: FieldMap.Match?, of row: Row, source: any RecordSource, fields: FieldMap) -> ListingID? {
        let kind = fields.part.kind
        guard cell != nil || !fields.part.isForAll else { return Self.everyone }
        do throws(ValueFault) {
            guard let cell, cell.value.kind != .null else {
                // A photo or a review may well be of something else.
                if kind.isDescriptive || kind == .unsettled { return nil }
                let namesRoom = !kind.hasListingFields && fields[.roomType]?.isAbsent == false
                guard fields.part.mayHaveRowsForAll, !namesRoom else { throw ValueFault("it is missing") }
                if !worker.hiddenRows.leavesOut(fields) { ownerless.insert("\(fields.part.label ?? "") of no listing") }
                return nil
            }
            let id = try cell.value.listingID(isUntyped: source.traits.isUntyped)
            return sameIDs.isEmpty ? id : sameIDs[id] ?? id
        } catch {
            let fault = FieldFault(field: cell?.source.path ?? "listing_id", detail: error.detail)
            findings.add(row.problem(fault, source: source.name, id: nil, outcome: .skipped))
            return nil
        }
    }
}
