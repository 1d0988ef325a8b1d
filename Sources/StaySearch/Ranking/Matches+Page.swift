import StayIndex
import StayModel
import StayPricing
import StayRecords
import StayRules

extension Matches {
    /// Up to `count` matches in `order`, leaving out those up to `cursor` and then `offset` more.
    /// - Complexity: A cursor's depth adds little; an offset adds O(offset · log offset).
    package func page(in order: Order, after cursor: SortPosition? = nil, offset: Int = 0, count: Int) throws -> [Hit] {
        guard offset < self.count else { return [] }
        var hits: [Hit] = []
        var offset = offset
        for (index, part) in parts.enumerated() where part.rows.count > 0 {
            let ranker = PartRanker(part, order: order)
            let wanted = offset + count
            var candidates = try ranker.candidates(
                wanted: wanted, after: cursor, upTo: hits.count == wanted ? hits.last?.position(in: order) : nil,
                deadline: context.deadline)
            if index == 0, cursor == nil {
                // Even if every match of the other parts comes first, this many of the base's are before the page.
                offset -= Self.dropSurelyFirst(offset - (self.count - part.rows.count), from: &candidates)
            }
            var own = try ranker.sorted(candidates, deadline: context.deadline)
            if let cursor {
                own.removeFirst(own.indices.partitionPoint { order.precedes(cursor, own[$0].position(in: order)) })
            }
            hits = hits.isEmpty ? own : Self.merge(hits, own, in: order, count: offset + count)
            hits.removeLast(max(0, hits.count - offset - count))
        }
        try context.deadline.checkWorkIsWhole()
        hits.removeFirst(min(offset, hits.count))
        return hits
    }

    /// The first `count` of two runs that are each in order. `others` are few as a rule, so each is searched for.
    private static func merge(_ hits: [Hit], _ others: [Hit], in order: Order, count: Int) -> [Hit] {
        var merged: [Hit] = []
        var next = 0
        for other in others where merged.count < count {
            let position = other.position(in: order)
            let end = (next..<hits.count).partitionPoint { order.precedes(position, hits[$0].position(in: order)) }
            merged += hits[next..<end]
            merged.append(other)
            next = end
        }
        return merged + hits[next...]
    }

    /// Removes the candidates that their bounds put among the first `count`, and returns how many those were.
    /// That saves pricing every listing before a deep page.
    private static func dropSurelyFirst(_ count: Int, from candidates: inout [CandidateFinder.Candidate]) -> Int {
        guard count > 0, count < candidates.count else { return 0 }
        let border = candidates.map(\.low).sorted()[count].widened(to: -.infinity)
        let before = candidates.count
        candidates.removeAll { $0.high < border }
        return before - candidates.count
    }
}
