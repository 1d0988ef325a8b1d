import StayFormats
import StayRules
import StaySupport
import StaySystem

/// A field of the source, with all that can be worked out from its name. There is one for each name, not each row.
final class SourceField {
    let path: String
    let roles: [FieldRole]
    let currency: CurrencyMark?
    let isInMinorUnits: Bool
    /// The amenity that a true value stands for.
    let amenity: String?
    let visibility: VisibilityRule?
    /// Whether it is a city, a region or a country, or may hold them.
    let area: SearchedField?
    let holdsAreas: Bool
    let isWorthEntering: Bool
    let inner = ByteTable<SourceField>()
    /// What it has been taken for, in some row.
    private(set) var supplied: [Meaning] = []
    fileprivate(set) var hasHadValue = false
    /// Whether some row's value was of a kind that none of its roles can use.
    fileprivate(set) var hasHadMisfit = false
    var publication: Publication?
    /// Whether `publish` names it, once that has been looked up.
    var isNamed: Bool?
    var lastPublishedRow = 0

    init(path: String, names: FieldNames) {
        self.path = path
        let meaning = names.meaning(ofPath: path)
        let minorStem = MinorUnits.stem(of: path)
        let key = names.bareKey(of: path)
        let isStandard = meaning.roles.contains { $0.meaning.tag < Schema.firstDeclaredTag }
        roles = meaning.roles
        currency =
            meaning.currency ?? minorStem.flatMap { CurrencyMark.splitting(name: $0.joined(separator: " ")).mark }
        isInMinorUnits = minorStem != nil
        amenity = isStandard || names.configured[.amenities] != nil ? nil : AmenityFlags.amenity(forKey: key)
        visibility = isStandard ? nil : VisibilityRule(key: key)
        area = SearchedField(areaKey: key)
        holdsAreas = ["address", "location", "place"].contains(key)
        isWorthEntering = names.continues(pastPath: path)
    }

    fileprivate func noteSupplied(_ meaning: Meaning) {
        if !supplied.contains(meaning) { supplied.append(meaning) }
    }
}

/// Sorts the members of one record at a time into a listing's fields and the others.
///
/// Each record is judged alone, by the best name that it has, so that no row's meaning depends on another's.
final class FieldMap {
    struct Match {
        let value: Value
        let source: SourceField
        let role: FieldRole
        let rank: Int
    }

    private static let deepest = 8

    let names: FieldNames
    private let top = ByteTable<SourceField>()
    /// Every field met so far, in the order met.
    private(set) var sourceFields: [SourceField] = []
    /// By tag, and the tags that have one.
    private var matches: [Match?]
    private var matchedTags: [Int] = []
    private(set) var members: [(value: Value, source: SourceField)] = []
    /// A field that could be the price but lost to a better name, and the one that won.
    private(set) var passedOverPrice: (loser: String, winner: String)?
    private var priceRival: Match?
    /// Every field of the record that holds bookings. Unlike other rivals, they all count.
    private(set) var bookingLists: [Match] = []

    init(names: FieldNames) {
        self.names = names
        matches = Array(repeating: nil, count: names.schema.tagCount)
    }

    subscript(meaning: Meaning) -> Match? { matches[meaning.tag] }

    func load(_ record: Value) throws(FormatError) {
        for tag in matchedTags { matches[tag] = nil }
        matchedTags.removeAll(keepingCapacity: true)
        members.removeAll(keepingCapacity: true)
        bookingLists.removeAll(keepingCapacity: true)
        priceRival = nil
        for member in record.children {
            let source = try field(member.key, in: nil)
            members.append((member, source))
            if source.amenity != nil, member.truth != nil { source.noteSupplied(.amenities) }
            try offer(member, from: source, depth: 0)
        }
        noteMatches(newer: false)
        for list in bookingLists where list.value.kind != .null { list.source.noteSupplied(.bookings) }
        try checkPrice()
    }

    /// Takes back a match, so that its field is an other field of this record.
    func release(_ meaning: Meaning) { matches[meaning.tag] = nil }

    /// Counts the matches of format 2 as used, once it is known that they could be read.
    func noteNewerMatches() { noteMatches(newer: true) }

    private func noteMatches(newer: Bool) {
        for tag in matchedTags where Meaning.isNewer(tag: tag) == newer {
            if let match = matches[tag], match.value.kind != .null { match.source.noteSupplied(match.role.meaning) }
        }
    }

    /// The members of the record that are not simply one of the listing's fields.
    func forEachOther(_ body: (Value, SourceField) -> Void) {
        for (value, source) in members {
            let isTaken = source.roles.contains { role in
                role.standing.isSure && role.meaning != .currency && role.meaning != .coordinates
                    && self[role.meaning]?.source === source
            }
            if !isTaken { body(value, source) }
        }
    }

    private func offer(_ value: Value, from source: SourceField, depth: Int) throws(FormatError) {
        if value.kind != .null { source.hasHadValue = true }
        for role in source.roles {
            guard role.accepts(value) else {
                if !value.isAbsent { source.hasHadMisfit = true }
                continue
            }
            // In {"price": {"amount": 80}} the inner name must beat the outer.
            let isShell = value.kind == .object && !role.takesObject
            var match = Match(value: value, source: source, role: role, rank: role.rank + (isShell ? 100_000 : 0))
            if role.meaning == .bookings {
                bookingLists.append(match)
            } else if let held = self[role.meaning] {
                if match.rank < held.rank {
                    matches[role.meaning.tag] = match
                    match = held
                }
                if role.meaning == .pricePerNight, !match.value.isContainer, match.rank < priceRival?.rank ?? .max {
                    priceRival = match
                }
            } else {
                matchedTags.append(role.meaning.tag)
                matches[role.meaning.tag] = match
            }
        }
        guard source.isWorthEntering, value.isContainer, depth < Self.deepest else { return }
        // Only a configured path steps into an array, by number.
        guard value.kind == .object || !names.configured.isEmpty else { return }
        for (index, child) in value.children.enumerated().prefix(value.kind == .array ? 10 : 200) {
            let name = value.kind == .array ? Self.digits.part(index..<index + 1) : child.key
            guard source.inner[name] != nil || sourceFields.count < CatalogLimits.fieldNames / 2 else { continue }
            try offer(child, from: field(name, in: source), depth: depth + 1)
        }
    }

    private static var digits: Bytes { Bytes(literal: "0123456789") }

    private func field(_ name: Bytes, in parent: SourceField?) throws(FormatError) -> SourceField {
        if let known = (parent?.inner ?? top)[name] { return known }
        guard sourceFields.count < CatalogLimits.fieldNames else {
            throw FormatError("it is past the limit of \(CatalogLimits.fieldNames) different field names")
        }
        guard name.count <= CatalogLimits.nameBytes else {
            throw FormatError(
                "the field name \(quoted(name.string)) is past the limit of \(CatalogLimits.nameBytes) bytes")
        }
        let field = SourceField(path: parent.map { "\($0.path).\(name.string)" } ?? name.string, names: names)
        if let parent { parent.inner.insert(field, for: name) } else { top.insert(field, for: name) }
        sourceFields.append(field)
        return field
    }

    private func checkPrice() throws(FormatError) {
        guard let rival = priceRival, let price = self[.pricePerNight] else { return }
        guard rival.role.standing == price.role.standing, rival.source.isInMinorUnits == price.source.isInMinorUnits
        else {
            if passedOverPrice == nil { passedOverPrice = (rival.source.path, price.source.path) }
            return
        }
        let one = quoted(price.source.path)
        let other = quoted(rival.source.path)
        if one == other { throw FormatError("two fields are named \(one), and either could be the price; rename one") }
        throw FormatError(
            "both \(one) and \(other) could be the price per night; say which in a config file (--config): "
                + ConfigLine.field("pricePerNight", from: price.source.path))
    }
}

/// What is wrong with one field of a row.
struct FieldFault: Error {
    /// As the source names it.
    let field: String?
    let detail: String
}
