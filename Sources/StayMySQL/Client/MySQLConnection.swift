import Glibc
import StayCMariaDB
import StayCatalog
import StaySystem

/// A session with a server, closed when released. Use it from one thread at a time.
final class MySQLConnection {
    private static let answerSeconds: UInt32 = 600

    private let library: LibMariaDB
    private let handle: UnsafeMutableRawPointer

    /// The latest errors, even those that were passed over. Its owner clears them.
    var failures: [MySQLError] = []

    init(_ url: MySQLURL) throws(MySQLError) {
        let parts = try url.parts()
        let library = try LibMariaDB.shared.get()
        if let file = parts.values[.optionFile], access(file, R_OK) != 0 {
            throw MySQLError("its option file cannot be read: \(String(cString: strerror(errno)))")
        }
        guard let handle = library.initialize(nil) else { throw MySQLError("out of memory") }
        (self.library, self.handle) = (library, handle)
        try connect(parts)
        // An option file is read while connecting, and may have said otherwise.
        set(MYSQL_OPT_LOCAL_INFILE, UInt32(0))
        set(MYSQL_OPT_RECONNECT, my_bool(0))
        try requireEncryption(parts.encryption)
        noticeVanishedHost()
        try execute("SET NAMES utf8mb4")
        try execute(
            """
            SET SESSION sql_mode = 'ANSI_QUOTES,NO_ENGINE_SUBSTITUTION', time_zone = '+00:00', autocommit = 1, sql_select_limit = DEFAULT,
                lock_wait_timeout = 1, net_write_timeout = \(Self.answerSeconds), wait_timeout = 86400,
                sort_buffer_size = 16777216, group_concat_max_len = 16777216
                \(isMariaDB ? "" : ", information_schema_stats_expiry = 0")
            """)
        try execute("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ")
    }

    deinit { library.close(handle) }

    var isMariaDB: Bool { library.serverVersion(handle).map { String(cString: $0).contains("MariaDB") } == true }

    /// Returns how many rows it changed.
    @discardableResult
    func execute(_ sql: String) throws(MySQLError) -> Int {
        try send(sql)
        library.freeResult(library.useResult(handle))
        return Int(truncatingIfNeeded: library.affectedRows(handle))
    }

    /// A small result, as text.
    func rows(_ select: String, begin: ([MySQLColumn]) -> Void = { _ in }) throws -> [[String?]] {
        var rows: [[String?]] = []
        try stream(select, begin: begin) { row, count in rows.append((0..<count).map { row[$0]?.string }) }
        return rows
    }

    func columns(of select: String) throws -> [MySQLColumn] {
        var found: [MySQLColumn] = []
        try stream(select) {
            found = $0
        } eachRow: { _, _ in
        }
        return found
    }

    /// The cells last until `body` returns.
    func forEachRow(of select: String, _ body: ([Cell]) throws -> Void) throws {
        var forms: [MySQLColumn.Form] = []
        var cells: [Cell] = []
        var room = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 0)
        defer { room.deallocate() }
        try stream(select) { columns in
            forms = columns.map(\.form)
            cells = forms.map { _ in .null }
            room.deallocate()
            room = .allocate(capacity: forms.count * MySQLColumn.Form.roomNeeded)
        } eachRow: { row, count in
            for column in 0..<count {
                guard let text = row[column], let start = room.baseAddress else {
                    cells[column] = .null
                    continue
                }
                cells[column] = forms[column].cell(text, room: start + column * MySQLColumn.Form.roomNeeded)
            }
            try body(cells)
        }
    }

    /// A string constant, whatever the text holds.
    static func literal(_ text: String) -> String {
        SQL.literal(String(String.UnicodeScalarView(text.unicodeScalars.flatMap { $0 == "\\" ? [$0, $0] : [$0] })))
    }

    private struct Row {
        let cells: UnsafePointer<UnsafePointer<UInt8>?>
        let lengths: UnsafePointer<UInt>

        subscript(column: Int) -> Bytes? { cells[column].map { Bytes(unsafeStart: $0, count: Int(lengths[column])) } }
    }

    private func stream(_ select: String, begin: ([MySQLColumn]) -> Void, eachRow: (Row, _ count: Int) throws -> Void)
        throws
    {
        try send(select)
        guard let result = library.useResult(handle), let fields = library.fields(result) else { throw failure() }
        defer { library.freeResult(result) }
        let count = Int(library.fieldCount(result))
        begin((0..<count).map { MySQLColumn(fields + $0, library: library) })
        while let cells = library.fetchRow(result), let lengths = library.fetchLengths(result) {
            try eachRow(Row(cells: cells, lengths: lengths), count)
        }
        // A result that breaks off looks like one that has ended.
        guard library.errorNumber(handle) == 0 else { throw failure() }
    }

    private func send(_ sql: String) throws(MySQLError) {
        guard library.query(handle, sql, UInt(sql.utf8.count)) == 0 else { throw failure() }
    }

    private func failure() -> MySQLError {
        let message = library.errorMessage(handle).map { String(cString: $0) } ?? ""
        let error = MySQLError(
            message.isEmpty ? "the connection was lost" : message, number: library.errorNumber(handle))
        failures = failures.suffix(20) + [error]
        return error
    }

    private func connect(_ parts: MySQLURL.Parts) throws(MySQLError) {
        let values = parts.values
        // JDBC counts it in milliseconds.
        let timeout = values[.timeout].flatMap { UInt32($0) }.map { $0 >= 1000 ? $0 / 1000 : $0 }
        set(MYSQL_OPT_CONNECT_TIMEOUT, timeout ?? 5)
        set(MYSQL_OPT_READ_TIMEOUT, Self.answerSeconds)
        set(MYSQL_OPT_LOCAL_INFILE, UInt32(0))
        let isLocal = values[.host] ?? "localhost" == "localhost"
        let usesSocket = isLocal && (values[.socket] != nil || values[.port] == nil)
        // Left to itself, the library takes localhost for a socket and drops the port.
        if values[.host] != nil, !usesSocket { set(MYSQL_OPT_PROTOCOL, MYSQL_PROTOCOL_TCP.rawValue) }
        if parts.encryption > (usesSocket ? .preferred : .off) { set(MYSQL_OPT_SSL_ENFORCE, my_bool(1)) }
        if parts.encryption == .verified { set(MYSQL_OPT_SSL_VERIFY_SERVER_CERT, my_bool(1)) }
        let texts = [
            (MYSQL_SET_CHARSET_NAME, "utf8mb4"), (MYSQL_READ_DEFAULT_GROUP, values[.optionGroup] ?? "stayedge"),
            (MYSQL_READ_DEFAULT_FILE, values[.optionFile]), (MYSQL_OPT_SSL_CA, values[.authority]),
            (MYSQL_OPT_SSL_CERT, values[.certificate]), (MYSQL_OPT_SSL_KEY, values[.key]),
        ]
        for case (let option, let text?) in texts { _ = library.options(handle, option, text) }
        let port = values[.port].flatMap { UInt32($0) } ?? 0
        guard
            library.connect(
                handle, values[.host], values[.user], values[.password], values[.database], port, values[.socket], 0)
                != nil
        else { throw failure() }
    }

    private func requireEncryption(_ wanted: MySQLURL.Encryption) throws(MySQLError) {
        guard wanted < .required || library.cipher(handle) != nil else {
            throw MySQLError("the URL requires TLS, and the server does not offer it")
        }
        var isVerified = my_bool(0)
        _ = library.option(handle, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &isVerified)
        guard wanted < .verified || isVerified != 0 else {
            throw MySQLError("the URL requires the server to be verified, and an option file turns that off")
        }
    }

    /// Within about 15 seconds rather than hours. A Unix socket has none of these.
    private func noticeVanishedHost() {
        let tcp = Int32(IPPROTO_TCP)
        let settings: [(level: Int32, name: Int32, value: Int32)] = [
            (SOL_SOCKET, SO_KEEPALIVE, 1), (tcp, TCP_KEEPIDLE, 5), (tcp, TCP_KEEPINTVL, 2), (tcp, TCP_KEEPCNT, 3),
            (tcp, TCP_USER_TIMEOUT, 15_000),
        ]
        for var setting in settings {
            setsockopt(library.socket(handle), setting.level, setting.name, &setting.value, 4)
        }
    }

    private func set(_ option: mysql_option, _ value: some BitwiseCopyable) {
        _ = withUnsafePointer(to: value) { library.options(handle, option, $0) }
    }
}
