import StayFormats
import StayRules
import StaySupport
import StaySystem

/// The paths that some records have, at any depth of objects, and what each holds.
final class Profile {
    final class Node {
        let path: String
        fileprivate let inner = ByteTable<Node>()
        fileprivate(set) var children: [Node] = []
        /// The records that have it, even as null.
        fileprivate(set) var rows: [Int32] = []
        /// How many values it has had, other than objects and blanks, and how many different ones.
        fileprivate(set) var valueCount = 0
        fileprivate var hashes: Set<UInt64> = []
        fileprivate var lookCounts = [Int](repeating: 0, count: Look.allCases.count)
        fileprivate var lookedAt = 0
        /// The first few different short texts.
        fileprivate(set) var texts: [String] = []
        /// Its first short values, by their rows.
        fileprivate(set) var firstValues: [Int32: String] = [:]
        /// The JSON of its first few lists and objects.
        fileprivate(set) var lists: [[UInt8]] = []
        fileprivate(set) var hasObjects = false
        /// Its members are not looked at, since they are read together or not at all.
        var isClosed = false
        /// Whether a path of the config goes through it, and so into its elements if it is a list.
        fileprivate(set) var isSteppedInto = false
        var isJudged = false
        var isJudgedAsObject = false
        var isJudgedForPublishing = false
        /// Whether the owner has made it an attribute, and so knows what it is.
        var isAccountedFor = false
        var isWaiting = false
        fileprivate var isChanged = false
        private weak var parent: Node?

        fileprivate init(path: String, parent: Node? = nil) {
            self.path = path
            self.parent = parent
        }

        var isAtTop: Bool { parent?.parent == nil }
        var isInsideClosed: Bool { parent.map { $0.isClosed || $0.isInsideClosed } ?? false }
        var isInList: Bool { parent.map { $0.has(.list) || $0.isInList } ?? false }

        var hasEvidence: Bool { lookedAt > 0 }
        /// Whether some of the first records have no value for it.
        var isEverEmpty: Bool { valueCount < min(root.rows.count, Profile.sampleRows) }
        var siblings: [Node] { parent?.children ?? [] }
        private var root: Node { parent?.root ?? self }
        var distinctCount: Int { hashes.count }
        var isUnique: Bool { hashes.count == valueCount }

        /// Whether it is written as -1 and 0.
        var isAccessFlag: Bool { texts.count <= 2 && texts.contains("-1") && texts.allSatisfy(["0", "-1"].contains) }

        func has(_ look: Look) -> Bool { lookCounts[look.rawValue] > 0 }
        func mostly(_ look: Look) -> Bool {
            lookCounts[look.rawValue] * 2 >= max(1, lookedAt) || look == .flag && isAccessFlag
        }
        func always(_ look: Look) -> Bool { lookCounts[look.rawValue] == max(1, lookedAt) }

        func sharesValues(with other: Node) -> Bool { !hashes.isDisjoint(with: other.hashes) }

        /// Whether a list that it has kept has one of the other's values.
        func holdsElements(of other: Node) -> Bool {
            let parser = JSONParser()
            defer { withExtendedLifetime(parser) {} }
            return lists.contains { json in
                (try? json.withBytes(parser.parse))?.children.contains {
                    !$0.isContainer && other.hashes.contains(Hashing.hash($0.text))
                } == true
            }
        }

        func isNeverWithout(_ other: Node) -> Bool { Set(rows).isSubset(of: other.rows) }
        func isEverWith(_ other: Node) -> Bool { !Set(rows).isDisjoint(with: other.rows) }
    }

    static let sampleRows = 1000
    private static let valuesLookedAt = 40
    private static let listsKept = 24
    private static let textsKept = 30

    let root = Node(path: "")
    private(set) var nodeCount = 0
    private(set) var rowCount: Int32 = 0
    var hasUnreadableRows = false
    private var keptBytes = 0
    private var changed: [Node] = []
    private let parsers = (0...CatalogLimits.depth).map { _ in JSONParser() }
    private let lists = ListElements()
    private let steps: Set<String>
    /// The names that one record has twice.
    private(set) var repeated: Set<String> = []

    /// - Parameter columns: Those of a table, which has them though it may have no rows.
    /// - Parameter steps: The keys of the paths that the config's own go through.
    init(columns: [String] = [], steppingInto steps: Set<String> = []) throws(FormatError) {
        self.steps = steps
        for column in columns {
            let name = Array(column.utf8)
            try name.withBytes { bytes throws(FormatError) in _ = try node(named: bytes, in: root) }
        }
    }

    func add(_ record: Value) throws(FormatError) {
        rowCount += 1
        if root.rows.count < Self.sampleRows { root.rows.append(rowCount) }
        try add(membersOf: record, to: root, depth: 0)
    }

    private func add(membersOf object: Value, to parent: Node, depth: Int) throws(FormatError) {
        for (name, member) in object.steps {
            guard let node = try node(named: name, in: parent) else { continue }
            guard node.rows.last != rowCount else {
                if depth == 0 { repeated.insert(node.path) }
                continue
            }
            if node.rows.count < 2 * Self.sampleRows { node.rows.append(rowCount) }
            guard member.holdsSomething, !node.isClosed else { continue }
            let value = member.parsed(by: parsers[depth])
            let isNewKind = value.kind == .object ? !node.hasObjects : node.hasObjects && node.always(.object)
            if !node.hasEvidence || isNewKind { noteChange(of: node) }
            if value.kind != .object { count(value, in: node) }
            if node.lookedAt < Self.valuesLookedAt || isNewKind { look(at: value, in: node) }
            guard value.kind == .object || (value.kind == .array && node.isSteppedInto) else { continue }
            node.hasObjects = true
            if depth < CatalogLimits.depth, node.isSteppedInto || !node.has(.dates) {
                try add(membersOf: value, to: node, depth: depth + 1)
            }
        }
    }

    /// The nodes that are new since the last call, or have had their first value or object. A holder comes first.
    func takeChanged() -> [Node] {
        defer { changed = [] }
        for node in changed { node.isChanged = false }
        return changed
    }

    private func noteChange(of node: Node) {
        if !node.isChanged { changed.append(node) }
        node.isChanged = true
    }

    private func count(_ value: Value, in node: Node) {
        guard !value.isContainer, node.valueCount < Self.sampleRows, value.text.count <= Limits.maxIDBytes else {
            return
        }
        node.valueCount += 1
        let isNew = node.hashes.insert(Hashing.hash(value.text)).inserted
        if isNew, node.texts.count < Self.textsKept, value.text.count <= 40 {
            node.texts.append(value.text.trimmed.string)
        }
    }

    private func look(at value: Value, in node: Node) {
        node.lookedAt += 1
        for look in Look.all(of: value, lists: lists) { node.lookCounts[look.rawValue] += 1 }
        if !value.isContainer, value.text.count <= 80, keptBytes < 4 << 20 {
            node.firstValues[rowCount] = value.text.trimmed.string
            keptBytes += 32
        }
        guard value.isContainer, node.lists.count < Self.listsKept, keptBytes < 4 << 20 || node.lists.isEmpty else {
            return
        }
        node.lists.append(value.json)
        keptBytes += node.lists[node.lists.count - 1].count
    }

    private func node(named name: Bytes, in parent: Node) throws(FormatError) -> Node? {
        if let known = parent.inner[name] { return known }
        guard try CatalogLimits.admits(name, isNested: parent !== root, after: nodeCount) else { return nil }
        let node = Node(path: parent === root ? name.string : "\(parent.path).\(name.string)", parent: parent)
        noteChange(of: node)
        node.isSteppedInto = !steps.isEmpty && steps.contains(FieldName.key(node.path))
        parent.inner.insert(node, for: name)
        parent.children.append(node)
        nodeCount += 1
        return node
    }

    /// Gives the elements of the lists that a node has kept.
    static func forEachElement(of node: Node, _ body: (Value) throws -> Void) rethrows {
        let (parser, elements, builder, names) = (JSONParser(), ListElements(), RecordBuilder(), ByteArena())
        defer { withExtendedLifetime((parser, builder, names)) {} }
        for json in node.lists {
            guard let parsed = try? json.withBytes(parser.parse) else { continue }
            builder.begin()
            builder.add(names.copy(String(node.path.split(separator: ".").last ?? "")), parsed)
            guard let list = builder.finish().children.first(where: { _ in true }) else { continue }
            var count = 0
            try elements.forEach(in: list) { element, _ in
                count += 1
                if count <= 200, element.kind == .object { try body(element) }
            }
        }
    }
}
