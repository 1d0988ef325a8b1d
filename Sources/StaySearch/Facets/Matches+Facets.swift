import StayIndex
import StayModel
import StayRules
import StaySupport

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
            return .amounts(try AmountHistogram(of: matches) { $0.measure(.total) }.buckets)
        case .attribute(let field):
            let matches =
                field.type == .labels ? self : try with { $0.clauses.removeAll { $0.condition.tags == [field.tag] } }
            let usual = field.tag == StandardField.category.tag ? SearchLimits.maxFacetValues : Self.usualFacetLimit
            let counts = try matches.counts(of: field, limit: limit ?? usual)
            try context.deadline.checkWorkIsWhole()
            return counts
        }
    }

    private func counts(of field: Field, limit: Int) throws -> FacetCounts {
        guard field.type.isScalar else {
            let labels = try labelCounts(in: LabelField(field), limit: limit)
            return .values(labels.map { (.text($0.value), $0.count) }, field.type)
        }
        let values = try valueCounts(of: field)
        guard field.type == .boolean else { return .ranges(try ranges(of: values, field: field), field.type) }
        return .values(
            values.sorted { $0.count > $1.count }.prefix(limit).map { (.scalar($0.value), $0.count) }, .boolean)
    }

    private func ranges(of values: [(value: Int, count: Int)], field: Field) throws -> [ValueRange] {
        let ranges = ValueRange.ranges(of: values)
        guard ranges.count < values.count, field.variesByOffer, parts.contains(where: { !$0.offerSets.isEmpty }) else {
            return ranges
        }
        // A hotel with several values in one range counts once there.
        var counts = [Int](repeating: 0, count: ranges.count + 1)
        for (place, count) in try valueCounts(
            of: field, by: { value in ranges.indices.partitionPoint { ranges[$0].max >= value } })
        {
            counts[place] += count
        }
        return zip(ranges, counts).map { ValueRange(min: $0.min, max: $0.max, count: $1) }
    }

    /// How many listings have a value in each group. Ascending.
    private func valueCounts(of field: Field, by group: (_ value: Int) -> Int = { $0 }) throws -> [(
        value: Int, count: Int
    )] {
        var byPart: [[(value: Int, count: Int)]] = []
        for part in parts where part.rows.count > 0 {
            let segment = part.part.segment
            let own = try segment.fields.ordered(tag: field.tag).counts(
                among: field.variesByOffer ? part.homeRows : part.rows, scratch: part.measures.scratch,
                pause: context.deadline.check)
            byPart.append(own.map { (group($0.value), $0.count) })
            guard field.variesByOffer, let column = segment.hotels?.offers.fields.ordered(tag: field.tag) else {
                continue
            }
            byPart += try part.offerSets.map { try $0.counts(of: column, by: group, pause: context.deadline.check) }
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
