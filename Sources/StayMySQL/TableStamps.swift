/// When the server says that each table was made and last written. It costs no reading of rows.
///
/// They count whole seconds and are lost in a restart, so they can tell that a table changed, but not that it did not.
struct TableStamps {
    struct Stamp: Equatable {
        let engine, made: String?
        let written: Int?
    }

    private(set) var byTable: [String: Stamp] = [:]
    private var now = 0

    init(in database: MySQLDatabase) throws {
        let rows = try database.rows(
            """
            SELECT table_name, engine, create_time, UNIX_TIMESTAMP(update_time), UNIX_TIMESTAMP()
            FROM information_schema.tables WHERE table_schema = DATABASE()
            """)
        for row in rows {
            byTable[row[0] ?? ""] = Stamp(
                engine: row[1], made: row[2], written: row[3].flatMap(Double.init).map { Int($0) })
            now = row[4].flatMap { Int($0) } ?? now
        }
    }

    /// Whether one was written in the last second, so that another write might leave its stamp the same.
    func areFresh(_ tables: some Sequence<String>) -> Bool {
        tables.contains { byTable[$0]?.written.map { now - $0 < 2 && $0 <= now + 1 } == true }
    }

    func changed(among tables: some Sequence<String>, since earlier: TableStamps) -> [String] {
        tables.filter { byTable[$0] != earlier.byTable[$0] }.sorted()
    }
}
