import StayCatalog
import StayTracking

/// The change log of a PostgreSQL database.
///
/// Transactions commit in any order, so no counter can say how far a reader has come. Each entry holds its
/// transaction's id instead, and a position is a whole snapshot: the exact set of transactions that had committed.
struct PostgresChangeLog: PositionedChangeLog {
    struct Position: Equatable {
        /// Every transaction before this one had ended.
        var oldestRunning: String
        /// No transaction from this one on had been seen to commit...
        var firstUnseen: String
        /// ...nor had these earlier ones, as an array.
        var running: String
        /// A restart may follow a failover or a restore, which can undo commits and reuse their ids.
        var serverStart: String
        /// How much a standby has replayed; nil on a primary.
        var replayed: String?
        /// On a standby, the transactions from `firstUnseen` on whose entries were seen, as an array.
        var exceptions = "{}"
    }

    let database: PostgresDatabase
    /// Where the log is, or would be.
    let place: PostgresLogPlace
    /// Whether to find a query's tables by running its first rows too, which shows those that functions read.
    var triesQueries = false

    var entriesTable: String { place.entries }
    var connection: PostgresConnection { database.connection }

    func position() throws -> Position {
        var position = try Self.snapshot(on: connection)
        guard position.replayed != nil else { return position }
        let seen =
            "SELECT ARRAY(SELECT DISTINCT transaction_id FROM \(place.entries) WHERE transaction_id >= $1 ORDER BY 1)"
        position.exceptions = try connection.query(seen, [position.firstUnseen])[0, 0] ?? "{}"
        return position
    }

    /// A position that needs no log. It moves with every commit on the server.
    static func snapshot(on connection: PostgresConnection) throws -> Position {
        // Where replay is not shown, the snapshot stands in while no transaction is under way, and else the clock.
        let replayed =
            connection.showsReplay
            ? "pg_last_wal_replay_lsn()"
            : "CASE WHEN pg_snapshot_xmin(present) = pg_snapshot_xmax(present) THEN present::text ELSE clock_timestamp()::text END"
        // A standby's snapshot does not list its running transactions, so there all from the oldest count as unseen.
        let row = try connection.query(
            """
            SELECT pg_snapshot_xmin(present),
                CASE WHEN pg_is_in_recovery() THEN pg_snapshot_xmin(present) ELSE pg_snapshot_xmax(present) END,
                ARRAY(SELECT pg_snapshot_xip(present)),
                extract(epoch FROM pg_postmaster_start_time()),
                CASE WHEN pg_is_in_recovery() THEN \(replayed) END
            FROM pg_current_snapshot() AS present
            """)
        return Position(
            oldestRunning: row[0, 0] ?? "", firstUnseen: row[0, 1] ?? "", running: row[0, 2] ?? "",
            serverStart: row[0, 3] ?? "", replayed: row[0, 4])
    }

    func entries(from seen: Position, to present: Position) throws -> UnseenEntries {
        guard present.serverStart == seen.serverStart else {
            return UnseenEntries(gap: "the database server restarted")
        }
        guard present != seen else { return UnseenEntries() }
        // The upper bound leaves out entries restored from another server, whose ids may lie in this one's future.
        let unseen = """
            (transaction_id >= '\(seen.firstUnseen)' AND transaction_id < pg_snapshot_xmax(pg_current_snapshot())
                OR transaction_id = ANY('\(seen.running)')) AND transaction_id <> ALL('\(seen.exceptions)')
            """
        // Pruning leaves an entry of its own, which names the newest transaction that it deleted.
        let found = try connection.query(
            "SELECT count(*) > 0, bool_or(pruned_through >= $1) FROM \(place.entries) WHERE \(unseen)",
            [seen.oldestRunning])
        guard found[0, 0] == "t" else { return UnseenEntries() }
        return UnseenEntries(
            condition: "\(unseen) AND pruned_through IS NULL",
            gap: found[0, 1] == "t" ? "the change log was pruned" : nil)
    }

    /// An entry's crowd is its transaction. If some must be left out, they are the largest.
    func edits(where condition: String, since seen: Position) throws -> LoggedEdits {
        let sizes = try connection.query(
            "SELECT transaction_id, count(*) FROM \(place.entries) WHERE \(condition) GROUP BY 1 ORDER BY 2, 1 DESC")
        var logged = LoggedEdits()
        var crowds: [String: Int] = [:]
        var total = 0
        for row in 0..<sizes.count {
            let size = sizes[row, 1].flatMap { Int($0) } ?? 0
            total += size
            logged.isCut = total > ChangeLogFormat.maxUnreadEntries
            if !logged.isCut { crowds[sizes[row, 0] ?? ""] = size }
        }
        guard !crowds.isEmpty else { return logged }
        let select = """
            SELECT listing_id, transaction_id::text FROM \(place.entries)
            WHERE transaction_id = ANY('{\(crowds.keys.joined(separator: ","))}') AND pruned_through IS NULL
            """
        try database.forEachRow(of: select) { cells in
            guard let id = logged.id(in: cells[0]) else { return }
            let crowd: Int? = if case .text(let transaction) = cells[1] { crowds[transaction.string] } else { nil }
            logged.edits.append(LoggedEdits.Edit(id: id, crowd: crowd ?? total))
        }
        return logged
    }
}
