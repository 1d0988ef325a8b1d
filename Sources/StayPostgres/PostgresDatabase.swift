import StayCatalog
import StayFormats
import StaySupport
import StaySystem

/// A PostgreSQL database as a catalog's source.
package final class PostgresDatabase: Database {
    package private(set) var connection: PostgresConnection
    private let url: PostgresURL
    /// Arrays of enumerations and domains have no fixed numbers, so the server is asked.
    private let arrayTypes: Set<PostgresType>
    private var timeZone = "UTC"
    private var hasMetAReplacedTable = false
    var rowSecurity = RowSecurity.unexamined

    package init(url: PostgresURL) throws(PostgresError) {
        self.url = url
        connection = try PostgresConnection(url)
        let numbers = try connection.query("SELECT oid FROM pg_type WHERE typcategory = 'A'").firstColumn
        arrayTypes = Set(numbers.compactMap { UInt32($0).map(PostgresType.init) })
    }

    package var engineName: String { "PostgreSQL" }

    package func reconnect() throws(PostgresError) { connection = try PostgresConnection(url) }

    /// Starts a read-only transaction in which every query sees the same instant, in the spellings that are expected.
    ///
    /// It gives up on a lock well before PostgreSQL looks for deadlocks, which could abort the other party. The server
    /// also ends a statement before this side stops waiting for it, or its backend would stay behind.
    package func beginReading() throws(PostgresError) {
        try connection.begin("ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try connection.execute(
            """
            SET LOCAL lock_timeout = '200ms';
            SET LOCAL statement_timeout = \(Int((connection.responseTimeout - .seconds(5)) / .milliseconds(1)));
            SET LOCAL DateStyle = ISO; SET LOCAL extra_float_digits = 1; SET LOCAL standard_conforming_strings = on;
            SET LOCAL TimeZone = \(SQL.literal(timeZone)); SET LOCAL row_security = \(rowSecurity.setting);
            SET LOCAL cursor_tuple_fraction = 1; SET LOCAL jit = off
            """)
    }

    /// Begins reading and runs `open`. If that meets a locked or replaced table, it lets go of all and starts again.
    package func beginReading<Opened>(with open: () throws -> Opened) throws -> Opened {
        let deadline = ContinuousClock.now + .seconds(60)
        while true {
            rowSecurity = .unexamined
            hasMetAReplacedTable = false
            try beginReading()
            let outcome = Result { try open() }
            guard connection.hasMetALock || hasMetAReplacedTable else { return try outcome.get() }
            endReading()
            guard .now < deadline else { throw FormatError("another session has kept a table locked for a minute") }
            pause(for: .milliseconds(200))
        }
    }

    package func use(timeZone: TimeZoneRules?) throws {
        self.timeZone = timeZone?.name ?? "UTC"
        try connection.execute("SET LOCAL TimeZone = \(SQL.literal(self.timeZone))")
    }

    package func definition(ofView name: String) throws -> String? {
        let select =
            "SELECT pg_get_viewdef(oid) FROM pg_class WHERE relname = $1 AND relkind = 'v' AND pg_table_is_visible(oid)"
        return try glancing { try connection.query(select, [name]).firstColumn.first }
    }

    package func hasChangeLog() throws -> Bool { try PostgresLogPlace.find(in: connection) != nil }

    package func endReading() {
        try? connection.execute("ROLLBACK")
    }

    /// A failure leaves the transaction usable, so that the caller can try another table.
    package func columns(of select: String) throws -> [DatabaseColumn] {
        try connection.tentatively { try describe(select) }.map {
            DatabaseColumn(name: $0.name, type: declaredType(of: $0.type))
        }
    }

    package func forEachRow(of select: String, _ body: ([Cell]) throws -> Void) throws {
        let types = try describe(select).map(\.type)
        let forms = types.map(PostgresTextForm.init)
        var cells = [Cell](repeating: .null, count: types.count)
        try connection.forEachBatch(of: readable(select, types: types)) { batch in
            for row in 0..<batch.count {
                for column in cells.indices {
                    cells[column] = batch.bytes(row: row, column: column).map(forms[column].cell) ?? .null
                }
                try body(cells)
            }
        }
        try requireTablesUnreplaced()
        try requireNoRowsWereHidden()
    }

    /// A row's place on disk changes with every UPDATE and VACUUM, so it may play no part in any answer.
    package func rowNumber(of table: String) throws -> String? { nil }

    package func order(ofUnorderedRowsWith columns: [DatabaseColumn]) -> String? {
        let id = columns.first { $0.name.lowercased().filter { $0.isLetter || $0.isNumber } == "id" }
        return id.map { "source.\(SQL.identifier($0.name))" } ?? "ROW(source.*)::text"
    }

    package func condition(_ column: DatabaseColumn, isOneOf ids: [String]) -> String {
        let candidates =
            switch column.type {
            case .integer: ids.compactMap { Int64($0).map(String.init) }
            case .uuid: ids.filter(Self.isUUID).map(SQL.literal)
            default: ids.flatMap { Self.isUUID($0) ? [$0, $0.lowercased(), $0.uppercased()] : [$0] }.map(SQL.literal)
            }
        return candidates.isEmpty
            ? "false" : "\(SQL.identifier(column.name)) IN (\(candidates.joined(separator: ", ")))"
    }

    private static func isUUID(_ text: String) -> Bool {
        let groups = text.split(separator: "-", omittingEmptySubsequences: false)
        return groups.map(\.utf8.count) == [8, 4, 4, 4, 12]
            && groups.joined().allSatisfy { $0.isASCII && $0.isHexDigit }
    }

    /// To a transaction that began before it, a table that was truncated or rewritten looks empty, whatever it holds.
    /// An empty calendar would offer every booked night, so such a read is refused.
    private func requireTablesUnreplaced() throws {
        let replaced = try connection.query(
            """
            SELECT relation::regclass FROM pg_locks LEFT JOIN pg_class AS seen ON seen.oid = relation
            WHERE pid = pg_backend_pid() AND relation >= 16384
                AND coalesce(seen.relfilenode, 0) <> pg_relation_filenode(relation)
                AND (pg_identify_object('pg_class'::regclass, relation, 0)).type IN ('table', 'materialized view')
            """)
        if let table = replaced.firstColumn.first {
            hasMetAReplacedTable = true
            throw FormatError("the table \(table) was replaced while it was being read; try again")
        }
    }

    @discardableResult
    func describe(_ select: String) throws -> [PostgresColumn] {
        try connection.query("SELECT * FROM (\(select)\n) AS source LIMIT 0").columns
    }

    private func declaredType(of type: PostgresType) -> DatabaseColumn.DeclaredType {
        switch type {
        case .boolean: .boolean
        case .smallint, .integer, .bigint: .integer
        case .json, .jsonb: .json
        case .uuid: .uuid
        case .date, .timestamp, .timestampWithZone: .date
        default: arrayTypes.contains(type) ? .json : .other
        }
    }

    /// Has the server convert the types whose text is PostgreSQL's own: arrays, and `money` with its locale's signs.
    private func readable(_ select: String, types: [PostgresType]) -> String {
        let names = types.indices.map { "c\($0)" }
        let converted = zip(names, types).map { name, type in
            arrayTypes.contains(type) ? "to_json(\(name))" : type == .money ? "\(name)::numeric" : name
        }
        guard converted != names else { return select }
        return
            "SELECT \(converted.joined(separator: ", ")) FROM (\(select)\n) AS source(\(names.joined(separator: ", ")))"
    }
}
