import StayCatalog
import StayEngine
import StayFormats
import StayTracking
import StayWriting

/// A SQLite file, which is told by its content when it is read and by its name when it is written.
package struct SQLiteEngine: DatabaseEngine {
    private let path: String

    package static func maskedAddress(_ location: String) -> String? { nil }

    package static func writer(for location: String) -> (any CatalogWriter)? {
        [".sqlite", ".sqlite3", ".db"].contains(where: location.lowercased().hasSuffix)
            ? SQLiteCatalogWriter(path: location) : nil
    }

    package init?(location: String) throws {
        path = location
        // To open and close a file that a connection holds would drop this process's locks on it.
        if SQLiteConnection.isOpen(path) { return }
        let signature = Array("SQLite format 3\0".utf8)
        var start = [UInt8](repeating: 1, count: signature.count)
        _ = try start.withMutableBytes { try InputFile(path: location).makeSource().read(into: $0) }
        guard start == signature else { return nil }
    }

    package func reader(options: CatalogOptions) throws -> CatalogReader {
        let connection = try RollbackFile(path: path)?.copy() ?? SQLiteConnection(path: path, mode: .readOnly)
        try connection.execute("BEGIN")
        return try CatalogReader(database: SQLiteDatabase(connection), name: path, options: options) {
            try? connection.execute("ROLLBACK")
        }
    }

    package func follower(options: CatalogOptions, from bookmark: Bookmark?) throws -> any DatabaseFollower {
        try SQLiteFollower(path: path, options: options, from: bookmark)
    }

    package func keeper() throws -> any LogKeeper { try SQLiteLogKeeper(path: path) }
}
