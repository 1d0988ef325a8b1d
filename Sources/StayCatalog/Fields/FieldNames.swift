import StayFormats
import StayRules

/// The usual names of each field, with the config's paths in place of them where it gives one.
struct FieldNames {
    private static let usual = roles(of: Meaning.Named.standard)
    private static let usualPrefixes = prefixes(of: usual.keys).union(listingNouns.map { $0[...] })
    static let listingNouns = FieldName.list(Spellings.listingNouns)

    let schema: Schema
    /// A nil path turns a field off.
    let configured: [Meaning: String?]
    /// All that a source's field can stand for.
    let meanings: [Meaning.Named]
    /// The word that the source puts before nearly every name, as in `flat_name` and `flat_price`.
    private(set) var sharedPrefix: String?
    private let standardRoles: [String: [FieldRole]]
    /// Kept apart, so that declaring an attribute never takes a name from a standard field.
    private let attributeRoles: [String: [FieldRole]]
    private let furtherPrefixes: Set<Substring>
    /// Those that may stand before a name.
    private var nouns = listingNouns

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

    /// The names within a room type or a rate plan.
    init(in layer: LayerKind, schema: Schema) {
        let standard = Meaning.Named.standard.compactMap(layer.adapt)
        let attributes = schema.declared.map(Meaning.Named.init)
        self.schema = schema
        configured = [:]
        meanings = standard + attributes
        standardRoles = Self.roles(of: standard)
        attributeRoles = Self.roles(of: attributes)
        furtherPrefixes = []
        nouns = layer.nouns
    }

    /// What the field at `path` may be, and the currency that its name ends with, as `Price (EUR)` does.
    func meaning(ofPath path: String) -> (roles: [FieldRole], currency: CurrencyMark?) {
        let key = FieldName.key(path)
        let (stem, currency) = CurrencyMark.splitting(name: path)
        var found = standardRoles[key] ?? []
        if found.isEmpty, currency != nil { found = (standardRoles[stem] ?? []).filter(\.isAmount) }
        if found.isEmpty { found = derivedRoles(ofPath: path) }
        if isBesideConfiguredPrice(key) { found = [FieldRole(.init(ListingPart.currency), standing: .configured)] }
        let sharpened = (found + (attributeRoles[key] ?? [])).map { role in
            guard let named = meanings.first(where: { $0.meaning == role.meaning }),
                path == configured[role.meaning] ?? named.name
            else { return role }
            return FieldRole(named, standing: role.standing == .ownName ? .ownName : .configuredExactly)
        }
        return (sharpened, currency)
    }

    /// Roles for a known name with more words around it: a noun for the listing before, or a unit after.
    private func derivedRoles(ofPath path: String) -> [FieldRole] {
        let minorStem = MinorUnits.stem(of: path)
        let (stem, currency) = CurrencyMark.splitting(name: minorStem?.joined(separator: " ") ?? path)
        var found = standardRoles[stem] ?? []
        if found.isEmpty, let sharedPrefix, stem.hasPrefix(sharedPrefix) {
            found = standardRoles[String(stem.dropFirst(sharedPrefix.count))] ?? []
        }
        if found.isEmpty, let noun = nouns.first(where: stem.hasPrefix) {
            // A hotel's rating is as often its stars.
            found = (standardRoles[String(stem.dropFirst(noun.count))] ?? []).filter {
                ($0.standing.isSure || $0.meaning == .id) && !Meaning.isNewer(tag: $0.meaning.tag)
                    && $0.meaning != Meaning(StandardField.rating)
            }
        }
        return found.filter { configured[$0.meaning] == nil && ($0.isAmount || (minorStem == nil && currency == nil)) }
            .map(\.derived)
    }

    /// Whether this is `offer.currency` for a price at `offer.amount`, or `rent_currency` for one at `rent_cents`.
    private func isBesideConfiguredPrice(_ key: String) -> Bool {
        guard configured[.currency] == nil, case let price?? = configured[.pricePerNight],
            let ending = ["currency", "currencycode"].first(where: key.hasSuffix), key != ending
        else { return false }
        return Self.keys(ofPath: price).contains { $0.hasPrefix(key.dropLast(ending.count)) }
    }

    /// The key of a name, without the source's shared prefix or a noun for the listing.
    func bareKey(of path: String) -> String {
        let key = FieldName.key(path)
        let prefix = ([sharedPrefix].compactMap(\.self) + nouns).first(where: key.hasPrefix)
        return String(key.dropFirst(prefix?.count ?? 0))
    }

    /// These names for a source whose fields mostly start with one word. Nil unless that is what finds its price.
    func sharingPrefix(of fields: [String]) -> FieldNames? {
        guard configured[.pricePerNight] == nil, !hasUsualPrice(among: fields) else { return nil }
        let counts = Dictionary(fields.compactMap { FieldName.words($0).first }.map { ($0, 1) }, uniquingKeysWith: +)
        guard let shared = counts.first(where: { $0.value > max(1, fields.count / 2) }) else { return nil }
        var names = self
        names.sharedPrefix = shared.key
        return names.bestRole(for: .pricePerNight, among: fields) == nil ? nil : names
    }

    /// These names as if the config gave `path` for `meaning`.
    func taking(_ meaning: Meaning, from path: String?) -> FieldNames {
        var names = FieldNames(configured: configured.merging([meaning: path]) { $1 }, schema: schema)
        names.sharedPrefix = sharedPrefix
        return names
    }

    /// Whether one of these is the price by more than a guess.
    func hasUsualPrice(among names: [String]) -> Bool {
        bestRole(for: .pricePerNight, among: names).map { $0.role.standing != .guess } == true
    }

    /// Whether some name continues past `path`, so that what is inside that field is worth a look.
    func continues(pastPath path: String) -> Bool {
        let key = FieldName.key(path)[...]
        return Self.usualPrefixes.contains(key) || furtherPrefixes.contains(key)
    }

    /// The index of the name that is best for `meaning`.
    func best(for wanted: Meaning, among names: [String]) -> Int? {
        (sharingPrefix(of: names) ?? self).bestRole(for: wanted, among: names)?.index
    }

    private func bestRole(for wanted: Meaning, among names: [String]) -> (index: Int, role: FieldRole)? {
        names.indices.compactMap { index in
            meaning(ofPath: names[index]).roles.first { $0.meaning == wanted }.map { (index: index, role: $0) }
        }.min { $0.role.rank < $1.role.rank }
    }

    private static func roles(of meanings: [Meaning.Named]) -> [String: [FieldRole]] {
        meanings.reduce(into: [:]) { roles, named in
            let lists: [(FieldRole.Standing, [String])] = [
                (.ownName, [FieldName.key(named.name)]), (.synonym, FieldName.list(named.spellings.synonyms)),
                (.hint, FieldName.list(named.spellings.hints)), (.guess, FieldName.list(named.spellings.guesses)),
            ]
            for key in FieldName.list(named.spellings.counts) {
                roles[key, default: []].append(FieldRole(named, standing: .guess, isCount: true))
            }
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
