import Foundation
import StayCatalog
import StayHandler
import StaySQLite
import StaySources
import StayTracking

@testable import StayLive

/// A SQLite catalog in a scratch folder, with its owner's connection.
final class OwnersDatabase {
    /// The id columns have no type, so that one id can be stored as an integer here and as text there.
    static let usualSchema = """
        CREATE TABLE listings (id, slug TEXT COLLATE NOCASE UNIQUE, price, active BOOLEAN);
        CREATE TABLE calendar (id INTEGER PRIMARY KEY, listing_id, start_date, end_date, blocked, price);
        CREATE TABLE listing_amenities (listing_id, name);
        CREATE TABLE settings (name TEXT PRIMARY KEY, value);
        INSERT INTO listings VALUES (100, 'first', 80, NULL), (101, 'second', 90, NULL);
        """

    let path: String
    let connection: SQLiteConnection
    private let folder = FileManager.default.temporaryDirectory.appending(path: "stayedge-\(UUID())")

    init(_ schema: String = usualSchema, journalMode: String = "wal") throws {
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        path = folder.appending(path: "the owner's 100% ?#.sqlite").path
        connection = try SQLiteConnection(path: path, mode: .create)
        try connection.execute("PRAGMA journal_mode = \(journalMode); PRAGMA synchronous = OFF; \(schema)")
    }

    deinit { try? FileManager.default.removeItem(at: folder) }

    @discardableResult
    func track(_ stated: TrackedTable...) throws -> [TrackedTable] {
        try Tracker(location: path).track(options: CatalogOptions(), stated: stated).tables
    }

    func load() throws -> CatalogGeneration {
        try Reload.load(path, options: CatalogOptions(), log: .discarding, budget: .unlimited).generation.get()
    }
}

extension CatalogGeneration {
    /// The version covers all but the source's order, which the hotels route shows.
    var answers: [String] {
        let handler = Router { [index] in index.snapshot }
        return [index.snapshot.version]
            + ["/api/hotels?limit=50", "/api/listings?checkIn=2031-07-02&checkOut=2031-07-04"].map {
                String(decoding: handler.respond(to: Request(method: "GET", target: $0)).body, as: UTF8.self)
            }
    }

    /// Takes in what is new. Returns the reason if that needs a full load.
    func catchUp() throws -> String? {
        var update = try update()
        while backlogCount > 0, !update.read.isEmpty { update = try self.update() }
        return update.fullLoadReason
    }
}
