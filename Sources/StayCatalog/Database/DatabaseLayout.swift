import StayFormats

/// Which tables of a database hold a catalog's parts.
package struct DatabaseLayout {
    private static let listingTables = FieldName.list(
        """
        listings listing hotels hotel properties property stays rentals accommodations apartments homes units rooms
        """)
    private static let availabilityTables = FieldName.list(
        "calendar calendars bookings booking reservations reservation availability availabilities blockedDates blocks")

    package let listings: DatabaseQuery
    package private(set) var calendar: DatabaseQuery?
    package private(set) var bookings: DatabaseQuery?
    /// Two columns: a listing's id and an amenity's name.
    package private(set) var amenities: DatabaseQuery?
    /// Two columns: a name and a value.
    package private(set) var settings: DatabaseQuery?
    private(set) var notices: [String] = []

    private let database: any Database
    private let tables: [String]

    package var queries: [DatabaseQuery] { [listings, calendar, bookings, amenities, settings].compactMap(\.self) }

    /// For finding the tables, whether or not this role may see their rows.
    package init(_ database: any Database, options: CatalogOptions) throws {
        let config = try options.configPath.map(CatalogConfig.init(path:)) ?? CatalogConfig()
        try self.init(finding: database, config: config, names: FieldNames(configured: config.fields))
    }

    /// For reading the rows.
    init(_ database: any Database, config: CatalogConfig, names: FieldNames) throws {
        try self.init(finding: database, config: config, names: names)
        notices += try database.requireEveryRow(of: self)
    }

    private init(finding database: any Database, config: CatalogConfig, names: FieldNames) throws {
        self.database = database
        tables = try database.tableNames()
        var listings =
            try config.listings.map { [tables] in try Self.query(configured: $0, for: "listings", database, tables) }
            ?? Self.findListings(database, tables: tables, names: names)
        listings.idColumn = names.best(for: .id, among: listings.columns.map(\.name)).map { listings.columns[$0] }
        self.listings = listings

        calendar = try entries(
            configured: config.calendar ?? tables.first { FieldName.key($0) == "calendar" }, for: "calendar")
        bookings = try entries(configured: config.bookings, for: "bookings")
        let finder = AmenityTables(database: database, tables: tables, listings: listings.table)
        if var found = try config.amenities.map({
            try finder.read(Self.query(configured: $0, for: "amenities", database, tables))
        }) ?? finder.find() {
            found.idColumn = found.columns.first
            amenities = found
        }
        settings = try findSettings()
        guard config.calendar == nil, config.bookings == nil else { return }
        for table in tables where table != calendar?.table && Self.looksLikeAvailability(table) {
            notices.append(
                "The table \(quoted(table)) is not read. To block its dates, name it in a config file, "
                    + "or give a SELECT of listing_id, start_date and end_date: \"bookings\": \(quoted(table))")
        }
    }

    static func looksLikeAvailability(_ name: String) -> Bool { availabilityTables.contains(FieldName.key(name)) }

    private static func query(configured text: String, for part: String, _ database: any Database, _ tables: [String])
        throws -> DatabaseQuery
    {
        if let table = tables.first(where: { $0 == text })
            ?? tables.first(where: { FieldName.key($0) == FieldName.key(text) })
        {
            return try DatabaseQuery(database, table: table)
        }
        guard text.contains(where: \.isWhitespace) else {
            throw FormatError("it has no table \(quoted(text)) for the \(part); it has: \(listed(tables))")
        }
        return try DatabaseQuery(database, select: text, name: "the SELECT for \(part)")
    }

    private static func findListings(_ database: any Database, tables: [String], names: FieldNames) throws
        -> DatabaseQuery
    {
        if let own = tables.first(where: { FieldName.key($0) == "listings" }) {
            return try DatabaseQuery(database, table: own)
        }
        // A view of something that is gone, or a table that may not be read, is simply no candidate.
        let queries = tables.filter { !looksLikeAvailability($0) }.compactMap {
            try? DatabaseQuery(database, table: $0)
        }
        let priced = queries.filter { names.best(for: .pricePerNight, among: $0.columns.map(\.name)) != nil }
        func usual(_ queries: [DatabaseQuery]) -> [DatabaseQuery] {
            queries.filter { listingTables.contains(FieldName.key($0.table ?? "")) }
        }
        let candidates = [usual(priced), priced, usual(queries), queries].first { !$0.isEmpty } ?? []
        guard let first = candidates.first else { throw FormatError("it has no table of listings") }
        guard candidates.count == 1 else {
            throw FormatError(
                "more than one table could be the listings: \(listed(candidates.compactMap(\.table))); "
                    + "say which in a config file (--config): \"listings\": \(quoted(first.table ?? ""))")
        }
        return first
    }

    private func entries(configured text: String?, for part: String) throws -> DatabaseQuery? {
        guard let text else { return nil }
        var query = try Self.query(configured: text, for: part, database, tables)
        let columns = query.columns.map(\.name)
        do throws(FormatError) {
            query.idColumn = query.columns[try CalendarField.idColumn(among: columns)]
        } catch {
            throw FormatError("\(query.name): \(error); a SELECT in the config's \"\(part)\" can rename them")
        }
        return query
    }

    private func findSettings() throws -> DatabaseQuery? {
        guard let table = tables.first(where: { FieldName.key($0) == "settings" }) else { return nil }
        let query = try DatabaseQuery(database, table: table)
        guard let name = query.column(named: ["name", "key"]), let value = query.column(named: ["value"])
        else { return nil }
        return try DatabaseQuery(database, table: table, columns: [name, value])
    }
}
