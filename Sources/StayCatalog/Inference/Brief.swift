import StayFormats
import StayRules

/// What the inference of every part of one catalog goes by: the owner's word, and a few facts about the whole.
final class Brief {
    let given: Mapping
    let schema: Schema
    let publication: Publication
    /// The table that says which nights are taken.
    var bookings: String?
    /// With them, a status such as `occupied` is only about today.
    var hasBookings: Bool { bookings != nil }
    var hasRoomTypes = false
    private let ignoredKeys: Set<String>
    private let openKeys: Set<String>

    init(given: Mapping, schema: Schema, publication: Publication) {
        self.given = given
        self.schema = schema
        self.publication = publication
        ignoredKeys = Set(given.ignored.map(FieldName.key))
        openKeys = Set(given.open.map(FieldName.key))
    }

    func ignores(_ subject: String) -> Bool { !ignoredKeys.isEmpty && ignoredKeys.contains(FieldName.key(subject)) }

    func leavesOpen(_ subject: String) -> Bool { !given.isComplete || openKeys.contains(FieldName.key(subject)) }

    /// Whether `ignore` has answered a question of this part's, and so overrules what `init` wrote of it.
    func takesBack(_ label: String) -> Bool {
        given.ignored.contains(label) && given.open.contains { $0.hasPrefix(label + ".") }
    }

    /// What the config says of a part, with the names of its fields as they are written here.
    func given(_ part: Mapping.Part) throws(FormatError) -> Mapping.Part {
        guard !part.bindings.isEmpty || !part.unset.isEmpty else { return part }
        let names = Meaning.all(in: part.kind, schema: schema).sorted { $0.value.tag < $1.value.tag }.map(\.key)
        func spelled(_ name: String) throws(FormatError) -> String {
            if let known = names.last(where: { FieldName.key($0) == FieldName.key(name) }) { return known }
            let owner = part.kind == .listings ? "a listing's field, nor in attributes" : "a field of \(part.kind)"
            throw FormatError("fields: \(quoted(name)) is not \(owner); they are: \(names.joined(separator: ", "))")
        }
        var part = part
        for index in part.bindings.indices {
            if let name = part.bindings[index].field { part.bindings[index].use = .field(try spelled(name)) }
        }
        part.bindings.removeAll { $0.field.map { PartKind(rawValue: $0) != nil && takesBack($0) } == true }
        part.unset = try part.unset.map(spelled)
        return part
    }

    func givenList(of kind: PartKind) throws(FormatError) -> Mapping.Part {
        try given(given.parts.first { $0.kind == kind && $0.table == nil } ?? Mapping.Part(kind))
    }
}
