import StayModel
import StayRules
import StaySupport

/// A filter that one listing fails.
package struct Objection {
    package let filter: Loosening
    /// The fields that it tests, for a test of attributes.
    package let tags: Set<Int>
    /// For `q`, those that the listing lacks.
    package let missingWords: [String]
    /// For `q`, the refusals of what it has.
    package let refusedWords: [String]
}

extension Matches {
    /// Puts the filters to one listing in turn, each on top of those that it has passed.
    /// - Returns: Those that it fails, and the listing as the others price it. That is nil if it is in no answer at all.
    package func objections(to id: ListingID) throws -> (objections: [Objection], hit: Hit?) {
        // A flexible window is no stay without its nights, so they go with the dates.
        let filters = criteria.loosenings.filter { $0.parameter != .nights && $0.parameter != .checkInDays }
        func find(without dropped: some Sequence<Int>) throws -> Matches? {
            var looser = criteria
            for index in dropped { filters[index].apply(&looser) }
            guard looser.filter.ids?.contains(id) ?? true else { return nil }
            looser.filter.ids = [id]
            let found = try Matches(looser, in: context, exactly: looser.text.isForgiving ? wording : nil)
            return found.count > 0 ? found : nil
        }
        guard var passed = try find(without: filters.indices) else { return ([], nil) }
        var failed: [Int] = []
        for index in filters.indices {
            if let found = try find(without: failed + filters.indices.dropFirst(index + 1)) {
                passed = found
            } else {
                failed.append(index)
            }
        }
        let objections = try failed.map { filters[$0] }.map { filter in
            let clause = criteria.clauses.first { $0.parameter == filter.parameter && $0.value == filter.value }
            return Objection(
                filter: filter, tags: clause?.condition.tags ?? [],
                missingWords: filter.parameter == .q ? try words(missingFrom: id) : [],
                refusedWords: filter.parameter == .q ? try refusals(of: id) : [])
        }
        return (objections, try passed.page(in: Order(keepingSourceOrderAfter: nil), count: 1).first)
    }

    private func words(missingFrom id: ListingID) throws -> [String] {
        var one = Criteria()
        one.filter.ids = [id]
        guard let wording else {
            let tokens = criteria.text.tokens
            return try tokens.indices.filter { index in
                one.text = TextQuery(tokens: [tokens[index]], endsInPrefix: index == tokens.count - 1)
                return try Matches(one, in: context).count == 0
            }.map { Folding.composed(tokens[$0].bytes) }
        }
        return try wording.weights.indices.filter { index in
            var single = wording
            single.weights = wording.weights.indices.map { $0 == index ? wording.weights[index] : 0 }
            single.exclusions = []
            return try Matches(one, in: context, exactly: single).count == 0
        }.map { Folding.composed(wording.wording.words[$0].text) }
    }

    private func refusals(of id: ListingID) throws -> [String] {
        guard var single = wording?.withoutWords else { return [] }
        var one = Criteria()
        one.filter.ids = [id]
        return try single.exclusions.filter { exclusion in
            single.exclusions = [exclusion]
            return try Matches(one, in: context, exactly: single).count == 0
        }.map(\.text)
    }
}
