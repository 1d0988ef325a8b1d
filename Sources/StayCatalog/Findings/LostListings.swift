import StayModel

/// The listings that a source has but that cannot be offered. They are kept by id, so that an edit can mend one.
package struct LostListings: Sendable {
    var skippedRows: [ListingID: Int] = [:]
    package internal(set) var unbookable: Set<ListingID> = []

    package init() {}

    package mutating func note(_ problem: CatalogProblem) {
        guard let id = problem.id else { return }
        if problem.outcome == .unbookable { unbookable.insert(id) }
        if problem.outcome == .skipped, problem.source == nil { skippedRows[id, default: 0] += 1 }
    }

    /// Takes in what reading `ids` again has found, and returns by how many the skipped rows have grown.
    mutating func replace(_ ids: [ListingID], with found: LostListings) -> Int {
        var growth = 0
        for id in ids {
            growth += found.skippedRows[id, default: 0] - skippedRows[id, default: 0]
            skippedRows[id] = found.skippedRows[id]
            if found.unbookable.contains(id) { unbookable.insert(id) } else { unbookable.remove(id) }
        }
        return growth
    }
}
