import Glibc
import StayCatalog
import StayIndex
import StaySupport
import Synchronization

/// A catalog that follows its source. Whatever happens to the source, the last good catalog stays in service.
package final class LiveCatalog: Sendable {
    private let shared: SharedCatalog

    /// Loads the catalog, and starts the thread that follows it.
    /// - Parameter keepsIndex: Whether to begin with an index from the cache folder, and to keep one there.
    package init(
        location: String, options: CatalogOptions = CatalogOptions(), keepsIndex: Bool = false,
        log: Log = .standardError
    ) throws {
        let follower = try ChangeFollower(location: location, options: options, keepsIndex: keepsIndex, log: log)
        shared = follower.shared
        _ = try BackgroundThread(name: "follow") { follower.run() }
    }

    deinit { shared.isStopped.store(true, ordering: .relaxed) }

    /// The catalog at this moment. A request should take it once.
    package var snapshot: Snapshot { shared.index.withLock { $0 }.snapshot }

    package var status: CatalogStatus {
        let writer = shared.index.withLock { $0 }.writer
        return shared.progress.withLock { progress in
            var status = progress.status
            status.isFolding = writer?.isFolding ?? false
            status.age = progress.confirmed.duration(to: .now)
            status.oldestFeedAge = progress.oldestFeedTime.map { .seconds(max(0, time(nil) - $0)) }
            status.ratesAge = progress.ratesTime.map { .seconds(max(0, time(nil) - $0)) }
            return status
        }
    }

    /// Its age, if it is known to be behind. A change is given a few seconds to arrive, unless the source is failing.
    package var staleness: Duration? {
        let (confirmed, isFailing) = shared.progress.withLock { ($0.confirmed, $0.status.problem != nil) }
        let age = confirmed.duration(to: .now)
        return age >= .seconds(isFailing ? 1 : 5) ? age : nil
    }

    /// Asks for a full load, whether or not the source seems to have changed. Returns at once.
    package func reload() { shared.isReloadRequested.store(true, ordering: .relaxed) }

    /// Stops following and lets go of the catalog, which deletes a snapshot's private copy. Call it after the last
    /// request: `snapshot` is empty from then on. It waits a while for an index that is being kept, but not for a load,
    /// or for a database that is slow to answer.
    package func stop() {
        shared.isStopped.store(true, ordering: .relaxed)
        let deadline = ContinuousClock.now + .milliseconds(200)
        while !shared.hasEnded.load(ordering: .acquiring), .now < deadline { pause(for: .milliseconds(1)) }
        while shared.keeper?.isWriting == true, .now < deadline + .seconds(15) { pause(for: .milliseconds(1)) }
        shared.serve(.fixed(Snapshot(SegmentBuilder(settings: snapshot.settings).finish())))
    }
}

/// All that the follower's thread shares with others.
final class SharedCatalog: Sendable {
    struct Progress {
        var status = CatalogStatus()
        /// When the source was last seen to hold what is being served.
        var confirmed = ContinuousClock.now
        /// In seconds since 1970.
        var oldestFeedTime: Int?
        var ratesTime: Int?
    }

    let index: Mutex<CatalogGeneration.Index>
    let progress = Mutex(Progress())
    let keeper: IndexKeeper?
    let isReloadRequested = Atomic(false)
    let isStopped = Atomic(false)
    let hasEnded = Atomic(false)

    init(_ index: CatalogGeneration.Index, keeper: IndexKeeper?) {
        self.index = Mutex(index)
        self.keeper = keeper
    }

    func serve(_ next: CatalogGeneration.Index) {
        var other = next
        // Swapped, so that the old index is freed outside the lock.
        index.withLock { swap(&$0, &other) }
    }
}
