/// What a migration changes: which tables and views there are, and how those that matter are made.
struct SchemaShape: Equatable {
    private let tables: [String]
    private let definitions: [[String?]]
    private let plan: [[String?]]?

    init(of used: Set<String>, in database: MySQLDatabase, stamps: TableStamps) throws {
        let used = used.union([MySQLLogObjects.entries, MySQLLogObjects.plan])
        tables = stamps.byTable.map { used.contains($0) ? "\($0) \($1.engine ?? "") \($1.made ?? "")" : $0 }.sorted()
        let names = used.sorted().map(MySQLConnection.literal).joined(separator: ", ")
        definitions =
            try database.rows(
                """
                SELECT table_name, column_name, column_type, collation_name FROM information_schema.columns
                WHERE table_schema = DATABASE() AND table_name IN (\(names)) ORDER BY table_name, ordinal_position
                """)
            + database.rows(
                "SELECT table_name, view_definition FROM information_schema.views WHERE table_schema = DATABASE() ORDER BY 1"
            )
        // It tells that `track` has been run again, to an account that cannot see the triggers.
        plan = try? database.rows("SELECT table_name, seal FROM \(MySQLLogObjects.plan) ORDER BY 1")
    }
}
