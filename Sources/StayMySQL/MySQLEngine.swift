import StayCatalog
import StayEngine
import StayTracking
import StayWriting

/// A MySQL or MariaDB database, which is told by its address.
package struct MySQLEngine: DatabaseEngine {
    private let url: MySQLURL

    package static func maskedAddress(_ location: String) -> String? { MySQLURL(location)?.description }

    package static func writer(for location: String) -> (any CatalogWriter)? {
        MySQLURL(location).map(MySQLCatalogWriter.init)
    }

    package init?(location: String) {
        guard let url = MySQLURL(location) else { return nil }
        self.url = url
    }

    package func reader(options: CatalogOptions) throws -> CatalogReader {
        let database = try MySQLDatabase(url: url)
        var load: SteadyLoad?
        let opened = try SteadyLoad.begin(in: database) {
            let reader = try CatalogReader(database: database, name: url.description, options: options) {
                defer { database.endReading() }
                try load?.requireUntorn()
            }
            return (reader, reader.layout)
        }
        load = opened.load
        return opened.result
    }

    package func follower(options: CatalogOptions, from bookmark: Bookmark?) throws -> any DatabaseFollower {
        try MySQLFollower(url: url, options: options, from: bookmark)
    }

    package func keeper() throws -> any LogKeeper { MySQLLogKeeper(database: try MySQLDatabase(url: url)) }
}
