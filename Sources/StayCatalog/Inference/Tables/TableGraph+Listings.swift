import StayFormats
import StayRules

/// Chooses the tables of listings, room types and rooms.
extension TableGraph {
    private static let usualHeads = Words.listingNouns.union(
        Words.set("stay result data value record feature item row document doc hit edge"))
    private static let otherHeads = [
        Words.asides.subtracting(["ad", "post", "document"]), Words.seasons, Words.fees, Words.taxes, Words.calendars,
        Words.closures, ["booking"],
    ]

    /// Nil where they are the whole file.
    func chooseListings(given: Mapping) throws -> String? {
        if let known = try given.listings.table.map({ try tables.spelling(of: $0, for: .listings) })
            ?? tables.onlyListings(given: self)
        {
            return known.isEmpty ? nil : known
        }
        let candidates = candidatesForListings()
        guard let first = candidates.first else { throw FormatError("it has no \(tables.noun) of listings") }
        guard candidates.count == 1 || tables.takesFirstOfEquals else {
            throw FormatError(
                "more than one \(tables.noun) could be the listings: \(listed(candidates)); "
                    + "say which in a config file (--config): \(ConfigValue.setting("listings", first))")
        }
        return first
    }

    func hasUsualName(_ table: String) -> Bool { Self.usualHeads.contains(name(of: table).head) || isRoomType(table) }

    /// The tables that could be the listings, of the likeliest sort.
    func candidatesForListings() -> [String] {
        if let own = tables.names.first(where: { FieldName.key($0) == "listings" }) { return [own] }
        let readable = tables.names.filter { columns(of: $0)?.isEmpty == false }
        let eligible = readable.filter { table in
            let name = name(of: table)
            return !isJunction(table) && !isOfDays(table) && (hasUsualName(table) || !isBelowListings(table))
                && !Self.otherHeads.contains { $0.contains(name.head) }
                && !(hasStays(table) && (!hasUsualName(table) || name.has(Words.stays.subtracting(["rental"]))))
        }
        let priced = eligible.filter(isPriced)
        let sure = priced.filter { price(in: $0)?.standing != .guess }
        let tiers = [
            sure.filter(hasUsualName), priced.filter(hasUsualName),
            eligible.filter { hasUsualName($0) && isReferredTo($0) && !name(of: $0).has(["feature"]) }, sure, priced,
            eligible.filter(hasUsualName),
            eligible, readable.filter { !$0.contains(".") || !Self.otherHeads.joined().contains(name(of: $0).head) },
        ]
        let found = (tiers.first { !$0.isEmpty } ?? []).map { hotels(of: $0) ?? $0 }.withoutRepeats
        // Beside its rooms, a table of their types is only where some of their fields are.
        let rooms = found.filter { table in
            !found.contains { other in isRoom(other) && !references(of: other, to: { $0 == table }).isEmpty }
        }
        let preferred =
            [
                rooms.filter { !tables.isSecondary($0) && !isRoomType($0) }, rooms.filter { !tables.isSecondary($0) },
                rooms,
            ].first { !$0.isEmpty } ?? found
        return preferred.count > 1 && preferred.contains(where: isReferredTo)
            ? preferred.filter(isReferredTo) : preferred
    }

    /// Whether its rows have no name, and point at others that have one and hold guests.
    private func isBelowListings(_ table: String) -> Bool {
        func has(_ field: StandardField, _ table: String) -> Bool {
            ListingNames.listings.best(for: field, among: columns(of: table) ?? []) != nil
        }
        return !has(.title, table) && !references(of: table, to: { has(.title, $0) && has(.guests, $0) }).isEmpty
    }

    private func isReferredTo(_ table: String) -> Bool {
        tables.names.contains { other in !references(of: other, to: { $0 == table }).isEmpty }
    }

    /// The table whose rooms or room types this one has.
    func hotels(of table: String) -> String? {
        guard isRoom(table) || isRoomType(table) || isRatePlan(table) else { return nil }
        let above = references(of: table, to: { isRoomType($0) || isRoom($0) }).compactMap(\.table)
        let below = tables.names.filter { isRoom($0) && !references(of: $0, to: { $0 == table }).isEmpty }
        // A bare name above whole homes is only where they are, as a ski resort is.
        let isHome = !isRoomType(table) && !isRatePlan(table) && !Words.roomNouns.contains(name(of: table).head)
        func isWhole(_ other: String) -> Bool {
            guard isHotel(other) else { return name(of: table).has(["room"]) && !isHome && isBuilding(other) }
            return !(isHome && name(of: other).head == "resort" && columns(of: other)?.count ?? 0 <= 3)
        }
        return ([table] + above + below).compactMap { references(of: $0, to: isWhole).first?.table }.first
    }

    /// The table whose rows are offered, and the one whose rows are only counted.
    /// - Parameter belongs: Whether a table's rows each lead to a listing.
    func rooms(under listings: String, isPriced hasOwnPrice: Bool, belongs: (String) -> Bool) -> (
        types: String?, counted: String?
    ) {
        let others = tables.names.filter { $0 != listings && !tables.isSecondary($0) }
        func points(_ table: String, at other: String) -> Bool { !references(of: table, to: { $0 == other }).isEmpty }
        // An apartment may have rooms of its own.
        let candidates = others.filter { isRoom($0) && belongs($0) }
        let rooms = candidates.filter { table in !candidates.contains { points(table, at: $0) } }.min {
            name(of: $0).words.count < name(of: $1).words.count
        }
        guard !isRoomType(listings) else { return (nil, rooms.flatMap { points($0, at: listings) ? $0 : nil }) }
        guard !isRoom(listings) || !hasOwnPrice else { return (nil, nil) }
        let types = others.first { isRoomType($0) && belongs($0) && !points(listings, at: $0) }
        if let types {
            let isSoldByRoom = rooms.map { rooms in
                isPriced(rooms) && (!isPriced(types) || others.contains { $0 != rooms && points($0, at: rooms) })
            }
            if isSoldByRoom != true { return (types, rooms.flatMap { points($0, at: types) ? $0 : nil }) }
        }
        guard let rooms else { return (nil, nil) }
        // A home that has a price may list its bedrooms.
        let isOffered =
            !hasOwnPrice || isPriced(rooms) || name(of: listings).head == "hotel"
            || !references(of: rooms, to: isPriced).filter { $0.table != listings }.isEmpty
        return (isOffered ? rooms : nil, nil)
    }
}
