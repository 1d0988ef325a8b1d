import StayIndex
import StayModel
import StayRules

/// Every listing that meets some criteria. Pages, facets and maps are collected from it.
package final class Matches {
    package let criteria: Criteria
    package let context: SearchContext
    /// One for each part of the snapshot.
    let parts: [PartMatches]
    package let count: Int

    package init(_ criteria: Criteria, in context: SearchContext) throws {
        self.criteria = criteria
        self.context = context
        parts = try context.snapshot.parts.map { try PartMatches(criteria, in: $0, context: context) }
        try context.deadline.checkWorkIsWhole()
        count = parts.reduce(0) { $0 + $1.rows.count }
    }

    /// That of every amount.
    package var currency: Currency { parts[0].measures.currency }

    /// The matches of changed criteria, in the same snapshot.
    func with(_ change: (inout Criteria) -> Void) throws -> Matches {
        var changed = criteria
        change(&changed)
        return changed == criteria ? self : try Matches(changed, in: context)
    }
}

/// The matching rows of one part, and the means to measure them.
final class PartMatches {
    let part: Snapshot.Part
    let rows: RowSet
    let measures: Measures

    /// The offers of the matching hotels that facets count.
    private(set) lazy var offerSets = measures.hotels.map { words, search in
        search.countedOffers(of: rows, in: rows.tiles.filter { words.contains($0.firstWord) })
    }

    /// Those that are their own single offers.
    var homeRows: RowSet { rows.prefix(upToWord: part.segment.homes.shape.wordCount) }

    init(_ criteria: Criteria, in part: Snapshot.Part, context: SearchContext) throws {
        var plan = FilterPlan(criteria, in: part, context: context)
        try plan.addFilters()
        self.part = part
        measures = plan.measures
        rows = try RowSet(
            in: part, tiles: plan.tiles, filters: plan.filters, scratch: measures.scratch, pause: context.deadline.check
        )
    }
}
