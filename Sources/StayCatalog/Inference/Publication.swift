import StayRules

/// Which of a source's other fields are returned: those that `publish` names, and under `*` all that seem harmless.
struct Publication {
    enum Verdict {
        case published
        /// Its name looks private, and `publish` does not name it.
        case withheld
        case unlisted
        /// It is returned as one of the listing's own fields, or has the name of one.
        case taken
    }

    /// Lists that hold guests' names, codes or what a seller pays.
    private static let neverWhole = Words.set(
        "calendar closures openDates fees taxes promotions childPrices roomTypes ratePlans reviews promoCode units")

    let isAsked: Bool
    let hidesWhereabouts: Bool
    private let named: Set<String>
    private let publishesAll: Bool
    private let reserved: Set<String>

    init(publish: [String], hidesWhereabouts: Bool, schema: Schema) {
        isAsked = !publish.isEmpty
        named = Set(publish.map(FieldName.key)).subtracting([""])
        publishesAll = publish.contains("*")
        self.hidesWhereabouts = hidesWhereabouts
        reserved = Set(
            schema.fields.map(\.name) + [
                "", "id", "calendar", "fees", "taxes", "promotions", "childPrices", "roomTypes", "ratePlans",
            ])
    }

    func names(_ path: String) -> Bool { !named.isEmpty && named.contains(FieldName.key(path)) }

    func verdict(on path: String, in part: Mapping.Part) -> Verdict {
        let own = part.bindings.filter { $0.path == path }
        let fields = own.compactMap(\.field)
        let isStays = fields.contains("bookings") || own.contains { if case .dates? = $0.doubt { true } else { false } }
        if isStays, names(path) { return .published }
        let sure = NameTable.of(part.kind).claims(of: Name(path)).joined().filter(\.standing.isSure).map(\.field)
        let isField = fields.contains { field in
            (sure.contains(field) && (field != "title" || part.paths(of: field).first == path)
                && !["currency", "coordinates", "city", "region", "country", "children", "priceUnit"].contains(field))
                || FieldName.key(field) == FieldName.key(path) && reserved.contains(field) || field == "listingId"
        }
        if isField || isStays || reserved.contains(path)
            || (!names(path) && fields.contains(where: Self.neverWhole.contains))
        {
            return .taken
        }
        if names(path) { return .published }
        if looksPrivate(path) || (hidesWhereabouts && givesLocation(path, in: part)) { return .withheld }
        let isJoined = part.joins.contains { $0.column(in: path) != nil }
        return publishesAll && !isJoined && !own.contains { $0.use == .unnamed } ? .published : .unlisted
    }

    func looksPrivate(_ name: String) -> Bool {
        PrivateNames.looksPrivate(name) || (hidesWhereabouts && PrivateNames.looksLikeWhereabouts(name))
    }

    /// Whatever the coordinates or the place were read from gives them away too.
    private func givesLocation(_ path: String, in part: Mapping.Part) -> Bool {
        ["latitude", "longitude", "coordinates", "geometry"].flatMap(part.paths).contains {
            $0 == path || ($0.hasPrefix(path + ".") && !PrivateNames.looksLikeWhereabouts($0))
        } || ["x", "y"].contains(FieldName.key(path))
    }
}
