import StayCatalog
import StayFormats
import StaySupport
import StayWriting

/// Fills new tables, and then puts them all in the place of the old ones with one statement.
struct MySQLCatalogWriter: CatalogWriter {
    private static let tableNames = ["settings", "listings", "calendar", "room_types", "rate_plans"]
    private static let signature = "Written by stayedge, checksum "

    /// Rows gathered for one INSERT.
    private struct Batch {
        let connection: MySQLConnection
        let statement: String
        var rows = ""

        mutating func append(_ values: [CatalogTables.Value?]) throws {
            rows += "\(rows.isEmpty ? "" : ",")(\(values.map(MySQLCatalogWriter.literal).joined(separator: ",")))"
            if rows.utf8.count > 1 << 20 { try send() }
        }

        mutating func send() throws {
            if !rows.isEmpty { try connection.execute(statement + rows) }
            rows = ""
        }
    }

    let url: MySQLURL

    func write(_ catalog: CatalogContent, _ options: WritingOptions) throws {
        do {
            let database = try MySQLDatabase(url: url)
            let connection = database.connection
            // A value that does not fit must fail, and not be cut.
            try connection.execute("SET SESSION sql_mode = 'ANSI_QUOTES,STRICT_ALL_TABLES', lock_wait_timeout = 60")
            let present = try Self.tableNames.filter(database.tableNames().contains)
            func requireOwn() throws {
                for table in present where !options.isForced { try requireUnbroken(table, in: database) }
            }
            let leftovers = Self.tableNames.flatMap { ["stayedge_new_\($0)", "stayedge_old_\($0)"] }.joined(
                separator: ", ")
            try requireOwn()
            try connection.execute("DROP TABLE IF EXISTS \(leftovers)")
            defer { _ = try? connection.execute("DROP TABLE IF EXISTS \(leftovers)") }
            let written = try fill(connection, with: catalog)
            for table in written {
                let seal = Self.signature + (try checksum(of: "stayedge_new_\(table)", in: database))
                try connection.execute("ALTER TABLE stayedge_new_\(table) COMMENT = '\(seal)'")
            }
            // Somebody may have added a booking meanwhile.
            try requireOwn()
            let moves = present.map { "\($0) TO stayedge_old_\($0)" } + written.map { "stayedge_new_\($0) TO \($0)" }
            try connection.execute("RENAME TABLE \(moves.joined(separator: ", "))")
        } catch let error as MySQLError {
            throw FormatError("cannot write \(url): \(error)")
        }
    }

    /// Returns the names that the tables are to have.
    private func fill(_ connection: MySQLConnection, with catalog: CatalogContent) throws -> [String] {
        let tables = CatalogTables(for: catalog)
        let rest = catalog.listings.makeIterator()
        var next = rest.next()
        let idType = if case .integer = next?.id { "bigint" } else { "varchar(256)" }
        func create<Row>(_ table: String, _ columns: [CatalogTables.Column<Row>], adding keys: String) throws -> Batch {
            let definitions = columns.map { "\(SQL.identifier($0.name)) \(Self.type(of: $0, idType: idType))" }
            try connection.execute(
                """
                CREATE TABLE stayedge_new_\(table) (\(definitions.joined(separator: ", ")), \(keys))
                ENGINE = InnoDB COLLATE = utf8mb4_bin
                """)
            let names = columns.map { SQL.identifier($0.name) }.joined(separator: ", ")
            return Batch(connection: connection, statement: "INSERT INTO stayedge_new_\(table) (\(names)) VALUES ")
        }
        try connection.execute(
            "CREATE TABLE stayedge_new_settings (name varchar(100) PRIMARY KEY, value mediumtext NOT NULL) ENGINE = InnoDB COLLATE = utf8mb4_bin"
        )
        var settings = Batch(connection: connection, statement: "INSERT INTO stayedge_new_settings VALUES ")
        for (name, value) in tables.settings { try settings.append([.text(name), .text(value)]) }
        var listings = try create("listings", tables.listings, adding: "PRIMARY KEY (id)")
        var calendar = try create(
            "calendar", tables.calendar, adding: "id bigint AUTO_INCREMENT PRIMARY KEY, KEY (listing_id)")
        var layers = try tables.layers.map { try create($0.name, $0.columns, adding: "PRIMARY KEY (listing_id, id)") }
        while let listing = next {
            try listings.append(tables.listings.map { $0.value(listing) })
            for row in CatalogTables.calendarRows(of: listing) {
                try calendar.append(tables.calendar.map { $0.value(row) })
            }
            for (index, table) in tables.layers.enumerated() {
                for layer in listing[keyPath: table.layers] {
                    try layers[index].append(table.columns.map { $0.value((listing, layer)) })
                }
            }
            next = rest.next()
        }
        for var batch in [settings, listings, calendar] + layers { try batch.send() }
        return ["settings", "listings", "calendar"] + tables.layers.map(\.name)
    }

    private func requireUnbroken(_ table: String, in database: MySQLDatabase) throws {
        let name = "the table '\(table)' of \(url)"
        let comment = try database.rows(
            "SELECT table_comment FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = '\(table)'"
        ).first?[0]
        guard let comment, comment.hasPrefix(Self.signature) else { throw ForeignData.unknown(name) }
        guard try comment == Self.signature + checksum(of: table, in: database) else { throw ForeignData.changed(name) }
    }

    private func checksum(of table: String, in database: MySQLDatabase) throws -> String {
        let select = "SELECT * FROM \(table)"
        let columns = try database.columns(of: select)
        return Hashing.hex(
            Hashing.hash("\(columns.map(\.name)) \(try database.checksum(of: select, columns: columns))"))
    }

    private static func type<Row>(of column: CatalogTables.Column<Row>, idType: String) -> String {
        switch column.type {
        case .id: "\(idType) NOT NULL"
        case .text where column.name == "id": "varchar(256)"
        case .text, .json: "mediumtext"
        case .integer: "int"
        case .decimal: "decimal(28, 9)"
        case .boolean: "boolean"
        case .date: "date"
        }
    }

    private static func literal(_ value: CatalogTables.Value?) -> String {
        switch value {
        case nil: "NULL"
        case .text(let text): MySQLConnection.literal(text)
        case .decimal(let digits): digits
        case .integer(let number): String(number)
        case .boolean(let flag): flag ? "1" : "0"
        }
    }
}
