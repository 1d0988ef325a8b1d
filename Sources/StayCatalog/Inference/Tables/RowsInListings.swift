import StayRules

/// A table of listings whose rows are something else too: a season, a night, a booking, a closure, a price or a room each.
struct RowsInListings {
    private typealias Rows = (kind: PartKind, columns: [Profile.Node])

    private static let changes = Set((RowField.dates + RowField.changes + [.cancelled]).map(\.stringValue))
    private static let ofRooms = Words.set("pricePerNight weekendPrice guests maxAdults maxChildren roomCount")
    private static let whereabouts = Words.set("place city region country latitude longitude coordinates geometry")

    /// Unsettled if a listing's rows disagree on its own terms, so that its dates are a question.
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
        let varying = repeated == nil ? [] : nodes.filter { $0 !== key && $0.varies(for: key) }
        let isSure = repeated != nil && (!hasRowIDs || key === keys[0])
        guard Self.fields(of: varying).isDisjoint(with: Self.whereabouts),
            let rows = Self.dates(in: nodes, for: key, repeatsSurely: isSure)
                ?? (isSure ? Self.undated(nodes, varying: varying, for: key) : nil)
        else { return nil }
        let steady = Self.fields(of: nodes.filter { node in !varying.contains { $0 === node } }).union(["id"])
        let disagrees = varying.contains { node in
            let name = Name(node.path)
            return !rows.columns.contains { $0 === node } && !name.isTimestamp
                && (!Self.fields(of: [node]).isSubset(of: steady)
                    || ChargeNames.use(of: name, node) != nil && rows.kind != .bookings
                    || Visibility.use(inListing: name, node, hasBookings: false) != nil)
        }
        kind = disagrees && rows.kind != .roomTypes ? .unsettled : rows.kind
        self.key = key.path
        let columns = (rows.columns + varying).map(\.path).withoutRepeats
        self.columns = columns
        others = profile.root.children.map(\.path).filter { $0 != key.path && !columns.contains($0) }
    }

    /// The column that a question is about.
    var doubted: String? { kind == .unsettled ? columns.first : nil }

    /// The listings, which go by the key and leave the other columns alone.
    func narrowing(_ listings: Mapping.Part) -> Mapping.Part {
        var part = listings
        if let doubted {
            part.bindings.append(Binding(doubted, .question(.dates(readableAs: []))))
            return part
        }
        let isTitle = !Name(key).has(Words.references.union(["id", "uuid"])) && part.paths(of: "title").isEmpty
        part.bindings += [Binding(key, .field("id"))] + (isTitle ? [Binding(key, .field("title"))] : [])
        part.bindings += columns.map { Binding($0, .ignored) }
        return part
    }

    /// - Parameter stated: What the config says of these rows.
    func part(of table: String?, stated: Mapping.Part?) -> Mapping.Part? {
        guard kind != .unsettled else { return nil }
        var part = stated ?? Mapping.Part(kind, table: table ?? "")
        part.bindings += [Binding(key, .field("listingId"))] + others.map { Binding($0, .ignored) }
        return part
    }

    /// The first column is the start.
    private static func dates(in nodes: [Profile.Node], for key: Profile.Node, repeatsSurely: Bool) -> Rows? {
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
            guard repeatsSurely, let date = first(.date), date.countsDays(for: key) else { return nil }
            return (.calendar, [date] + named())
        }
        let name = Name(start.path)
        guard key.isUnique || repeatsSurely || !start.isEverEmpty && name.has(["checkin", "arrival"]) else {
            return nil
        }
        if name.has(Words.closures) { return (.closures, [start, end]) }
        let namesGuest = !name.has(Words.openings) && nodes.contains { $0.mostly(.text) && isGuestsName(Name($0.path)) }
        guard name.has(["booked", "reserved", "occupied", "checkin", "arrival"]) || namesGuest else {
            // Dates beside nothing else that changes may as well be bookings.
            let changes = named().contains { !$0.mostly(.date) && $0.varies(for: key) }
            return repeatsSurely ? (changes ? .calendar : .unsettled, [start] + named()) : nil
        }
        let statuses = named().filter {
            Name($0.path).has(["booking", "cancelled"]) || namesGuest && $0.isNamed(as: .status)
        }
        return (.bookings, [start, end] + statuses)
    }

    private static func isGuestsName(_ name: Name) -> Bool {
        let words = name.words.filter { !["name", "surname", "first", "last", "lead"].contains($0) }
        return [["guest"], ["customer"], ["client"], ["renter"], ["tenant"], ["booked", "by"], ["reserved", "by"]]
            .contains(words)
    }

    private static func undated(_ nodes: [Profile.Node], varying: [Profile.Node], for key: Profile.Node) -> Rows? {
        let namesRoom = varying.contains { node in
            let words = Name(node.path).words
            return words.first == "room"
                && words.dropFirst().allSatisfy(["type", "name", "number", "category", "class"].contains)
        }
        if namesRoom, Name(key.path).has(Words.hotelNouns) {
            return (
                .roomTypes,
                nodes.filter {
                    Name($0.path).words.first == "room" || !fields(of: [$0], in: .roomTypes).isDisjoint(with: ofRooms)
                }
            )
        }
        // With no other column for what it holds, a row's party is that.
        let hasCapacity = fields(of: nodes.filter { node in !varying.contains { $0 === node } }).contains("guests")
        guard hasCapacity, varying.count == 2,
            UndatedPrices.verdict(on: varying, named: Name("prices"), owner: key, isOnlyPrice: true) == .part(.calendar)
        else { return nil }
        return (.calendar, varying)
    }

    private static func fields(of nodes: [Profile.Node], in kind: PartKind = .listings) -> Set<String> {
        Set(
            nodes.flatMap { node in
                NameTable.of(kind).claims(of: Name(node.path)).joined().filter { node.fits($0, in: kind) }.map(\.field)
            })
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
