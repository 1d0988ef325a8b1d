import SQLite
import StayModel

/// The rows of a calendar or of bookings that leave their hotel blank, and belong to it only by their room type.
package struct StrayRows {
    /// Goes before a room type's id, where a change log has that for want of a listing's.
    package static let logPrefix = "room type "

    let hotel: DatabaseColumn
    package let room: DatabaseColumn
    let roomTypes: RoomTypeOwners

    /// The text is the same in each query and in the index that `track` adds, so that the one can use the other.
    package static func condition(isBlank column: String) -> String { "coalesce(CAST(\(column) AS text), '') = ''" }

    /// The hotel of each room type that such rows of `query` name, by the room type's id.
    /// - Parameter hotels: Those that matter, or nil for all.
    func hotels(in query: DatabaseQuery, among hotels: [String]?, of database: any Database) throws
        -> [String: ListingID]
    {
        let candidates = try hotels.map { try roomTypes.ids(ofHotels: $0, in: database) }
        guard candidates != [] else { return [:] }
        var named = Set<String>()
        let select = "SELECT DISTINCT \(SQL.identifier(room.name)) FROM \(query.relation) AS source"
        try database.forEachRow(of: "\(select) WHERE \(condition(naming: candidates, in: database))") {
            if let id = ListingID($0[0]) { named.insert(id.description) }
        }
        guard !named.isEmpty else { return [:] }
        // An id that several hotels use, such as `double`, tells none.
        return try roomTypes.hotels(of: hotels == nil ? nil : Array(named), in: database)
            .filter { named.contains($0.key) && $0.value.count == 1 }.compactMapValues(\.first)
    }

    /// Holds for the stray rows of these room types, or of any.
    func condition(naming rooms: [String]?, in database: any Database) -> String {
        let isStray = Self.condition(isBlank: SQL.identifier(hotel.name))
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

    /// The hotels that have a room type with each of `ids`, or with any id.
    func hotels(of ids: [String]?, in database: any Database) throws -> [String: Set<ListingID>] {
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
