import StayCatalog
import StaySupport
import StayTracking

/// Whether the log can be trusted, and going on from a position in another process.
extension MySQLChangeLog {
    func tablesRead(by select: String) throws -> [String] {
        let schema = try database.schema()
        let reach = schema.reach(of: select)
        if let doubt = reach.doubt { throw TrackingError("\(doubt), so its edits cannot be logged") }
        for name in reach.tables.sorted() {
            guard let table = schema.tables[name], !table.hasSnapshots || table.isPartitioned else { continue }
            throw TrackingError(
                table.isPartitioned
                    ? "the table \(quoted(name)) has partitions, which can be emptied unseen; serve the database untracked"
                    : "the table \(quoted(name)) is \(table.engine), whose edits stay when their log entries are rolled back; "
                        + "serve the database untracked, or use ALTER TABLE … ENGINE = InnoDB")
        }
        return reach.tables.sorted()
    }

    func columnNames(of table: String) throws -> [String] { try database.columnNames(of: table) }

    func trackedTables() throws -> [TrackedTable]? { try planned()?.map(\.table.asPlanned) }

    func planned() throws -> [(table: TrackedTable, seal: String?)]? {
        guard try database.hasChangeLog() else { return nil }
        let newest = try database.rows("SELECT MAX(format) FROM \(MySQLLogObjects.plan)")[0][0].flatMap { Int($0) }
        try ChangeLogFormat.requireSupported(newest ?? 0, upTo: MySQLLogObjects.format)
        return try database.rows(
            "SELECT table_name, id_column, room_column, seal FROM \(MySQLLogObjects.plan) ORDER BY 1"
        ).map {
            var table = TrackedTable(name: $0[0] ?? "", idColumn: $0[1])
            table.roomColumn = $0[2]
            return (table, $0[3])
        }
    }

    func isIntact(_ table: TrackedTable) throws -> Bool {
        let (objects, expected) = (try objects(), try triggers(for: table))
        let columns = try columnNames(of: table.name)
        guard [table.idColumn, table.roomColumn].compactMap(\.self).allSatisfy(columns.contains),
            try planned()?.contains(where: { $0.table.name == table.name && $0.seal == expected.seal }) == true
        else { return false }
        return isBlind
            || objects.procedure != nil
                && expected.all.allSatisfy {
                    objects.triggers[$0.name].map { [$0.table, $0.body] } == [$0.table, $0.body]
                }
    }

    /// MySQL shows triggers only to an account that may change them, even through a view.
    var isBlind: Bool {
        knownObjects.map { $0.triggers.isEmpty || $0.procedure == nil } == true && !database.connection.isMariaDB
    }

    func requireSound() throws {
        guard try database.hasChangeLog() else { return }
        do {
            _ = try planned()
            guard try columnNames(of: MySQLLogObjects.entries) == MySQLLogObjects.entryColumns,
                try database.schema().tables[MySQLLogObjects.entries]?.hasSnapshots == true
            else { throw TrackingError("\(MySQLLogObjects.entries) is gone or altered; run stayedge track again") }
            _ = try objects()
        } catch let error as MySQLError where !error.isAboutTheConnection {
            throw TrackingError("its change log cannot be read: \(error); run stayedge track again")
        }
    }

    func triggers(for table: TrackedTable) throws -> MySQLTriggers {
        try MySQLTriggers(for: table, cascades: objects().cascades, in: database.schema())
    }

    func objects() throws -> MySQLObjects {
        let objects = try knownObjects ?? presentObjects()
        knownObjects = objects
        return objects
    }

    func presentObjects() throws -> MySQLObjects {
        try MySQLObjects(from: "SELECT * FROM \(MySQLLogObjects.view)", in: database)
    }

    func prepareWitnesses() throws {
        for (table, _) in try planned() ?? [] where try database.table(named: table.name) != nil {
            let columns = try database.columns(of: "SELECT * FROM \(SQL.identifier(table.name))")
            logged[table.name] = (
                try triggers(for: table).entry(of: "source"), columns.first { $0.name == table.idColumn }
            )
        }
    }

    /// Nil where triggers cannot be seen, since they may be dropped before the next start.
    func place(of position: Position) throws -> [String]? {
        guard !isBlind else { return nil }
        let runs = position.seen.runs.map { "\($0.lowerBound) \($0.upperBound)" }.joined(separator: " ")
        return [try meaning(), runs, position.mark, String(position.prunedCount)]
            + position.witnesses.flatMap { [$0.key, $0.value.listing ?? "", String($0.value.count)] }
    }

    func position(at place: [String]) throws -> Position? {
        guard !isBlind, place.count >= 4, (place.count - 4).isMultiple(of: 3), try place[0] == meaning() else {
            return nil
        }
        let bounds = place[1].split(separator: " ").compactMap { Int($0) }
        var position = Position(
            seen: SeenSequences(runs: stride(from: 1, to: bounds.count, by: 2).map { bounds[$0 - 1]...bounds[$0] }),
            mark: place[2],
            prunedCount: Int(place[3]) ?? 0)
        for start in stride(from: 4, to: place.count, by: 3) {
            position.witnesses[place[start]] = Witness(
                listing: place[start + 1].isEmpty ? nil : place[start + 1], count: Int(place[start + 2]) ?? .max)
        }
        (isThoroughLookDue, isHistoryInDoubt) = (true, true)
        return position
    }

    /// All that decides what the catalog's queries give, and whether each edit was logged.
    private func meaning() throws -> String {
        let triggers = try objects().triggers.map { "\($0.key) \($0.value.made)" }.sorted()
        let shape = try SchemaShape(of: Set(logged.keys), in: database, stamps: TableStamps(in: database))
        return Hashing.hex(
            Hashing.hash(
                "\(try database.rows("SELECT DATABASE(), CURRENT_USER()")) \(triggers) \(try objects().procedure ?? "") \(shape)"
            ))
    }
}
