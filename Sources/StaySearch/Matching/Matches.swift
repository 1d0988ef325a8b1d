import StayIndex
import StayModel
import StayRules
import StaySupport

/// Every listing that meets some criteria. Pages, facets and maps are collected from it.
package final class Matches {
    package let criteria: Criteria
    package let context: SearchContext
    /// One for each part of the snapshot.
    let parts: [PartMatches]
    package let count: Int

    /// Nil unless the text is forgiving.
    let wording: WeighedWording?

    /// - Parameter bookmark: A later page mends and weighs its words as the first did, whatever has changed since.
    package convenience init(_ criteria: Criteria, in context: SearchContext, from bookmark: Bookmark? = nil) throws {
        let wording =
            criteria.text.isForgiving
            ? try WordingReader.wording(of: criteria.text, mendedAs: bookmark?.mendings, in: context) : nil
        guard let wording, let pinned = WeighedWording(wording, encoded: bookmark?.wordWeights ?? []) else {
            try self.init(criteria, in: context, leavingOutOf: wording)
            return
        }
        try self.init(criteria, in: context, exactly: pinned)
    }

    /// With these words, in place of the criteria's own.
    convenience init(_ criteria: Criteria, in context: SearchContext, exactly wording: WeighedWording?) throws {
        let parts = try context.snapshot.parts.indices.map {
            try PartMatches(criteria, wording: wording, ofPart: $0, in: context)
        }
        try context.deadline.checkWorkIsWhole()
        self.init(criteria, in: context, wording: wording, parts: parts)
    }

    init(_ criteria: Criteria, in context: SearchContext, wording: WeighedWording?, parts: [PartMatches]) {
        self.criteria = criteria
        self.context = context
        self.wording = wording
        self.parts = parts
        count = parts.reduce(0) { $0 + $1.rows.count }
    }

    /// What is left out depends on no filter that a facet lifts, so each count is what choosing it gives.
    private convenience init(_ criteria: Criteria, in context: SearchContext, leavingOutOf wording: Wording?) throws {
        guard let wording else {
            try self.init(criteria, in: context, exactly: nil)
            return
        }
        func search(_ weighed: WeighedWording) throws -> Matches {
            let found = try Matches(criteria, in: context, exactly: weighed)
            guard found.count == 0, weighed.mayLeaveOut,
                let fewer = try weighed.leavingOutFewest(
                    toMatch: Matches(criteria.circumstances, in: context, exactly: weighed.withoutWords)),
                fewer.weights != weighed.weights
            else { return found }
            return try Matches(criteria, in: context, exactly: fewer)
        }
        func count(_ weighed: WeighedWording?) throws -> Int {
            try Matches(criteria.circumstances, in: context, exactly: weighed).count
        }
        let all = WeighedWording(wording)
        var found = try search(all)
        if found.count < all.thinPage, let looser = all.withOptionalPraise,
            let strict = found.wording, case let few = try count(strict), few < all.thinPage,
            try strict.asTitle.map(count) ?? 0 == 0, case let wider = try search(looser), try count(wider.wording) > few
        {
            found = wider
        }
        self.init(criteria, in: context, wording: found.wording, parts: found.parts)
    }

    package var correctedWords: [CorrectedWord] { wording?.wording.corrections ?? [] }

    package var leftOutWords: [String] {
        guard let wording else { return [] }
        return wording.wording.report.compactMap { word, place in
            if let place, wording.spares(place) { return Folding.composed(wording.wording.words[place].text) }
            return word.taken == .leftOut ? word.text : nil
        }
    }

    package var takenWords: [TakenWord] {
        guard let wording else { return [] }
        return wording.wording.report.map { word, place in
            guard let place, wording.spares(place) else { return word }
            let ranks = wording.weights[place] > 0 && !wording.wording.words[place].findings.isEmpty
            return TakenWord(word.text, taken: ranks ? .preferred : .leftOut)
        }
    }

    /// That of every amount.
    package var currency: Currency { parts[0].measures.currency }

    /// The matches of changed criteria, in the same snapshot.
    func with(_ change: (inout Criteria) -> Void) throws -> Matches {
        var changed = criteria
        change(&changed)
        guard changed != criteria else { return self }
        guard changed.text == criteria.text else { return try Matches(changed, in: context) }
        return try Matches(changed, in: context, leavingOutOf: wording?.wording)
    }
}

/// The matching rows of one part, and the means to measure them.
final class PartMatches {
    let part: Snapshot.Part
    let rows: RowSet
    let measures: Measures
    let deadline: Deadline

    /// The offers of the matching hotels that facets count.
    private(set) lazy var offerSets = measures.hotels.map { words, search in
        search.countedOffers(of: rows, in: rows.tiles.filter { words.contains($0.firstWord) })
    }

    /// Those that are their own single offers.
    var homeRows: RowSet { rows.prefix(upToWord: part.segment.homes.shape.wordCount) }

    /// Those of another's rows that pass a filter. It shares that one's measures.
    init(_ wider: PartMatches, passing filter: any RowFilter, deadline: Deadline) throws {
        part = wider.part
        measures = wider.measures
        self.deadline = deadline
        rows = try RowSet(
            in: part, tiles: wider.rows.tiles, filters: [BitmapFilter(wider.rows.words), filter],
            scratch: measures.scratch, pause: deadline.check)
    }

    convenience init(_ criteria: Criteria, wording: WeighedWording?, ofPart number: Int, in context: SearchContext)
        throws
    {
        var plan = FilterPlan(criteria, in: context.snapshot.parts[number], context: context)
        try plan.addFilters(wording: wording, ofPart: number)
        try self.init(plan)
    }

    init(_ plan: FilterPlan) throws {
        part = plan.measures.part
        measures = plan.measures
        deadline = plan.deadline
        rows = try RowSet(
            in: part, tiles: plan.tiles, filters: plan.filters, scratch: measures.scratch, pause: deadline.check)
    }
}
