import StayCatalog
import StayEngine
import StayTracking
import StayWriting

/// A PostgreSQL database, which is told by its address.
package struct PostgresEngine: DatabaseEngine {
    private let url: PostgresURL

    package static func maskedAddress(_ location: String) -> String? { PostgresURL(location)?.description }

    package static func writer(for location: String) -> (any CatalogWriter)? {
        PostgresURL(location).map(PostgresCatalogWriter.init)
    }

    package init?(location: String) {
        guard let url = PostgresURL(location) else { return nil }
        self.url = url
    }

    package func reader(options: CatalogOptions) throws -> CatalogReader {
        let database = try PostgresDatabase(url: url)
        return try database.beginReading {
            try CatalogReader(database: database, name: url.description, options: options, finish: database.endReading)
        }
    }

    package func follower(options: CatalogOptions, from bookmark: Bookmark?) throws -> any DatabaseFollower {
        try PostgresFollower(url: url, options: options, from: bookmark)
    }

    package func keeper() throws -> any LogKeeper { PostgresLogKeeper(database: try PostgresDatabase(url: url)) }
}
