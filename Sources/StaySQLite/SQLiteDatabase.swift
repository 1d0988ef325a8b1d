import StayCatalog
import StayFormats
import StaySupport
import StayTracking

/// A SQLite file as a catalog's source.
package final class SQLiteDatabase: Database {
    package var connection: SQLiteConnection {
        didSet { connection.limitValueLength(to: FormatLimits.recordBytes) }
    }

    package init(_ connection: SQLiteConnection) {
        self.connection = connection
        connection.limitValueLength(to: FormatLimits.recordBytes)
    }

    package var engineName: String { "SQLite" }

    package func table(named name: String) throws -> String? {
        try connection.tables().first { !$0.isView && $0.name.lowercased() == name.lowercased() }?.name
    }

    package func tableNames() throws -> [String] {
        try connection.tables().map(\.name).filter { !$0.hasPrefix("stayedge_") }
    }

    package func definition(ofView name: String) throws -> String? {
        try connection.rows("SELECT sql FROM sqlite_schema WHERE type = 'view' AND name = ?", [.text(name)]).first?[0]
            .text
    }

    package func isReadable(_ table: String) -> Bool { true }

    package func columnNames(of table: String) throws -> [String] {
        try columns(of: "SELECT * FROM \(SQL.identifier(table))").map(\.name)
    }

    /// Its transaction locks the whole file or nothing.
    package func glancing<Result>(_ body: () throws -> Result) throws -> Result { try body() }

    package func primaryKey(of table: String) throws -> String? {
        let key = try connection.columns(of: table).filter(\.isPrimaryKey)
        return key.count == 1 ? key[0].name : nil
    }

    package func foreignKeys(of table: String) throws -> [ForeignKey] {
        try connection.rows(
            """
            SELECT "from", "table", coalesce("to", (SELECT name FROM pragma_table_info("table") WHERE pk = 1))
            FROM pragma_foreign_key_list(\(SQL.literal(table))) GROUP BY id HAVING count(*) = 1
            """
        ).map { ForeignKey(column: $0[0].text ?? "", table: $0[1].text ?? "", target: $0[2].text) }
    }

    package func columns(of select: String) throws -> [DatabaseColumn] {
        let statement = try prepare(select)
        return (0..<statement.columnCount).map { column in
            DatabaseColumn(
                name: statement.columnName(at: column),
                type: Self.type(declaredAs: statement.declaredType(at: column) ?? ""))
        }
    }

    package func tablesRead(by select: String) throws -> [String] { try connection.tablesRead(by: select).sorted() }

    package func origin(ofColumn name: String, in select: String) throws -> (table: String, column: String)? {
        let whole = "SELECT * FROM (\(select)\n) AS source"
        let statement = try prepare(whole)
        // SQLite would name one arm of a UNION as the origin of all its rows.
        let steps = try connection.rows("EXPLAIN QUERY PLAN \(whole)").compactMap { $0.last?.text }
        guard !steps.contains(where: { $0.hasPrefix("COMPOUND") || $0.hasPrefix("MERGE") }) else { return nil }
        return (0..<statement.columnCount).first { statement.columnName(at: $0) == name }.flatMap(statement.origin)
    }

    package func forEachRow(of select: String, _ body: ([Cell]) throws -> Void) throws {
        let statement = try prepare(select)
        var cells = [Cell](repeating: .null, count: statement.columnCount)
        while try statement.step() {
            // SQLite keeps a row's bytes until the next step, so long as no cell is asked for in another type.
            for column in cells.indices { cells[column] = statement.withCell(at: column, Cell.init) }
            try body(cells)
        }
    }

    package func rowNumber(of table: String) throws -> String? {
        guard try connection.tables().contains(where: { $0.name == table && $0.hasRowID }) else { return nil }
        let taken = try connection.columns(of: table).map { $0.name.lowercased() }
        return ["rowid", "_rowid_", "oid"].first { !taken.contains($0) }
    }

    package func order(ofUnorderedRowsWith columns: [DatabaseColumn]) -> String? { nil }

    package func condition(_ column: DatabaseColumn, isOneOf ids: [String]) -> String {
        let spellings = ids.flatMap { id in
            var spellings = [SQL.literal(id)]
            if let integer = Int64(id) { spellings.append(String(integer)) }
            let digits = id.filter(\.isHexDigit)
            if id.utf8.count == 36, digits.utf8.count == 32, digits.allSatisfy(\.isASCII) {
                spellings += [SQL.literal(id.lowercased()), SQL.literal(id.uppercased()), "x'\(digits)'"]
            }
            return spellings
        }
        return "\(SQL.identifier(column.name)) IN (\(spellings.joined(separator: ", ")))"
    }

    package func hasChangeLog() throws -> Bool { try table(named: ChangeLogTable.plan) != nil }

    /// Whoever can read the file sees all of it.
    package func requireEveryRow(of queries: [DatabaseQuery], mayChoose: (DatabaseQuery) -> Bool) -> [String] { [] }

    /// A connection has no zone: times are read as they were written.
    package func use(timeZone: TimeZoneRules?) {}

    private static func type(declaredAs declared: String) -> DatabaseColumn.DeclaredType {
        switch declared.uppercased().prefix(while: \.isLetter) {
        case "BOOL", "BOOLEAN": .boolean
        case "JSON", "JSONB": .json
        case "DATE", "DATETIME", "DATETIMEOFFSET", "SMALLDATETIME", "TIMESTAMP", "TIMESTAMPTZ": .date
        default: .other
        }
    }

    private func prepare(_ select: String) throws -> SQLiteStatement {
        let statement = try connection.prepare(select)
        guard statement.isReadOnly else { throw FormatError("the SQL must be a SELECT") }
        return statement
    }
}

extension Cell {
    fileprivate init(_ cell: SQLiteCell) {
        switch cell {
        case .null: self = .null
        case .integer(let value): self = .integer(value)
        case .real(let value): self = .real(value)
        case .text(let bytes): self = .text(bytes)
        case .blob(let bytes): self = .blob(bytes)
        }
    }
}
