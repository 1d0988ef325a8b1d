import StayFormats
import StayRules

/// Accounts for every path of one part: at first those of a sample, and then each that reading comes upon.
///
/// A binding, once made, stays. So a path that comes late changes nothing in the rows that did not have it.
final class PartInference: Judge {
    /// What is known of a table's columns without their values.
    struct Keys {
        var primary: String?
        /// They hold the ids of other rows, whatever they are called.
        var foreign: Set<String> = []
        /// Those of them that point at the same table.
        var own: Set<String> = []
        /// The joins that only lead to a row's listing.
        var routeAliases: [String] = []
        /// The join that gives a booking a row for each of its rooms, and so says how many each takes.
        var lines: String?
        /// The paths to that listing, and to a room type.
        var links: [Binding] = []
    }

    struct Candidate {
        let node: Profile.Node
        let name: Name
        let isJoined: Bool
        var claims: [Claim] = []
    }

    private(set) var part: Mapping.Part
    let brief: Brief
    let given: GivenPaths
    let profile: Profile
    let keys: Keys
    /// Whether every row has every path, so that one without a value so far can be judged by its name.
    private var isTabular: Bool
    /// Those that each field is read from.
    private(set) var holders: [String: [(node: Profile.Node, claim: Claim)]] = [:]
    private var waiting: [Profile.Node] = []
    private var prefix: String?

    /// - Parameter given: What the config says of it.
    init(_ given: Mapping.Part, profile: Profile, brief: Brief, keys: Keys = Keys(), isTabular: Bool = false) throws {
        self.given = GivenPaths(given)
        self.profile = profile
        self.brief = brief
        self.keys = keys
        self.isTabular = isTabular
        part = given
        part.bindings = keys.links
        let paths = profile.root.children.map(\.path).filter { !isJoined($0) }
        if given.kind != .listings
            || ListingNames.listings.best(for: StandardField.pricePerNight, among: paths)?.claim.standing.isSure != true
        {
            prefix = NameTable.sharedPrefix(of: paths)
        }
        try judge(profile.takeChanged())
    }

    func bindings(after count: Int, meeting record: Value) throws -> [Binding] {
        try profile.add(record)
        try judge(profile.takeChanged())
        return Array(part.bindings[count...])
    }

    /// With the paths that never had a value judged by their names, and with those of the config that no row had.
    func finishedPart() throws -> Mapping.Part {
        isTabular = true
        try judge(waiting)
        var finished = part
        finished.bindings += unfound.filter { $0.field.map { part.paths(of: $0).isEmpty } ?? true }
        // A list may have had no closed night or no cancellation so far, and must not miss its first.
        let expected =
            part.table != nil || !part.has(RowField.startDate)
            ? nil : part.kind == .calendar ? RowField.blocked : part.kind == .bookings ? .status : nil
        if let expected, !finished.has(expected) {
            finished.bindings.append(Binding(expected.stringValue, .field(expected.stringValue)))
        }
        finished.bindings.removeAll { $0.use == .ignored && isJoined($0.path) }
        return finished
    }

    /// What the config gives, and no row has.
    var unfound: [Binding] {
        let found = Set(part.bindings.map { FieldName.key($0.path) })
        return given.part.bindings.filter {
            !GivenPaths.spellings(of: $0.path).contains { found.contains(FieldName.key($0)) }
        }
    }

    /// Leaves out the joins that nothing is read from.
    func dropUnusedJoins() {
        var paths = part.bindings.filter(\.hasEffect).map(\.path)
        part.joins = part.joins.reversed().filter { join in
            guard paths.contains(where: { join.column(in: $0) != nil }) else { return false }
            paths.append(join.path)
            return true
        }.reversed()
    }

    func isJoined(_ path: String) -> Bool { given.part.joins.contains { $0.column(in: path) != nil } }

    func has(_ field: String) -> Bool { given.fields.contains(field) || holders[field] != nil }

    /// That which a field is read from first.
    func node(for field: String) -> Profile.Node? {
        holders[field]?.first?.node
            ?? part.paths(of: field).first.flatMap { path in profile.nodes.first { $0.path == path } }
    }

    func bind(_ binding: Binding) { part.bindings.append(binding) }

    private func judge(_ nodes: [Profile.Node]) throws {
        var candidates: [Candidate] = []
        for node in nodes where !node.isInsideClosed {
            var candidate = Candidate(node: node, name: name(of: node.path), isJoined: isJoined(node.path))
            if !node.isJudged, !settleAsGiven(candidate) {
                candidate.claims = claims(of: candidate)
                candidates.append(candidate)
            }
            if node.hasObjects, !node.isJudgedAsObject { judgeAsObject(candidate) }
        }
        takeRateColumns(from: &candidates)
        let before = part.bindings.count
        try award(candidates)
        let used = Set(part.bindings[before...].filter { !Self.areas.contains($0.field ?? "") }.map(\.path))
        for candidate in candidates {
            let node = candidate.node
            if used.contains(node.path) {
                node.isJudged = true
            } else if node.hasObjects, !node.isClosed, node.always(.object) {
                continue
            } else if let use = otherUse(of: candidate),
                node.hasEvidence || isTabular || use.use == .hide(.untilPublished)
            {
                bind(use)
                if let doubt = doubtAboutPayment(candidate) { bind(Binding(node.path, .question(doubt))) }
                node.isJudged = true
            } else if node.hasEvidence {
                bind(Binding(node.path, .ignored))
                node.isJudged = true
            } else if !node.isWaiting {
                node.isWaiting = true
                waiting.append(node)
            }
        }
        publish(nodes)
    }

    static let areas = ["city", "region", "country"]

    /// A lookup's name stands for the column that points at it: `city.name` is the city.
    private func name(of path: String) -> Name {
        let name = Name(path)
        if let join = given.part.joins.first(where: { $0.column(in: path) != nil }) {
            let isLookup =
                ["name", "title", "label"].contains(name.leafKey)
                && (!Name(join.alias).has(Words.stays) || Name(join.alias).has(["status", "state"]))
            let isThing = Words.listingNouns.subtracting(["resort"]).contains(Name(join.alias).head)
            return isLookup && !isThing && part.kind != .amenities && !PartKind.rules.contains(part.kind)
                ? Name(join.alias) : name
        }
        guard let prefix, NameTable.of(part.kind).claims(of: name).joined().isEmpty else { return name }
        return Name(path, dropping: prefix)
    }

    /// Returns whether the config, or a key, leaves nothing to infer.
    private func settleAsGiven(_ candidate: Candidate) -> Bool {
        let (node, subject) = (candidate.node, part.subject(candidate.node.path))
        let isIgnored = brief.ignores(subject) || (part.kind.hasListingFields && brief.ignores(node.path))
        let isOutspelt = isIgnored && !given.names(exactly: node.path) && brief.given.ignored.contains(subject)
        let stated = isOutspelt ? [] : given.bindings(for: node.path, named: candidate.name)
        let attribute = attribute(for: node.path)
        // Of a part that the config only names, it has not had its word.
        let isOpen =
            brief.leavesOpen(subject) || (part.kind != .listings && given.part.bindings.isEmpty)
            || (part.kind != .listings && part.table.map(brief.leavesOpen) == true)
        let isLink = keys.links.contains { $0.path == node.path }
        let isOnRoute = keys.routeAliases.contains { node.path.hasPrefix($0 + ".") }
        part.bindings += stated + attribute
        // An attribute takes no name from a standard field.
        let isStated = stated.contains { $0.field.flatMap(brief.schema.field(named:))?.isDeclared != true }
        guard isStated || isIgnored || isLink || isOnRoute || node.isInList || !isOpen else {
            node.isAccountedFor = !stated.isEmpty || !attribute.isEmpty
            return false
        }
        node.isJudged = true
        let isNamed = isIgnored || isOpen || brief.publication.names(node.path) || !attribute.isEmpty
        if stated.isEmpty, !isLink, !node.isSteppedInto { bind(Binding(node.path, isNamed ? .ignored : .unnamed)) }
        if isStated, !brief.given.isComplete, part.kind == .listings {
            part.bindings += claims(of: candidate).filter { Self.areas.contains($0.field) }.map {
                Binding(node.path, .field($0.field))
            }
        }
        return true
    }

    private func attribute(for path: String) -> [Binding] {
        guard part.kind.hasListingFields, !brief.schema.declared.isEmpty, case let key = FieldName.key(path),
            let field = brief.schema.declared.first(where: { FieldName.key($0.name) == key }),
            !given.fields.contains(field.name),
            !part.bindings.contains(where: { $0.path == path && $0.field == field.name })
        else { return [] }
        var binding = Binding(path, .field(field.name))
        binding.rank = path == field.name ? 0 : 1
        return [binding]
    }

    /// An object is read whole, or ignored whole, or else its members are judged one by one.
    private func judgeAsObject(_ candidate: Candidate) {
        let node = candidate.node
        node.isJudgedAsObject = true
        let own = part.bindings.filter { $0.path == node.path }
        let fields = own.compactMap(\.field) + candidate.claims.map(\.field)
        let isWhole =
            node.has(.dates) || own.contains { $0.use == .ignored || $0.use == .unnamed }
            || fields.contains {
                ["amenities", "bookings", "cancelled"].contains($0) || ($0 == "title" && node.has(.translations))
            }
            || (candidate.name.words.first.map(Words.others.contains) == true && candidate.claims.isEmpty)
        if node.isSteppedInto || (!isWhole && !node.has(.list)) {
            bind(Binding(node.path, .holder))
        } else {
            node.isClosed = true
        }
    }

    private func publish(_ nodes: [Profile.Node]) {
        guard part.kind.hasListingFields, brief.publication.isAsked else { return }
        for node in nodes where node.isAtTop && !node.isJudgedForPublishing {
            node.isJudgedForPublishing = true
            if brief.publication.verdict(on: node.path, in: part) == .published { bind(Binding(node.path, .published)) }
        }
    }

    func hold(_ claim: Claim, for node: Profile.Node) { holders[claim.field, default: []].append((node, claim)) }

    var mayJudgeByName: Bool { isTabular }
}
