import StayModel

/// The changed listings that are yet to be read, in the order that finds bookings soonest.
///
/// The log does not say what an edit did. So those from the smallest crowds come first, and among them the newest.
package struct Backlog {
    /// The most urgent listings that are read at once.
    package static let batchSize = 500
    /// Those that were edited in a crowd add only so many to a batch, since a booking may wait for two such batches.
    private static let crowdBatchSize = 125
    /// The ranks of those that were edited together with three others or more.
    private static let crowdRanks = 3...Int.bitWidth

    /// Stacks of ids by rank, the most urgent first. An id counts only on the stack that `ranks` gives for it.
    private var stacks = [[ListingID]](repeating: [], count: Int.bitWidth + 1)
    private var ranks: [ListingID: Int] = [:]

    package var count: Int { ranks.count }

    /// Edits that fit in one batch go first and together, so that no response shows half of a transaction.
    mutating func add(_ edits: [LoggedEdits.Edit]) {
        var distinct = Set<ListingID>()
        let isOneBatch = edits.allSatisfy { !distinct.insert($0.id).inserted || distinct.count <= Self.batchSize }
        if isOneBatch { return addUrgent(distinct) }
        for edit in edits {
            let rank = Int.bitWidth - edit.crowd.leadingZeroBitCount
            if rank < ranks[edit.id] ?? .max { push(edit.id, rank: rank) }
        }
    }

    mutating func addUrgent(_ ids: some Sequence<ListingID>) {
        for id in ids { push(id, rank: 0) }
    }

    mutating func takeBatch() -> [ListingID] {
        var batch: [ListingID] = []
        func take(from wanted: some Sequence<Int>, until count: Int) {
            for rank in wanted {
                while batch.count < count, let id = stacks[rank].popLast() {
                    guard ranks[id] == rank else { continue }
                    ranks[id] = nil
                    batch.append(id)
                }
            }
        }
        take(from: 0..<Self.crowdRanks.lowerBound, until: Self.batchSize)
        // They keep pace with the urgent ones, or a steady stream of bookings would hold them back for good.
        take(from: Self.crowdRanks, until: batch.count + max(batch.count, Self.crowdBatchSize))
        if ranks.isEmpty, !batch.isEmpty { self = Backlog() }
        return batch
    }

    /// Forgets the least urgent beyond `limit`, and returns whether there were any.
    mutating func trim(to limit: Int) -> Bool {
        guard count > limit else { return false }
        for rank in stacks.indices.reversed() {
            var forgotten = 0
            for id in stacks[rank] where count > limit {
                if ranks[id] == rank { ranks[id] = nil }
                forgotten += 1
            }
            stacks[rank].removeFirst(forgotten)
        }
        return true
    }

    private mutating func push(_ id: ListingID, rank: Int) {
        ranks[id] = rank
        stacks[rank].append(id)
    }
}
