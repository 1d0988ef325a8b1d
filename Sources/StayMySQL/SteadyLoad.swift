import StayCatalog
import StayFormats
import StaySystem
import StayTracking

/// A reading of a whole catalog that shows one state of it, though some of its tables may have no snapshots.
///
/// Such tables, as MyISAM's, must have been still for a second before it, and be the same after it.
struct SteadyLoad {
    private static let patience = Duration.seconds(30)

    /// From just before the snapshot.
    let stamps: TableStamps
    /// Those that the catalog is read from, or all where that cannot be told.
    let tables: Set<String>
    let areTablesKnown: Bool
    private let database: MySQLDatabase
    private let queries: [DatabaseQuery]
    private let unsteady: [String]
    /// Set where some tables have no snapshots.
    private(set) var firstChecksum: [String]?

    /// Begins reading and runs `open`. If that meets a locked, replaced or restless table, it starts again.
    static func begin<Opened>(
        in database: MySQLDatabase, pausing pause: (TableStamps) -> Duration = { _ in .zero },
        open: () throws -> (Opened, DatabaseLayout?)
    ) throws -> (result: Opened, load: SteadyLoad) {
        let deadline = ContinuousClock.now + patience
        var restless: [String] = []
        while true {
            let stamps = try TableStamps(in: database)
            if !stamps.areFresh(restless) {
                StaySystem.pause(for: pause(stamps))
                try database.beginReading()
                let outcome = Result { () -> (Opened, SteadyLoad) in
                    let (opened, layout) = try open()
                    return (opened, try SteadyLoad(layout?.queries ?? [], in: database, after: stamps))
                }
                restless = (try? outcome.get().1.unsteady) ?? []
                let isInTheWay = database.connection.failures.contains { $0.isAboutALock || $0.isAboutAReplacedTable }
                guard isInTheWay || stamps.areFresh(restless) else { return try outcome.get() }
                database.endReading()
            }
            guard .now < deadline else {
                throw stamps.areFresh(restless)
                    ? FormatError(advice(restless))
                    : FormatError("another session has kept a table locked for 30 seconds")
            }
            StaySystem.pause(for: .milliseconds(100))
        }
    }

    private init(_ queries: [DatabaseQuery], in database: MySQLDatabase, after stamps: TableStamps) throws {
        let schema = try database.schema()
        let reaches = queries.map { schema.reach(of: $0.select) }
        (self.database, self.queries, self.stamps) = (database, queries, stamps)
        areTablesKnown = reaches.allSatisfy { $0.doubt == nil }
        tables = Set(areTablesKnown ? reaches.flatMap(\.tables) : Array(schema.tables.keys))
        unsteady = tables.filter { schema.tables[$0]?.hasSnapshots == false }.sorted()
        database.buffersResults = !unsteady.isEmpty
        if !unsteady.isEmpty, !stamps.areFresh(unsteady) { firstChecksum = try checksum() }
    }

    /// Call it after the last row, in the same transaction.
    func requireUntorn() throws {
        if database.connection.failures.contains(where: { $0.isAboutALock || $0.isAboutAReplacedTable }) {
            throw TornReading("a table was locked or replaced while it was being read; try again")
        }
        guard let firstChecksum, !database.connection.failures.contains(where: \.isAboutTheConnection) else { return }
        guard try checksum() == firstChecksum,
            try TableStamps(in: database).changed(among: unsteady, since: stamps) == []
        else { throw TornReading(Self.advice(unsteady)) }
    }

    /// Of all that the catalog's queries give.
    func checksum() throws -> [String] { try queries.map { try database.checksum(of: $0.select, columns: $0.columns) } }

    private static func advice(_ tables: [String]) -> String {
        "\(listed(tables)) can be read only between writes, since the engine has no snapshots, and writes left no pause; "
            + "use ALTER TABLE … ENGINE = InnoDB"
    }
}
