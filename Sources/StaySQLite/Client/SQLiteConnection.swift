import StayCSQLite

/// An open database, closed when it and its statements are released. Use it from one thread at a time.
///
/// Closing any other descriptor of the same file drops this process's locks on it, after which a reader of a WAL
/// database silently misses commits. While a connection is open, `stat` the file but do not `open` it.
package final class SQLiteConnection {
    package enum Mode: Sendable {
        case readOnly
        /// The file must exist.
        case readWrite
        /// Reads and writes, making the file if there is none.
        case create
        /// Reads the main file alone, with no locks and no write-ahead log. Sound only while nobody writes.
        case immutable

        fileprivate var uriQuery: String { self == .immutable ? "?immutable=1" : "" }
    }

    let handle: OpaquePointer
    private var file: OpenFile?

    /// Whether a connection of this process holds the file at `path`, which then must not be opened to tell its format.
    package static func isOpen(_ path: String) -> Bool { OpenFile.contains(path) }

    /// Opens the file at `path`, which is never read as a URI. A damaged file fails at the first query, not here.
    package convenience init(path: String, mode: Mode, busyTimeout: Duration = .seconds(5)) throws(SQLiteError) {
        let access =
            switch mode {
            case .readOnly, .immutable: SQLITE_OPEN_READONLY
            case .readWrite: SQLITE_OPEN_READWRITE
            case .create: SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE
            }
        let name = path.hasPrefix("/") ? path : "./" + path
        let escaped = name.utf8.map { ($0 < 16 ? "%0" : "%") + String($0, radix: 16) }.joined()
        try self.init(uri: "file:" + escaped + mode.uriQuery, access: access)
        file = OpenFile(path: path)
        sqlite3_busy_timeout(handle, Int32(busyTimeout / .milliseconds(1)))
        guard mode == .readOnly else { return }
        if header?.isWAL == true, let cause = WALHazard.whyUnreadable(database: path) {
            throw SQLiteError(code: SQLITE_CANTOPEN, message: cause)
        }
        try requireHarmless(toWritersOf: path)
    }

    /// Throws if the first query would make a `-wal` or `-shm` file that the database's writers could not use.
    package func requireHarmless(toWritersOf path: String) throws(SQLiteError) {
        guard let hazard = WALHazard(database: path) else { return }
        guard let (opened, methods) = mainFile, header?.isWAL == true else { return }
        // The last writer to leave deletes both files, unless somebody holds this lock, as every reader goes on to.
        let deadline = ContinuousClock.now + .seconds(5)
        while methods.xLock(opened, SQLITE_LOCK_SHARED) != SQLITE_OK {
            guard .now < deadline else { throw SQLiteError(code: SQLITE_BUSY, message: "database is locked") }
            sqlite3_sleep(1)
        }
        guard hazard.isAverted else { throw SQLiteError(code: SQLITE_PERM, message: hazard.description) }
    }

    /// As the file has it now, whatever this connection has cached. It takes no lock.
    var header: (isWAL: Bool, changeCounter: Int64)? {
        var bytes = [UInt8](repeating: 0, count: 28)
        guard let (opened, methods) = mainFile, methods.xRead(opened, &bytes, 28, 0) == SQLITE_OK else { return nil }
        return (bytes[19] == 2, bytes[24...].reduce(0) { $0 << 8 | Int64($1) })
    }

    /// Whether any process is writing in rollback mode. It takes no lock.
    var hasWriter: Bool {
        var isReserved: Int32 = 0
        guard let (opened, methods) = mainFile else { return true }
        return methods.xCheckReservedLock(opened, &isReserved) != SQLITE_OK || isReserved != 0
    }

    /// SQLite's own descriptor, because closing another would drop the process's locks.
    private var mainFile: (UnsafeMutablePointer<sqlite3_file>?, sqlite3_io_methods)? {
        var opened: UnsafeMutablePointer<sqlite3_file>?
        _ = withUnsafeMutablePointer(to: &opened) {
            sqlite3_file_control(handle, "main", SQLITE_FCNTL_FILE_POINTER, $0)
        }
        return opened?.pointee.pMethods.map { (opened, $0.pointee) }
    }

    /// An empty database of this connection's own, which spills to the temporary folder and goes when closed.
    package static func temporary() throws(SQLiteError) -> SQLiteConnection {
        try SQLiteConnection(uri: "", access: SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE)
    }

    private init(uri: String, access: Int32) throws(SQLiteError) {
        var opened: OpaquePointer?
        let status = sqlite3_open_v2(uri, &opened, access | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nil)
        guard status == SQLITE_OK, let opened else {
            let error = SQLiteError(database: opened)
            sqlite3_close_v2(opened)
            throw error
        }
        handle = opened
    }

    deinit { sqlite3_close_v2(handle) }

    /// Runs any number of statements, discarding their rows.
    package func execute(_ script: String) throws(SQLiteError) {
        guard sqlite3_exec(handle, script, nil, nil, nil) == SQLITE_OK else { throw SQLiteError(database: handle) }
    }

    /// Compiles exactly one statement and binds its first parameters.
    package func prepare(_ sql: String, _ parameters: [SQLiteValue] = []) throws(SQLiteError) -> SQLiteStatement {
        let statement = try SQLiteStatement(sql, on: self)
        try statement.bind(parameters)
        return statement
    }

    /// Every row of a query with a small result.
    package func rows(_ sql: String, _ parameters: [SQLiteValue] = []) throws(SQLiteError) -> [[SQLiteValue]] {
        let statement = try prepare(sql, parameters)
        var rows: [[SQLiteValue]] = []
        while try statement.step() { rows.append((0..<statement.columnCount).map(statement.value)) }
        return rows
    }

    /// The first cell of a query, or nil if it is NULL or there is no row.
    package func integer(_ sql: String, _ parameters: [SQLiteValue] = []) throws(SQLiteError) -> Int64? {
        let statement = try prepare(sql, parameters)
        return try statement.step() ? statement.integer(at: 0) : nil
    }

    /// Commits if `body` returns and rolls back if it throws. With `writing`, takes the write lock at once.
    package func transaction<Result>(writing: Bool = false, _ body: () throws -> Result) throws -> Result {
        try execute(writing ? "BEGIN IMMEDIATE" : "BEGIN")
        do {
            let result = try body()
            try execute("COMMIT")
            return result
        } catch {
            try? execute("ROLLBACK")
            throw error
        }
    }

    /// The lowercased names of the tables and views whose columns a query mentions.
    func namesMentioned(by sql: String) throws(SQLiteError) -> Set<String> {
        final class Names { var all: Set<String> = [] }
        let names = Names()
        sqlite3_set_authorizer(
            handle,
            { context, action, table, _, _, _ in
                if action == SQLITE_READ, let context, let table {
                    Unmanaged<Names>.fromOpaque(context).takeUnretainedValue().all.insert(String(cString: table))
                }
                return SQLITE_OK
            }, Unmanaged.passUnretained(names).toOpaque())
        defer { withExtendedLifetime(names) { _ = sqlite3_set_authorizer(handle, nil, nil) } }
        _ = try prepare(sql)
        return Set(names.all.map { $0.lowercased() })
    }

    /// Refuses strings, blobs and rows longer than `bytes`.
    package func limitValueLength(to bytes: Int) {
        sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, Int32(clamping: bytes))
    }

    /// Copies the whole database over `destination`, as of one instant, with its schema version.
    package func copy(to destination: SQLiteConnection) throws(SQLiteError) {
        try execute("BEGIN")
        defer { try? execute("ROLLBACK") }
        let schemaVersion = try integer("PRAGMA schema_version") ?? 0
        guard let backup = sqlite3_backup_init(destination.handle, "main", handle, "main") else {
            throw SQLiteError(database: destination.handle)
        }
        let status = sqlite3_backup_step(backup, -1)
        sqlite3_backup_finish(backup)
        guard status == SQLITE_DONE else {
            throw SQLiteError(code: status, message: String(cString: sqlite3_errstr(status)))
        }
        try destination.execute("PRAGMA schema_version = \(schemaVersion)")
    }
}
