import StayFormats
import StayRules

/// The usual names of each field, with the config's paths in place of them where it gives one.
struct FieldNames {
    private static let usual = roles(of: Meaning.Named.standard)
    private static let usualPrefixes = prefixes(of: usual.keys)

    let schema: Schema
    /// A nil path turns a field off.
    let configured: [Meaning: String?]
    /// All that a source's field can stand for.
    let meanings: [Meaning.Named]
    private let standardRoles: [String: [FieldRole]]
    /// Kept apart, so that declaring an attribute never takes a name from a standard field.
    private let attributeRoles: [String: [FieldRole]]
    private let furtherPrefixes: Set<Substring>

    init(configured: [Meaning: String?] = [:], schema: Schema = Schema()) {
        let attributes = schema.declared.map(Meaning.Named.init)
        self.schema = schema
        self.configured = configured
        meanings = Meaning.Named.standard + attributes
        standardRoles = Self.roles(Self.usual, of: Meaning.Named.standard, replacedBy: configured)
        attributeRoles = Self.roles(Self.roles(of: attributes), of: attributes, replacedBy: configured)
        furtherPrefixes = Self.prefixes(
            of: configured.values.compactMap(\.self).flatMap(Self.keys(ofPath:)) + attributeRoles.keys)
    }

    /// What the field at `path` may be, and the currency that its name ends with, as `Price (EUR)` does.
    func meaning(ofPath path: String) -> (roles: [FieldRole], currency: CurrencyMark?) {
        let key = FieldName.key(path)
        let (stem, currency) = CurrencyMark.splitting(name: path)
        var found = standardRoles[key] ?? []
        if found.isEmpty, currency != nil { found = (standardRoles[stem] ?? []).filter(\.isAmount) }
        let sharpened = (found + (attributeRoles[key] ?? [])).map { role in
            guard let named = meanings.first(where: { $0.meaning == role.meaning }),
                path == configured[role.meaning] ?? named.name
            else { return role }
            return FieldRole(named, standing: role.standing == .ownName ? .ownName : .configuredExactly)
        }
        return (sharpened, currency)
    }

    /// Whether some name continues past `path`, so that what is inside that field is worth a look.
    func continues(pastPath path: String) -> Bool {
        let key = FieldName.key(path)[...]
        return Self.usualPrefixes.contains(key) || furtherPrefixes.contains(key)
    }

    /// The index of the name that is best for `meaning`.
    func best(for wanted: Meaning, among names: [String]) -> Int? {
        let ranks = names.map { meaning(ofPath: $0).roles.first { $0.meaning == wanted }?.rank ?? .max }
        return ranks.min().flatMap { $0 == .max ? nil : ranks.firstIndex(of: $0) }
    }

    private static func roles(of meanings: [Meaning.Named]) -> [String: [FieldRole]] {
        meanings.reduce(into: [:]) { roles, named in
            let lists: [(FieldRole.Standing, [String])] = [
                (.ownName, [FieldName.key(named.name)]), (.synonym, FieldName.list(named.spellings.synonyms)),
                (.hint, FieldName.list(named.spellings.hints)),
            ]
            for (standing, keys) in lists {
                for (order, key) in keys.enumerated() where roles[key]?.last?.meaning != named.meaning {
                    roles[key, default: []].append(FieldRole(named, standing: standing, order: order + 1))
                }
            }
        }
    }

    private static func roles(
        _ usual: [String: [FieldRole]], of meanings: [Meaning.Named], replacedBy configured: [Meaning: String?]
    ) -> [String: [FieldRole]] {
        guard !configured.isEmpty else { return usual }
        var roles = usual.mapValues { $0.filter { configured[$0.meaning] == nil } }
        let paths = meanings.compactMap { named in (configured[named.meaning] ?? nil).map { (named, keys(ofPath: $0)) }
        }
        for (named, keys) in paths where named.meaning.tag < Schema.firstDeclaredTag {
            for key in keys { roles[key] = [] }
        }
        for (named, keys) in paths {
            for key in keys { roles[key, default: []].append(FieldRole(named, standing: .configured)) }
        }
        return roles
    }

    private static func prefixes(of keys: some Sequence<String>) -> Set<Substring> {
        Set(keys.flatMap { key in key.indices.dropFirst().prefix(CatalogLimits.nameBytes).map { key[..<$0] } })
    }

    /// Records are taken out of their envelopes before they are mapped, so a path may leave that step out.
    private static func keys(ofPath path: String) -> [String] {
        let steps = path.split(separator: ".", maxSplits: 1).map(String.init)
        let isEnveloped = steps.count == 2 && Envelope.contentNames.contains(steps[0])
        return ([path] + (isEnveloped ? [steps[1]] : [])).map(FieldName.key)
    }
}
