import StayCatalog

/// A table whose edits are logged.
package struct TrackedTable: Equatable, Sendable {
    package var name: String
    /// The column that says which listing a row belongs to. With none, every edit reloads the whole catalog.
    package var idColumn: String?

    package init(name: String, idColumn: String?) {
        self.name = name
        self.idColumn = idColumn
    }
}

/// What a change log holds beyond a reader's position.
enum UnseenEntries {
    case none
    /// The rows of the log that meet this SQL condition.
    case rows(where: String)
    /// The log cannot say, for this reason.
    case unknown(String)
}

/// One engine's change log. The caller opens the transaction, so that the log and the tables show one instant.
protocol ChangeLog {
    /// How far a reader has come.
    associatedtype Position
    associatedtype Source: Database

    var database: Source { get }

    /// The tables that a SELECT reads, through any views, under the names that `TrackedTable` uses.
    func tablesRead(by select: String) throws -> [String]

    func columnNames(of table: String) throws -> [String]

    /// The tables as `install` left them, or nil if there is no log. Throws if its format is newer than this build.
    func trackedTables() throws -> [TrackedTable]?

    /// Whether the triggers on `table` are all there, and still fit its schema.
    func isIntact(_ table: TrackedTable) throws -> Bool

    /// Makes the log if need be, and leaves triggers on exactly these tables.
    func install(_ tables: [TrackedTable]) throws

    /// Takes away everything that `install` added.
    func uninstall() throws

    /// Deletes the entries older than `seconds`, and returns their number.
    func prune(olderThan seconds: Int) throws -> Int

    func position() throws -> Position

    func entries(from seen: Position, to present: Position) throws -> UnseenEntries
}

extension ChangeLog {
    func table(named name: String) throws -> String? { try database.table(named: name) }
}
