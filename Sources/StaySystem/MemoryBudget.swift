import Synchronization

/// Stops a large job before memory runs out, since an allocation that fails ends the process.
///
/// The job says, as it goes, how much more it is about to need. Its threads may share one budget.
package final class MemoryBudget: Sendable {
    package struct Shortage: Error, Equatable, CustomStringConvertible {
        package let limit: MemoryLimit

        package var description: String {
            "there is not enough memory for the new catalog beside the one in service: \(limit.name) is "
                + "\(limit.bytes / 1_000_000) MB, and a reload needs a little over twice a catalog's size; "
                + "raise the limit, or restart the server"
        }
    }

    /// For a job that has nothing to fall back on.
    package static let unlimited = MemoryBudget { [] }

    /// Left for requests, and for what the job takes between two looks.
    private static let reserve = 16 << 20
    private static let lookInterval = Duration.milliseconds(5)

    private let limits: @Sendable () -> [MemoryLimit]
    private let nextLook = Mutex(ContinuousClock.now)
    private let found = Mutex<Shortage?>(nil)

    package init(limits: @escaping @Sendable () -> [MemoryLimit] = { MemoryLimit.inForce() }) { self.limits = limits }

    /// What stopped the job, however the error was passed on.
    package var shortage: Shortage? { found.withLock { $0 } }

    /// Throws unless `bytes` more fit now.
    package func require(_ bytes: Int) throws(Shortage) {
        guard let limit = limits().first(where: { $0.free < bytes + Self.reserve }) else { return }
        found.withLock { $0 = Shortage(limit: limit) }
        throw Shortage(limit: limit)
    }

    /// As `require`, but cheap enough for every row, since it looks only now and then.
    package func check(needing bytes: Int = 0) throws(Shortage) {
        let now = ContinuousClock.now
        guard nextLook.withLock({ now >= $0 }) else { return }
        try require(bytes)
        // At most a fiftieth of the job's time goes on looking.
        nextLook.withLock { $0 = .now + max(Self.lookInterval, now.duration(to: .now) * 50) }
    }
}
