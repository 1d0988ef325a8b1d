import StayCatalog

/// All that can change a catalog without an entry in its log. PostgreSQL tells only a superuser's triggers of such things.
struct PostgresCircumstances: Equatable {
    /// A crash can undo commits while the server's start time stays, but it also resets the statistics.
    let statisticsReset: String?
    /// A digest of what decides the meaning of a catalog's queries, and whether the triggers have seen every edit.
    let schema: String?

    /// A row's `xmin` moves with each change to it, so it also tells of one that has been changed back.
    init(in connection: PostgresConnection) throws {
        let row = try connection.query(
            """
            WITH tracked AS (
                SELECT tgrelid AS oid, string_agg(oid || ' ' || xmin, ',' ORDER BY oid) AS triggers
                FROM pg_trigger WHERE tgname LIKE 'stayedge\\_%' GROUP BY tgrelid),
            parts (part) AS (
                SELECT concat_ws(' ', c.oid, relname, triggers, reloptions, relowner, relrowsecurity,
                    CASE WHEN relrowsecurity THEN row_security_active(c.oid) END,
                    CASE WHEN triggers IS NOT NULL OR relname = $2 THEN c.xmin || ' ' || relfilenode END,
                    (SELECT string_agg(concat_ws(' ', attname, atttypid, CASE WHEN relname = $1 THEN xmin END), ','
                        ORDER BY attnum) FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0),
                    (SELECT string_agg(xmin::text, ',' ORDER BY oid) FROM pg_rewrite WHERE ev_class = c.oid),
                    (SELECT string_agg(inhrelid::text, ',' ORDER BY inhrelid) FROM pg_inherits
                     WHERE inhparent = c.oid AND triggers IS NOT NULL),
                    (SELECT string_agg(xmin || ' ' || ARRAY(
                        SELECT pg_has_role(nullif(grantee, 0), 'USAGE') FROM unnest(polroles) AS grantee)::text, ','
                        ORDER BY oid) FROM pg_policy WHERE polrelid = c.oid),
                    CASE WHEN relname = $1 THEN ARRAY(
                        SELECT oid FROM pg_constraint WHERE conrelid = c.oid
                        UNION SELECT indexrelid FROM pg_index WHERE indrelid = c.oid AND indisunique
                        UNION SELECT oid FROM pg_trigger WHERE tgrelid = c.oid ORDER BY 1) END)
                FROM pg_class AS c LEFT JOIN tracked USING (oid)
                WHERE relkind IN ('r', 'p', 'v', 'm', 'f', 'c') AND relpersistence <> 't' AND c.oid >= 16384
                    AND (triggers IS NOT NULL OR relkind IN ('v', 'c') OR relname = $2
                        OR NOT relispartition AND pg_table_is_visible(c.oid))
                UNION ALL SELECT oid || ' ' || enumlabel || ' ' || xmin FROM pg_enum
                UNION ALL SELECT oid || ' ' || xmin FROM pg_proc
                    WHERE oid >= 16384 AND NOT pg_is_other_temp_schema(pronamespace)
                        AND pronamespace <> pg_my_temp_schema()
                UNION ALL SELECT oid || ' ' || xmin FROM pg_namespace
                    WHERE oid IN (SELECT relnamespace FROM pg_class WHERE relname = $1))
            SELECT (SELECT extract(epoch FROM stats_reset) FROM pg_stat_bgwriter),
                md5(string_agg(part, ';' ORDER BY part COLLATE "C"))
            FROM parts
            """, [ChangeLogTable.entries, ChangeLogTable.plan])
        statisticsReset = row[0, 0]
        schema = row[0, 1]
    }

    /// Why what was read under `earlier` may no longer hold; nil if it does.
    func change(since earlier: PostgresCircumstances) -> String? {
        if statisticsReset != earlier.statisticsReset { return "the database server may have crashed" }
        return schema == earlier.schema ? nil : "the schema changed"
    }
}
