import StayCatalog
import StayModel
import StayRules
import StayTracking

/// Follows a PostgreSQL database by polling.
///
/// NOTIFY would be no quicker, and it fails `PREPARE TRANSACTION`, while LISTEN stays behind on a pooler's connections.
final class PostgresFollower: DatabaseFollower {
    private static let retryInterval = Duration.milliseconds(250)
    private static let reviewInterval = Duration.seconds(1)

    private var cursor: LogCursor<PostgresChangeLog>
    /// From before the latest look at the data, so that any later commit differs from it.
    private var snapshot: PostgresChangeLog.Position
    private var circumstances: PostgresCircumstances
    private var standby = StandbyWatch()
    private var nextReview = ContinuousClock.now
    private var failure: (error: any Error, retry: ContinuousClock.Instant)?
    private var isConnected = true
    /// Whether the latest look ended before it came to the log.
    private var isLogUnread = false
    /// Such a table changes without any commit here.
    private var readsAForeignTable = false

    init(url: PostgresURL, options: CatalogOptions, from bookmark: Bookmark?) throws {
        let database = try PostgresDatabase(url: url)
        try StandbyWatch.probe(database.connection)
        snapshot = try PostgresChangeLog.snapshot(on: database.connection)
        let opened = try database.beginReading {
            let circumstances = try PostgresCircumstances(in: database.connection)
            let log = PostgresChangeLog(database: database, place: try .foundOrBeside(in: database.connection))
            var cursor = try LogCursor(log, name: url.description, options: options)
            if let bookmark { try cursor.resume(from: bookmark) }
            return (circumstances: circumstances, cursor: cursor)
        }
        if bookmark != nil { database.endReading() }
        circumstances = opened.circumstances
        cursor = opened.cursor
    }

    var reader: CatalogReader { cursor.reader }
    var tracking: Tracking { cursor.tracking }
    var lag: String? { standby.lag }
    private var database: PostgresDatabase { cursor.log.database }
    var backlogCount: Int { cursor.backlog.count }

    func readFirst(_ ids: Set<ListingID>) { cursor.readFirst(ids) }

    func read(_ body: (Listing) throws -> Void) throws -> CatalogReport {
        defer { database.endReading() }
        let report = try reader.read(body)
        if tracking == .on, let cause = try untrackedReading() { cursor.distrust(because: cause) }
        readsAForeignTable = try database.connection.finds(
            "SELECT FROM pg_locks JOIN pg_foreign_table ON ftrelid = relation WHERE pid = pg_backend_pid()")
        return report
    }

    func bookmark() throws -> Bookmark? {
        guard tracking == .on, isConnected, !readsAForeignTable else { return nil }
        defer { database.endReading() }
        try database.beginReading()
        return try PostgresCircumstances(in: database.connection) == circumstances ? cursor.bookmark() : nil
    }

    func nextChange() throws -> CatalogChange {
        if let failure, .now < failure.retry { throw failure.error }
        failure = nil
        do {
            if !isConnected {
                try database.reconnect()
                try StandbyWatch.probe(database.connection)
            }
            isConnected = true
            database.connection.responseTimeout = .seconds(15)
            return try poll()
        } catch let error as PostgresError where !error.isAboutTheStatement {
            isConnected = error.isAboutALock
            return try fail(error.isAboutALock ? Self.locked : error)
        } catch let error as TrackingError {
            return try fail(error)
        } catch {
            return .everything("\(error)")
        }
    }

    private static let locked = TrackingError("another session has locked a table of the catalog")

    private func fail(_ error: any Error) throws -> CatalogChange {
        failure = (error, .now + Self.retryInterval)
        nextReview = .now
        throw error
    }

    private func poll() throws -> CatalogChange {
        let present = try PostgresChangeLog.snapshot(on: database.connection)
        let hasCommits = present != snapshot
        guard hasCommits || isLogUnread || backlogCount > 0 || .now >= nextReview else { return .nothing }
        defer { database.endReading() }
        try database.beginReading()
        let change = try change(to: present, hasCommits: hasCommits)
        snapshot = present
        return change
    }

    private func change(to present: PostgresChangeLog.Position, hasCommits: Bool) throws -> CatalogChange {
        isLogUnread = tracking == .on
        guard present.serverStart == snapshot.serverStart else { return .everything("the database server restarted") }
        if .now >= nextReview, let reason = try review() { return .everything(reason) }
        guard tracking == .on else { return hasCommits ? .everything("the database changed") : .nothing }
        var advanced = cursor
        var change = try advanced.advance()
        // A lock passes, and the same entries are then read again: that takes no full load.
        if database.connection.hasMetALock { throw Self.locked }
        if change.fullLoadReason == nil, !change.ids.isEmpty { change.fullLoadReason = try untrackedReading() }
        cursor = advanced
        isLogUnread = false
        return change
    }

    private func review() throws -> String? {
        try standby.look(through: database.connection)
        let present = try PostgresCircumstances(in: database.connection)
        nextReview = .now + Self.reviewInterval
        defer { circumstances = present }
        return present.change(since: circumstances) ?? (readsAForeignTable ? "a foreign table may have changed" : nil)
    }

    /// Only reading shows which tables a function reads.
    private func untrackedReading() throws -> String? {
        try cursor.log.tablesInUse().first { name in !cursor.tables.contains { $0.name == name } }.map {
            "the catalog reads the table \(quoted($0)), which has no triggers; run stayedge track again"
        }
    }
}
