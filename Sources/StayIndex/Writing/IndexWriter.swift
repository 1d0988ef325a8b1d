import StayModel
import StayRecords
import StayRules
import StaySupport
import Synchronization

/// Applies changes to a snapshot without rebuilding it. Once it is idle, the result answers exactly as a fresh load would.
///
/// Changed listings go into a small new segment. All that takes longer runs on a background thread, one job at a time:
/// merging larger segments, folding all into the base when they come to a sixteenth of it, and scoring them again.
package final class IndexWriter: Sendable {
    /// The most work that a change does itself, in `ListingRecord.weight` and in listings. These bound its delay.
    package struct Limits: Sendable {
        package var mergedAtOnce: Int
        package var rescoredAtOnce: Int

        package init(mergedAtOnce: Int = 2_048, rescoredAtOnce: Int = 20_000) {
            self.mergedAtOnce = mergedAtOnce
            self.rescoredAtOnce = rescoredAtOnce
        }
    }

    private enum Job: Equatable {
        /// The parts from this one on become one. From the base on, that is a fold.
        case merge(from: Int)
        case rescore
    }

    private struct State {
        var parts: [Snapshot.Part]
        var rates: ExchangeRates?
        var job: Job?
        /// How many of the first parts must stay in place for the job.
        var reserved = 0
        var allowsFolding = true
        /// When to merge again, after a merge that did not fit in memory.
        var nextFold = ContinuousClock.now
        var nextMerge = ContinuousClock.now
        var finishedJobs = 0

        var ratingScale: Rating {
            parts.reduce(into: RatingCounts()) { $0.add($1.ratings) }.scale(under: parts[0].segment.settings)
        }

        /// The parts whose scores are for another scale.
        var stale: [Int] { parts.indices.filter { [ratingScale] in parts[$0].scores.ratingScale != ratingScale } }

        /// The listings that are held twice, or held and gone.
        var churn: Int {
            let added = parts.dropFirst().reduce(0) { $0 + $1.segment.listingCount }
            return max(parts[0].segment.listingCount - parts[0].listingCount, added)
        }
    }

    private static let restAfterShortage = Duration.seconds(30)

    private let limits: Limits
    private let budget: MemoryBudget
    private let state: Mutex<State>
    private let published: Mutex<Snapshot>
    /// Apart from `state`, so that a request for the metrics never waits for a change.
    private let folding = Atomic(false)

    package init(_ snapshot: Snapshot, limits: Limits = Limits(), budget: MemoryBudget = .unlimited) {
        let base = snapshot.merged()
        let rates = snapshot.settings.exchangeRates
        self.limits = limits
        self.budget = budget
        state = Mutex(State(parts: [Snapshot.Part(base)], rates: rates))
        published = Mutex(Snapshot(parts: [Snapshot.Part(base)], rates: rates))
    }

    /// The catalog with every change that has been applied. It never waits for a change or a merge.
    package var snapshot: Snapshot { published.withLock { $0 } }

    package var isIdle: Bool { state.withLock { $0.job == nil } }
    /// While this holds, there are two bases in memory.
    package var isFolding: Bool { folding.load(ordering: .relaxed) }
    package var finishedJobs: Int { state.withLock { $0.finishedJobs } }

    /// How many more listings may change before they come to an eighth of the base, which a fold makes room for.
    package var room: Int {
        state.withLock { max($0.parts[0].segment.listingCount / 8, 4 * limits.mergedAtOnce) - $0.churn }
    }

    /// Whether a fold may start. One that is running goes on.
    package func allowFolding(_ isAllowed: Bool) {
        state.withLock { state in
            state.allowsFolding = isAllowed
            startJobIfDue(&state)
        }
    }

    /// As `Snapshot.with(_:)`, for this and every later snapshot.
    package func use(_ rates: ExchangeRates) {
        state.withLock { state in
            state.rates = rates
            publish(&state)
        }
    }

    /// Replaces or adds `upserts`, whose ids are distinct, and removes the other listings with ids in `removals`.
    /// Returns the outsize listings that memory has no room for. They are gone too, since an old version would be wrong.
    @discardableResult
    package func apply(upserts: [Listing], removals: [ListingID]) -> [ListingID] {
        replace(upserts.map(\.id), removing: removals) { builder in
            for listing in upserts { builder.add(listing) }
        }
    }

    /// Takes from `listings` only the nights that they block and the rooms that they book. Returns the ids that this changes.
    package func closeNights(blockedIn listings: [Listing]) -> [ListingID] {
        let snapshot = snapshot
        let closed = listings.compactMap { listing in
            snapshot.find(listing.id)?.record.closingNights(asIn: listing).map {
                (id: listing.id, bytes: $0)
            }
        }
        withExtendedLifetime(snapshot) {}
        guard !closed.isEmpty else { return [] }
        _ = replace(closed.map(\.id), removing: []) { builder in
            for record in closed { record.bytes.withBytes { builder.add(ListingRecord(startOf: $0)) } }
        }
        return closed.map(\.id)
    }

    private func replace(_ ids: [ListingID], removing removals: [ListingID], fill: (SegmentBuilder) -> Void)
        -> [ListingID]
    {
        state.withLock { state in
            let gone = Set(ids + removals)
            for index in state.parts.indices {
                state.parts[index].remove(rows: gone.compactMap(state.parts[index].row(of:)))
            }
            let builder = SegmentBuilder(settings: state.parts[0].segment.settings)
            fill(builder)
            for index in state.parts.indices.dropFirst(max(1, state.reserved)).reversed()
            where state.parts[index].listingCount == 0 { state.parts.remove(at: index) }
            // Each segment stays several times the size of the next, so there are only ever a few.
            while state.parts.count > max(1, state.reserved), let last = state.parts.last,
                last.weighs(atMost: min(4 * max(builder.weight, 8), limits.mergedAtOnce - builder.weight))
            {
                builder.add(contentsOf: state.parts.removeLast())
            }
            let (segment, leftOut) = builder.finishWhatFits(in: budget)
            if segment.listingCount > 0 { state.parts.append(Snapshot.Part(segment)) }
            publish(&state)
            return leftOut
        }
    }

    private func publish(_ state: inout State) {
        let (stale, scale) = (state.stale, state.ratingScale)
        if stale.reduce(0, { $0 + state.parts[$1].segment.listingCount }) <= limits.rescoredAtOnce {
            for index in stale { state.parts[index].score(for: scale) }
        }
        var snapshot = Snapshot(parts: state.parts, rates: state.rates, areScoresCurrent: state.stale.isEmpty)
        // The old snapshot may be the last to hold a large segment, which is better freed outside the lock.
        published.withLock { swap(&$0, &snapshot) }
        startJobIfDue(&state)
    }

    // MARK: In the background

    private func dueJob(_ state: State) -> Job? {
        let isFoldDue = state.churn > max(state.parts[0].segment.listingCount / 16, limits.mergedAtOnce)
        if isFoldDue, state.allowsFolding, .now >= state.nextFold { return .merge(from: 0) }
        let largeParts = state.parts.dropFirst().count { $0.segment.listingCount > limits.mergedAtOnce / 4 }
        if largeParts > 2 || state.parts.count > 8, .now >= state.nextMerge { return .merge(from: 1) }
        return state.stale.isEmpty ? nil : .rescore
    }

    private func startJobIfDue(_ state: inout State) {
        guard state.job == nil, let job = dueJob(state) else { return }
        let thread = try? BackgroundThread(name: "merge") { [weak self, parts = state.parts, budget] in
            lowerThreadPriority(to: 10)
            switch job {
            case .rescore: self?.rescore(parts)
            case .merge(let first):
                let merged = try? Self.merge(parts[first...], within: budget)
                self?.replace(parts[first...], with: merged)
            }
        }
        // With no thread to be had, the next change tries again.
        guard thread != nil else { return }
        state.job = job
        folding.store(job == .merge(from: 0), ordering: .relaxed)
        state.reserved = state.parts.count
    }

    private static func merge(_ parts: ArraySlice<Snapshot.Part>, within budget: MemoryBudget) throws -> Segment {
        let builder = SegmentBuilder(settings: parts[parts.startIndex].segment.settings)
        for part in parts {
            try part.forEachRecord { record in
                builder.add(record)
                try budget.check(needing: builder.workingBytes)
            }
        }
        return try builder.finish(within: budget)
    }

    private func rescore(_ parts: [Snapshot.Part]) {
        let scale = state.withLock { $0.ratingScale }
        var scored = parts
        for index in scored.indices { scored[index].score(for: scale) }
        finishJob { state in
            for index in scored.indices where state.ratingScale == scale {
                state.parts[index].scores = scored[index].scores
            }
        }
    }

    /// - Parameter merged: Nil if it did not fit in memory.
    private func replace(_ inputs: ArraySlice<Snapshot.Part>, with merged: Segment?) {
        guard let merged else {
            return finishJob { state in
                state.nextFold = .now + Self.restAfterShortage
                if inputs.startIndex > 0 { state.nextMerge = state.nextFold }
            }
        }
        var part = Snapshot.Part(merged)
        part.score(for: state.withLock { $0.ratingScale })
        finishJob { state in
            var changedMeanwhile: [Int] = []
            for (then, now) in zip(inputs, state.parts[inputs.indices]) {
                for word in then.live.indices {
                    (then.live[word] & ~now.live[word]).forEachBit { bit in
                        let id = then.segment.record(atRow: word * 64 + bit).id
                        if let moved = merged.row(of: id) { changedMeanwhile.append(moved) }
                    }
                }
            }
            part.remove(rows: changedMeanwhile)
            state.parts.replaceSubrange(inputs.indices, with: [part])
        }
    }

    private func finishJob(_ install: (inout State) -> Void) {
        state.withLock { state in
            install(&state)
            state.job = nil
            folding.store(false, ordering: .relaxed)
            state.reserved = 0
            state.finishedJobs += 1
            publish(&state)
        }
    }
}

extension Snapshot.Part {
    fileprivate mutating func score(for scale: Rating) {
        if scores.ratingScale != scale { scores = ScoreTable.build(for: segment, scale: scale) }
    }

    fileprivate func weighs(atMost limit: Int) -> Bool {
        guard listingCount <= limit else { return false }
        var sum = 0
        forEachRecord { sum += $0.weight }
        return sum <= limit
    }
}
