import StayModel

/// The rows of a calendar or of bookings that leave their hotel blank, and belong to it only by their room type.
package struct StrayRows {
    /// Goes before a room type's id, where a change log has that for want of a listing's.
    package static let logPrefix = "room type "
    private static let few = 100

    let hotel: DatabaseColumn
    package let room: DatabaseColumn
    let roomTypes: RoomTypeOwners

    /// The text is the same in each query and in the index that `track` adds, so that the one can use the other.
    package static func condition(isBlank column: String) -> String { "coalesce(CAST(\(column) AS text), '') = ''" }

    /// The same column in a table behind a view or a SELECT.
    package func roomColumn(among columns: [String]) -> String? {
        columns.first { $0 == room.name } ?? RowNames.dated.best(for: RowField.roomType, among: columns)?.name
    }

    /// The hotel of each room type that such rows of `query` name, by the room type's id.
    /// - Parameter hotels: Those that matter, or nil for all.
    func hotels(in query: DatabaseQuery, among hotels: [String]?, of database: any Database) throws
        -> [String: ListingID]
    {
        func rooms(_ keyword: String, naming ids: [String]? = nil, _ limit: String = "") throws -> [String] {
            var rooms: [String] = []
            try database.forEachRow(
                of: """
                    SELECT \(keyword) \(SQL.identifier(room.name)) FROM \(query.relation) AS source
                    WHERE \(condition(naming: ids, in: database)) \(limit)
                    """
            ) { rooms.append(ListingID($0[0])?.description ?? "") }
            return rooms
        }
        let first = try rooms("ALL", "LIMIT \(Self.few)")
        guard !first.isEmpty else { return [:] }
        let wanted = try hotels.map { try roomTypes.ids(ofHotels: $0, in: database) }
        guard wanted != [] else { return [:] }
        // While they are few, the column is not held against ids that its type may refuse, as an enum's does.
        var named = Set(try first.count < Self.few ? first : rooms("DISTINCT", naming: wanted))
        if let wanted { named.formIntersection(wanted) }
        guard !named.isEmpty else { return [:] }
        return try roomTypes.hotels(of: hotels == nil ? nil : Array(named), in: database)
            .filter { named.contains($0.key) }
    }

    /// Holds for the stray rows of these room types, or of any.
    func condition(naming rooms: [String]?, in database: any Database) -> String {
        let isStray = database.condition(isBlank: hotel)
        return rooms.map { "\(isStray) AND \(database.condition(room, isOneOf: $0))" } ?? isStray
    }
}

/// Which room types are which hotel's.
struct RoomTypeOwners {
    /// As SQL.
    let relation: String
    let id, hotel: DatabaseColumn

    func ids(ofHotels hotels: [String], in database: any Database) throws -> [String] {
        try Array(owners(where: database.condition(hotel, isOneOf: hotels), in: database).keys)
    }

    /// The hotel of each of `ids`, or of every id. One that several hotels use, such as `double`, tells none.
    func hotels(of ids: [String]?, in database: any Database) throws -> [String: ListingID] {
        try owners(of: ids, in: database).compactMapValues { $0.count == 1 ? $0.first : nil }
    }

    func owners(of ids: [String]?, in database: any Database) throws -> [String: Set<ListingID>] {
        try owners(where: ids.map { database.condition(id, isOneOf: $0) } ?? "true", in: database)
    }

    private func owners(where condition: String, in database: any Database) throws -> [String: Set<ListingID>] {
        var owners: [String: Set<ListingID>] = [:]
        let columns = "\(SQL.identifier(id.name)), \(SQL.identifier(hotel.name))"
        try database.forEachRow(of: "SELECT \(columns) FROM \(relation) AS source WHERE \(condition)") {
            if let room = ListingID($0[0]), let owner = ListingID($0[1]) {
                owners[room.description, default: []].insert(owner)
            }
        }
        return owners
    }
}
