import StayRules

/// A table of listings whose rows are something else too: a season, a night, a booking, a closure, a price or a room each.
struct RowsInListings {
    private static let changes = Set((RowField.dates + RowField.changes + [.cancelled]).map(\.stringValue))
    private static let ofRooms = Words.set("pricePerNight weekendPrice guests maxAdults maxChildren roomCount")

    let kind: PartKind
    /// The column that tells which rows are one listing's.
    let key: String
    /// Those that are about the row, and not about its listing.
    private let columns: [String]
    private let others: [String]

    init?(_ profile: Profile, ignoring isIgnored: (String) -> Bool) {
        let nodes = profile.root.children.filter { !isIgnored($0.path) }
        let keys = Self.keys(among: nodes)
        // Beside an id of each row's own, a name that repeats may do so by chance.
        let hasRowIDs = keys.contains { $0.isUnique && Name($0.path).has(["id", "uuid"]) }
        let repeated = keys.first { !$0.isUnique }
        guard let key = repeated ?? keys.first else { return nil }
        let varying = nodes.filter { $0.varies(for: key) }
        let isSure = repeated != nil && (!hasRowIDs || key === keys[0])
        guard
            let (kind, own) = Self.dates(in: nodes, for: key, repeatsSurely: isSure)
                ?? (isSure ? Self.undated(nodes, varying: varying, for: key) : nil)
        else { return nil }
        (self.kind, self.key) = (kind, key.path)
        let columns = (own + varying).map(\.path).filter { $0 != key.path }.withoutRepeats
        self.columns = columns
        others = profile.root.children.map(\.path).filter { $0 != key.path && !columns.contains($0) }
    }

    /// The listings, which go by the key and leave the other columns alone.
    func narrowing(_ listings: Mapping.Part) -> Mapping.Part {
        var part = listings
        let isTitle = !Name(key).has(Words.references.union(["id", "uuid"])) && part.paths(of: "title").isEmpty
        part.bindings += [Binding(key, .field("id"))] + (isTitle ? [Binding(key, .field("title"))] : [])
        part.bindings += columns.map { Binding($0, .ignored) }
        return part
    }

    func part(of table: String?) -> Mapping.Part {
        var part = Mapping.Part(kind, table: table ?? "")
        part.bindings = [Binding(key, .field("listingId"))] + others.map { Binding($0, .ignored) }
        return part
    }

    private static func dates(in nodes: [Profile.Node], for key: Profile.Node, repeatsSurely: Bool)
        -> (PartKind, [Profile.Node])?
    {
        func first(_ field: RowField) -> Profile.Node? {
            nodes.first { $0.mostly(.writtenDate) && $0.isNamed(as: field) }
        }
        func named() -> [Profile.Node] {
            nodes.filter { node in
                RowNames.dated.claims(of: Name(node.path)).joined().contains {
                    changes.contains($0.field) && node.fits($0, in: .calendar)
                } && !node.texts.contains(where: Statuses.isPublicationState) || RateColumns.isOne(node)
            }
        }
        guard let start = first(.startDate), let end = first(.endDate) else {
            return repeatsSurely && first(.date)?.countsDays(for: key) == true ? (.calendar, named()) : nil
        }
        let name = Name(start.path)
        guard key.isUnique || repeatsSurely || !start.isEverEmpty && name.has(["checkin", "arrival"]) else {
            return nil
        }
        if name.has(Words.closures) { return (.closures, [start, end]) }
        let namesGuest = nodes.contains { $0.mostly(.text) && Name($0.path).has(["guest", "customer", "tenant"]) }
        guard name.has(["booked", "reserved", "occupied", "checkin", "arrival"]) || namesGuest else {
            return repeatsSurely ? (.calendar, named()) : nil
        }
        return (
            .bookings,
            [start, end]
                + named().filter {
                    Name($0.path).has(["booking", "cancelled"]) || namesGuest && $0.isNamed(as: .status)
                }
        )
    }

    private static func undated(_ nodes: [Profile.Node], varying: [Profile.Node], for key: Profile.Node)
        -> (PartKind, [Profile.Node])?
    {
        let room = varying.first { node in
            let words = Name(node.path).words
            return words.first == "room"
                && words.dropFirst().allSatisfy(["type", "name", "number", "category", "class"].contains)
        }
        if room != nil, Name(key.path).has(Words.hotelNouns) {
            let own = nodes.filter { node in
                Name(node.path).words.first == "room"
                    || ListingNames.roomTypes.claims(of: Name(node.path)).joined().contains {
                        ofRooms.contains($0.field)
                    }
            }
            return (.roomTypes, own)
        }
        guard
            UndatedPrices.verdict(on: varying, named: Name("prices"), owner: key, isOnlyPrice: true)
                == .part(.calendar),
            varying.count <= 3
        else { return nil }
        return (.calendar, [])
    }

    /// The best first: `property_id`, `id`, and then a name.
    private static func keys(among nodes: [Profile.Node]) -> [Profile.Node] {
        func rank(_ node: Profile.Node) -> Int? {
            let name = Name(node.path)
            if ListingNames.listings.claim(to: ListingPart.id, of: name) != nil { return name.key == "id" ? 1 : 0 }
            let isTitle =
                ListingNames.listings.claim(to: StandardField.title, of: name) != nil
                || name.words.count == 1 && Words.listingNouns.contains(name.head)
            return isTitle && node.mostly(.text) ? 2 : nil
        }
        return nodes.filter { $0.hasEvidence && !$0.isEverEmpty }.compactMap { node in rank(node).map { (node, $0) } }
            .sorted { $0.1 < $1.1 }.map(\.0)
    }
}
