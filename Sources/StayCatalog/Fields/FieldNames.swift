import StayFormats

/// A reason to read a field of the source as one of a listing's.
struct FieldRole {
    /// Of two roles for one field, the earlier standing wins, and then the earlier name.
    enum Standing: Int {
        case configuredExactly, configured, ownName, synonym, hint
    }

    let field: ListingField
    let standing: Standing
    var order = 0

    var rank: Int { standing.rawValue * 1000 + order }

    /// Whether `value` is the kind of thing that this role can use. A sure role takes anything, to report it if bad.
    func accepts(_ value: Value) -> Bool {
        let isHint = standing == .hint
        switch field {
        case .geometry: return value["type"]?.text.spells("point") == true || (value.kind == .null && !isHint)
        case .bookings where standing.rawValue > Standing.configured.rawValue:
            guard value.kind == .string else { return value.isContainer }
            // A name such as blockedDates can hold nothing else but a count or a flag.
            let text = value.text.trimmed
            return BookingText.holdsBookings(text) || (isHint && text.count > 4 && value.truth == nil)
        case .breakfast, .parking, .airportShuttle, .wifiIncluded: return value.isAbsent || value.truth != nil
        case .currency: return value.kind == .string && CurrencyMark(value.text.trimmed.string) != nil
        case _ where !isHint: return true
        case .place: return value.kind == .string && !value.text.isEmpty && !CoordinatePair.appears(in: value.text)
        case .title, .category: return value.kind == .string && !value.text.isEmpty
        case .petsAllowed: return value.truth != nil
        case .bookableFrom, .bookableUntil: return value.kind == .string && DateText(value.text.trimmed) != nil
        // A bare 0.1 or 0.9 could be a fraction or a factor.
        case .weeklyDiscountPercent, .monthlyDiscountPercent:
            return !value.isContainer && NumberText(value.text) != nil && !value.text.starts(with: "0.".utf8)
        default: return !value.isContainer && NumberText(value.text) != nil
        }
    }
}

/// The usual names of each field, with the config's paths in place of them where it gives one.
struct FieldNames {
    private static let usual: [String: [FieldRole]] = ListingField.allCases.reduce(into: [:]) { roles, field in
        let lists: [(FieldRole.Standing, String)] = [
            (.ownName, "\(field)"), (.synonym, field.synonyms), (.hint, field.hints),
        ]
        for (standing, names) in lists {
            for (order, key) in FieldName.list(names).enumerated() where roles[key]?.last?.field != field {
                roles[key, default: []].append(FieldRole(field: field, standing: standing, order: order + 1))
            }
        }
    }

    private static let usualPrefixes = prefixes(of: usual.keys)

    /// A nil path turns a field off.
    let configured: [ListingField: String?]
    private var roles: [String: [FieldRole]]
    private let configuredPrefixes: Set<Substring>

    init(configured: [ListingField: String?] = [:]) {
        self.configured = configured
        roles = configured.isEmpty ? Self.usual : Self.usual.mapValues { $0.filter { configured[$0.field] == nil } }
        let paths = configured.compactMapValues(\.self).map { (field: $0.key, keys: Self.keys(ofPath: $0.value)) }
        configuredPrefixes = Self.prefixes(of: paths.flatMap(\.keys))
        for key in paths.flatMap(\.keys) { roles[key] = [] }
        for (field, keys) in paths {
            for key in keys { roles[key]?.append(FieldRole(field: field, standing: .configured)) }
        }
    }

    /// What the field at `path` may be, and the currency that its name ends with, as `Price (EUR)` does.
    func meaning(ofPath path: String) -> (roles: [FieldRole], currency: CurrencyMark?) {
        let (stem, currency) = CurrencyMark.splitting(name: path)
        var found = roles[FieldName.key(path)] ?? []
        if found.isEmpty, currency != nil {
            found = (roles[stem] ?? []).filter { ListingField.amounts.contains($0.field) }
        }
        let sharpened = found.map { role in
            guard path == configured[role.field] ?? "\(role.field)" else { return role }
            return FieldRole(field: role.field, standing: role.standing == .ownName ? .ownName : .configuredExactly)
        }
        return (sharpened, currency)
    }

    /// Whether some name continues past `path`, so that what is inside that field is worth a look.
    func continues(pastPath path: String) -> Bool {
        let key = FieldName.key(path)[...]
        return Self.usualPrefixes.contains(key) || configuredPrefixes.contains(key)
    }

    private static func prefixes(of keys: some Sequence<String>) -> Set<Substring> {
        Set(keys.flatMap { key in key.indices.dropFirst().prefix(CatalogLimits.nameBytes).map { key[..<$0] } })
    }

    /// The index of the name that is best for `field`.
    func best(for field: ListingField, among names: [String]) -> Int? {
        let ranks = names.map { meaning(ofPath: $0).roles.first { $0.field == field }?.rank ?? .max }
        return ranks.min().flatMap { $0 == .max ? nil : ranks.firstIndex(of: $0) }
    }

    /// Records are taken out of their envelopes before they are mapped, so a path may leave that step out.
    private static func keys(ofPath path: String) -> [String] {
        let steps = path.split(separator: ".", maxSplits: 1).map(String.init)
        let isEnveloped = steps.count == 2 && Envelope.contentNames.contains(steps[0])
        return ([path] + (isEnveloped ? [steps[1]] : [])).map(FieldName.key)
    }
}
