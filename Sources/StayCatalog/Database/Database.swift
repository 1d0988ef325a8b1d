import StayFormats
import StaySupport
import StaySystem

/// The little that a catalog needs of a database engine. Whoever opens the connection also opens the transaction
/// that makes several queries see one state. Only one query runs at a time, and none writes.
package protocol Database: AnyObject {
    /// For messages.
    var engineName: String { get }

    /// The tables and views that can be named without a schema, leaving out the engine's own.
    func tableNames() throws -> [String]

    /// The engine's own name for the table that a person calls `name`; nil for a view or for nothing.
    func table(named name: String) throws -> String?

    /// The SQL of a view that `tableNames` gives; nil for a table.
    func definition(ofView name: String) throws -> String?

    /// Whether this role may SELECT every column of a table or view.
    func isReadable(_ table: String) throws -> Bool

    /// The columns of a table or a view, found without taking a lock on it.
    func columnNames(of table: String) throws -> [String]

    /// Runs queries that leave no lock and no failure behind.
    func glancing<Result>(_ body: () throws -> Result) throws -> Result

    /// Nil unless the table's primary key is one column.
    func primaryKey(of table: String) throws -> String?

    /// The foreign keys of one column each that a table has. None for a view.
    func foreignKeys(of table: String) throws -> [ForeignKey]

    /// The columns that a SELECT returns, found without reading its rows.
    func columns(of select: String) throws -> [DatabaseColumn]

    /// The tables that a SELECT reads, through any views, sorted and under the names that `table(named:)` gives.
    /// A failure leaves the transaction usable.
    func tablesRead(by select: String) throws -> [String]

    /// The table and column that a SELECT's column is straight from, through any views that this role can see through,
    /// under the names that `tableNames` gives. Nil for an expression or a UNION. A failure leaves the transaction usable.
    func origin(ofColumn name: String, in select: String) throws -> (table: String, column: String)?

    /// Streams the rows of a SELECT. The cells, and the bytes that they point to, last until `body` returns.
    func forEachRow(of select: String, _ body: ([Cell]) throws -> Void) throws

    /// An integer SQL expression that puts the rows of `table` in the source's order and does not change when other
    /// rows do: SQLite's rowid. Nil where there is none.
    func rowNumber(of table: String) throws -> String?

    /// A SQL expression over the alias `source` to sort rows by that have neither a number nor an ORDER BY.
    /// Nil where they come in a stable order by themselves.
    func order(ofUnorderedRowsWith columns: [DatabaseColumn]) -> String?

    /// A SQL condition that holds where `column` is one of `ids`, whichever of integer or text it is stored as, and in
    /// either case for a UUID. It should be able to use an index. `ids` is not empty, and is untrusted text.
    func condition(_ column: DatabaseColumn, isOneOf ids: [String]) -> String

    /// A SQL condition that holds where `column` is NULL or empty.
    func condition(isBlank column: DatabaseColumn) -> String

    /// A SELECT with ORDER BY, in a form whose order holds when it is a subquery.
    func keepingOrder(of select: String) -> String

    /// Whether there may be tables that this role cannot even see.
    func mayHideTables() throws -> Bool

    /// Whether `stayedge track` has been run here.
    func hasChangeLog() throws -> Bool

    /// Throws if the engine would silently leave out rows that decide what can be booked, and returns notices of any
    /// others. Call it before any row is read.
    /// - Parameter mayChoose: Whether rows of the tables that a query names itself may be left out.
    func requireEveryRow(of queries: [DatabaseQuery], mayChoose: (DatabaseQuery) -> Bool) throws -> [String]

    /// Makes instants fall on the days of this zone, or of UTC, whatever the connection's own zone is.
    func use(timeZone: TimeZoneRules?) throws
}

extension Database {
    package func condition(isBlank column: DatabaseColumn) -> String {
        StrayRows.condition(isBlank: SQL.identifier(column.name))
    }

    package func keepingOrder(of select: String) -> String { select }
    package func mayHideTables() -> Bool { false }
}

/// The tables that `stayedge track` adds, which are no part of a catalog.
package enum ChangeLogTable {
    /// One row for each edit: the id of the listing that it touched, or NULL where anything may have changed.
    package static let entries = "stayedge_changes"
    /// One row for each table that has triggers, with the format's version.
    package static let plan = "stayedge_tracking"
}

package struct ForeignKey: Equatable, Sendable {
    package let column: String
    package let table: String
    /// Nil if that table has no primary key to stand for it.
    package let target: String?

    package init(column: String, table: String, target: String?) {
        self.column = column
        self.table = table
        self.target = target
    }
}

package struct DatabaseColumn: Equatable, Sendable {
    /// What a column was declared as, where that changes how its cells are read.
    package enum DeclaredType: Sendable {
        case boolean
        /// Text cells hold JSON. A PostgreSQL array should be declared so too, and its cells given as JSON.
        case json
        case integer
        case uuid
        /// A day or an instant.
        case date
        case other
    }

    package var name: String
    package var type: DeclaredType

    package init(name: String, type: DeclaredType = .other) {
        self.name = name
        self.type = type
    }
}

/// One value of a row.
package enum Cell {
    case null
    case boolean(Bool)
    case integer(Int64)
    /// A binary floating-point number, which is read as the shortest decimal that gives it back.
    case real(Double)
    /// An exact number as text, such as PostgreSQL's NUMERIC.
    case decimal(Bytes)
    /// UTF-8. Dates and timestamps are text in ISO 8601, with `T` or a space.
    case text(Bytes)
    case blob(Bytes)
}
