import StayFormats
import StayRules

/// Finds the other tables that hold some of a part's columns.
extension TableInference {
    /// A table of these, with a row for each listing, has more of its fields.
    private static let extensions = amenities.union(Words.prices).union(
        Words.set("detail info location address policy rule setting spec capacity term description fee"))

    private static let kinds = Words.set("category type class kind tier band grade")

    /// The tables that a part's rows point at for a name or a price, and those that have more of each row's columns.
    func lookups(of part: Mapping.Part, beside route: Router.Route?) throws -> [Mapping.Join] {
        guard let table = part.table, !part.isSelect, graph.tables.names.count > 1 else { return [] }
        let goals = [router?.listings.table, router?.roomTypes?.table, table]
        var joins: [Mapping.Join] = []
        for reference in graph.references(
            of: table, to: { !goals.contains($0) && !brief.ignores($0) && graph.columns(of: $0) != nil })
        {
            guard let other = reference.table, let target = reference.target,
                case let head = graph.name(of: other).head,
                !Words.people.contains(head), !Words.people.contains(reference.stem.head), head != "guest",
                !((route?.joins ?? []) + joins).contains(where: {
                    $0.alias == reference.alias || $0.path == reference.column
                }),
                // A row that only points at a booking takes no nights of its own.
                head != "booking" || graph.name(of: table).has(Words.stays)
            else { continue }
            let join = Mapping.Join(alias: reference.alias, path: reference.column, table: other, column: target)
            if canJoin(join, to: part, after: route?.joins ?? []) { joins.append(join) }
        }
        guard part.kind.hasListingFields else { return joins + periods(of: part, after: (route?.joins ?? []) + joins) }
        for other in graph.tables.names
        where !goals.contains(other) && !brief.ignores(other) && !graph.tables.isSecondary(other) {
            guard let last = graph.name(of: other).words.last, Self.extensions.contains(last),
                !joins.contains(where: { $0.alias == last }),
                let reference = graph.references(of: other, to: { $0 == table }).first, let target = reference.target,
                try hasOneRowEach(other, by: reference.column)
            else { continue }
            let join = Mapping.Join(alias: last, path: target, table: other, column: reference.column)
            if canJoin(join, to: part, after: []) { joins.append(join) }
        }
        let isPriced = ([table] + joins.map(\.table)).contains(where: graph.isPriced)
        if !isPriced, !brief.hasRoomTypes || part.kind == .roomTypes, part.paths(of: "pricePerNight").isEmpty,
            let join = try priceList(for: table), canJoin(join, to: part, after: [])
        {
            joins.append(join)
        }
        return joins
    }

    /// Where a price names only its season, the table that has that season's dates, in one row or in several.
    private func periods(of part: Mapping.Part, after joins: [Mapping.Join]) -> [Mapping.Join] {
        func season(in table: String) -> String? {
            graph.columns(of: table)?.first {
                Name($0).words.filter { !["id", "code", "name"].contains($0) } == ["season"]
            }
        }
        guard let table = part.table, !([table] + joins.map(\.table)).contains(where: graph.hasStays),
            graph.name(of: table).has(Words.seasons), let own = season(in: table)
        else { return [] }
        let found = graph.tables.names.compactMap { other -> Mapping.Join? in
            let ownName = graph.columns(of: other)?.first { ["name", "code"].contains(Name($0).key) }
            guard !brief.ignores(other), graph.hasStays(other), router?.route(from: other) == nil,
                let column = season(in: other) ?? (graph.isSeason(other) ? ownName : nil),
                Name(column).has(["id"]) == Name(own).has(["id"])
            else { return nil }
            return Mapping.Join(alias: "period", path: own, table: other, column: column)
        }
        return found.count == 1 && canJoin(found[0], to: part, after: joins) ? found : []
    }

    /// The one table with a price for each value of a column that both have, such as `category`.
    private func priceList(for table: String) throws -> Mapping.Join? {
        func kinds(in table: String) -> [(column: String, words: [String])] {
            (graph.columns(of: table) ?? []).map { ($0, Name($0).words.filter { !Words.listingNouns.contains($0) }) }
                .filter { $0.words.count == 1 && Self.kinds.contains($0.words[0]) }
        }
        let joins = try graph.tables.names.filter {
            $0 != table && !brief.ignores($0) && Words.prices.contains(graph.name(of: $0).head) && graph.isPriced($0)
                && !graph.hasStays($0)
        }.flatMap { other in
            try kinds(in: other).compactMap { theirs -> Mapping.Join? in
                guard let own = kinds(in: table).first(where: { $0.words == theirs.words }),
                    try isUnique(theirs.column, in: other)
                else { return nil }
                return Mapping.Join(alias: "pricing", path: own.column, table: other, column: theirs.column)
            }
        }
        return joins.count == 1 ? joins[0] : nil
    }

    /// Two columns may have names that go together, and types that do not.
    private func canJoin(_ join: Mapping.Join, to part: Mapping.Part, after others: [Mapping.Join]) -> Bool {
        var joined = part
        joined.joins = others + [join]
        return (try? graph.tables.rows(of: joined, reading: nil)) != nil
    }

    private func hasOneRowEach(_ table: String, by column: String) throws -> Bool {
        guard let columns = graph.columns(of: table) else { return false }
        let listed: [(RowField, NameTable)] = [
            (.name, RowNames.descriptive), (.startDate, RowNames.dated), (.date, RowNames.dated),
        ]
        let isList = listed.contains { field, names in
            names.best(for: field, among: columns).map { $0.claim.standing != .guess || field != .name } == true
        }
        guard !isList || ["detail", "info"].contains(graph.name(of: table).words.last) && !graph.hasStays(table),
            graph.references(
                of: table,
                to: {
                    Self.amenities.contains(graph.name(of: $0).head)
                        || graph.name(of: $0).has(["season", "plan", "currency", "language"])
                }
            ).isEmpty
        else { return false }
        return try isUnique(column, in: table)
    }

    private func isUnique(_ column: String, in table: String) throws -> Bool {
        let profile = try Profile()
        let rows = try graph.tables.rows(of: Mapping.Part(.unsettled, table: table), reading: nil)
        _ = try graph.tables.glancing { try Sample(rows, isKept: false) { try profile.add($0) } }
        return profile.root.children.first { $0.path == column }?.isUnique ?? true
    }
}
