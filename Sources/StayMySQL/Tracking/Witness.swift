import StayCatalog

/// How many rows one listing has in a table, by the log's account.
///
/// TRUNCATE fires no trigger, and no cheap query tells of it. But it takes this listing's rows too, and however the
/// table is filled again, they are then fewer than the log makes them.
struct Witness {
    /// Nil where no row names a listing. The count is then only 1 for a table with rows, or 0.
    var listing: String?
    var count = 0
    private var hasArrivals = false

    init(listing: String?, count: Int) { (self.listing, self.count) = (listing, count) }

    init(in table: String, of log: MySQLChangeLog) throws {
        if let (entry, idColumn) = log.logged[table], let idColumn {
            let named =
                "\(SQL.identifier(idColumn.name)) IS NOT NULL AND NOT \(log.database.condition(isBlank: idColumn))"
            listing = try log.database.rows(
                "SELECT \(entry) FROM \(SQL.identifier(table)) AS source WHERE \(named) LIMIT 1"
            ).first?[0]
        }
        count = try presentCount(in: table, of: log)
    }

    /// Whether the table may have rows, and this none to lose with them.
    var isSpent: Bool { hasArrivals && (listing == nil || count <= 0) }
    var needsRenewal: Bool { listing == nil || count <= 0 }

    mutating func note(_ entry: Cell, growth: Int) {
        hasArrivals = true
        if case .text(let text) = entry, let listing, text.elementsEqual(listing.utf8) { count += growth }
    }

    func holds(in table: String, of log: MySQLChangeLog) throws -> Bool {
        try presentCount(in: table, of: log) >= count
    }

    private func presentCount(in table: String, of log: MySQLChangeLog) throws -> Int {
        guard let listing, let (entry, idColumn) = log.logged[table], let idColumn else {
            return try log.database.rows("SELECT 1 FROM \(SQL.identifier(table)) LIMIT 1").count
        }
        // A collation may take other ids for this one.
        let isIts =
            "\(log.database.condition(idColumn, isOneOf: [listing])) AND CAST(\(entry) AS BINARY) = \(MySQLConnection.literal(listing))"
        return try log.database.rows("SELECT COUNT(*) FROM \(SQL.identifier(table)) AS source WHERE \(isIts)")[0][0]
            .flatMap { Int($0) } ?? 0
    }
}
