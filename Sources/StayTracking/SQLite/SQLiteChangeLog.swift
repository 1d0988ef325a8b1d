import SQLite
import StayCatalog

/// The change log of a SQLite file. There is one writer at a time, so entries commit in the order of their numbers.
struct SQLiteChangeLog: ChangeLog {
    struct Position: Equatable {
        /// Moves on every change of the schema, and on VACUUM and `.restore`, which may renumber or replace any row.
        var schemaVersion: Int64?
        var sequence: Int64
        /// The random mark of the entry at `sequence`, which tells this history from that of a copy put in its place.
        var mark: Int64?
    }

    private static let log = ChangeLogTable.entries
    private static let plan = ChangeLogTable.plan

    let database: SQLiteDatabase

    var entriesTable: String { Self.log }

    private var connection: SQLiteConnection { database.connection }

    // MARK: Tables and triggers

    func tablesRead(by select: String) throws -> [String] {
        let tables = try connection.tablesRead(by: select)
        if let virtual = try connection.virtualTables().first(where: tables.contains) {
            throw TrackingError(
                "the catalog reads \(quoted(virtual)), and SQLite allows no triggers on a virtual table; "
                    + "leave it out of the view or SELECT, or serve the database untracked")
        }
        return tables.sorted()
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
            mark: mark(at: sequence ?? 0))
    }

    func entries(from seen: Position, to present: Position) throws -> UnseenEntries {
        guard present != seen else { return .none }
        guard present.schemaVersion == seen.schemaVersion else { return .unknown("the schema changed") }
        let unseen = "sequence > \(seen.sequence)"
        let count = try connection.integer("SELECT count(*) FROM \(Self.log) WHERE \(unseen)")
        guard count == present.sequence - seen.sequence, try mark(at: seen.sequence) == seen.mark else {
            return .unknown("the change log was pruned or replaced")
        }
        return .rows(where: unseen)
    }

    private func mark(at sequence: Int64) throws -> Int64? {
        try connection.integer("SELECT mark FROM \(Self.log) WHERE sequence = ?", [.integer(sequence)])
    }
}
