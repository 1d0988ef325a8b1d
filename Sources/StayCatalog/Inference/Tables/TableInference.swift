import StayFormats
import StayRules

/// Accounts for every table of a source: as the listings, as a part of them, as an open question, or as ignored.
final class TableInference {
    /// A part with its rows.
    struct Found {
        let inference: PartInference
        /// Its first rows, unless it is the listings.
        let sample: (any RecordSource)?
    }

    private(set) var parts: [Found] = []
    private(set) var ignored: [String] = []
    /// Those that a complete mapping does not name.
    private(set) var unnamed: [String] = []
    /// The tables that the config did not name and that are read all the same.
    private(set) var unasked: [String] = []
    /// Set where rooms have been taken for a hotel's, which could be listings by themselves.
    private(set) var liftedRooms: String?
    /// Set where the rows that agree in this column have been taken for one listing.
    private(set) var groupedBy: String?
    let graph: TableGraph
    let brief: Brief
    var router: Router?
    private var tables: any Tables { graph.tables }

    init(_ graph: TableGraph, brief: Brief) {
        self.graph = graph
        self.brief = brief
    }

    /// The listings come first.
    func run(listings: String?) throws {
        var given = try brief.given(brief.given.listings)
        given.table = listings
        var stated = try brief.given.parts.filter { $0.table.map(brief.takesBack) == false }.map { part in
            var part = try brief.given(part)
            part.table = try part.table.map { try tables.spelling(of: $0, for: part.kind) }
            return part
        }
        brief.bookings =
            stated.first { $0.kind == .bookings }?.label
            ?? tables.names.filter { graph.name(of: $0).head == "booking" }.min { $0.count < $1.count }
            ?? tables.names.first { Words.deals.contains(graph.name(of: $0).head) && graph.hasStays($0) }
        let rooms = try findRouter(for: given, stated: stated)
        brief.hasRoomTypes = rooms.contains { $0.kind == .roomTypes } || stated.contains { $0.kind == .roomTypes }
        if brief.hasRoomTypes, brief.given.listings.table == nil {
            liftedRooms = rooms.first { $0.kind == .roomTypes }?.table
        }
        try addListings(given, stated: &stated)
        if parts[0].inference.part.has(ListingPart.roomTypes) { brief.hasRoomTypes = true }
        stated += rooms.filter { room in !stated.contains { $0.table == room.table } }
        for part in stated { try addStated(part) }
        for table in tables.names.sorted(by: comesFirst) where !isAccountedFor(table) { try consider(table) }
        // A table may have been judged before the one that looks things up in it.
        let joined = Set(parts.map(\.inference.part).filter { $0.kind != .unsettled }.flatMap(tablesTakenIn))
        ignored.removeAll(where: joined.contains)
        unnamed.removeAll(where: joined.contains)
        parts.removeAll { $0.inference.part.kind == .unsettled && $0.inference.part.table.map(joined.contains) == true }
    }

    /// Also adds what else their rows are, with what `stated` says of that.
    private func addListings(_ given: Mapping.Part, stated: inout [Mapping.Part]) throws {
        let own = stated.first { $0.table == given.table ?? "" }
        let isComplete = brief.given.isComplete
        var inner: Mapping.Part?
        try add(given, route: nil) { [self, brief] profile, part in
            func isGiven(_ path: String) -> Bool { brief.ignores(path) || part.bindings.contains { $0.path == path } }
            guard own?.has(RowField.listingId) != true, isComplete || !GivenPaths(given).fields.contains("id"),
                let found = RowsInListings(profile, ignoring: { !isComplete && isGiven($0) }),
                found.kind != .roomTypes || !brief.hasRoomTypes,
                !isComplete || found.doubted.map({ brief.leavesOpen($0) && !isGiven($0) }) == true
            else { return part }
            inner = found.part(of: given.table, stated: own)
            groupedBy = inner == nil ? nil : found.key
            brief.hasRoomTypes = brief.hasRoomTypes || found.kind == .roomTypes
            return found.narrowing(part)
        }
        guard let inner else { return }
        stated.removeAll { $0 == own }
        try add(inner, route: nil)
    }

    /// Returns the parts that a hotel's rooms and plans make.
    private func findRouter(for listings: Mapping.Part, stated: [Mapping.Part]) throws -> [Mapping.Part] {
        guard tables.names.count > 1 || !stated.isEmpty else { return [] }
        let table = listings.table ?? ""
        var goal = goal(
            of: listings,
            stems: ["listing", "property", "hotel", "rental"] + Words.listingNouns.subtracting(["room"]).sorted() + [
                "room"
            ])
        // Where the listings have a `hotel_id` of their own it is no listing's id, nor is a room's that of a hotel.
        let foreign = graph.references(of: goal.table).filter { $0.column != goal.key }.map(\.stem.words)
        goal.stems.removeAll {
            $0 != ["listing"] && (foreign.contains($0) || ($0 == ["room"] && graph.name(of: table).head == "hotel"))
        }
        if graph.isRoomType(goal.table) { goal.stems = [["listing"], ["room", "type"]] }
        var router = Router(graph: graph, listings: goal)
        var found: [Mapping.Part] = []
        if !brief.given.isComplete {
            let isUsable = { [self] (table: String) in
                !brief.ignores(table) && graph.columns(of: table) != nil && router.route(from: table) != nil
            }
            let hasPrice = graph.isPriced(table) || listings.has(StandardField.pricePerNight)
            let (types, counted) = graph.rooms(under: goal.table, isPriced: hasPrice, belongs: isUsable)
            let plans = tables.names.first { graph.isRatePlan($0) && isUsable($0) }
            let givenTypes = stated.first { $0.kind == .roomTypes }
            let isCounted = givenTypes == nil || givenTypes.map { self.goal(of: $0, stems: []).table } == types
            found = [(PartKind.roomTypes, types), (.ratePlans, plans), (.rooms, isCounted ? counted : nil)].compactMap {
                kind, table in
                table == nil || stated.contains { $0.kind == kind } ? nil : Mapping.Part(kind, table: table)
            }
        }
        if case let kinds = (stated + found).map(\.kind), !brief.given.isComplete, kinds.contains(.roomTypes),
            !kinds.contains(.ratePlans), let plans = sharedPlans()
        {
            found.append(plans)
        }
        if let types = (stated + found).first(where: { $0.kind == .roomTypes }) {
            router.roomTypes = self.goal(of: types, stems: ["room type", "room"])
            goal.stems.removeAll { $0 == ["room"] }
            router = Router(graph: graph, listings: goal, roomTypes: router.roomTypes)
        }
        self.router = router
        return found
    }

    /// Other tables point at what is behind a view or a SELECT.
    private func goal(of part: Mapping.Part, stems: [String]) -> Router.Goal {
        let table = part.table ?? ""
        let columns = graph.columns(of: table) ?? []
        let given = part.paths(of: "id").first.flatMap { path in
            columns.first { FieldName.key($0) == FieldName.key(path) }
        }
        let named = NameTable.of(part.kind).best(for: ListingPart.id, among: columns)
        let key =
            given ?? (named?.claim.standing.isSure == true ? named?.name : nil) ?? graph.key(of: table) ?? named?.name
            ?? "id"
        let origin = (try? tables.origin(ofColumn: key, in: table)) ?? nil
        return Router.Goal(
            table: origin?.table ?? table, key: origin?.column ?? key,
            stems: stems.map { $0.split(separator: " ").map(String.init) })
    }

    private func addStated(_ part: Mapping.Part) throws {
        let table = part.table ?? ""
        let columns = try tables.columns(of: table)
        guard !part.isForAll || [.calendar, .closures, .fees, .taxes, .promotions, .ratePlans].contains(part.kind)
        else {
            throw FormatError("\(tables.title(of: part)): \(part.kind) need a listingId")
        }
        guard !part.has(RowField.listingId), !part.isForAll else { return try add(part, route: nil) }
        var route = router?.route(from: table)
        if route == nil, part.kind == .amenities, columns.count == 2 { route = Router.Route(listing: columns[0]) }
        guard let route else {
            let other = graph.references(of: table).first {
                $0.table != nil && Words.listingNouns.contains($0.stem.head)
            }
            let cause =
                other.map { "\(quoted($0.column)) points at \(quoted($0.table ?? "")), not at the listings" }
                ?? "it has: \(listed(columns))"
            throw FormatError(
                "\(tables.title(of: part)): it needs a column listing_id, or a foreign key that leads to the listings; \(cause)"
            )
        }
        var part = part
        if part.kind == .amenities, columns.count == 2, !part.has(RowField.name), graph.references(of: table).count < 2
        {
            part.bindings += columns.filter { $0 != route.listing }.map { Binding($0, .field("name")) }
        }
        try add(part, route: route)
    }

    // MARK: Adding

    /// - Parameter choose: Says what the rows are, once they have been looked at. Nil leaves them out.
    func add(
        _ given: Mapping.Part, route: Router.Route?, choose: ((Profile, Mapping.Part) throws -> Mapping.Part?)? = nil
    ) throws {
        var part = given
        let table = part.table ?? ""
        let routeJoins = route?.joins ?? []
        if part.joins.isEmpty, !brief.given.isComplete || route != nil {
            part.joins = routeJoins + (try lookups(of: part, beside: route))
        }
        let rows = try tables.rows(of: part, reading: nil)
        let profile = try Profile(columns: rows.columns, steppingInto: GivenPaths(part).steps)
        let sample = try tables.glancing { try Sample(rows, isKept: part.kind != .listings) { try profile.add($0) } }
        profile.hasUnreadableRows = sample.hasUnreadableRows
        guard let part = try choose.map({ try $0(profile, part) }) ?? part else { return }
        var keys = PartInference.Keys(
            routeAliases: routeJoins.filter { $0.alias != route?.lines && !graph.isSeason($0.table) }.map(\.alias),
            lines: route?.lines)
        if !part.isSelect, !tables.names.isEmpty {
            keys.primary = try? tables.primaryKey(of: table)
            keys.foreign = Set(((try? tables.foreignKeys(of: table)) ?? []).map(\.column))
            if rows.traits.isTabular {
                keys.own = Set(graph.references(of: table).filter { $0.table == table }.map(\.column))
            }
            for join in part.joins {
                keys.foreign.formUnion(
                    graph.references(of: join.table, to: { _ in true }).map { "\(join.alias).\($0.column)" })
            }
        }
        if let route {
            keys.links = [Binding(route.listing, .field("listingId"))]
            let field = part.kind == .ratePlans ? "roomTypes" : "roomType"
            for (rank, room) in route.roomTypes.enumerated()
            where part.kind != .roomTypes && part.paths(of: field).isEmpty {
                keys.links.append(Binding(room, .field(field)))
                keys.links[keys.links.count - 1].rank = rank
            }
        }
        if part.kind == .bookings, part.paths(of: "unit").isEmpty,
            let rooms = parts.map(\.inference.part).first(where: { $0.kind == .rooms })?.table,
            let room = routeJoins.first(where: { $0.table == rooms })
        {
            keys.links.append(Binding(room.path, .field("unit")))
        }
        linkPlan(of: part, in: &keys)
        let inference = try PartInference(
            part, profile: profile, brief: brief, keys: keys, isTabular: rows.traits.isTabular)
        inference.dropUnusedJoins()
        parts.append(Found(inference: inference, sample: part.kind == .listings ? nil : sample))
        // A table that is named for what it is needs no explaining.
        if choose != nil, part.kind != .unsettled, part.kind != .listings,
            !(table == "calendar" && part.kind == .calendar)
        {
            unasked.append(table)
        }
    }

    /// A dated row that points at a rate plan holds under it. The plan's columns are the plan's, and not that row's too.
    private func linkPlan(of part: Mapping.Part, in keys: inout PartInference.Keys) {
        guard part.kind.rowFields.contains(.ratePlan),
            let plans = parts.map(\.inference.part).first(where: { $0.kind == .ratePlans }),
            let join = part.joins.first(where: { $0.table == plans.table }),
            graph.columns(of: part.table ?? "")?.contains(where: { column in
                RowField.dates.contains { RowNames.dated.claim(to: $0, of: Name(column)) != nil }
            }) == true
        else { return }
        if !keys.routeAliases.contains(join.alias) { keys.routeAliases.append(join.alias) }
        guard part.paths(of: "ratePlan").isEmpty else { return }
        let key = goal(of: plans, stems: []).key
        keys.links.append(Binding(key == join.column ? join.path : "\(join.alias).\(key)", .field("ratePlan")))
    }

    // MARK: The other tables

    private func consider(_ table: String) throws {
        guard !brief.ignores(table) else { return }
        guard brief.leavesOpen(table) else { return unnamed.append(table) }
        let count = parts.count
        try classify(table)
        if parts.count == count { ignored.append(table) }
    }

    /// Whichever of a booking and its rooms takes in the other comes first, and tables come before the views of them.
    private func comesFirst(_ one: String, _ other: String) -> Bool {
        func rank(_ table: String) -> Int {
            tables.isSecondary(table)
                ? 3
                : router?.roomLines(of: table) != nil && router?.route(from: table) != nil
                    ? 0 : graph.references(of: table).contains { $0.stem.head == "booking" } ? 1 : 2
        }
        return rank(one) < rank(other)
    }

    private func isAccountedFor(_ table: String) -> Bool {
        // A booking that names one listing may name further ones in another table.
        let isReadToo = graph.name(of: table).head == "booking" && router?.route(from: table)?.joins.isEmpty == true
        return table == router?.listings.table || tables.isReserved(table)
            || parts.map(\.inference.part).contains {
                $0.table == table || (!isReadToo && tablesTakenIn(by: $0).contains(table))
            }
    }

    /// The joined tables that need no reading of their own. A review that leads through a booking takes no nights.
    private func tablesTakenIn(by part: Mapping.Part) -> [String] {
        part.joins.map(\.table).filter { table in
            part.kind.isDated || !(graph.hasStays(table) || graph.name(of: table).head == "booking")
        }
    }

    /// Whether its rows are read already, or were left out on purpose, by a view or a SELECT for the same.
    func isCovered(_ table: String, as kind: PartKind) -> Bool {
        let own = Set(tables.tablesBehind(table))
        return parts.map(\.inference.part).contains { part in
            (part.kind == kind || (part.kind.isDated && (kind.isDated || kind == .unsettled)))
                && !own.isDisjoint(with: tables.tablesBehind(part.table ?? "").filter { $0 != router?.listings.table })
        }
    }

    func ask(about table: String, _ doubt: Doubt, route: Router.Route?) throws {
        var part = Mapping.Part(.unsettled, table: table)
        part.joins = route?.joins ?? []
        var keys = PartInference.Keys(links: [Binding("", .question(doubt))])
        if let route { keys.links.append(Binding(route.listing, .field("listingId"))) }
        parts.append(
            Found(inference: try PartInference(part, profile: Profile(), brief: brief, keys: keys), sample: nil))
    }
}
