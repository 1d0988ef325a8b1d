import StayCatalog
import StayModel
import StayRules

/// What has happened in a database since it was last asked.
package struct CatalogChange {
    /// These listings as they now are.
    package var upserts: [Listing] = []
    /// The ids of those that are gone, or can no longer be used.
    package var removals: [ListingID] = []
    package var report = CatalogReport()
    /// Why only a full reading can tell the rest. The listings may then have been read under outdated settings.
    package var fullLoadReason: String?

    package static var nothing: CatalogChange { CatalogChange() }

    package static func everything(_ reason: String) -> CatalogChange { CatalogChange(fullLoadReason: reason) }

    package var ids: [ListingID] { upserts.map(\.id) + removals }
}

/// How a database's edits become known.
package enum Tracking: Equatable, Sendable {
    /// It has no change log, so any commit means a full reading.
    case off
    case on
    /// As `off`, because its change log cannot be trusted for this reason.
    case faulty(String)
}

/// The tables changed under a reading that could not keep them still. Another reading may well succeed.
package struct TornReading: Error, CustomStringConvertible {
    package let description: String

    package init(_ description: String) { self.description = description }
}

/// Reads a database's catalog as of one instant, and then tells what changes after that instant.
package protocol DatabaseFollower: AnyObject {
    var reader: CatalogReader { get }
    var tracking: Tracking { get }

    /// The whole catalog. Call it once, before anything else, unless the follower was made from a bookmark.
    func read(_ body: (Listing) throws -> Void) throws -> CatalogReport

    /// Where all that has been told so far stands. Nil if nobody could go on from there.
    func bookmark() throws -> Bookmark?

    /// Quick when nothing has changed. After an error nothing is lost: a later call tells all since the last success.
    ///
    /// It reads a few hundred listings at most, the most urgent first, and leaves the others for later calls.
    func nextChange() throws -> CatalogChange

    /// How many listings are known to have changed, and are yet to be read.
    var backlogCount: Int { get }

    /// Has `nextChange` read a batch of these listings next, changed or not. It does nothing unless `tracking` is on.
    func readFirst(_ ids: Set<ListingID>)

    /// Why the database itself may be behind the truth, as a standby can be.
    var lag: String? { get }
}
