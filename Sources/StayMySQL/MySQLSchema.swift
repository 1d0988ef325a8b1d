import StayCatalog

/// What `information_schema` says of the tables, which it tells without waiting for any of them.
struct MySQLSchema {
    struct Column {
        let name: String
        /// As it was declared, such as `binary(16)`.
        let type: String

        var isInteger: Bool { type.prefix { $0.isLetter }.hasSuffix("int") && type != "point" }
    }

    struct Table {
        /// Nil for a table, and empty for a view that this account may not look into.
        var definition: String?
        var engine = ""
        var isPartitioned = false
        var isReadable = true
        var columns: [Column] = []
        var primaryKey: Column?
        var foreignKeys: [ForeignKey] = []

        var isView: Bool { definition != nil }
        var hasSnapshots: Bool { isView || ["innodb", "rocksdb"].contains(engine.lowercased()) }
    }

    /// The tables behind a SELECT.
    struct Reach {
        var tables: Set<String> = []
        /// Why there may be others.
        var doubt: String?
    }

    private(set) var tables: [String: Table] = [:]
    private let name: String
    private let functions: Set<String>

    init(in database: MySQLDatabase) throws {
        func rows(_ columns: String, from view: String, _ rest: String = "") throws -> [[String]] {
            try database.rows(
                "SELECT \(columns) FROM information_schema.\(view) WHERE table_schema = DATABASE() \(rest)"
            )
            .map { $0.map { $0 ?? "" } }
        }
        name = try database.rows("SELECT DATABASE()")[0][0] ?? ""
        functions = Set(
            try database.rows("SELECT routine_name FROM information_schema.routines WHERE routine_schema = DATABASE()")
                .compactMap { $0[0]?.lowercased() })
        for row in try rows(
            "table_name, table_type, engine, create_options", from: "tables", "AND table_type <> 'SEQUENCE'")
        {
            tables[row[0]] = Table(
                definition: row[1] == "VIEW" ? "" : nil, engine: row[2], isPartitioned: row[3].contains("partitioned"))
        }
        for row in try rows("table_name, view_definition", from: "views") { tables[row[0]]?.definition = row[1] }
        for row in try rows(
            "table_name, column_name, column_type, privileges, extra", from: "columns", "ORDER BY ordinal_position")
        where !row[4].uppercased().contains("INVISIBLE") {
            tables[row[0]]?.columns.append(Column(name: row[1], type: row[2].lowercased()))
            if !row[3].contains("select") { tables[row[0]]?.isReadable = false }
        }
        let parts = try rows(
            "table_name, constraint_name, column_name, referenced_table_name, referenced_column_name",
            from: "key_column_usage")
        for key in Dictionary(grouping: parts, by: { [$0[0], $0[1], $0[3]] }).values.filter({ $0.count == 1 }).map(
            \.[0]
        )
        .sorted(by: { $0[1] < $1[1] }) {
            guard var table = tables[key[0]] else { continue }
            if key[1] == "PRIMARY" { table.primaryKey = table.columns.first { $0.name == key[2] } }
            if !key[3].isEmpty { table.foreignKeys.append(ForeignKey(column: key[2], table: key[3], target: key[4])) }
            tables[key[0]] = table
        }
    }

    /// Whether names keep their case depends on the server's file system.
    func spelling(of table: String) -> String? {
        tables[table] != nil ? table : tables.keys.filter { $0.lowercased() == table.lowercased() }.min()
    }

    /// Goes by the words of the SQL, since a plan shows only aliases.
    func reach(of select: String) -> Reach {
        var (reach, pending, opened) = (Reach(), [select], Set<String>())
        while let sql = pending.popLast().map(SQLWords.init) {
            if let function = sql.calls.first(where: { $0.isQuoted || functions.contains($0.name.lowercased()) }) {
                reach.doubt = "the function \(quoted(function.name)) may read any table"
            }
            for mention in sql.tables {
                guard mention.schema?.lowercased() ?? name.lowercased() == name.lowercased() else {
                    reach.doubt = "the table \(quoted(mention.name)) is in another database"
                    continue
                }
                guard let table = spelling(of: mention.name), opened.insert(table).inserted else { continue }
                switch tables[table]?.definition {
                case nil: reach.tables.insert(table)
                case "": reach.doubt = "this account needs SHOW VIEW to see the tables behind \(quoted(table))"
                case let view?: pending.append(view)
                }
            }
        }
        return reach
    }
}
