import StayRules

/// The index of one field of the schema. Each type has one kind of column.
package enum FieldColumn: Sendable {
    /// Numbers, Booleans and days.
    case ordered(OrderedColumn)
    case labels(LabelIndex)
    case text(TextIndex)

    /// Nil for a field that nothing is searched by.
    init?(_ field: Field, in sections: Sections, shape: Shape) {
        guard let name = field.sectionName else { return nil }
        self =
            switch field.type {
            case .number, .boolean, .date: .ordered(OrderedColumn(name, in: sections, shape: shape))
            case .label, .labels: .labels(LabelIndex(name, in: sections, shape: shape))
            case .text: .text(TextIndex(name, in: sections, shape: shape))
            }
    }

    static func builder(for field: Field, shape: Shape) -> (any FieldColumnBuilder)? {
        guard let name = field.sectionName else { return nil }
        return switch field.type {
        case .number, .boolean, .date: OrderedColumn.Builder(name, shape: shape, fallback: field.fallbackNumber)
        case .label, .labels: LabelIndex.Builder(name, shape: shape)
        case .text: TextIndex.Builder(name, shape: shape)
        }
    }
}

protocol FieldColumnBuilder: AnyObject {
    /// Takes a record's member for the field. Rows come in ascending order, and those without the field do not come.
    func add(_ member: TaggedMember, row: Int, isPadding: Bool)

    func build(into sections: SectionWriter)
}

extension Field {
    fileprivate var sectionName: String? { uses.isDisjoint(with: [.attribute, .searched]) ? nil : "field\(tag)" }
}
