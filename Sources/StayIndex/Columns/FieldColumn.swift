import StayRecords
import StayRules

/// The index of one field of the schema. Each type has one kind of column.
package enum FieldColumn: Sendable {
    /// Numbers, Booleans and days.
    case ordered(OrderedColumn)
    case labels(LabelIndex)
    /// The rows that have it. Its tokens are in the `TextIndex`.
    case text(present: Bitmap)

    /// Nil for a field that is no attribute.
    init?(_ field: Field, in sections: Sections, shape: Shape) {
        guard let name = field.sectionName else { return nil }
        self =
            switch field.type {
            case .number, .boolean, .date, .time: .ordered(OrderedColumn(name, in: sections, shape: shape))
            case .label, .labels: .labels(LabelIndex(name, in: sections, shape: shape))
            case .text, .texts: .text(present: sections.column(name, count: shape.paddedWordCount))
            }
    }

    static func builder(for field: Field, shape: Shape) -> (any FieldColumnBuilder)? {
        guard let name = field.sectionName else { return nil }
        return switch field.type {
        case .number, .boolean, .date, .time: OrderedColumn.Builder(name, shape: shape, fallback: field.fallbackNumber)
        case .label, .labels: LabelIndex.Builder(name, shape: shape)
        case .text, .texts: PresenceBuilder(name, shape: shape)
        }
    }
}

/// The columns of a schema's fields.
package struct FieldColumns: Sendable {
    /// By tag.
    private var columns: [FieldColumn?]
    /// By tag. A hotel's offers are either all here or all in the field's own column.
    package private(set) var sharedLabels: [Int: SharedLabels] = [:]

    init(_ fields: [Field], in sections: Sections, shape: Shape) {
        columns = Array(repeating: nil, count: (fields.last?.tag ?? 0) + 1)
        for field in fields {
            columns[field.tag] = FieldColumn(field, in: sections, shape: shape)
            if let shared = SharedLabels(tag: field.tag, in: sections) { sharedLabels[field.tag] = shared }
        }
    }

    /// - Precondition: The field is an attribute. The typed forms below need it to be of their type.
    package subscript(tag: Int) -> FieldColumn {
        guard let column = columns[tag] else { preconditionFailure("Field \(tag) has no column") }
        return column
    }

    package func ordered(tag: Int) -> OrderedColumn {
        guard case .ordered(let column) = self[tag] else { preconditionFailure("Field \(tag) has no order") }
        return column
    }

    package func labels(tag: Int) -> LabelIndex {
        guard case .labels(let index) = self[tag] else { preconditionFailure("Field \(tag) has no labels") }
        return index
    }

}

protocol FieldColumnBuilder: AnyObject {
    /// Takes a record's member for the field. Rows come in ascending order, and those without the field do not come.
    func add(_ member: TaggedMember, row: Int, isPadding: Bool)

    func build(into sections: SectionWriter)
}

private final class PresenceBuilder: FieldColumnBuilder {
    private let name: String
    private var present: [UInt64]

    init(_ name: String, shape: Shape) {
        self.name = name
        present = Array(repeating: 0, count: shape.paddedWordCount)
    }

    func add(_ member: TaggedMember, row: Int, isPadding: Bool) {
        if !isPadding { present[row >> 6] |= 1 << UInt64(row & 63) }
    }

    func build(into sections: SectionWriter) { sections.store(name, present) }
}

extension Field {
    fileprivate var sectionName: String? { uses.contains(.attribute) ? "field\(tag)" : nil }
}
