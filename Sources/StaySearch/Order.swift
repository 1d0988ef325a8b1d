import StayIndex
import StayModel

/// The order of a page: up to three keys, then the id.
package struct Order {
    enum Key: Equatable {
        case sort(SortKey)
        case sourcePosition

        var isDescending: Bool {
            switch self {
            case .sort(.recommended), .sort(.priceHighToLow), .sort(.totalHighToLow), .sort(.guestRating): true
            default: false
            }
        }
    }

    let keys: [Key]

    /// No keys is `recommended`.
    package init(_ sort: [SortKey]) {
        keys = (sort.isEmpty ? [.recommended] : sort).prefix(SearchLimits.maxSortKeys).map(Key.sort)
    }

    /// Ties, or everything if there is no key, keep the source's order.
    package init(keepingSourceOrderAfter key: SortKey?) {
        keys = (key.map { [.sort($0)] } ?? []) + [.sourcePosition]
    }

    func precedes(_ left: SortPosition, _ right: SortPosition) -> Bool {
        for (index, key) in keys.enumerated() {
            if key == .sort(.name) {
                if left.name != right.name { return left.name.lexicographicallyPrecedes(right.name) }
            } else if left.values[index] != right.values[index] {
                return (left.values[index] < right.values[index]) != key.isDescending
            }
        }
        return left.id.precedes(right.id)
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
