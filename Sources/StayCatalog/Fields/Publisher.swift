import StayFormats
import StayRules
import StaySupport

/// What becomes of a field that stayedge does not interpret.
enum Publication {
    case published
    /// Its name looks private, and `publish` does not name it.
    case withheld
    /// It is from a table, and `publish` does not list it.
    case unlisted
    /// It has no name, or one that a listing's own field has.
    case dropped
}

/// Copies a record's other fields into a listing, leaving out what must not be returned.
final class Publisher {
    private static let locations = [Meaning(StandardField.latitude), Meaning(StandardField.longitude), .coordinates]

    private static let newerNames = Dictionary(
        uniqueKeysWithValues: Meaning.Named.standard.filter { Meaning.isNewer(tag: $0.meaning.tag) }.map {
            ($0.name, $0.meaning)
        })

    /// The names that a listing's own members have.
    private let reserved: Set<String>

    private let named: Set<String>
    private let publishesAll: Bool
    private let hidesWhereabouts: Bool
    private let privateNames = ByteTable<Bool>()
    private var json = JSONWriter()
    private var path: [Bytes] = []
    private var rowCount = 0
    private(set) var withheldPaths: Set<String> = []

    init(publish: [String], publishesAll: Bool, hidesWhereabouts: Bool, schema: Schema) {
        reserved = Set(schema.fields.filter { !$0.uses.contains(.sinceFormat2) }.map(\.name) + ["id", "calendar"])
        named = Set(publish.map(FieldName.key))
        self.publishesAll = publishesAll || publish.contains("*")
        self.hidesWhereabouts = hidesWhereabouts
    }

    /// - Parameter keepsNulls: Whether a null is a value, as in JSON, or the lack of one, as in a table.
    func extras(of fields: FieldMap, keepsNulls: Bool, omitted: inout [FieldFault]) -> [Listing.Extra] {
        var extras: [Listing.Extra] = []
        rowCount += 1
        // Whatever the coordinates were read from, such as a path in the config, gives them away too.
        let hidden =
            hidesWhereabouts
            ? [StandardField.latitude, .longitude].compactMap { fields[Meaning($0)]?.source.path } : []
        fields.forEachOther { value, source in
            let isBookings = fields.bookingLists.contains { $0.source === source }
            if isBookings, !isNamed(source) { return }
            if fields[Meaning(ListingPart.roomTypes)]?.source === source { return }
            if source.publication == nil { source.publication = judge(source, hidden: hidden) }
            // One that could not be read is no longer matched, and so may keep its name.
            guard source.publication == .published, Self.newerNames[source.path].flatMap({ fields[$0] }) == nil,
                keepsNulls || value.kind != .null,
                source.lastPublishedRow != rowCount
            else { return }
            source.lastPublishedRow = rowCount
            guard let json = copy(value) else {
                let detail = "it is past the limit of \(CatalogLimits.fieldBytes >> 20) MiB"
                return omitted.append(FieldFault(field: source.path, detail: detail))
            }
            if hidesWhereabouts, json.withBytes(CoordinatePair.appears), !isNamed(source) {
                withheldPaths.insert(source.path)
                return
            }
            extras.append(Listing.Extra(name: source.path, json: json))
        }
        return extras
    }

    private func isNamed(_ source: SourceField) -> Bool {
        if source.isNamed == nil { source.isNamed = named.contains(FieldName.key(source.path)) }
        return source.isNamed == true
    }

    private func judge(_ source: SourceField, hidden: [String]) -> Publication {
        let name = source.path
        if name.isEmpty || reserved.contains(name) { return .dropped }
        if named.contains(FieldName.key(name)) { return .published }
        let holdsCoordinates = hidden.contains { $0.hasPrefix(name + ".") && !PrivateNames.looksLikeWhereabouts($0) }
        let isLocation = hidesWhereabouts && source.roles.contains { Self.locations.contains($0.meaning) }
        if isLocation || holdsCoordinates || looksPrivate(name) { return .withheld }
        return publishesAll ? .published : .unlisted
    }

    private func looksPrivate(_ name: String) -> Bool {
        PrivateNames.looksPrivate(name) || (hidesWhereabouts && PrivateNames.looksLikeWhereabouts(name))
    }

    /// Nil if it is too large.
    private func copy(_ value: Value) -> [UInt8]? {
        json.reset()
        path = [value.key]
        value.write(to: &json, path: &path, isKept: isKept)
        return json.buffer.count <= CatalogLimits.fieldBytes ? json.buffer.bytes : nil
    }

    private func isKept(_ path: [Bytes]) -> Bool {
        guard let name = path.last else { return true }
        guard name.count <= CatalogLimits.nameBytes else { return false }
        var isPrivate = privateNames[name]
        if isPrivate == nil {
            isPrivate = looksPrivate(name.string)
            if privateNames.count < CatalogLimits.fieldNames { privateNames.insert(isPrivate == true, for: name) }
        }
        guard isPrivate == true else { return true }
        let dotted = path.map(\.string).joined(separator: ".")
        if withheldPaths.contains(dotted) { return false }
        if named.contains(FieldName.key(dotted)) || named.contains(FieldName.key(name.string)) { return true }
        if PrivateNames.isPartOfAddress(name.string), PrivateNames.looksPrivate(path[path.count - 2].string) {
            return true
        }
        if withheldPaths.count < CatalogLimits.fieldNames { withheldPaths.insert(dotted) }
        return false
    }
}
