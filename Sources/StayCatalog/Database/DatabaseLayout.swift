import StayFormats
import StayModel

/// The queries that a database's mapping comes to.
package struct DatabaseLayout {
    /// The listings' comes first.
    package private(set) var queries: [DatabaseQuery] = []
    private let database: any Database
    private var roomTypeOwners: RoomTypeOwners?
    /// The SELECTs of those in which leaving out a row sells nothing twice.
    private var optional: [String] = []
    /// Those in which a row that names no listing may be meant for all.
    private var general: [DatabaseQuery] = []

    package var listings: DatabaseQuery { queries[0] }

    /// For finding the tables, whether or not this role may see their rows.
    package init(_ database: any Database, options: CatalogOptions) throws {
        let config = try CatalogConfig(path: options.configPath)
        let tables = try DatabaseTables(database, isTracked: true)
        var parts = try Inference(tables, config: config, options: options).mappedParts()
        self.init(tables, parts: &parts, isTracked: true)
    }

    /// Also has the parts read the rows that leave their hotel blank.
    init(_ tables: DatabaseTables, parts: inout MappedParts, isTracked: Bool) {
        database = tables.database
        func query(of part: MappedPart) -> DatabaseQuery? { (part.rows as? DatabaseSource)?.query }
        if let part = parts.tables.first(where: { $0.mapping.kind == .roomTypes }), let types = query(of: part),
            let id = types.column(at: part.mapping.paths(of: "id").first), let hotel = types.idColumn
        {
            roomTypeOwners = RoomTypeOwners(relation: types.relation, id: id, hotel: hotel)
        }
        for place in parts.tables.indices {
            guard let roomTypeOwners, case let part = parts.tables[place], part.mapping.kind.isDated,
                var query = query(of: part),
                let hotel = query.idColumn, let path = part.mapping.paths(of: "roomType").first,
                let room = query.column(at: path),
                room.name == path, part.mapping.paths(of: "listingId") == [hotel.name]
            else { continue }
            query.strays = StrayRows(hotel: hotel, room: room, roomTypes: roomTypeOwners)
            parts.tables[place].rows = DatabaseSource(
                database, query, isTracked: isTracked, mayUseThreads: tables.mayUseThreads)
        }
        let all = [parts.listings] + parts.tables
        queries = all.compactMap(query) + [tables.settingsQuery].compactMap(\.self)
        optional = all.filter { $0.mapping.kind == .listings || $0.mapping.kind.isDescriptive }.compactMap {
            query(of: $0)?.select
        }
        general = parts.tables.filter { $0.mapping.mayHaveRowsForAll }.compactMap(query)
    }

    /// Such rows bear on every listing, and a change log, which goes by listing, does not tell of them.
    package func hasRowsOfNoListing() throws -> Bool {
        try general.contains { query in
            guard let id = query.idColumn else { return false }
            let blanks = ([id] + [query.strays?.room].compactMap(\.self)).map { "\(SQL.identifier($0.name)) IS NULL" }
            var isFound = false
            try database.forEachRow(
                of: "SELECT 1 FROM \(query.relation) AS source WHERE \(blanks.joined(separator: " AND ")) LIMIT 1"
            ) { _ in isFound = true }
            return isFound
        }
    }

    func readsClock() throws -> Bool {
        let clocks: Set = [
            "now", "current_date", "current_time", "current_timestamp", "localtimestamp", "clock_timestamp",
            "statement_timestamp", "transaction_timestamp", "curdate", "curtime", "sysdate", "utc_date",
            "utc_timestamp",
        ]
        func words(of sql: String) -> Set<String> {
            Set(sql.lowercased().split { !$0.isLetter && !$0.isNumber && $0 != "_" }.map(String.init))
        }
        var (texts, unread) = (queries.map(\.select), try database.tableNames())
        while let used = texts.popLast().map(words) {
            guard used.isDisjoint(with: clocks) else { return true }
            let named = unread.partition { words(of: $0).isSubset(of: used) }
            texts += try unread[named...].compactMap(database.definition)
            unread.removeSubrange(named...)
        }
        return false
    }

    /// Returns notices of the rows that the engine leaves out, where that is harmless.
    func requireEveryRow() throws -> [String] {
        try database.requireEveryRow(of: queries) { optional.contains($0.select) }
    }

    /// The listings that ids in a change log may stand for. A table with no column for the listing is logged by the id
    /// of a room or a booking, so each id may be one of those; reading a listing again for nothing does no harm.
    func listings(behind logged: [ListingID]) throws -> [ListingID] {
        let prefix = StrayRows.logPrefix
        let ids = logged.filter { !$0.description.hasPrefix(prefix) }
        var found = Set(ids)
        for lookup in ids.isEmpty ? [] : queries.flatMap(\.joins.lookups).withoutRepeats {
            let condition = database.condition(try database.columns(of: lookup)[0], isOneOf: ids.map(\.description))
            try database.forEachRow(of: "SELECT listing FROM (\(lookup)) AS source WHERE \(condition)") { cells in
                if let id = ListingID(cells[0]) { found.insert(id) }
            }
        }
        let strays = logged.map(\.description).filter { $0.hasPrefix(prefix) }.map {
            String($0.dropFirst(prefix.count))
        }
        if let roomTypeOwners, !strays.isEmpty {
            try found.formUnion(roomTypeOwners.hotels(of: strays, in: database).values)
        }
        return Array(found)
    }
}

extension Mapping.Part {
    /// In stayedge's own table a blank id is a slip. In an application's it often means every listing.
    var mayHaveRowsForAll: Bool {
        !kind.isDescriptive && ![.unsettled, .bookings, .roomTypes, .rooms].contains(kind)
            && label != PartKind.calendar.rawValue
    }
}
