import StayCatalog
import StayEngine
import StayFormats
import StayTracking
import StayWriting

/// Where a catalog is: a file's path, or the address of a database server.
package enum Location {
    /// `location` made fit for a message: an address without its passwords, and a path unchanged.
    package static func masking(_ location: String) -> String { maskedAddress(location) ?? location }

    /// Whether it is a local file, which can be watched.
    package static func isFile(_ location: String) -> Bool { maskedAddress(location) == nil }

    /// A follower of the database at `location`, or nil if that is some other kind of file.
    package static func follower(at location: String, options: CatalogOptions, from bookmark: Bookmark? = nil) throws
        -> (any DatabaseFollower)?
    {
        try CatalogError.naming(masking(location)) {
            try database(at: location)?.follower(options: options, from: bookmark)
        }
    }

    /// The writer that `location` asks for, or nil if its name tells no format.
    package static func writer(for location: String) -> (any CatalogWriter)? {
        engines.lazy.compactMap { $0.writer(for: location) }.first
            ?? (location.lowercased().hasSuffix(".json") ? JSONCatalogWriter(path: location) : nil)
    }

    fileprivate static func database(at location: String) throws -> (any DatabaseEngine)? {
        for engine in engines {
            if let database = try engine.init(location: location) { return database }
        }
        return nil
    }

    private static func maskedAddress(_ location: String) -> String? {
        engines.lazy.compactMap { $0.maskedAddress(location) }.first
    }
}

/// A class's own initializer cannot return an instance that was made elsewhere, and a protocol's can.
package protocol OpenedByLocation {}

extension CatalogReader: OpenedByLocation {}

extension OpenedByLocation where Self == CatalogReader {
    /// Opens a file, whose format is told from its content, or a database server's address.
    package init(location: String, options: CatalogOptions = CatalogOptions()) throws(CatalogError) {
        let name = Location.masking(location)
        self = try CatalogError.naming(name) {
            try Location.database(at: location)?.reader(options: options)
                ?? CatalogReader(file: InputFile(path: location), name: name, options: options)
        }
    }
}

extension Tracker {
    package init(location: String) throws {
        let name = Location.masking(location)
        let keeper = try CatalogError.naming(name) {
            guard let database = try Location.database(at: location) else {
                throw TrackingError("it is no SQLite database; a server reloads other files by itself when they change")
            }
            return try database.keeper()
        }
        self.init(name: name, keeper: keeper)
    }
}
