import StayIndex
import StayModel
import StayRules

/// The order of a page: up to three keys, then the id.
package struct Order {
    enum Key: Equatable {
        case sort(SortKey)
        case attribute(tag: Int, isDescending: Bool)
        case sourcePosition

        var isDescending: Bool {
            switch self {
            case .sort(.recommended), .sort(.priceHighToLow), .sort(.totalHighToLow), .sort(.guestRating): true
            case .attribute(_, let isDescending): isDescending
            default: false
            }
        }
    }

    let keys: [Key]

    /// No terms is `recommended`.
    /// - Precondition: Each attribute among them is sortable.
    package init(_ terms: [SortTerm], in schema: Schema) {
        keys = (terms.isEmpty ? [.recommended] : terms).prefix(SearchLimits.maxSortKeys).map { term in
            switch term.kind {
            case .key(let key): return .sort(key)
            case .attribute(let name, let isDescending):
                guard let field = schema.field(named: name) else {
                    preconditionFailure("A valid query has known names")
                }
                return .attribute(tag: field.tag, isDescending: isDescending)
            }
        }
    }

    /// Ties, or everything if there is no key, keep the source's order.
    package init(keepingSourceOrderAfter key: SortKey?) {
        keys = (key.map { [.sort($0)] } ?? []) + [.sourcePosition]
    }

    var placeOfScore: Int? { keys.firstIndex { if case .sort(.recommended) = $0 { true } else { false } } }

    package var isRecommended: Bool { keys.first == .sort(.recommended) }

    func precedes(_ left: SortPosition, _ right: SortPosition) -> Bool {
        for (index, key) in keys.enumerated() {
            if case .sort(.name) = key {
                if left.name != right.name { return left.name.lexicographicallyPrecedes(right.name) }
            } else if left.values[index] != right.values[index] {
                return (left.values[index] < right.values[index]) != key.isDescending
            }
        }
        return left.id.precedes(right.id)
    }
}

extension SortTerm {
    package static func all(in schema: Schema) -> [SortTerm] {
        SortKey.allCases.map(SortTerm.init)
            + schema.fields.filter(\.isSortable).flatMap { field in
                [false, true].map { SortTerm(kind: .attribute(field.name, isDescending: $0)) }
            }
    }
}

/// Where a listing stands in an order. It holds values and an id, never a row, so it means the same in any snapshot.
package struct SortPosition {
    /// One for each key. A missing value is one that sorts last.
    var values = SIMD3<Int>.zero
    /// Stands in for the value of the `name` key.
    var name: [UInt8] = []
    var id: ListingID
}
