import StayFormats
import StayRules
import StaySupport
import StaySystem

/// The paths that a sample of records has, at any depth of objects, and what kind of value each holds.
final class FieldShapes {
    enum Shape {
        case number
        /// Objects that have dates, as calendar entries and bookings do.
        case entries(haveRules: Bool)
        case other
    }

    private final class Node {
        let path: String
        let inner = ByteTable<Node>()
        /// That of its first value.
        var shape: Shape?

        init(path: String) { self.path = path }
    }

    private static let deepest = 5
    private static let mostPaths = 2000

    private let root = Node(path: "")
    private let parser = JSONParser()
    private var nodes: [Node] = []

    /// In the order met.
    var paths: [String] { nodes.map(\.path) }
    var topPaths: [String] { paths.filter { !$0.contains(".") } }
    var numberPaths: [String] { nodes.filter { if case .number? = $0.shape { true } else { false } }.map(\.path) }

    subscript(path: String) -> Shape? { nodes.first { $0.path == path }?.shape }

    func add(_ record: Value) { add(membersOf: record, to: root, depth: 0) }

    private func add(membersOf object: Value, to parent: Node, depth: Int) {
        for member in object.children where member.key.count <= 100 {
            guard let node = parent.inner[member.key] ?? makeNode(member.key, in: parent) else { continue }
            if node.shape == nil { node.shape = shape(of: member) }
            if member.kind == .object, depth < Self.deepest { add(membersOf: member, to: node, depth: depth + 1) }
        }
    }

    private func makeNode(_ name: Bytes, in parent: Node) -> Node? {
        guard nodes.count < Self.mostPaths else { return nil }
        let node = Node(path: parent === root ? name.string : "\(parent.path).\(name.string)")
        parent.inner.insert(node, for: name)
        nodes.append(node)
        return node
    }

    private func shape(of value: Value) -> Shape? {
        guard !value.isAbsent else { return nil }
        let isJSONText = value.kind == .string && BookingText.isJSON(value.text.trimmed)
        guard let list = isJSONText ? try? parser.parse(value.text) : value, list.kind == .array else {
            guard !value.isContainer, let unit = NumberText(value.text.trimmed)?.unit else { return .other }
            return unit.isEmpty || CurrencyMark(Notation.withoutPeriod(unit)) != nil ? .number : .other
        }
        guard let first = list.children.first(where: { _ in true }) else { return nil }
        let members = first.children.prefix(100).map(\.key.string)
        guard first.kind == .object, CalendarField.hasDates(members) else { return .other }
        return .entries(haveRules: CalendarField.isCalendar(named: value.key.string, columns: members))
    }
}
