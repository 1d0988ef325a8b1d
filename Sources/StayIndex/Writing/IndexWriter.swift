import Glibc
import StayModel
import StayRules
import StaySupport
import Synchronization

/// Applies changes to a snapshot without rebuilding it. Each result answers exactly as a fresh load would.
///
/// Changed listings go into a small new segment. Small segments are merged at once, larger ones on a background
/// thread, and all are folded into the base when they come to a sixteenth of it.
package final class IndexWriter: Sendable {
    private struct State {
        var parts: [Snapshot.Part]
        var statistics: PriceStatistics
        /// How many of the first parts must stay in place for the background merge; 0 if none is running.
        var reserved = 0
    }

    private let mergedAtOnce: Int
    private let state: Mutex<State>
    private let published: Mutex<Snapshot>

    /// - Parameter mergedAtOnce: The most listings that `apply` itself merges, which bounds its delay.
    package init(_ snapshot: Snapshot, mergedAtOnce: Int = 2_048) {
        let base = snapshot.merged()
        self.mergedAtOnce = mergedAtOnce
        state = Mutex(State(parts: [Snapshot.Part(base)], statistics: PriceStatistics(base)))
        published = Mutex(Snapshot(base))
    }

    /// The catalog with every change that has been applied. It never waits for a change or a merge.
    package var snapshot: Snapshot { published.withLock { $0 } }

    package var isMerging: Bool { state.withLock { $0.reserved > 0 } }

    /// Replaces or adds `upserts`, whose ids are distinct, and removes the other listings with ids in `removals`.
    package func apply(upserts: [Listing], removals: [ListingID]) {
        state.withLock { state in
            let removed = Self.remove(Set(upserts.map(\.id) + removals), from: &state.parts)
            let builder = SegmentBuilder(settings: state.parts[0].segment.settings)
            for listing in upserts { builder.add(listing) }
            // Each segment stays several times the size of the next, so there are only ever a few.
            while state.parts.count > max(1, state.reserved), let last = state.parts.last,
                last.listingCount <= 4 * max(builder.count, 8), builder.count + last.listingCount <= mergedAtOnce
            {
                builder.add(contentsOf: state.parts.removeLast())
            }
            let segment = builder.finish()
            let added = upserts.compactMap { segment.row(of: $0.id) }.map {
                PriceStatistics.Member(segment.record(atRow: $0))
            }
            if state.statistics.update(adding: added, removing: removed) {
                state.parts = state.parts.map { $0.scored(by: state.statistics) }
            }
            if segment.listingCount > 0 { state.parts.append(Snapshot.Part(segment).scored(by: state.statistics)) }
            publish(&state)
        }
    }

    private static func remove(_ ids: Set<ListingID>, from parts: inout [Snapshot.Part]) -> [PriceStatistics.Member] {
        var removed: [PriceStatistics.Member] = []
        for index in parts.indices {
            let rows = ids.compactMap(parts[index].row(of:))
            removed += rows.map { PriceStatistics.Member(parts[index].segment.record(atRow: $0)) }
            parts[index].remove(rows: rows)
        }
        return removed
    }

    private func publish(_ state: inout State) {
        var snapshot = Snapshot(parts: state.parts)
        // The old snapshot may be the last to hold a large segment, which is better freed outside the lock.
        published.withLock { swap(&$0, &snapshot) }
        guard state.reserved == 0, let first = firstPartToMerge(state.parts) else { return }
        let inputs = Array(state.parts[first...])
        let thread = try? BackgroundThread(name: "merge") { [weak self] in
            // On Linux this lowers only the calling thread, so that searches keep the cores.
            setpriority(Int32(PRIO_PROCESS.rawValue), 0, 10)
            let merged = Snapshot.merge(inputs)
            self?.replace(inputs, from: first, with: merged)
        }
        // With no thread to be had, the next change tries again.
        if thread != nil { state.reserved = state.parts.count }
    }

    private func firstPartToMerge(_ parts: [Snapshot.Part]) -> Int? {
        let base = parts[0].segment.listingCount
        let churn = max(base - parts[0].listingCount, parts.dropFirst().reduce(0) { $0 + $1.segment.listingCount })
        if churn > max(base / 16, mergedAtOnce) { return 0 }
        return parts.dropFirst().count { $0.segment.listingCount > mergedAtOnce / 4 } > 2 || parts.count > 8 ? 1 : nil
    }

    private func replace(_ inputs: [Snapshot.Part], from first: Int, with merged: Segment) {
        state.withLock { state in
            let replaced = first..<first + inputs.count
            var changedMeanwhile: [Int] = []
            for (then, now) in zip(inputs, state.parts[replaced]) {
                then.live.forEachRow { row in
                    guard !now.live.contains(row: row), let moved = merged.row(of: then.segment.record(atRow: row).id)
                    else { return }
                    changedMeanwhile.append(moved)
                }
            }
            var part = Snapshot.Part(merged).scored(by: state.statistics)
            part.remove(rows: changedMeanwhile)
            state.parts.replaceSubrange(replaced, with: [part])
            state.reserved = 0
            publish(&state)
        }
    }
}

extension Snapshot.Part {
    fileprivate func scored(by statistics: PriceStatistics) -> Self {
        var part = self
        part.scores = ScoreTable.build(for: segment, statistics: statistics)
        return part
    }
}
