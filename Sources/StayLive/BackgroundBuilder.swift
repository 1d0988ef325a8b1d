import StayIndex
import StayRules
import StaySupport

/// A `SegmentBuilder` on a thread of its own, so that encoding listings overlaps with reading the next.
final class BackgroundBuilder {
    private static let batchSize = 256

    /// The builder belongs to the thread until that has been joined.
    private struct Lent: @unchecked Sendable {
        let builder: SegmentBuilder
    }

    private let lent: Lent
    private let batches: Channel<[Listing]>
    private let thread: BackgroundThread
    private var batch: [Listing] = []

    init(settings: CatalogSettings) throws {
        batches = try Channel(capacity: 8)
        lent = Lent(builder: SegmentBuilder(settings: settings))
        thread = try BackgroundThread(name: "index") { [lent, batches] in
            while let batch = batches.receive() { batch.forEach(lent.builder.add) }
        }
    }

    /// Ends the thread when reading has failed.
    deinit { batches.close() }

    func add(_ listing: Listing) {
        batch.append(listing)
        guard batch.count == Self.batchSize else { return }
        batches.send(batch)
        batch.removeAll(keepingCapacity: true)
    }

    func finish() -> Segment {
        batches.send(batch)
        batches.close()
        thread.join()
        return lent.builder.finish()
    }
}
