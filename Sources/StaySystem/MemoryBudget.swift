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
    /// The least time in which a job takes a megabyte.
    private static let timeForAMegabyte = Duration.microseconds(500)
    /// Other threads and processes take memory too.
    private static let longestPause = Duration.milliseconds(20)

    private let limits: @Sendable () -> [MemoryLimit]
    private let nextLook = Mutex(ContinuousClock.now)
    private let found = Mutex<Shortage?>(nil)

    package init(limits: @escaping @Sendable () -> [MemoryLimit] = { MemoryLimit.inForce() }) { self.limits = limits }

    /// What stopped the job, however the error was passed on.
    package var shortage: Shortage? { found.withLock { $0 } }

    /// Throws unless `bytes` more fit now.
    package func require(_ bytes: Int) throws(Shortage) { _ = try spareBytes(after: bytes) }

    /// As `require`, but cheap enough for every row: it looks again only when the job could be into the reserve.
    package func check(needing bytes: Int = 0) throws(Shortage) {
        let now = ContinuousClock.now
        guard nextLook.withLock({ now >= $0 }) else { return }
        let megabytes = (min(try spareBytes(after: bytes), 1 << 30) + Self.reserve / 4) >> 20
        nextLook.withLock { $0 = now + min(Self.longestPause, Self.timeForAMegabyte * megabytes) }
    }

    private func spareBytes(after bytes: Int) throws(Shortage) -> Int {
        guard let limit = limits().min(by: { $0.free < $1.free }) else { return .max }
        guard limit.free < bytes + Self.reserve else { return limit.free - bytes - Self.reserve }
        found.withLock { $0 = Shortage(limit: limit) }
        throw Shortage(limit: limit)
    }
}
