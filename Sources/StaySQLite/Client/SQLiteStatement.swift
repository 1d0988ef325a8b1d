import StayCSQLite
import StaySystem

/// A compiled statement. Parameters and columns both count from 0.
package final class SQLiteStatement {
    private let handle: OpaquePointer
    private let connection: SQLiteConnection

    init(_ sql: String, on connection: SQLiteConnection) throws(SQLiteError) {
        let (first, rest) = try Self.compileFirst(of: sql, on: connection)
        guard let first else { throw SQLiteError(message: "the SQL holds no statement") }
        handle = first
        self.connection = connection
        if let second = try Self.compileFirst(of: rest, on: connection).statement {
            sqlite3_finalize(second)
            throw SQLiteError(message: "the SQL holds more than one statement")
        }
    }

    deinit { sqlite3_finalize(handle) }

    private static func compileFirst(
        of sql: String, on connection: SQLiteConnection
    ) throws(SQLiteError) -> (statement: OpaquePointer?, rest: String) {
        var statement: OpaquePointer?
        let rest: String? = sql.withCString { start in
            var tail: UnsafePointer<CChar>?
            guard sqlite3_prepare_v2(connection.handle, start, -1, &statement, &tail) == SQLITE_OK else { return nil }
            return tail.map { String(cString: $0) } ?? ""
        }
        guard let rest else { throw SQLiteError(database: connection.handle) }
        return (statement, rest)
    }

    // MARK: Running

    /// Binds the first parameters, in order.
    package func bind(_ parameters: [SQLiteValue]) throws(SQLiteError) {
        for (index, value) in parameters.enumerated() { try bind(value, at: index) }
    }

    package func bind(_ value: SQLiteValue, at index: Int) throws(SQLiteError) {
        let slot = Int32(index + 1)
        let copy = unsafeBitCast(-1, to: sqlite3_destructor_type.self)  // SQLITE_TRANSIENT
        let status =
            switch value {
            case .null: sqlite3_bind_null(handle, slot)
            case .integer(let number): sqlite3_bind_int64(handle, slot, number)
            case .real(let number): sqlite3_bind_double(handle, slot, number)
            case .text(let text):
                sqlite3_bind_text64(handle, slot, text, UInt64(text.utf8.count), copy, UInt8(SQLITE_UTF8))
            case .blob(let bytes): sqlite3_bind_blob64(handle, slot, bytes, UInt64(bytes.count), copy)
            }
        guard status == SQLITE_OK else { throw SQLiteError(database: connection.handle) }
    }

    /// Moves to the next row; false when there is none.
    package func step() throws(SQLiteError) -> Bool {
        switch sqlite3_step(handle) {
        case SQLITE_ROW: return true
        case SQLITE_DONE: return false
        default: throw SQLiteError(database: connection.handle)
        }
    }

    /// Rewinds the statement and releases its read lock. Parameters stay bound.
    package func reset() { sqlite3_reset(handle) }

    /// Binds `parameters`, runs the statement to its end and rewinds it: one INSERT of many.
    package func run(_ parameters: [SQLiteValue] = []) throws(SQLiteError) {
        defer { reset() }
        try bind(parameters)
        while try step() {}
    }

    /// Whether the statement leaves the database unchanged.
    package var isReadOnly: Bool { sqlite3_stmt_readonly(handle) != 0 }

    // MARK: Columns

    package var columnCount: Int { Int(sqlite3_column_count(handle)) }

    package func columnName(at index: Int) -> String {
        sqlite3_column_name(handle, Int32(index)).map { String(cString: $0) } ?? ""
    }

    /// The type as written in CREATE TABLE, or nil for an expression.
    package func declaredType(at index: Int) -> String? {
        sqlite3_column_decltype(handle, Int32(index)).map { String(cString: $0) }
    }

    /// The table and column that a result is straight from, or nil for an expression.
    package func origin(at index: Int) -> (table: String, column: String)? {
        guard let table = sqlite3_column_table_name(handle, Int32(index)),
            let column = sqlite3_column_origin_name(handle, Int32(index))
        else { return nil }
        return (String(cString: table), String(cString: column))
    }

    // MARK: The current row

    /// Lends a cell to `body` without copying it.
    package func withCell<Result, Failure>(
        at index: Int, _ body: (SQLiteCell) throws(Failure) -> Result
    ) throws(Failure) -> Result {
        // The column is looked up once. A connection has no mutex, so its values need no protecting.
        let value = sqlite3_column_value(handle, Int32(index))
        func bytes(_ start: UnsafePointer<UInt8>?) -> Bytes {
            Bytes(unsafeStart: start, count: start == nil ? 0 : Int(sqlite3_value_bytes(value)))
        }
        switch sqlite3_value_type(value) {
        case SQLITE_INTEGER: return try body(.integer(sqlite3_value_int64(value)))
        case SQLITE_FLOAT: return try body(.real(sqlite3_value_double(value)))
        case SQLITE_TEXT: return try body(.text(bytes(sqlite3_value_text(value))))
        case SQLITE_BLOB: return try body(.blob(bytes(sqlite3_value_blob(value)?.assumingMemoryBound(to: UInt8.self))))
        default: return try body(.null)
        }
    }

    package func value(at index: Int) -> SQLiteValue { withCell(at: index) { SQLiteValue($0) } }

    /// The cell as SQLite converts it to an integer, or nil for NULL.
    package func integer(at index: Int) -> Int64? {
        sqlite3_column_type(handle, Int32(index)) == SQLITE_NULL ? nil : sqlite3_column_int64(handle, Int32(index))
    }

    /// The cell as SQLite converts it to text, or nil for NULL.
    package func text(at index: Int) -> String? {
        sqlite3_column_text(handle, Int32(index)).map {
            Bytes(unsafeStart: $0, count: Int(sqlite3_column_bytes(handle, Int32(index)))).string
        }
    }
}
