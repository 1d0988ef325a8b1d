/// A test of a listing's fields, checked against the schema. `filter`, the scope and the short parameters, such as
/// `minBedrooms`, all come to this. Fields are named by tag.
package indirect enum Condition: Equatable, Sendable {
    case all([Condition])
    case any([Condition])
    case not(Condition)
    case exists(tag: Int)
    /// For a number, a Boolean or a day.
    case within(tag: Int, ClosedRange<Int>)
    /// With any of these `Folding.label`s.
    case labelled(tag: Int, [[UInt8]])

    package static var never: Condition { .any([]) }

    /// Nil bounds are open.
    package init(tag: Int, from low: Int?, through high: Int? = nil) {
        // The least number of all stands for no value.
        let lowest = low ?? .min + 1
        let highest = high ?? .max
        // An empty range still names its field, whose facet must lift it.
        self = lowest <= highest ? .within(tag: tag, lowest...highest) : .all([.exists(tag: tag), .never])
    }

    /// The fields that it names.
    package var tags: Set<Int> {
        switch self {
        case .all(let parts), .any(let parts): parts.reduce(into: []) { $0.formUnion($1.tags) }
        case .not(let inner): inner.tags
        case .exists(let tag), .within(let tag, _), .labelled(let tag, _): [tag]
        }
    }
}
