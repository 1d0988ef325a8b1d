/// Finds the joins that lead from a table's rows to their listing and their room type.
struct Router {
    /// A table, and the column of it whose values are wanted.
    struct Goal {
        let table: String
        let key: String
        /// What a column may be called that holds them, and that points at no table.
        var stems: [[String]] = []
    }

    struct Route {
        var joins: [Mapping.Join] = []
        let listing: String
        /// The first that has a value counts.
        var roomTypes: [String] = []
        /// The join that gives a booking a row for each of its rooms.
        var lines: String?
    }

    private static let longest = 3

    let graph: TableGraph
    let listings: Goal
    var roomTypes: Goal?

    func route(from table: String) -> Route? {
        guard let listing = path(from: table, to: listings) else { return nil }
        var route = Route(joins: listing.joins, listing: listing.path)
        if let roomTypes, table != roomTypes.table, let room = path(from: table, to: roomTypes),
            room.path != listing.path
        {
            route.joins += room.joins.filter { !listing.joins.contains($0) }
            route.roomTypes = [room.path]
        }
        guard let roomTypes, let (lines, key) = roomLines(of: table), let target = key.target,
            let room = path(from: lines, to: roomTypes)
        else {
            return route
        }
        route.lines = "line"
        route.joins.append(Mapping.Join(alias: "line", path: target, table: lines, column: key.column))
        route.joins += room.joins.enumerated().map {
            Mapping.Join(
                alias: "line_\($1.alias)", path: ($0 == 0 ? "line." : "line_") + $1.path, table: $1.table,
                column: $1.column)
        }
        route.roomTypes.insert((room.joins.isEmpty ? "line." : "line_") + room.path, at: 0)
        return route
    }

    /// The table that says which rooms each of these bookings has, where it has no dates of its own.
    func roomLines(of bookings: String) -> (table: String, key: TableGraph.Reference)? {
        guard let roomTypes, graph.name(of: bookings).head == "booking" else { return nil }
        for table in graph.tables.names where table != bookings && !graph.tables.isSecondary(table) {
            let name = graph.name(of: table)
            guard name.has(["booking", "booked", "reserved"]), !Words.asides.contains(name.head),
                !graph.hasStays(table),
                let key = graph.references(of: table, to: { $0 == bookings }).first,
                path(from: table, to: roomTypes) != nil
            else { continue }
            return (table, key)
        }
        return nil
    }

    /// The shortest, through rooms and room types. A review may also go through its booking.
    private func path(from start: String, to goal: Goal) -> (joins: [Mapping.Join], path: String)? {
        var frontier = [(table: start, joins: [Mapping.Join]())]
        var seen = [start]
        while !frontier.isEmpty {
            let (table, joins) = frontier.removeFirst()
            func path(_ column: String) -> String { joins.last.map { "\($0.alias).\(column)" } ?? column }
            func step(_ reference: TableGraph.Reference, to other: String, on column: String) -> (
                String, [Mapping.Join]
            ) {
                let alias =
                    (joins.last.map { $0.alias + "_" } ?? "")
                    + (other == reference.table ? reference.alias : graph.name(of: other).head)
                return (
                    other,
                    joins + [Mapping.Join(alias: alias, path: path(reference.column), table: other, column: column)]
                )
            }
            if table == goal.table, !joins.isEmpty { return (joins, path(goal.key)) }
            let references = graph.references(of: table)
            if let direct = direct(among: references, to: goal) { return (joins, path(direct.column)) }
            guard joins.count < Self.longest else { continue }
            var steps: [(String, [Mapping.Join])] = []
            for reference in references {
                guard let other = reference.table, let target = reference.target,
                    other != listings.table || other == goal.table
                else { continue }
                let isReviewed =
                    joins.isEmpty && graph.name(of: start).has(Words.reviews) && graph.name(of: other).head == "booking"
                let isPriced = joins.isEmpty && graph.name(of: start).has(Words.prices) && graph.isSeason(other)
                if other == goal.table || isStructural(other) || isReviewed || isPriced {
                    steps.append(step(reference, to: other, on: target))
                }
            }
            // What is said of a hotel or of a room type holds for each room that points there too.
            for reference in references where joins.isEmpty {
                guard let shared = reference.table, shared != listings.table,
                    graph.isRoomType(shared)
                        || ((graph.isHotel(shared) || holdsInArea(start, shared)) && goal.table == listings.table)
                else { continue }
                for other in [listings.table, roomTypes?.table].compactMap(\.self) where other != start {
                    if let own = graph.references(of: other, to: { $0 == shared }).first(where: {
                        $0.target == reference.target
                    }) {
                        steps.append(step(reference, to: other, on: own.column))
                    }
                }
            }
            for (other, joins) in steps where !seen.contains(other) {
                seen.append(other)
                frontier.append((other, joins))
            }
        }
        return nil
    }

    /// As a city's taxes and a site's closures hold for each listing there.
    private func holdsInArea(_ table: String, _ area: String) -> Bool {
        let others = Words.people.union(Words.set("currency status state language policy season plan reason"))
        return (!graph.name(of: area).has(others) || graph.name(of: area).words == ["state"])
            && Words.taxes.union(Words.closures).contains(graph.name(of: table).subject)
    }

    private func isStructural(_ table: String) -> Bool {
        table == roomTypes?.table || graph.isRoom(table) || graph.isRoomType(table) || graph.isRatePlan(table)
    }

    private func direct(among references: [TableGraph.Reference], to goal: Goal) -> TableGraph.Reference? {
        let pointing = references.filter { $0.table == goal.table && $0.target == goal.key }
        // Of `listing_id` and `previous_listing_id`, the first.
        if let best = pointing.min(by: { $0.stem.words.count < $1.stem.words.count }) { return best }
        let loose = references.filter { $0.table == nil || $0.target == nil }
        return goal.stems.lazy.compactMap { stem in loose.first { $0.stem.words == stem } }.first
    }
}
