import Postgres
import SQLite
import StayCatalog

/// Tables go by `regclass` text here, which is already quoted for SQL.
extension PostgresChangeLog {
    /// Taken from the query's plan, which does not show what the functions that it calls may read.
    func tablesRead(by select: String) throws -> [String] {
        let plan = try connection.query("EXPLAIN (VERBOSE, FORMAT JSON) \(select)")[0, 0]
        return try connection.query(
            """
            SELECT DISTINCT coalesce(pg_partition_root(scanned), scanned)::text
            FROM jsonb_path_query($1, 'strict $.** ? (exists(@."Relation Name"))') AS node,
                to_regclass(format('%I.%I', node ->> 'Schema', node ->> 'Relation Name')) AS scanned
            ORDER BY 1
            """, [plan]
        ).firstColumn
    }

    func columnNames(of table: String) throws -> [String] {
        try database.columns(of: "SELECT * FROM \(table)").map(\.name)
    }

    func trackedTables() throws -> [TrackedTable]? {
        guard try table(named: Self.plan) != nil else { return nil }
        let hasLog = try table(named: Self.log) != nil
        for table in [Self.plan] + (hasLog ? [Self.log] : [])
        where try connection.query("SELECT has_table_privilege($1, 'SELECT')", [table])[0, 0] != "t" {
            throw TrackingError("this role may not read \(table); grant it SELECT there")
        }
        let format = try connection.query("SELECT max(format) FROM \(Self.plan)")[0, 0]
        try ChangeLogFormat.requireSupported(format.flatMap { Int($0) } ?? 0)
        guard hasLog else { return [] }
        let rows = try connection.query("SELECT table_name, id_column FROM \(Self.plan)")
        return (0..<rows.count).map { TrackedTable(name: rows[$0, 0] ?? "", idColumn: rows[$0, 1]) }
    }

    func isIntact(_ table: TrackedTable) throws -> Bool {
        try connection.query(
            """
            SELECT FROM pg_trigger
            WHERE tgrelid = to_regclass($1) AND tgname IN ('stayedge_edit', 'stayedge_truncate') AND tgenabled <> 'D'
            """, [table.name]
        ).count == 2
    }

    func install(_ tables: [TrackedTable]) throws {
        try connection.execute(
            """
            CREATE TABLE IF NOT EXISTS \(Self.log) (
                transaction_id xid8 NOT NULL DEFAULT pg_current_xact_id(),
                listing_id text,
                changed_at timestamptz NOT NULL DEFAULT clock_timestamp(),
                pruned_through xid8);
            CREATE INDEX IF NOT EXISTS \(Self.log)_by_transaction ON \(Self.log) (transaction_id);
            CREATE TABLE IF NOT EXISTS \(Self.plan) (format integer NOT NULL, table_name text NOT NULL, id_column text);
            ALTER TABLE \(Self.log) REPLICA IDENTITY FULL;
            ALTER TABLE \(Self.plan) REPLICA IDENTITY FULL;
            DELETE FROM \(Self.plan);
            INSERT INTO \(Self.log) DEFAULT VALUES
            """)
        try dropFunctions()
        try createFunctions()
        try addTrigger("stayedge_prune", "DELETE", Self.log, "REFERENCING OLD TABLE AS deleted", "stayedge_log_prune()")
        try addTrigger("stayedge_truncate", "TRUNCATE", Self.log, "", "stayedge_log_edit()")
        for table in tables {
            let argument = table.idColumn.map(SQL.literal)
            try addTrigger(
                "stayedge_edit", "INSERT OR UPDATE OR DELETE", table.name, "FOR EACH ROW",
                "stayedge_log_edit(\(argument ?? ""))")
            try addTrigger("stayedge_truncate", "TRUNCATE", table.name, "", "stayedge_log_edit()")
            try connection.query(
                "INSERT INTO \(Self.plan) VALUES (\(ChangeLogFormat.version), $1, $2)", [table.name, table.idColumn])
            if let column = table.idColumn { try index(column, of: table.name) }
            try shareLog(withReadersOf: table.name)
        }
    }

    func uninstall() throws {
        try dropFunctions()
        try connection.execute("DROP TABLE IF EXISTS \(Self.log), \(Self.plan)")
        let indexes = try connection.query(
            """
            SELECT oid::regclass FROM pg_class
            WHERE relkind IN ('i', 'I') AND relname LIKE 'stayedge\\_%' AND pg_table_is_visible(oid)
            """)
        for index in indexes.firstColumn { try connection.execute("DROP INDEX \(index)") }
    }

    /// The functions run with their owner's rights, so that the application's roles need no rights on the log.
    private func createFunctions() throws {
        let schema = try connection.query(
            "SELECT relnamespace::regnamespace FROM pg_class WHERE oid = $1::regclass", [Self.log])
        let log = "\(schema[0, 0] ?? "public").\(Self.log)"
        let traits = "RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp"
        try connection.execute(
            """
            CREATE FUNCTION stayedge_log_edit() \(traits) AS $body$
            BEGIN
                IF TG_NARGS = 0 THEN
                    INSERT INTO \(log) DEFAULT VALUES;
                ELSE
                    -- A column that has been renamed gives NULL, and so a full reload rather than a failed write.
                    INSERT INTO \(log) (listing_id)
                    SELECT DISTINCT edited ->> TG_ARGV[0] FROM unnest(ARRAY[to_jsonb(OLD), to_jsonb(NEW)]) AS edited
                    WHERE edited IS NOT NULL AND edited -> TG_ARGV[0] IS DISTINCT FROM 'null';
                END IF;
                NOTIFY \(Self.channel);
                RETURN NULL;
            END $body$;
            CREATE FUNCTION stayedge_log_prune() \(traits) AS $body$
            BEGIN
                INSERT INTO \(log) (pruned_through) SELECT transaction_id FROM deleted ORDER BY 1 DESC LIMIT 1;
                RETURN NULL;
            END $body$;
            REVOKE ALL ON FUNCTION stayedge_log_edit(), stayedge_log_prune() FROM PUBLIC
            """)
    }

    /// The triggers go with them.
    private func dropFunctions() throws {
        try connection.execute("DROP FUNCTION IF EXISTS stayedge_log_edit(), stayedge_log_prune() CASCADE")
    }

    /// ALWAYS makes it fire for rows that arrive by logical replication too.
    private func addTrigger(_ name: String, _ events: String, _ table: String, _ scope: String, _ call: String) throws {
        try connection.execute(
            """
            CREATE TRIGGER \(name) AFTER \(events) ON \(table) \(scope) EXECUTE FUNCTION \(call);
            ALTER TABLE \(table) ENABLE ALWAYS TRIGGER \(name)
            """)
    }

    /// Lets one listing's rows be read again without a scan, unless an index already does.
    private func index(_ name: String, of table: String) throws {
        let existing = try connection.query(
            """
            SELECT FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[0]
            WHERE indrelid = $1::regclass AND attname = $2 AND indisvalid AND indpred IS NULL
            """, [table, name])
        guard existing.count == 0 else { return }
        let index = SQL.identifier("stayedge_" + "\(table)_\(name)".filter { $0 != "\"" && $0 != "." })
        try connection.execute("CREATE INDEX IF NOT EXISTS \(index) ON \(table) (\(SQL.identifier(name)))")
    }

    private func shareLog(withReadersOf table: String) throws {
        let readers = try connection.query(
            """
            SELECT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
            FROM pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner)))
            WHERE oid = $1::regclass AND privilege_type = 'SELECT'
            """, [table])
        for reader in readers.firstColumn {
            try connection.execute("GRANT SELECT ON \(Self.log), \(Self.plan) TO \(reader)")
        }
    }
}
