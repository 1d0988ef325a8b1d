import StayCatalog
import StaySupport
import StayTracking

/// A MySQL or MariaDB database as a catalog's source.
final class MySQLDatabase: Database {
    private(set) var connection: MySQLConnection
    private let url: MySQLURL
    private var isReading = false
    private var knownSchema: MySQLSchema?
    /// Whether the server is to gather each result first, so that a MyISAM table is not locked while it is sent.
    var buffersResults = false

    init(url: MySQLURL) throws(MySQLError) {
        self.url = url
        connection = try MySQLConnection(url)
    }

    var engineName: String { connection.isMariaDB ? "MariaDB" : "MySQL" }

    func reconnect() throws(MySQLError) {
        isReading = false
        connection = try MySQLConnection(url)
    }

    /// Starts a read-only transaction in which every query of InnoDB tables sees the same instant.
    func beginReading() throws(MySQLError) {
        (knownSchema, connection.failures) = (nil, [])
        try connection.execute("SET SESSION sql_buffer_result = 0")
        try connection.execute("START TRANSACTION READ ONLY, WITH CONSISTENT SNAPSHOT")
        try connection.execute("SAVEPOINT stayedge")
        isReading = true
    }

    func endReading() {
        isReading = false
        _ = try? connection.execute("ROLLBACK")
    }

    /// As it was when this transaction first asked.
    func schema() throws -> MySQLSchema {
        let schema = try knownSchema ?? MySQLSchema(in: self)
        knownSchema = schema
        return schema
    }

    /// A transaction keeps each table's definition locked, and writers queue behind a migration that waits for that.
    /// Going back to a savepoint lets go of the locks and keeps the snapshot.
    private func unlocking<Result>(after query: () throws -> Result) throws -> Result {
        defer { if isReading { _ = try? connection.execute("ROLLBACK TO stayedge") } }
        return try query()
    }

    func rows(_ select: String) throws -> [[String?]] { try unlocking { try connection.rows(select) } }

    func describe(_ select: String) throws -> [MySQLColumn] {
        try unlocking { try connection.columns(of: "SELECT * FROM (\(select)\n) AS source LIMIT 0") }
    }

    func columns(of select: String) throws -> [DatabaseColumn] { try describe(select).map(\.column) }

    func forEachRow(of select: String, _ body: ([Cell]) throws -> Void) throws {
        if buffersResults { try connection.execute("SET SESSION sql_buffer_result = 1") }
        try unlocking { try connection.forEachRow(of: select, body) }
    }

    /// Of a SELECT's rows, in any order. The server works it out, so only two numbers are sent.
    func checksum(of select: String, columns: [DatabaseColumn]) throws -> String {
        let cells = columns.map { "IFNULL(CAST(\(SQL.identifier($0.name)) AS BINARY), x'00')" }.joined(separator: ", ")
        return try rows("SELECT COUNT(*), SUM(CRC32(CONCAT_WS(x'1F', \(cells)))) FROM (\(select)\n) AS source")[0]
            .map { $0 ?? "" }.joined(separator: " ")
    }

    func glancing<Result>(_ body: () throws -> Result) throws -> Result { try body() }

    func tableNames() throws -> [String] { try schema().tables.keys.filter { !$0.hasPrefix("stayedge_") }.sorted() }

    func table(named name: String) throws -> String? {
        try schema().spelling(of: name).flatMap { try schema().tables[$0]?.isView == false ? $0 : nil }
    }

    func definition(ofView name: String) throws -> String? { try schema().tables[name]?.definition }
    func isReadable(_ table: String) throws -> Bool { try schema().tables[table]?.isReadable == true }
    func columnNames(of table: String) throws -> [String] { try schema().tables[table]?.columns.map(\.name) ?? [] }
    func foreignKeys(of table: String) throws -> [ForeignKey] { try schema().tables[table]?.foreignKeys ?? [] }
    func primaryKey(of table: String) throws -> String? { try schema().tables[table]?.primaryKey?.name }

    func tablesRead(by select: String) throws -> [String] { try schema().reach(of: select).tables.sorted() }

    /// The server names only the nearest table, subquery or view, so they are opened one by one.
    func origin(ofColumn name: String, in select: String) throws -> (table: String, column: String)? {
        let inner = select.wholeMatch(of: /(?s)SELECT \* FROM \((.*)\) AS source/).map { String($0.1) } ?? select
        guard !SQLWords(inner).words.contains("union"),
            let found = try? unlocking(after: { try connection.columns(of: "(\(inner)\n) LIMIT 0") })
                .first(where: { $0.column.name == name })?.origin, let table = try schema().tables[found.table]
        else { return nil }
        guard let view = table.definition, !view.isEmpty else { return found }
        return try origin(ofColumn: found.column, in: view) ?? found
    }

    /// Rows are kept in the order of their primary key, so reading them so needs no sort.
    func rowNumber(of table: String) throws -> String? {
        try schema().tables[table]?.primaryKey.flatMap { $0.isInteger ? SQL.identifier($0.name) : nil }
    }

    func order(ofUnorderedRowsWith columns: [DatabaseColumn]) -> String? {
        let id = columns.first { FieldName.key($0.name) == "id" }
        return (id.map { [$0] } ?? columns.filter { $0.type != .json }).map { "source.\(SQL.identifier($0.name))" }
            .joined(separator: ", ")
    }

    /// A subquery's order is dropped unless it has a limit.
    func keepingOrder(of select: String) -> String {
        SQLWords(select).words.suffix(4).contains("limit") ? select : "\(select)\nLIMIT \(Int64.max)"
    }

    func condition(_ column: DatabaseColumn, isOneOf ids: [String]) -> String {
        let candidates = ids.flatMap { id -> [String] in
            // Held against a number, any text would count as zero.
            if column.type == .integer || column.type == .boolean { return Int128(id).map { ["\($0)"] } ?? [] }
            let digits = id.filter { $0.isASCII && $0.isHexDigit }
            guard id.utf8.count == 36, digits.count == 32 else { return [MySQLConnection.literal(id)] }
            return column.type == .uuid
                ? ["x'\(digits)'"] : [id, id.lowercased(), id.uppercased()].map(MySQLConnection.literal)
        }
        return candidates.isEmpty
            ? "false" : "\(SQL.identifier(column.name)) IN (\(candidates.joined(separator: ", ")))"
    }

    func condition(isBlank column: DatabaseColumn) -> String {
        let name = SQL.identifier(column.name)
        return column.type == .integer ? "\(name) IS NULL" : "(\(name) IS NULL OR \(name) = '')"
    }

    /// A table is not listed for an account that has no right to it, and only one with a right to all is told that
    /// a name is no table's.
    func mayHideTables() throws -> Bool {
        do { _ = try rows("SELECT 1 FROM stayedge_no_such_table") } catch let error as MySQLError {
            guard !error.isAboutTheConnection else { throw error }
            return error.isAboutPrivilege
        }
        return false
    }

    func hasChangeLog() throws -> Bool { try table(named: ChangeLogTable.plan) != nil }

    /// No policy can hide a row.
    func requireEveryRow(of queries: [DatabaseQuery], mayChoose: (DatabaseQuery) -> Bool) -> [String] { [] }

    /// Instants come in UTC, and say so.
    func use(timeZone: TimeZoneRules?) {}
}
