import StayCatalog
import StayTracking
import StayWriting

/// All that stayedge does with one kind of database. A value stands for one database, and holds no connection.
package protocol DatabaseEngine: Sendable {
    /// If `location` is the address of a server, that address without its password. Nil if it may be a file's path.
    static func maskedAddress(_ location: String) -> String?

    /// Nil unless the text of `location` asks for this engine. Nothing need be there yet.
    static func writer(for location: String) -> (any CatalogWriter)?

    /// Nil unless what is at `location` is this engine's.
    init?(location: String) throws

    /// Reads the catalog once, as of one instant.
    func reader(options: CatalogOptions) throws -> CatalogReader

    /// - Parameter bookmark: If given, the first changes are all since then. Throws unless they can be told.
    func follower(options: CatalogOptions, from bookmark: Bookmark?) throws -> any DatabaseFollower

    func keeper() throws -> any LogKeeper
}
