/// Going on from a position in another process, and after the server has restarted.
extension PostgresChangeLog {
    func place(of position: Position) throws -> [String]? {
        let server = try serverState()
        guard server.start == position.serverStart else { return nil }
        return try [position.oldestRunning, position.firstUnseen, position.running, position.exceptions]
            + [server.meaning, server.run, witness(to: position)]
    }

    func position(at place: [String]) throws -> Position? {
        let server = try serverState()
        guard place.count == 7, place[4] == server.meaning else { return nil }
        let seen = Position(
            oldestRunning: place[0], firstUnseen: place[1], running: place[2], serverStart: server.start,
            exceptions: place[3])
        return try place[5] == server.run || (witness(to: seen) == place[6] && !tracksAnUnloggedTable()) ? seen : nil
    }

    /// `meaning` is all that decides what the catalog's queries give, and `run` changes with each restart or crash.
    private func serverState() throws -> (meaning: String, start: String, run: String) {
        let circumstances = try PostgresCircumstances(in: connection)
        let who = try connection.query(
            """
            SELECT concat_ws(' ', oid, current_user, current_schemas(true), (
                SELECT array_agg(setconfig::text ORDER BY setdatabase, setrole) FROM pg_db_role_setting
                WHERE setdatabase IN (0, pg_database.oid)
                    AND setrole IN (0, (SELECT oid FROM pg_roles WHERE rolname = session_user))))
            FROM pg_database WHERE datname = current_database()
            """)
        let start = try Self.snapshot(on: connection).serverStart
        return (
            "\(who[0, 0] ?? "") \(circumstances.schema ?? "")", start, "\(start) \(circumstances.statisticsReset ?? "")"
        )
    }

    /// Every edit has an entry, so one that is undone lowers their count, or leaves its id to an entry of a later time.
    private func witness(to seen: Position) throws -> String {
        try connection.query(
            """
            SELECT concat_ws(' ', count(*), extract(epoch FROM min(changed_at)), extract(epoch FROM max(changed_at)))
            FROM \(entriesTable) WHERE transaction_id < $1 AND transaction_id <> ALL($2) OR transaction_id = ANY($3)
            """, [seen.firstUnseen, seen.running, seen.exceptions])[0, 0] ?? ""
    }

    /// A crash empties such a table, and fires no trigger.
    private func tracksAnUnloggedTable() throws -> Bool {
        try connection.finds(
            """
            SELECT FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid
            WHERE tgname LIKE 'stayedge\\_%' AND relpersistence = 'u'
            """)
    }
}
