import StayFormats
import StayRules

/// A database as a source.
final class DatabaseTables: Tables {
    let database: any Database
    let names: [String]
    let noun = "table"
    /// Set once they have been read.
    private(set) var settingsQuery: DatabaseQuery?
    private let isTracked: Bool
    let mayUseThreads: Bool
    private var knownTablesBehind: [String: [String]] = [:]
    private var views: [String: Bool] = [:]

    init(_ database: any Database, isTracked: Bool, mayUseThreads: Bool = false) throws {
        self.mayUseThreads = mayUseThreads
        self.database = database
        self.isTracked = isTracked
        names = try database.tableNames()
    }

    /// A table of names and values, or an application's own with one row.
    func settings(besideListings table: String?) throws -> RawSettings {
        var settings = RawSettings()
        let own = names.first { FieldName.key($0) == "settings" }
        guard
            let name = own
                ?? names.first(where: {
                    Name($0).head == "setting" && Name($0).words.count == 2
                        && ["app", "site", "system", "platform", "global"].contains(Name($0).words[0])
                }),
            name != table, try own != nil || database.isReadable(name)
        else { return settings }
        let query = try DatabaseQuery(Mapping.Part(.unsettled, table: name), reading: nil, in: self)
        func column(_ keys: String...) -> String? { query.paths.first { keys.contains(FieldName.key($0)) } }
        let (key, value) = (column("name", "key", "settingkey"), column("value", "settingvalue"))
        // One whose rows point at others is theirs.
        guard
            try (key != nil && value != nil)
                || database.foreignKeys(of: name).isEmpty
                    && column("userid", "listingid", "propertyid", "hotelid") == nil
        else { return settings }
        let parser = JSONParser()
        try DatabaseSource(database, query, isTracked: isTracked).read(key != nil && value != nil ? .all : .first(1)) {
            row in
            let record = try row.record.get()
            guard let key = key.flatMap({ record[$0] }), let cell = value.flatMap({ record[$0] }) else {
                for cell in record.children where cell.kind != .null {
                    settings.adopt(cell.key.string, json: cell.json)
                }
                return
            }
            // People type EUR for "EUR".
            let json = ((cell.kind == .string ? try? parser.parse(cell.text) : nil) ?? cell).json
            if own == nil {
                settings.adopt(key.text.string, json: json)
            } else {
                try settings.set(key.text.string, to: json)
            }
        }
        settingsQuery = query
        return settings
    }

    func spelling(of text: String, for kind: PartKind) throws -> String {
        if let table = names.first(where: { $0 == text })
            ?? names.first(where: { FieldName.key($0) == FieldName.key(text) })
        {
            return table
        }
        guard text.contains(where: \.isWhitespace) else {
            throw FormatError("it has no table \(quoted(text)) for the \(kind); it has: \(listed(names))")
        }
        return text
    }

    func title(of part: Mapping.Part) -> String {
        names.contains(part.table ?? "") ? "table \(printable(part.table ?? ""))" : "the SELECT for \(part.kind)"
    }

    /// Those of a table come from the engine's catalog, so that a lock on one that is of no concern holds nothing up.
    func columns(of table: String) throws -> [String] {
        guard names.contains(table), try database.isReadable(table) else {
            return try database.columns(of: "SELECT * FROM \(relation(table)) AS source").map(\.name)
        }
        return try database.columnNames(of: table)
    }

    func rows(of part: Mapping.Part, reading paths: Set<String>?) throws -> any RecordSource {
        DatabaseSource(
            database, try DatabaseQuery(part, reading: paths, in: self), isTracked: isTracked,
            mayUseThreads: mayUseThreads)
    }

    func primaryKey(of table: String) throws -> String? {
        names.contains(table) ? try database.primaryKey(of: table) : nil
    }
    func foreignKeys(of table: String) throws -> [ForeignKey] {
        names.contains(table) ? try database.foreignKeys(of: table) : []
    }

    func origin(ofColumn column: String, in table: String) throws -> (table: String, column: String)? {
        guard !names.contains(table) || isSecondary(table) else { return nil }
        return try database.origin(ofColumn: column, in: "SELECT * FROM \(relation(table)) AS source")
    }

    func tablesBehind(_ table: String) -> [String] {
        guard !names.contains(table) || isSecondary(table) else { return [table] }
        if knownTablesBehind[table] == nil {
            let read = (try? database.tablesRead(by: "SELECT * FROM \(relation(table)) AS source")) ?? []
            knownTablesBehind[table] = names.filter { name in
                ((try? database.table(named: name)) ?? nil).map(read.contains) == true
            }
        }
        return knownTablesBehind[table] ?? []
    }

    func isSecondary(_ table: String) -> Bool {
        if views[table] == nil { views[table] = ((try? database.table(named: table)) ?? nil) == nil }
        return views[table] == true
    }

    func isReserved(_ table: String) -> Bool { table == settingsQuery?.table }

    func glancing<Result>(_ body: () throws -> Result) throws -> Result { try database.glancing(body) }

    /// As it is written after FROM.
    func relation(_ table: String) -> String {
        names.contains(table) ? SQL.identifier(table) : "(\(Self.trimmed(table))\n)"
    }

    static func trimmed(_ select: String) -> String {
        String(select.reversed().drop { $0.isWhitespace || $0 == ";" }.reversed())
    }
}
