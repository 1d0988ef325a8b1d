import StayRules

/// The tables of a source, and which points at which: by its foreign keys, or else by the names of its columns.
final class TableGraph {
    struct Reference {
        let column: String
        /// The words of its name, without `id`.
        let stem: Name
        /// Nil if it only seems to hold ids.
        let table: String?
        let target: String?

        var alias: String { stem.words.joined(separator: "_") }
    }

    private static let rooms = Words.set("room unit apartment suite cabin villa cottage chalet")
    private static let keyWords = Words.set("id fk pk uuid key ref code")

    let tables: any Tables
    private var knownNames: [String: Name] = [:]
    private var knownColumns: [String: [String]?] = [:]
    private var knownReferences: [String: [Reference]] = [:]

    init(_ tables: any Tables) { self.tables = tables }

    func name(of table: String) -> Name {
        if knownNames[table] == nil { knownNames[table] = Name(String(table.split(separator: ".").last ?? "")) }
        return knownNames[table] ?? Name("")
    }

    /// Nil if it cannot be read.
    func columns(of table: String) -> [String]? {
        if knownColumns[table] == nil { knownColumns[table] = .some(try? tables.columns(of: table)) }
        return knownColumns[table] ?? nil
    }

    /// The column that other rows name its rows by.
    func key(of table: String) -> String? {
        let columns = columns(of: table) ?? []
        let own = columns.first { Name($0).key == "id" } ?? (try? tables.primaryKey(of: table)) ?? nil
        return own ?? columns.first { Self.stem(of: $0).map { refers($0, to: table) } == true }
    }

    func hasStays(_ table: String) -> Bool {
        [RowField.startDate, .endDate].allSatisfy {
            RowNames.dated.best(for: $0, among: columns(of: table) ?? []) != nil
        }
    }

    func isPriced(_ table: String) -> Bool { price(in: table) != nil }

    func price(in table: String) -> Claim? {
        ListingNames.listings.best(for: StandardField.pricePerNight, among: columns(of: table) ?? [])?.claim
    }

    func isRoomType(_ table: String) -> Bool {
        let words = name(of: table).words.suffix(2)
        return words.count == 2 && words.contains { ["room", "unit", "accommodation"].contains($0) }
            && words.contains { ["type", "category", "class", "tipo"].contains($0) }
    }

    /// A hotel's rooms, or the apartments or cabins that take their place.
    func isRoom(_ table: String) -> Bool {
        Self.rooms.contains(name(of: table).head) && !isRoomType(table) && !isJunction(table) && !isOfDays(table)
    }

    func isHotel(_ table: String) -> Bool {
        Words.hotelNouns.contains(name(of: table).head) && !isRoomType(table) && !isJunction(table) && !isOfDays(table)
    }

    /// As `unit_days` and `room_dates` are.
    func isOfDays(_ table: String) -> Bool { ["day", "date", "period", "range"].contains(name(of: table).words.last) }

    /// Whether its rows have an address and are no people, as a hotel's are under any name.
    func isBuilding(_ table: String) -> Bool {
        let (name, columns) = (name(of: table), (columns(of: table) ?? []).map { Name($0) })
        let others = [Words.people, Words.stays, Words.asides, Words.set("address location city area district region")]
        return !others.contains { $0.contains(name.head) } && !isRoom(table) && !isRoomType(table)
            && (columns.contains { $0.has(["address", "street"]) } || columns.contains { $0.words == ["city"] })
            && !columns.contains { $0.has(["password", "birth"]) }
    }

    /// Whether it is `booking_room` or `facility_property`: named after a table that it points at, and no such thing itself.
    func isJunction(_ table: String) -> Bool {
        let name = name(of: table)
        return name.words.count > 1
            && references(of: table).contains { $0.table != nil && $0.stem.head == name.head && $0.table != table }
    }

    /// Whether its rows are dates that the prices of another table may point at.
    func isSeason(_ table: String) -> Bool {
        name(of: table).has(["season", "period"]) && hasStays(table) && !name(of: table).has(Words.stays)
    }

    func isNamedOnlyByDatedRows(_ table: String) -> Bool {
        let others = tables.names.filter {
            !references(of: $0, to: { $0 == table }).isEmpty && name(of: $0).head != "booking"
        }
        return !others.isEmpty
            && others.allSatisfy {
                hasStays($0) || RowNames.dated.best(for: RowField.date, among: columns(of: $0) ?? []) != nil
            }
    }

    func isRatePlan(_ table: String) -> Bool { name(of: table).words.suffix(2) == ["rate", "plan"] }

    func references(of table: String) -> [Reference] {
        if let known = knownReferences[table] { return known }
        let declared = (try? tables.foreignKeys(of: table)) ?? []
        let columns = columns(of: table) ?? declared.map(\.column)
        let references = columns.compactMap { column -> Reference? in
            let stem = Self.stem(of: column)
            if let key = declared.first(where: { $0.column == column }) {
                let other = tables.names.first { $0.lowercased() == key.table.lowercased() }
                return Reference(
                    column: column, stem: stem ?? Name(column), table: other ?? key.table,
                    target: key.target ?? other.flatMap(self.key))
            }
            let name = stem ?? Name(column)
            // `unit_no` here, and as the key of `units`.
            if stem == nil, name.words.count > 1, case let thing = Name(name.words.dropLast().joined(separator: " ")),
                let other = tables.names.first(where: {
                    $0 != table && self.name(of: $0).head == thing.head && key(of: $0) == column
                })
            {
                return Reference(column: column, stem: thing, table: other, target: column)
            }
            // In the plural, it counts them.
            guard name.holders.isEmpty, stem != nil || !name.leafKey.hasSuffix("s"),
                stem != nil || name.words.allSatisfy({ Words.listingNouns.contains($0) || $0 == "type" }),
                !name.words.isEmpty
            else { return nil }
            // `hotel_room_type_id` is of `hotel_room_types` before it is of `room_types`.
            func distance(_ table: String) -> Int {
                self.name(of: table).words == name.words ? 0 : self.name(of: table).words.count
            }
            let others = tables.names.filter { refers(name, to: $0) }.sorted { distance($0) < distance($1) }
            guard others.first != table else { return nil }
            return Reference(column: column, stem: name, table: others.first, target: others.first.flatMap(key))
        }
        knownReferences[table] = references
        return references
    }

    func references(of table: String, to others: (String) -> Bool) -> [Reference] {
        references(of: table).filter { $0.table != table && $0.target != nil && $0.table.map(others) == true }
    }

    /// Whether `room` is the stem for `rooms`, `tbl_room` or `shop_room`, but not for `booking_rooms` beside `rooms`.
    private func refers(_ stem: Name, to table: String) -> Bool {
        let words = name(of: table).words
        return !stem.words.isEmpty
            && (words.suffix(stem.words.count) == stem.words[...] || stem.words.suffix(words.count) == words[...])
    }

    /// `room` for `room_id`, `id_room` and `roomFk`. Nil for a name that is no key's.
    private static func stem(of column: String) -> Name? {
        let words = Name(column).words
        guard words.count > 1, words.contains(where: keyWords.contains),
            words.last.map(keyWords.contains) == true || keyWords.contains(words[0])
        else {
            return nil
        }
        return Name(words.filter { !keyWords.contains($0) }.joined(separator: " "))
    }
}
