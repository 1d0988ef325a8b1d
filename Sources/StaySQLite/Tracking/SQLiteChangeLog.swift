import StayCatalog
import StayModel
import StayTracking

/// The change log of a SQLite file. There is one writer at a time, so entries commit in the order of their numbers.
struct SQLiteChangeLog: PositionedChangeLog {
    struct Position: Equatable {
        /// Moves on every change of the schema, and on VACUUM and `.restore`, which may renumber or replace any row.
        var schemaVersion: Int64?
        var sequence: Int64
        /// The random mark of the entry at `sequence`, which tells this history from that of a copy put in its place.
        var mark: Int64?
        /// The greatest rowid of each tracked table, beyond which rows are new.
        var lastRows: [LastRow]
    }

    struct LastRow: Equatable {
        let table, idColumn: String
        let number: Int64
    }

    private static let log = ChangeLogTable.entries
    private static let plan = ChangeLogTable.plan

    let database: SQLiteDatabase

    private var connection: SQLiteConnection { database.connection }

    // MARK: Tables and triggers

    func tablesRead(by select: String) throws -> [String] {
        let tables = try database.tablesRead(by: select)
        if let virtual = try connection.virtualTables().first(where: tables.contains) {
            throw TrackingError(
                "the catalog reads \(quoted(virtual)), and SQLite allows no triggers on a virtual table; "
                    + "leave it out of the view or SELECT, or serve the database untracked")
        }
        return tables
    }

    func columnNames(of table: String) throws -> [String] { try connection.columns(of: table).map(\.name) }

    func trackedTables() throws -> [TrackedTable]? {
        guard try table(named: Self.plan) != nil else { return nil }
        try ChangeLogFormat.requireSupported(Int(connection.integer("SELECT max(format) FROM \(Self.plan)") ?? 0))
        guard try table(named: Self.log) != nil else { return [] }
        return try connection.rows("SELECT table_name, id_column FROM \(Self.plan)").map {
            TrackedTable(name: $0[0].text ?? "", idColumn: $0[1].text)
        }
    }

    func isIntact(_ table: TrackedTable) throws -> Bool {
        let present = try connection.rows("SELECT sql FROM sqlite_schema WHERE type = 'trigger'").map(\.[0].text)
        return try (1...ChangeLogFormat.version).contains { format in
            try SQLiteTriggers(for: table, format: format, in: connection).statements.allSatisfy(present.contains)
        }
    }

    func requireSound() throws {
        let triggers = "SELECT 1 FROM sqlite_schema WHERE type = 'trigger' AND name GLOB 'stayedge_*'"
        guard try table(named: Self.log) == nil, try connection.integer(triggers) != nil else { return }
        throw TrackingError(
            "\(Self.log) is gone and its triggers are not, so the application's writes fail; run stayedge track again")
    }

    // MARK: Entries

    func position() throws -> Position {
        let sequence = try connection.integer(
            """
            SELECT max(coalesce((SELECT max(sequence) FROM \(Self.log)), 0),
                       coalesce((SELECT seq FROM sqlite_sequence WHERE name = '\(Self.log)'), 0))
            """)
        return try Position(
            schemaVersion: connection.integer("PRAGMA schema_version"), sequence: sequence ?? 0,
            mark: mark(at: sequence ?? 0), lastRows: lastRows())
    }

    func place(of position: Position) -> [String]? {
        position.mark.map { [position.schemaVersion ?? 0, position.sequence, $0].map { String($0) } }
    }

    func position(at place: [String]) -> Position? {
        guard case let numbers = place.compactMap({ Int64($0) }), numbers.count == 3 else { return nil }
        return Position(schemaVersion: numbers[0], sequence: numbers[1], mark: numbers[2], lastRows: [])
    }

    func entries(from seen: Position, to present: Position) throws -> UnseenEntries {
        guard present != seen else { return UnseenEntries() }
        let unseen = "sequence > \(seen.sequence)"
        guard present.schemaVersion == seen.schemaVersion else {
            return UnseenEntries(condition: unseen, gap: "the schema changed")
        }
        let count = try connection.integer("SELECT count(*) FROM \(Self.log) WHERE \(unseen)")
        let isWhole = try count == present.sequence - seen.sequence && mark(at: seen.sequence) == seen.mark
        return UnseenEntries(condition: unseen, gap: isWhole ? nil : "the change log was pruned or replaced")
    }

    /// The log does not show where a transaction ends. But a large statement mostly goes through its listings in order,
    /// so an entry's crowd is taken to be its distance from the nearest break in that order.
    func edits(where condition: String, since seen: Position) throws -> LoggedEdits {
        let limit = ChangeLogFormat.maxUnreadEntries
        var logged = LoggedEdits()
        var run: [ListingID] = []
        var count = 0
        func endRun() {
            for (place, id) in run.enumerated() {
                logged.edits.append(LoggedEdits.Edit(id: id, crowd: min(place + 1, run.count - place)))
            }
            run = []
        }
        let newestFirst =
            "SELECT listing_id FROM \(Self.log) WHERE \(condition) ORDER BY sequence DESC LIMIT \(limit + 1)"
        try database.forEachRow(of: newestFirst) { cells in
            count += 1
            guard let id = logged.id(in: cells[0]), id != run.last else { return }
            if run.last?.precedes(id) == true { endRun() }
            run.append(id)
        }
        endRun()
        logged.edits.reverse()
        logged.isCut = count > limit
        if count > Backlog.batchSize { logged.edits += newRows(since: seen).map { LoggedEdits.Edit(id: $0, crowd: 0) } }
        return logged
    }

    /// Most bookings are a new row, which is found this way however its entry is buried or trimmed.
    private func newRows(since seen: Position) -> [ListingID] {
        var ids: [ListingID] = []
        for last in seen.lastRows {
            let select = """
                SELECT \(SQL.identifier(last.idColumn)) FROM \(SQL.identifier(last.table))
                WHERE _rowid_ > \(last.number) ORDER BY _rowid_ DESC LIMIT \(Backlog.batchSize / 2)
                """
            try? database.forEachRow(of: select) { if let id = ListingID($0[0]) { ids.append(id) } }
        }
        return ids
    }

    /// They only speed a booking up, so a table that has no rowid, or is gone, is passed over.
    private func lastRows() -> [LastRow] {
        let tables = try? connection.rows("SELECT table_name, id_column FROM \(Self.plan) WHERE id_column IS NOT NULL")
        return (tables ?? []).compactMap { row in
            guard let table = row[0].text, let idColumn = row[1].text,
                let number = try? connection.integer("SELECT coalesce(max(_rowid_), 0) FROM \(SQL.identifier(table))")
            else { return nil }
            return LastRow(table: table, idColumn: idColumn, number: number)
        }
    }

    private func mark(at sequence: Int64) throws -> Int64? {
        try connection.integer("SELECT mark FROM \(Self.log) WHERE sequence = ?", [.integer(sequence)])
    }
}
