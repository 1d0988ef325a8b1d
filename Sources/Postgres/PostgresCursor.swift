/// A large result, fetched in batches. It lives until its transaction ends, and several can be open at once.
package struct PostgresCursor {
    private static let batchSize = 2000

    private let connection: PostgresConnection
    private let name: String

    /// The batch that holds the current row.
    package private(set) var batch: PostgresRows
    /// The current row's index in `batch`.
    package private(set) var row = -1

    /// Starts one SELECT, inside a transaction.
    package init(_ sql: String, _ parameters: [String?] = [], on connection: PostgresConnection) throws(PostgresError) {
        connection.cursorCount += 1
        self.connection = connection
        name = "stayedge_\(connection.cursorCount)"
        try connection.query("DECLARE \(name) NO SCROLL CURSOR FOR \(sql)", parameters)
        batch = try connection.query("FETCH \(Self.batchSize) FROM \(name)")
    }

    /// Moves to the next row; false when there is none.
    package mutating func step() throws(PostgresError) -> Bool {
        row += 1
        if row == Self.batchSize {
            batch = try connection.query("FETCH \(Self.batchSize) FROM \(name)")
            row = 0
        }
        return row < batch.count
    }
}
