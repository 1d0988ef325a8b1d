import Postgres
import StayCatalog
import StayRules
import StaySystem

/// Follows a PostgreSQL database. NOTIFY only shortens the wait: what has changed is always asked of the log.
final class PostgresFollower: DatabaseFollower {
    /// Also the time between attempts to reconnect.
    private static let pollInterval = Duration.milliseconds(250)
    private static let schemaInterval = Duration.seconds(1)

    private enum Link {
        /// The connection that loaded the catalog, not yet set up for following.
        case new
        case up
        case down(any Error)
    }

    private var cursor: LogCursor<PostgresChangeLog>
    private var link = Link.new
    private var snapshot: PostgresChangeLog.Position
    private var schema: String?
    private var nextPoll = ContinuousClock.now
    private var nextSchemaCheck = ContinuousClock.now

    init(url: PostgresURL, options: CatalogOptions) throws {
        let log = PostgresChangeLog(database: try PostgresDatabase(url: url))
        try log.database.beginReading()
        snapshot = try log.snapshot()
        schema = try log.schemaDigest()
        cursor = try LogCursor(log, name: url.description, options: options)
    }

    var reader: CatalogReader { cursor.reader }
    var tracking: Tracking { cursor.tracking }
    private var database: PostgresDatabase { cursor.log.database }

    func read(_ body: (Listing) throws -> Void) throws -> CatalogReport {
        defer { database.endReading() }
        return try reader.read(body)
    }

    func wait(upTo duration: Duration) {
        guard case .up = link else { return pause(for: duration) }
        // The first part lets a burst of commits gather into one change.
        pause(for: duration / 2)
        // A broken connection counts as news too: the poll will tell what is wrong.
        if (try? database.connection.awaitNotification(timeout: duration / 2)) != false { nextPoll = .now }
    }

    func nextChange() throws -> CatalogChange {
        guard .now >= nextPoll else {
            if case .down(let error) = link { throw error }
            return .none
        }
        defer { nextPoll = .now + Self.pollInterval }
        do {
            try connect()
            try database.beginReading()
            defer { database.endReading() }
            return try poll()
        } catch let error as PostgresError where error.isAboutTheStatement {
            return .everything(error.description)
        } catch {
            link = .down(error)
            throw error
        }
    }

    private func connect() throws {
        switch link {
        case .up: return
        case .down: try database.reconnect()
        case .new: break
        }
        database.connection.responseTimeout = .seconds(15)
        // A standby refuses this, and is only polled.
        if tracking == .on { try? database.connection.execute("LISTEN \(PostgresChangeLog.channel)") }
        link = .up
    }

    private func poll() throws -> CatalogChange {
        guard tracking == .on else {
            let present = try cursor.log.snapshot()
            defer { snapshot = present }
            return present == snapshot ? .none : .everything("the database changed")
        }
        if .now >= nextSchemaCheck {
            let present = try cursor.log.schemaDigest()
            nextSchemaCheck = .now + Self.schemaInterval
            defer { schema = present }
            if present != schema { return .everything("the schema changed") }
        }
        return try cursor.advance()
    }
}
