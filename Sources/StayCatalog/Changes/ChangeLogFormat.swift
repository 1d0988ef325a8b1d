/// What `stayedge track` adds to a database, in SQLite and PostgreSQL alike.
package enum ChangeLogFormat {
    package static let version = 1
    /// One row for each edit: the id of the listing that it touched, or NULL where anything may have changed.
    package static let logTable = "stayedge_changes"
    /// One row for each table that has triggers, with the format's version.
    package static let planTable = "stayedge_tracking"
    /// Past this many listings at once, a full reload is about as quick, and leaves a better index.
    static let maxListingsPerChange = 50_000

    static func requireSupported(_ found: Int) throws(TrackingError) {
        guard found > version else { return }
        throw TrackingError(
            "its change log has format \(found), and this stayedge reads only up to \(version); upgrade it")
    }
}

/// Why a database cannot be tracked, or why its change log cannot be trusted.
package struct TrackingError: Error, CustomStringConvertible {
    package let description: String

    init(_ description: String) { self.description = description }
}
