import StayCatalog
import StayModel
import StayRules
import StayTracking

/// Follows a MySQL or MariaDB database by polling.
final class MySQLFollower: DatabaseFollower {
    private static let retryInterval = Duration.milliseconds(250)
    private static let reviewInterval = Duration.milliseconds(500)
    private static let locked = TrackingError("another session has locked a table of the catalog")

    private var cursor: LogCursor<MySQLChangeLog>
    private let load: SteadyLoad
    private var shape: SchemaShape
    /// Made at the first look, so that a load that nobody follows does not pay for it.
    private var writes: WriteWatch?
    private var silence: SilenceWatch
    private var nextReview = ContinuousClock.now
    private var failure: (error: any Error, retry: ContinuousClock.Instant)?
    private var isConnected = true
    /// Whether a look has failed for a reason that only a full load can mend, so that the next can wait for a review.
    private var isBroken = false
    private var maySeeReplication = true
    private(set) var lag: String?

    init(url: MySQLURL, options: CatalogOptions, from bookmark: Bookmark?) throws {
        let database = try MySQLDatabase(url: url)
        let start = ContinuousClock.now
        (cursor, load) = try SteadyLoad.begin(in: database) { stamps in
            // So that `silence` misses no write that shares its second with an earlier one.
            let mayBeBlind = !database.connection.isMariaDB && stamps.byTable[ChangeLogTable.plan] != nil
            return mayBeBlind && stamps.areFresh(stamps.byTable.keys) ? .seconds(1) : .zero
        } open: {
            var cursor = try LogCursor(MySQLChangeLog(database: database), name: url.description, options: options)
            if let bookmark { try cursor.resume(from: bookmark) }
            return (cursor, cursor.reader.layout)
        }
        shape = try SchemaShape(of: load.tables, in: database, stamps: load.stamps)
        silence = SilenceWatch(load.stamps, takenAt: start)
        if bookmark != nil { database.endReading() }
    }

    var reader: CatalogReader { cursor.reader }
    var tracking: Tracking { cursor.tracking }
    var backlogCount: Int { cursor.backlog.count }
    private var log: MySQLChangeLog { cursor.log }
    private var database: MySQLDatabase { log.database }

    func readFirst(_ ids: Set<ListingID>) { cursor.readFirst(ids) }

    /// With no log, its transaction stays open for the first look. It locks nothing.
    func read(_ body: (Listing) throws -> Void) throws -> CatalogReport {
        defer { if tracking == .on { database.endReading() } }
        let report = Result { try reader.read(body) }
        try load.requireUntorn()
        return try report.get()
    }

    func bookmark() throws -> Bookmark? {
        guard tracking == .on, isConnected, failure == nil,
            try SchemaShape(of: load.tables, in: database, stamps: TableStamps(in: database)) == shape
        else { return nil }
        return try cursor.bookmark()
    }

    func nextChange() throws -> CatalogChange {
        if let failure, .now < failure.retry { throw failure.error }
        failure = nil
        do {
            if !isConnected {
                try database.reconnect()
                (isConnected, log.isHistoryInDoubt) = (true, true)
                writes?.auditSoon()
                if tracking != .on, writes == nil { return .everything("the connection was lost") }
            }
            database.connection.failures = []
            defer { database.endReading() }
            return try poll()
        } catch let error as MySQLError where !isConnected || error.isAboutTheConnection || error.isAboutALock {
            isConnected = isConnected && error.isAboutALock
            return try fail(isConnected ? Self.locked : error)
        } catch {
            nextReview = .now + Self.reviewInterval
            isBroken = true
            return .everything("\(error)")
        }
    }

    private func fail(_ error: any Error) throws -> CatalogChange {
        failure = (error, .now + Self.retryInterval)
        nextReview = .now
        throw error
    }

    private func poll() throws -> CatalogChange {
        if tracking != .on, writes == nil, !isBroken { writes = try WriteWatch(after: load) }
        guard .now < nextReview else { return try review() }
        guard tracking == .on, !isBroken, try backlogCount > 0 || log.hasNews() else { return .nothing }
        try database.beginReading()
        return try advance()
    }

    /// Looks for what the log cannot show, or for any change where there is none.
    private func review() throws -> CatalogChange {
        database.endReading()
        try lookAtReplication()
        let (time, stamps) = (ContinuousClock.now, try TableStamps(in: database))
        let present = try SchemaShape(of: load.tables, in: database, stamps: stamps)
        let objects = try log.knownObjects.map { _ in try log.presentObjects() }
        var reason = present != shape || objects != log.knownObjects ? "the schema changed" : nil
        try database.beginReading()
        var change = CatalogChange.nothing
        if tracking == .on {
            log.isThoroughLookDue = true
            change = try advance()
            if log.isBlind, let table = silence.silentTable(by: stamps, takenAt: time, in: log) {
                reason = "the table \(quoted(table)) was written, and no trigger logged it; run stayedge track again"
            }
        } else if reason == nil, try writes?.hasChanged(by: stamps) != false {
            reason = "the database changed"
        }
        (shape, log.knownObjects, isBroken, nextReview) = (present, objects, false, .now + Self.reviewInterval)
        change.fullLoadReason = reason ?? change.fullLoadReason
        return change
    }

    private func advance() throws -> CatalogChange {
        var advanced = cursor
        let wasInDoubt = log.isHistoryInDoubt
        let change = try advanced.advance()
        // These pass, and the same entries are then read again: that takes no full load.
        if let passing = database.connection.failures.first(where: { $0.isAboutALock || $0.isAboutTheConnection }) {
            log.isHistoryInDoubt = wasInDoubt
            throw passing
        }
        cursor = advanced
        return change
    }

    private func lookAtReplication() throws {
        guard maySeeReplication else { return }
        do {
            var place: Int?
            let status = try database.connection.rows("SHOW REPLICA STATUS") { columns in
                place = columns.firstIndex { $0.column.name.hasPrefix("Seconds_Behind_") }
            }
            let delays = status.compactMap { row in place.map { row[$0].flatMap { Int($0) } } }
            lag =
                delays.contains(nil)
                ? "the replica is not replicating"
                : delays.contains { $0 ?? 0 > 3 } ? "the replica is behind its source" : nil
        } catch let error as MySQLError where !error.isAboutTheConnection {
            maySeeReplication = false
        }
    }
}
