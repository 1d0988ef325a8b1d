import StayFormats
import StayModel
import StayRules
import StaySystem

/// What other tables say of each listing, gathered in one pass over each so that no index is needed.
final class RelatedRows {
    private struct Rows {
        var calendar = PackedCalendar()
        var bookings = PackedCalendar()
        var amenities: [String] = []
    }

    private var byID: [ListingID: Rows] = [:]
    private var rulesByID: [ListingID: Result<ListedRules, FieldFault>] = [:]
    private var hotelsByID: [ListingID: Result<DraftHotel, FieldFault>] = [:]
    /// Each that some row names, once.
    private var targets: [EntryTarget] = []
    private var targetPlaces: [EntryTarget: Int] = [:]
    /// Of the listings that are not in the catalog's currency and time zone.
    var ownMarkets: [ListingID: MarketReader] = [:]
    private let usualMarket: MarketReader
    private let findings: Findings
    private let budget: MemoryBudget

    init(usualMarket: MarketReader, findings: Findings, budget: MemoryBudget) {
        self.usualMarket = usualMarket
        self.findings = findings
        self.budget = budget
    }

    /// The ids that no listing has claimed.
    var unclaimed: [ListingID] { Array(Set(byID.keys).union(rulesByID.keys).union(hotelsByID.keys)) }

    func market(of id: ListingID) -> MarketReader { ownMarkets.isEmpty ? usualMarket : ownMarkets[id] ?? usualMarket }

    /// Moves a listing's fees and promotions into it, after its own.
    func claimRules(for listing: inout Listing, newer: NewerFields) throws(FieldFault) {
        guard !rulesByID.isEmpty, let found = try rulesByID.removeValue(forKey: listing.id)?.get() else { return }
        var rules = listing.rules
        rules.fees += found.fees
        rules.promotions += found.promotions
        for list in RuleList.shared {
            do { try list.checkLimits(of: rules) } catch {
                return try newer.passOver(FieldFault(field: list.rawValue, detail: error.detail), in: listing.id)
            }
        }
        listing.rules = rules
    }

    func addRules(_ source: any RecordSource, to list: RuleList, newer: NewerFields, _ selection: RowSelection) throws {
        var idKey: [UInt8]?
        try source.read(selection) { row in
            try row.checkNumber(limit: CatalogLimits.relatedRows)
            try checkMemory(at: row)
            let record = try row.record.get()
            idKey =
                idKey
                ?? record.children.first { CalendarField.meaning(of: $0.key.string)?.field == .listingID }?.key.array
            let cell = record.children.first { $0.key.elementsEqual(idKey ?? []) }
            guard let id = id(in: cell, of: row, source: source),
                case .success(var rules) = rulesByID[id] ?? .success(ListedRules())
            else { return }
            do throws(ValueFault) {
                try list.add(rule: record, to: &rules, by: market(of: id).rules)
                try ListingDecoder.checkTimeZone(for: rules.promotions, in: market(of: id))
                rulesByID[id] = .success(rules)
            } catch {
                let fault = FieldFault(field: list.rawValue, detail: "in \(source.name): \(error.detail)")
                do throws(FieldFault) { try newer.passOver(fault, in: id) } catch { rulesByID[id] = .failure(error) }
            }
        }
    }

    /// Takes out a listing's room types and rate plans.
    func claimHotel(of id: ListingID) -> Result<DraftHotel, FieldFault>? {
        hotelsByID.isEmpty ? nil : hotelsByID.removeValue(forKey: id)
    }

    func addLayers(_ source: any RecordSource, reader: LayerReader, _ selection: RowSelection) throws {
        try source.read(selection) { row in
            try row.checkNumber(limit: CatalogLimits.relatedRows)
            try checkMemory(at: row)
            let record = try row.record.get()
            guard let id = id(in: record["listing_id"], of: row, source: source) else { return }
            hotelsByID[id] = (hotelsByID.removeValue(forKey: id) ?? .success(DraftHotel())).flatMap { earlier in
                var hotel = earlier
                let place = "\(reader.kind.rawValue)[\(hotel[reader.kind].count)]"
                do throws(FieldFault) {
                    try reader.add(record, at: place, to: &hotel[reader.kind], market: market(of: id))
                    return .success(hotel)
                } catch {
                    return .failure(FieldFault(field: error.field, detail: "in \(source.name): \(error.detail)"))
                }
            }
        }
    }

    /// Moves a listing's other rows into it and its calendar.
    func claim(for listing: inout Listing, calendar: inout DraftCalendar) {
        guard !byID.isEmpty, let rows = byID.removeValue(forKey: listing.id) else { return }
        rows.calendar.unpack(into: &calendar.entries, targets: targets)
        rows.bookings.unpack(into: &calendar.bookings, targets: targets)
        listing.amenities += rows.amenities.prefix(CatalogLimits.amenities)
    }

    func add(_ entries: [CalendarEntry], to id: ListingID) {
        for entry in entries { byID[id, default: Rows()].calendar.append(entry) }
    }

    func addCalendar(
        _ source: any RecordSource, kind: CalendarDecoder.Kind, decoder: CalendarDecoder, _ selection: RowSelection
    ) throws {
        // A listing's rows mostly come together, so they are stored a run at a time.
        var owner = ListingID?.none
        var ownerText = [UInt8]()
        var run = PackedCalendar()
        func endRun() {
            defer { run.removeAll() }
            guard let owner, !run.isEmpty else { return }
            switch kind {
            case .calendar: byID[owner, default: Rows()].calendar.append(contentsOf: run)
            case .bookings: byID[owner, default: Rows()].bookings.append(contentsOf: run)
            }
        }
        try source.read(selection) { row in
            try row.checkNumber(limit: CatalogLimits.relatedRows)
            try checkMemory(at: row)
            // Nobody can tell whose booking an unreadable row was, so no listing could be trusted.
            decoder.load(try row.record.mapError { FormatError($0.detail, line: row.line) }.get(), kind: kind)
            let cell = decoder[.listingID]
            if owner == nil || !ownerText.withBytes({ cell?.text.equals($0) == true }) {
                endRun()
                owner = id(in: cell, of: row, source: source)
                ownerText = Array(cell?.text ?? .empty)
                if let owner { decoder.notation = market(of: owner).notation }
            }
            guard owner != nil else { return }
            do throws(FieldFault) {
                try decoder.forEachEntry(kind) { run.append($0, target: $1.map(place)) }
            } catch {
                if let owner { add([.blockedForever], to: owner) }
                findings.add(row.problem(error, source: source.name, id: owner, outcome: .unbookable))
            }
        }
        endRun()
    }

    /// - Parameter source: Rows of a listing's id and an amenity's name.
    func addAmenities(_ source: any RecordSource, _ selection: RowSelection) throws {
        let decoder = LabelsDecoder()
        try source.read(selection) { row in
            try row.checkNumber(limit: CatalogLimits.relatedRows)
            try checkMemory(at: row)
            var cells = try row.record.get().children
            guard let id = id(in: cells.next(), of: row, source: source), let name = cells.next(), name.kind != .null
            else { return }
            do throws(ValueFault) {
                try decoder.add(name, to: &byID[id, default: Rows()].amenities)
            } catch {
                let fault = FieldFault(field: name.key.string, detail: error.detail)
                findings.add(row.problem(fault, source: source.name, id: id, outcome: .skipped))
            }
        }
    }

    private func place(of target: EntryTarget) -> Int {
        if let known = targetPlaces[target] { return known }
        targetPlaces[target] = targets.count
        targets.append(target)
        return targets.count - 1
    }

    /// Leaves room for the dictionary to double.
    private func checkMemory(at row: Row) throws {
        if row.number.isMultiple(of: 256) {
            try budget.check(needing: (byID.count + rulesByID.count + hotelsByID.count) * 256)
        }
    }

    private func id(in cell: Value?, of row: Row, source: any RecordSource) -> ListingID? {
        do throws(ValueFault) {
            guard let cell, cell.kind != .null else { throw ValueFault("it is missing") }
            return try cell.listingID(isUntyped: source.traits.isUntyped)
        } catch {
            let fault = FieldFault(field: cell?.key.string ?? "listing_id", detail: error.detail)
            findings.add(row.problem(fault, source: source.name, id: nil, outcome: .skipped))
            return nil
        }
    }
}
