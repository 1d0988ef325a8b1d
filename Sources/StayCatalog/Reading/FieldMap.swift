import StayFormats
import StayRules
import StaySupport
import StaySystem

/// Says what a path is that the mapping does not have. It never takes back what it has said.
protocol Judge: AnyObject {
    /// All the part's bindings past the first `count`, once this record has been accounted for.
    func bindings(after count: Int, meeting record: Value) throws -> [Binding]
}

/// One part of a mapping, and where the paths go that it lacks.
struct MappedPart {
    let mapping: Mapping.Part
    let judge: any Judge
    /// Nil for lists.
    var rows: (any RecordSource)?
    /// Whether they are the listings' own rows, which need not have dates.
    var isInListings = false
}

/// Sorts the members of one record at a time by what the mapping says of their paths. It knows no names.
final class FieldMap {
    /// A binding, with what reading asks of it for every value.
    final class Source {
        let binding: Binding
        let isInCents: Bool
        fileprivate let tag: Int?

        fileprivate init(_ binding: Binding, tag: Int?) {
            self.binding = binding
            self.tag = tag
            isInCents = binding.units.contains(.cents)
        }

        var path: String { binding.path }
    }

    struct Match {
        let value: Value
        let source: Source
    }

    private final class Node {
        let path: String
        let inner = ByteTable<Step>()
        /// Places in `sources`.
        var sources: [Int32] = []
        var isHolder = false
        var isBound = false
        /// A bit each for nothing, a value and an object, once the judge has seen it hold that.
        var judged: UInt8 = 0
        lazy var parser = JSONParser()

        init(path: String) { self.path = path }
    }

    /// A catalog has tens of millions of members, so the usual one is placed without a reference being counted.
    private struct Step: BitwiseCopyable {
        let node: Int32
        /// Set where the member is just one field.
        var source: Int32 = -1
        var tag: Int32 = 0
        var isIgnored = false
    }

    private struct Slot: BitwiseCopyable {
        let value: Value
        let source: Int32
    }

    /// Without its bindings, which may grow.
    let part: Mapping.Part
    private let judge: any Judge
    private let meanings: [String: Meaning]
    private var sources: [Source] = []
    private var nodes: [Node] = []
    private var byPath: [String: [Int32]] = [:]
    private var nodesByPath: [String: [Node]] = [:]
    private let top = ByteTable<Step>()
    /// If so, a name needs looking up only once.
    private let hasFixedColumns: Bool
    private var columns = GrowingColumn<(name: Bytes, step: Step?)>()
    private var slots = GrowingColumn<Slot?>()
    /// A bit for each of `slots` that is of this record.
    private var present = InlineArray<4, UInt64>(repeating: 0)
    /// The values that have lost their slot to a better one.
    private var runnersUp: [(tag: Int, slot: Slot)] = []
    private var others: [Slot] = []
    private var needsJudge = false
    private(set) var hasRateColumns = false

    init(_ part: MappedPart, schema: Schema) {
        self.part = part.mapping
        judge = part.judge
        hasFixedColumns = part.rows?.traits.hasFixedColumns == true
        meanings = Meaning.all(in: part.mapping.kind, schema: schema)
        slots.reset(count: Meaning.count, to: nil)
        add(part.mapping.bindings)
    }

    /// Those that have been met so far.
    var paths: [String] { nodes.map(\.path) }

    @inline(__always)
    func has(_ meaning: Meaning) -> Bool { present[meaning.tag >> 6] >> UInt64(meaning.tag & 63) & 1 != 0 }

    @inline(__always)
    subscript(field: RowField) -> Value? { has(Meaning(field)) ? slots.all[field.rawValue]?.value : nil }

    @inline(__always)
    subscript(meaning: Meaning) -> Match? { has(meaning) ? slots.all[meaning.tag].map(match) : nil }

    subscript(part: ListingPart) -> Match? { self[Meaning(part)] }
    subscript(field: StandardField) -> Match? { self[Meaning(field)] }

    /// - Parameter mask: A bit for each `RowField`.
    func hasAny(of mask: UInt64) -> Bool { present[0] & mask != 0 }

    /// Every value for a field, the best first.
    @inline(__always)
    func all(_ meaning: Meaning) -> [Match] {
        guard let best = self[meaning] else { return [] }
        guard !hasNoRivals else { return [best] }
        let rest = runnersUp.filter { $0.tag == meaning.tag }.map { match($0.slot) }
        return [best] + rest.sorted { $0.source.binding.rank < $1.source.binding.rank }
    }

    /// Whether no field has two values, so that `all` has nothing to add.
    var hasNoRivals: Bool { runnersUp.isEmpty }
    var hasOthers: Bool { !others.isEmpty }

    /// The values that are charges, flags, questions or published, rather than fields.
    @inline(__always)
    func forEachOther<Failure>(_ body: (Match) throws(Failure) -> Void) throws(Failure) {
        for index in others.indices { try body(match(others[index])) }
    }

    func load(_ record: Value) throws(FormatError) {
        try sort(record)
        guard needsJudge else { return }
        do { add(try judge.bindings(after: sources.count, meeting: record)) } catch {
            throw error as? FormatError ?? FormatError("\(error)")
        }
        try sort(record)
    }

    private func match(_ slot: Slot) -> Match { Match(value: slot.value, source: sources[Int(slot.source)]) }

    private func sort(_ record: Value) throws(FormatError) {
        present = InlineArray(repeating: 0)
        needsJudge = false
        if !runnersUp.isEmpty { runnersUp.removeAll(keepingCapacity: true) }
        if !others.isEmpty { others.removeAll(keepingCapacity: true) }
        let top = top
        for (column, member) in record.children.enumerated() {
            var step: Step?
            if column < columns.count, columns.all[column].name.isIdentical(to: member.key) {
                step = columns.all[column].step
            } else {
                step = top[member.key]
                if step == nil { step = try meet(member.key, in: nil) }
                if hasFixedColumns {
                    columns.removeAll(from: column)
                    columns.append((member.key, step))
                }
            }
            try place(member, by: step, depth: 0)
        }
    }

    @inline(__always)
    private func place(_ value: Value, by step: Step?, depth: Int) throws(FormatError) {
        guard let step, !step.isIgnored else { return }
        guard step.source < 0 || value.kind == .object else {
            return offer(Slot(value: value, source: step.source), Int(step.tag))
        }
        try visit(value, at: nodes[Int(step.node)], depth: depth)
    }

    @inline(__always)
    private func offer(_ slot: Slot, _ tag: Int) {
        guard present[tag >> 6 & 3] &>> UInt64(truncatingIfNeeded: tag) & 1 == 0 else { return contest(slot, tag) }
        present[tag >> 6 & 3] |= 1 &<< UInt64(truncatingIfNeeded: tag)
        slots.all[tag] = slot
    }

    private func contest(_ slot: Slot, _ tag: Int) {
        guard let held = slots.all[tag] else { return }
        func standing(_ slot: Slot) -> (Int, Int) {
            (slot.value.isAbsent ? 1 : 0, sources[Int(slot.source)].binding.rank)
        }
        let isBetter = standing(slot) < standing(held)
        runnersUp.append((tag, isBetter ? held : slot))
        if isBetter { slots.all[tag] = slot }
    }

    private func visit(_ written: Value, at node: Node, depth: Int) throws(FormatError) {
        let value = node.isHolder && written.kind == .string ? written.parsed(by: node.parser) : written
        let holding: UInt8 = value.kind == .object ? 4 : value.holdsSomething ? 2 : 1
        let isKnown = holding == 4 ? node.isHolder : node.isBound || (holding == 1 && node.isHolder)
        if !isKnown, node.judged & holding == 0 {
            node.judged |= holding
            needsJudge = true
        }
        let isEntered = node.isHolder && value.isContainer && depth < CatalogLimits.depth
        for source in node.sources {
            guard let tag = sources[Int(source)].tag else {
                others.append(Slot(value: written, source: source))
                continue
            }
            // In {"price": {"amount": 80}} the outer name is only a shell.
            if !isEntered || value.kind == .array || tag == Meaning(ListingPart.geometry).tag
                || tag >= Schema.firstDeclaredTag && tag < Meaning(ListingPart.id).tag
            {
                offer(Slot(value: value, source: source), tag)
            }
        }
        guard isEntered else { return }
        for (name, member) in value.steps {
            var step = node.inner[name]
            if step == nil { step = try meet(name, in: node) }
            try place(member, by: step, depth: depth + 1)
        }
    }

    private func meet(_ name: Bytes, in parent: Node?) throws(FormatError) -> Step? {
        guard try CatalogLimits.admits(name, isNested: parent != nil, after: nodes.count) else { return nil }
        let node = Node(path: parent.map { "\($0.path).\(name.string)" } ?? name.string)
        for source in byPath[node.path] ?? [] { attach(source, to: node) }
        var step = Step(node: Int32(nodes.count))
        if node.isBound, !node.isHolder {
            step.isIgnored = node.sources.isEmpty
            if node.sources.count == 1, let tag = sources[Int(node.sources[0])].tag {
                (step.source, step.tag) = (node.sources[0], Int32(tag))
            }
        }
        nodes.append(node)
        nodesByPath[node.path, default: []].append(node)
        (parent?.inner ?? top).insert(step, for: name)
        return step
    }

    private func add(_ bindings: [Binding]) {
        for binding in bindings {
            let place = Int32(sources.count)
            sources.append(Source(binding, tag: binding.field.flatMap { meanings[$0]?.tag }))
            byPath[binding.path, default: []].append(place)
            hasRateColumns = hasRateColumns || binding.rate != nil
            for node in nodesByPath[binding.path] ?? [] { attach(place, to: node) }
        }
    }

    /// To be published says nothing of what else a path is.
    private func attach(_ place: Int32, to node: Node) {
        let binding = sources[Int(place)].binding
        if binding.use == .holder { node.isHolder = true } else if binding.use != .published { node.isBound = true }
        if binding.hasEffect { node.sources.append(place) }
    }
}

/// What is wrong with one field of a row.
struct FieldFault: Error {
    /// As the source names it.
    let field: String?
    let detail: String
}

extension FieldMap.Match {
    /// Names its path in any fault.
    @inline(__always)
    func read<Result>(_ decode: (Value) throws(ValueFault) -> Result) throws(FieldFault) -> Result {
        do { return try decode(value) } catch { throw FieldFault(field: source.path, detail: error.detail) }
    }
}
