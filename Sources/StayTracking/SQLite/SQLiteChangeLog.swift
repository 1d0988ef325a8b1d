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

    private var connection: SQLiteConnection { database.connection }

    // MARK: Tables and triggers

    func tablesRead(by select: String) throws -> [String] { try connection.tablesRead(by: select).sorted() }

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
        return try SQLiteTriggers(for: table, in: connection).statements.allSatisfy(present.contains)
    }

    func install(_ tables: [TrackedTable]) throws {
        try drop("trigger")
        try connection.execute(
            """
            CREATE TABLE IF NOT EXISTS \(Self.log) (
                sequence INTEGER PRIMARY KEY AUTOINCREMENT,
                listing_id,
                changed_at INTEGER DEFAULT (strftime('%s', 'now')),
                mark INTEGER DEFAULT (random()));
            CREATE TRIGGER stayedge_trim AFTER INSERT ON \(Self.log) WHEN NEW.sequence % 1000 = 0 BEGIN
                DELETE FROM \(Self.log) WHERE sequence <= NEW.sequence - 100000;
            END;
            CREATE TABLE IF NOT EXISTS \(Self.plan) (format INTEGER NOT NULL, table_name TEXT NOT NULL, id_column TEXT);
            DELETE FROM \(Self.plan);
            INSERT INTO \(Self.log) (listing_id) VALUES (NULL)
            """)
        let record = try connection.prepare("INSERT INTO \(Self.plan) VALUES (\(ChangeLogFormat.version), ?, ?)")
        for table in tables {
            for statement in try SQLiteTriggers(for: table, in: connection).statements {
                try connection.execute(statement)
            }
            try record.run([.text(table.name), table.idColumn.map(SQLiteValue.text) ?? .null])
            if let column = table.idColumn { try index(column, of: table.name) }
        }
    }

    func uninstall() throws {
        try drop("trigger")
        try drop("index")
        try connection.execute("DROP TABLE IF EXISTS \(Self.log); DROP TABLE IF EXISTS \(Self.plan)")
    }

    /// Lets one listing's rows be read again without a scan, unless an index or the rowid already does.
    private func index(_ column: String, of table: String) throws {
        let lookup = "\(SQL.identifier(table)) WHERE \(SQL.identifier(column)) IN (1, 'a')"
        let steps = try connection.rows("EXPLAIN QUERY PLAN SELECT * FROM \(lookup)").compactMap(\.last?.text)
        guard !steps.contains(where: { $0.hasPrefix("SEARCH") }) else { return }
        let name = SQL.identifier("stayedge_\(table)_\(column)")
        try connection.execute(
            "CREATE INDEX IF NOT EXISTS \(name) ON \(SQL.identifier(table)) (\(SQL.identifier(column)))")
    }

    private func drop(_ type: String) throws {
        let select = "SELECT name FROM sqlite_schema WHERE type = ? AND name GLOB 'stayedge_*'"
        for name in try connection.rows(select, [.text(type)]).compactMap(\.[0].text) {
            try connection.execute("DROP \(type) \(SQL.identifier(name))")
        }
    }

    // MARK: Entries

    /// Keeps the newest entry, so that a server which has seen it can tell that it missed nothing.
    func prune(olderThan seconds: Int) throws -> Int {
        try connection.prepare(
            """
            DELETE FROM \(Self.log)
            WHERE changed_at <= strftime('%s', 'now') - ? AND sequence < (SELECT max(sequence) FROM \(Self.log))
            """
        ).run([.integer(Int64(seconds))])
        return try Int(connection.integer("SELECT changes()") ?? 0)
    }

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
