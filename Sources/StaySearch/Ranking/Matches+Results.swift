import StayIndex

/// A stretch of the results that a guest pages through.
package struct Results {
    package let hits: [Hit]
    /// How many of `hits`, from the first, were picked for variety.
    fileprivate let pickedCount: Int
    /// Where they start.
    fileprivate let start: Bookmark
    fileprivate let order: Order

    /// Leads on from the first `count` hits.
    package func bookmark(after count: Int) -> Bookmark {
        var bookmark = start
        bookmark.picked += hits.prefix(min(count, pickedCount)).map { Segment.shortHash(of: $0.id) }
        if count > pickedCount { bookmark.position = hits[count - 1].position(in: order) }
        return bookmark
    }
}

extension Matches {
    /// With `varyBy`, no more than `mostAlike` of the first `variedCount` recommended share a value.
    package static let variedCount = 20
    private static let mostAlike = 2

    /// As `page`, but with `varyBy` the first places go to the best listings that are not too alike. The rest follow
    /// in their order.
    package func results(in order: Order, after bookmark: Bookmark?, offset: Int, count: Int) throws -> Results {
        var start = bookmark ?? Bookmark()
        start.wordWeights = wording?.encoded ?? []
        start.mendings = wording?.wording.mendings ?? []
        guard context.snapshot.settings.varyBy != nil, order.isRecommended else {
            let hits = try without(start.picked).page(in: order, after: start.position, offset: offset, count: count)
            return Results(hits: hits, pickedCount: 0, start: start, order: order)
        }
        let wanted = start.position == nil ? min(Self.variedCount - start.picked.count, offset + count) : 0
        let picks = try pick(wanted, in: order, beside: start.picked)
        let hashes = picks.map { Segment.shortHash(of: $0.id) }
        let shown = Array(picks.dropFirst(offset))
        let rest =
            shown.count == count
            ? []
            : try without(start.picked + hashes).page(
                in: order, after: start.position, offset: max(0, offset - picks.count), count: count - shown.count)
        start.picked += hashes.prefix(offset)
        return Results(hits: shown + rest, pickedCount: shown.count, start: start, order: order)
    }

    /// The best `count` others, passing over any whose group is full. Fewer if no more are left.
    private func pick(_ count: Int, in order: Order, beside picked: [Int]) throws -> [Hit] {
        guard count > 0 else { return [] }
        var sizes: [Int: Int] = [:]
        for part in context.snapshot.parts {
            for row in picked.compactMap(part.segment.row(withShortHash:)) where part.live.contains(row: row) {
                sizes[part.segment.groups[row], default: 0] += 1
            }
        }
        func isFull(_ group: Int) -> Bool { group != 0 && sizes[group] ?? 0 >= Self.mostAlike }
        var picks: [Hit] = []
        var pool = try without(picked)
        var last: SortPosition?
        // A round that does not finish fills a group, and the next leaves that out, however large it is.
        while true {
            let batchSize = 2 * (count - picks.count) + Self.mostAlike
            let batch = try pool.page(in: order, after: last, count: batchSize)
            for hit in batch where picks.count < count && !isFull(hit.group) {
                sizes[hit.group, default: 0] += 1
                picks.append(hit)
            }
            guard picks.count < count, batch.count == batchSize else { return picks }
            last = batch.last?.position(in: order)
            let full = sizes.keys.filter(isFull)
            pool = try pool.narrowed { segment in OtherGroupsFilter(than: full, in: segment) }
        }
    }

    private func without(_ hashes: [Int]) throws -> Matches {
        hashes.isEmpty ? self : try narrowed { OtherRowsFilter(than: hashes.compactMap($0.row(withShortHash:))) }
    }

    private func narrowed(by filter: (Segment) -> any RowFilter) throws -> Matches {
        let parts = try parts.map { try PartMatches($0, passing: filter($0.part.segment), deadline: context.deadline) }
        return Matches(criteria, in: context, wording: wording, parts: parts)
    }
}

extension Hit {
    fileprivate var group: Int { matches.part.segment.groups[row] }
}
