import Postgres
import StayCatalog

/// The change log of a PostgreSQL database.
///
/// Transactions commit in any order, so no counter can say how far a reader has come. Each entry holds its
/// transaction's id instead, and a position is a whole snapshot: the exact set of transactions that had committed.
struct PostgresChangeLog: ChangeLog {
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

    static let channel = "stayedge"
    static let log = ChangeLogTable.entries
    static let plan = ChangeLogTable.plan

    let database: PostgresDatabase

    var connection: PostgresConnection { database.connection }

    func position() throws -> Position {
        var position = try snapshot()
        guard position.replayed != nil else { return position }
        let seen = "SELECT ARRAY(SELECT DISTINCT transaction_id FROM \(Self.log) WHERE transaction_id >= $1 ORDER BY 1)"
        position.exceptions = try connection.query(seen, [position.firstUnseen])[0, 0] ?? "{}"
        return position
    }

    /// A position that needs no log. It moves with every commit on the server.
    func snapshot() throws -> Position {
        // A standby's snapshot does not list its running transactions, so there all from the oldest count as unseen.
        let row = try connection.query(
            """
            SELECT pg_snapshot_xmin(present),
                CASE WHEN pg_is_in_recovery() THEN pg_snapshot_xmin(present) ELSE pg_snapshot_xmax(present) END,
                ARRAY(SELECT pg_snapshot_xip(present)),
                extract(epoch FROM pg_postmaster_start_time()),
                CASE WHEN pg_is_in_recovery() THEN pg_last_wal_replay_lsn() END
            FROM pg_current_snapshot() AS present
            """)
        return Position(
            oldestRunning: row[0, 0] ?? "", firstUnseen: row[0, 1] ?? "", running: row[0, 2] ?? "",
            serverStart: row[0, 3] ?? "", replayed: row[0, 4])
    }

    func entries(from seen: Position, to present: Position) throws -> UnseenEntries {
        guard present.serverStart == seen.serverStart else { return .unknown("the database server restarted") }
        guard present != seen else { return .none }
        // The upper bound leaves out entries restored from another server, whose ids may lie in this one's future.
        let unseen = """
            (transaction_id >= '\(seen.firstUnseen)' AND transaction_id < pg_snapshot_xmax(pg_current_snapshot())
                OR transaction_id = ANY('\(seen.running)')) AND transaction_id <> ALL('\(seen.exceptions)')
            """
        // Pruning leaves an entry of its own, which names the newest transaction that it deleted.
        let pruned = try connection.query(
            "SELECT FROM \(Self.log) WHERE \(unseen) AND pruned_through >= $1 LIMIT 1", [seen.oldestRunning])
        return pruned.count > 0
            ? .unknown("the change log was pruned") : .rows(where: "\(unseen) AND pruned_through IS NULL")
    }

    func prune(olderThan seconds: Int) throws -> Int {
        let deleted = try connection.query(
            """
            WITH deleted AS (DELETE FROM \(Self.log) WHERE changed_at <= now() - make_interval(secs => $1) RETURNING 1)
            SELECT count(*) FROM deleted
            """, [String(seconds)])
        return deleted[0, 0].flatMap { Int($0) } ?? 0
    }

    /// A digest of all that decides what a catalog's queries mean: the visible and the tracked tables with their
    /// columns, partitions and triggers, and the views. PostgreSQL tells only a superuser's triggers of such changes.
    func schemaDigest() throws -> String? {
        try connection.query(
            """
            WITH tracked AS (
                SELECT tgrelid AS oid, string_agg(oid || ' ' || tgenabled::text, ',' ORDER BY oid) AS triggers
                FROM pg_trigger WHERE tgname LIKE 'stayedge\\_%' GROUP BY tgrelid)
            SELECT md5(string_agg(concat_ws(' ', c.oid, relname, triggers,
                CASE WHEN triggers IS NOT NULL THEN relfilenode END,
                (SELECT string_agg(attname || ' ' || atttypid, ',' ORDER BY attnum)
                 FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0),
                (SELECT string_agg(xmin::text, ',' ORDER BY oid) FROM pg_rewrite WHERE ev_class = c.oid)
            ), ';' ORDER BY c.oid))
            FROM pg_class AS c LEFT JOIN tracked USING (oid)
            WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND relpersistence <> 't' AND c.oid >= 16384
                AND (triggers IS NOT NULL OR NOT relispartition AND pg_table_is_visible(c.oid))
            """)[0, 0]
    }
}
