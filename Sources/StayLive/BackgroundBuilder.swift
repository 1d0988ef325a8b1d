import StayIndex
import StayRules
import StaySupport
import StaySystem
import Synchronization

/// A `SegmentBuilder` on a thread of its own, so that encoding listings overlaps with reading the next.
final class BackgroundBuilder {
    private static let batchSize = 256

    /// The builder belongs to the thread until that has been joined.
    private final class Lent: @unchecked Sendable {
        let builder: SegmentBuilder
        /// The builder's own figure, for the thread that reads.
        let workingBytes = Atomic(0)

        init(builder: SegmentBuilder) { self.builder = builder }
    }

    private let lent: Lent
    private let budget: MemoryBudget
    private let batches: Channel<[Listing]>
    private let thread: BackgroundThread
    private var batch: [Listing] = []

    init(settings: CatalogSettings, budget: MemoryBudget) throws {
        self.budget = budget
        batches = try Channel(capacity: 8)
        lent = Lent(builder: SegmentBuilder(settings: settings))
        thread = try BackgroundThread(name: "index") { [lent, batches] in
            while let batch = batches.receive() {
                // It looks for itself, since it may be many batches behind. After a shortage it only drains them.
                guard budget.shortage == nil else { continue }
                for listing in batch {
                    do { try budget.check(needing: lent.builder.workingBytes) } catch { break }
                    lent.builder.add(listing)
                }
                lent.workingBytes.store(lent.builder.workingBytes, ordering: .relaxed)
            }
        }
    }

    /// Ends the thread when reading has failed, so that its memory is free by the time the failure is known.
    deinit {
        batches.close()
        thread.join()
    }

    func add(_ listing: Listing) throws {
        try budget.check(needing: lent.workingBytes.load(ordering: .relaxed))
        batch.append(listing)
        guard batch.count == Self.batchSize else { return }
        if let shortage = budget.shortage { throw shortage }
        batches.send(batch)
        batch.removeAll(keepingCapacity: true)
    }

    func finish() throws -> Segment {
        batches.send(batch)
        batches.close()
        thread.join()
        if let shortage = budget.shortage { throw shortage }
        return try lent.builder.finish(within: budget)
    }
}
