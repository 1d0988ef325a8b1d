import Postgres
import SQLite
import StayCatalog
import StayFormats

/// Adds, prunes and removes a database's change log. Each does all or nothing, and can be repeated.
package struct Tracker {
    private let name: String
    private let log: any ChangeLog
    private let transaction: (() throws -> Void) throws -> Void
    /// Whether this is a SQLite file in rollback mode, where readers and writers wait for each other.
    package private(set) var isInRollbackMode = false

    package init(location: String) throws {
        name = PostgresURL.masking(location)
        (log, transaction, isInRollbackMode) = try CatalogError.naming(name) {
            if let url = PostgresURL(location) {
                let database = try PostgresDatabase(url: url)
                // While it waits for a table, every other writer of that table waits behind it.
                try database.connection.execute("SET lock_timeout = '10s'")
                return (PostgresChangeLog(database: database), database.connection.transaction, false)
            }
            guard try CatalogReader.isSQLite(location) else {
                throw TrackingError("it is no SQLite database; a server reloads other files by itself when they change")
            }
            let connection = try SQLiteConnection(path: location, mode: .readWrite, busyTimeout: .seconds(30))
            let isWAL = try connection.rows("PRAGMA journal_mode") == [[.text("wal")]]
            let log = SQLiteChangeLog(database: SQLiteDatabase(connection))
            return (log, { try connection.transaction(writing: true, $0) }, !isWAL)
        }
    }

    /// Logs the edits of every table that the catalog is read from, and returns those tables.
    /// - Parameter stated: The id columns of tables behind views and SELECTs. They are remembered for the next time.
    package func track(options: CatalogOptions, stated: [TrackedTable] = []) throws -> [TrackedTable] {
        var tables: [TrackedTable] = []
        try change {
            let layout = try DatabaseLayout(log.database, options: options)
            let stated = try stated.map(resolve)
            tables = try log.tables(behind: layout, stated: (log.trackedTables() ?? []) + stated)
            if let unused = stated.first(where: { !tables.contains($0) }) {
                throw TrackingError(
                    "the catalog does not find its listings in \(unused.name) by \(unused.idColumn ?? "")")
            }
            try log.install(tables)
        }
        return tables
    }

    /// Deletes the entries older than `seconds`, and returns their number.
    package func prune(olderThan seconds: Int) throws -> Int {
        var count = 0
        try change {
            guard try log.trackedTables() != nil else { throw TrackingError("it has no change log") }
            count = try log.prune(olderThan: seconds)
        }
        return count
    }

    package func untrack() throws {
        try change {
            // A newer format may have parts that are unknown here.
            _ = try log.trackedTables()
            try log.uninstall()
        }
    }

    private func change(_ body: () throws -> Void) throws {
        try CatalogError.naming(name) { try transaction(body) }
    }

    /// A trigger that names a missing column would fail the owner's writes, so names are checked first.
    private func resolve(_ stated: TrackedTable) throws -> TrackedTable {
        guard let table = try log.table(named: stated.name) else {
            throw TrackingError("it has no table \(quoted(stated.name))")
        }
        let columns = try log.columnNames(of: table)
        guard let column = columns.first(where: { $0.lowercased() == stated.idColumn?.lowercased() }) else {
            throw TrackingError("\(table) has no column \(quoted(stated.idColumn ?? "")); it has: \(listed(columns))")
        }
        return TrackedTable(name: table, idColumn: column)
    }
}
