import Glibc
import StayCatalog
import StayModel
import StayRules
import StaySystem
import StayTracking
import Synchronization

/// Follows a SQLite file through commits, and through being overwritten, replaced or deleted.
final class SQLiteFollower: DatabaseFollower {
    /// Write-ahead logs that outlived their database, by path. SQLite would replay one over the file that came after.
    private static let orphanedLogs = Mutex<[String: FileStamp]>([:])

    private let path: String
    private let walPath: String
    private var file: FileStamp?
    private var wal: FileStamp?
    /// Whether the file was so fresh at the last look that another commit could leave its stamp the same.
    private var wasFresh = true
    /// Nil when it could not be trusted to notice commits, which then show only in the stamps.
    private var live: LiveConnection?
    private var cursor: LogCursor<SQLiteChangeLog>

    private struct LiveConnection {
        let connection: SQLiteConnection
        /// Nil in WAL mode.
        let rollback: RollbackFile?
        var dataVersion: Int64?

        init(path: String) throws {
            rollback = try RollbackFile(path: path)
            connection = try rollback?.observer ?? SQLiteConnection(path: path, mode: .readOnly)
            dataVersion = try presentVersion()
        }

        func presentVersion() throws -> Int64? {
            try rollback == nil ? connection.integer("PRAGMA data_version") : connection.header?.changeCounter
        }
    }

    init(path: String, options: CatalogOptions, from bookmark: Bookmark?) throws {
        let walPath = resolvedPath(path) + "-wal"
        self.path = path
        self.walPath = walPath
        file = FileStamp(path)
        let isOrphaned = Self.orphanedLogs.withLock { $0[walPath].map { $0 == FileStamp(walPath) } ?? false }
        live = isOrphaned ? nil : try LiveConnection(path: path)
        wal = FileStamp(walPath)
        func cursor(on source: SQLiteConnection) throws -> LogCursor<SQLiteChangeLog> {
            try source.execute("BEGIN")
            var cursor = try LogCursor(SQLiteChangeLog(database: SQLiteDatabase(source)), name: path, options: options)
            if let bookmark { try cursor.resume(from: bookmark) }
            return cursor
        }
        // A look is over too soon to need a copy.
        self.cursor =
            try (bookmark == nil ? nil : live?.rollback?.read(cursor))
            ?? cursor(on: live?.rollback?.copy() ?? live?.connection ?? SQLiteConnection(path: path, mode: .immutable))
        if bookmark != nil { try endReading() }
    }

    var reader: CatalogReader { cursor.reader }
    var tracking: Tracking { cursor.tracking }
    var lag: String? { nil }
    var backlogCount: Int { cursor.backlog.count }

    func readFirst(_ ids: Set<ListingID>) { cursor.readFirst(ids) }

    func read(_ body: (Listing) throws -> Void) throws -> CatalogReport {
        let report = try reader.read(body)
        try endReading()
        return report
    }

    func bookmark() throws -> Bookmark? { live == nil ? nil : try cursor.bookmark() }

    private func endReading() throws {
        try cursor.log.database.connection.execute("ROLLBACK")
        try use(live)
    }

    func nextChange() throws -> CatalogChange {
        let now = FileStamp.now
        let present = FileStamp(path)
        let presentWAL = FileStamp(walPath)
        let change = try change(to: present, wal: presentWAL)
        file = present
        wal = presentWAL
        wasFresh = present.map { now - $0.changeTime < .milliseconds(20) } ?? false
        return change
    }

    private func change(to present: FileStamp?, wal presentWAL: FileStamp?) throws -> CatalogChange {
        guard present?.identity == file?.identity else {
            if let presentWAL, presentWAL.identity == wal?.identity, presentWAL.size > 0,
                presentWAL.changeTime <= present?.changeTime ?? FileStamp.now
            {
                Self.orphanedLogs.withLock { $0[walPath] = presentWAL }
            }
            // The old and the new database may share a -shm file, whose locks would go with a later close.
            try use(nil)
            return .everything(present == nil ? "the file was deleted" : "the file was replaced")
        }
        guard let live else { return present == file && presentWAL == wal ? .nothing : Self.committed }
        guard live.rollback == nil || present != file || wasFresh || backlogCount > 0 else { return .nothing }
        do {
            // A file that was overwritten in place may hide that from a connection which has its pages cached.
            let reopens = present != file || (wasFresh && tracking == .on)
            if reopens { try use(LiveConnection(path: path)) }
            return try committedChange(isCertain: reopens)
        } catch let error as SQLiteError where !error.isBusy {
            try use(nil)
            return .everything(error.description)
        }
    }

    private static var committed: CatalogChange { .everything("the database changed") }

    private func committedChange(isCertain: Bool) throws -> CatalogChange {
        let dataVersion = try live?.presentVersion()
        guard isCertain || dataVersion != live?.dataVersion || backlogCount > 0 else { return .nothing }
        let change = try tracking == .on ? advance() : Self.committed
        live?.dataVersion = dataVersion
        return change
    }

    private func advance() throws -> CatalogChange {
        let database = cursor.log.database
        func advanced(on connection: SQLiteConnection) throws -> (LogCursor<SQLiteChangeLog>, CatalogChange) {
            database.connection = connection
            var next = cursor
            let change = try connection.transaction { try next.advance() }
            return (next, change)
        }
        let (next, change) = try live?.rollback?.read(advanced) ?? advanced(on: database.connection)
        cursor = next
        return change
    }

    /// Lets go of the present connection, after the next is open: SQLite locks out writers while a first reader attaches.
    private func use(_ next: LiveConnection?) throws {
        cursor.log.database.connection = try next?.connection ?? .temporary()
        live = next
    }
}
