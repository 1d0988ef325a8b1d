import StayIndex
import StayModel
import StayRules

/// Something that matches can be counted by.
package enum FacetSubject {
    case price
    /// Needs dates.
    case total
    case attribute(Field)

    package init?(named name: String, in schema: Schema) {
        guard let subject = Self.amounts.first(where: { $0.name == name }) else {
            guard let field = schema.field(named: name), field.hasFacet else { return nil }
            self = .attribute(field)
            return
        }
        self = subject
    }

    package static func all(in schema: Schema) -> [FacetSubject] {
        amounts + schema.fields.filter(\.hasFacet).map(attribute)
    }

    package var name: String {
        switch self {
        case .price: "price"
        case .total: "total"
        case .attribute(let field): field.name
        }
    }

    private static var amounts: [FacetSubject] { [.price, .total] }
}

package enum FacetCounts {
    /// The most common first.
    case values([(value: FieldValue, count: Int)], FieldType)
    case ranges([ValueRange], FieldType)
    case amounts([Facets.PriceBucket])
}

extension Matches {
    private static let usualFacetLimit = 50

    /// Counts as if nothing were asked of the subject alone, so that choosing one value leaves the others their
    /// counts. Several labels are chosen together, and so are counted over the matches as they are.
    /// - Parameter limit: The most values to list.
    package func facet(_ subject: FacetSubject, limit: Int? = nil) throws -> FacetCounts {
        switch subject {
        case .price:
            let matches = try with {
                $0.filter.minPrice = nil
                $0.filter.maxPrice = nil
            }
            return .amounts(try AmountHistogram(of: matches) { $0.price() }.buckets)
        case .total:
            let matches = try with {
                $0.filter.minTotal = nil
                $0.filter.maxTotal = nil
            }
            return .amounts(try AmountHistogram(of: matches) { $0.total() }.buckets)
        case .attribute(let field):
            let matches =
                field.type == .labels ? self : try with { $0.clauses.removeAll { $0.condition.tags == [field.tag] } }
            let usual = field.tag == StandardField.category.tag ? SearchLimits.maxFacetValues : Self.usualFacetLimit
            return try matches.counts(of: field, limit: limit ?? usual)
        }
    }

    private func counts(of field: Field, limit: Int) throws -> FacetCounts {
        guard field.type.isScalar else {
            let labels = try labelCounts(in: { $0.labelIndex(tag: field.tag) }, limit: limit)
            return .values(labels.map { (.text($0.value), $0.count) }, field.type)
        }
        let values = try valueCounts(tag: field.tag)
        guard field.type == .boolean else { return .ranges(ValueRange.ranges(of: values), field.type) }
        return .values(
            values.sorted { $0.count > $1.count }.prefix(limit).map { (.scalar($0.value), $0.count) }, .boolean)
    }

    /// Ascending, each value once.
    private func valueCounts(tag: Int) throws -> [(value: Int, count: Int)] {
        let byPart = try parts.filter { $0.rows.count > 0 }.map { part in
            try part.part.segment.orderedColumn(tag: tag)
                .counts(among: part.rows, scratch: part.measures.scratch, pause: context.deadline.check)
        }
        guard byPart.count > 1 else { return byPart.first ?? [] }
        return byPart.joined().sorted { $0.value < $1.value }.reduce(into: []) { merged, next in
            if merged.last?.value == next.value {
                merged[merged.count - 1].count += next.count
            } else {
                merged.append(next)
            }
        }
    }
}
