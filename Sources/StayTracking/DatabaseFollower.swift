import Postgres
import StayCatalog
import StayModel
import StayRules

/// What has happened in a database since it was last asked.
package enum CatalogChange {
    case none
    /// These listings as they now are, and the ids of those that are gone or can no longer be used.
    case listings(upserts: [Listing], removals: [ListingID], report: CatalogReport)
    /// Only a full reading can tell, for this reason.
    case everything(String)
}

/// How a database's edits become known.
package enum Tracking: Equatable, Sendable {
    /// It has no change log, so any commit means a full reading.
    case off
    case on
    /// As `off`, because its change log cannot be trusted for this reason.
    case faulty(String)
}

/// Reads a database's catalog as of one instant, and then tells what changes after that instant.
package protocol DatabaseFollower: AnyObject {
    var reader: CatalogReader { get }
    var tracking: Tracking { get }

    /// The whole catalog. Call it once, before anything else.
    func read(_ body: (Listing) throws -> Void) throws -> CatalogReport

    /// Quick when nothing has changed. After an error nothing is lost: a later call tells all since the last success.
    func nextChange() throws -> CatalogChange

    /// Why the database itself may be behind the truth, as a standby can be.
    var lag: String? { get }
}

/// A follower of the database at `location`, or nil if that is some other kind of file.
package func databaseFollower(at location: String, options: CatalogOptions) throws -> (any DatabaseFollower)? {
    try CatalogError.naming(PostgresURL.masking(location)) {
        if let url = PostgresURL(location) { return try PostgresFollower(url: url, options: options) }
        return try CatalogReader.isSQLite(location) ? SQLiteFollower(path: location, options: options) : nil
    }
}
