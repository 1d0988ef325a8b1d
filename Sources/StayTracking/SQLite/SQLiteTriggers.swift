import SQLite
import StayCatalog

/// The triggers that log the edits of one table.
///
/// A server trusts a log only while the database holds exactly these statements, so their text is part of the format.
struct SQLiteTriggers {
    private(set) var statements: [String] = []
    private let table: String

    init(for tracked: TrackedTable, in connection: SQLiteConnection) throws {
        table = tracked.name
        guard let column = tracked.idColumn else {
            for event in ["INSERT", "UPDATE", "DELETE"] { add("AFTER", event, logging: [Self.everything]) }
            return
        }
        let id = SQL.identifier(column)
        let new = "SELECT NEW.\(id) WHERE NEW.\(id) IS NOT NULL"
        let old = "SELECT OLD.\(id) WHERE OLD.\(id) IS NOT NULL"
        add("AFTER", "INSERT", logging: [new])
        add("AFTER", "UPDATE", logging: [new, "\(old) AND OLD.\(id) IS NOT NEW.\(id) COLLATE BINARY"])
        add("AFTER", "DELETE", logging: [old])

        // OR REPLACE deletes the rows in its way without running their DELETE trigger, so look for them beforehand.
        let displaced = try conflicts(in: connection, idColumn: column).map { conflict in
            guard let conflict else { return Self.everything }
            return "SELECT \(id) FROM \(SQL.identifier(table)) WHERE \(conflict) "
                + "AND \(id) IS NOT NULL AND \(id) IS NOT NEW.\(id) COLLATE BINARY"
        }
        for event in ["INSERT", "UPDATE"] where !displaced.isEmpty { add("BEFORE", event, logging: displaced) }
    }

    private static let everything = "VALUES (NULL)"

    private mutating func add(_ time: String, _ event: String, logging selects: [String]) {
        let name = SQL.identifier("stayedge_\(table)_\(time.lowercased())_\(event.lowercased())")
        let body = selects.map { "    INSERT INTO \(ChangeLogTable.entries) (listing_id) \($0);\n" }.joined()
        statements.append("CREATE TRIGGER \(name) \(time) \(event) ON \(SQL.identifier(table)) BEGIN\n\(body)END")
    }

    /// For each unique key through which NEW could displace another listing's row, the condition that finds that row.
    /// Nil stands for a partial or computed key, which no condition can look up quickly.
    private func conflicts(in connection: SQLiteConnection, idColumn: String) throws -> [String?] {
        let hasRowID = try connection.tables().contains { $0.name == table && $0.hasRowID }
        var conditions: [String?] = hasRowID ? ["_rowid_ = NEW._rowid_"] : []
        let indexes = #"SELECT name, partial FROM pragma_index_list(?) WHERE "unique" ORDER BY name"#
        for index in try connection.rows(indexes, [.text(table)]) {
            let parts = try connection.rows("SELECT name, coll FROM pragma_index_xinfo(?) WHERE key", [index[0]])
            let isWithinOneListing = parts.contains {
                $0[0].text?.lowercased() == idColumn.lowercased() && $0[1].text?.uppercased() == "BINARY"
            }
            if isWithinOneListing { continue }
            let comparisons = parts.compactMap { part -> String? in
                guard let name = part[0].text.map(SQL.identifier), let collation = part[1].text else { return nil }
                return "\(name) = NEW.\(name) COLLATE \(SQL.identifier(collation))"
            }
            let isPlain = index[1] == .integer(0) && comparisons.count == parts.count
            conditions.append(isPlain ? comparisons.joined(separator: " AND ") : nil)
        }
        return conditions
    }
}
