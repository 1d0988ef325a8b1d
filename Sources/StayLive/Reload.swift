import StayCatalog
import StaySupport
import Synchronization

/// A full load on a thread of its own, so that bookings keep reaching the catalog in service meanwhile.
final class Reload: Sendable {
    /// The generation passes from the loading thread to whoever takes the outcome, and is never used by both.
    struct Outcome: @unchecked Sendable {
        let generation: Result<CatalogGeneration, any Error>
        let watchedFiles: [String]
        let duration: Duration
    }

    let reason: String
    /// Whether a person asked for it, and so vouches for the source.
    let isRequested: Bool
    private let outcome = Mutex<Outcome?>(nil)

    init(reason: String, isRequested: Bool, location: String, options: CatalogOptions, log: Log) {
        self.reason = reason
        self.isRequested = isRequested
        do {
            _ = try BackgroundThread(name: "reload") { [self] in
                lowerThreadPriority(to: 5)
                let loaded = Self.load(location, options: options, log: log, budget: MemoryBudget())
                outcome.withLock { $0 = loaded }
            }
        } catch {
            outcome.withLock { $0 = Outcome(generation: .failure(error), watchedFiles: [], duration: .zero) }
        }
    }

    /// Nil until the load has ended.
    func takeOutcome() -> Outcome? { outcome.withLock { $0.take() } }

    static func load(_ location: String, options: CatalogOptions, log: Log, budget: MemoryBudget) -> Outcome {
        var options = options
        options.memoryBudget = budget
        let start = ContinuousClock.now
        FileStamp.awaitTick()
        var origin = Origin(location: location, options: options)
        let generation = Result {
            try budget.require(0)
            let (catalog, follower) = try CatalogLoader.open(
                location, options: options, for: .serving, log: log, origin: &origin)
            return CatalogGeneration(catalog, at: location, follower: follower, origin: origin)
        }.mapError { error -> any Error in budget.shortage.map { $0 as any Error } ?? error }
        return Outcome(generation: generation, watchedFiles: origin.watchedFiles, duration: start.duration(to: .now))
    }

    /// Nil unless the kept index can stand in for a load.
    static func resume(_ location: String, from kept: KeptIndex, options: CatalogOptions, log: Log) -> Outcome? {
        let start = ContinuousClock.now
        do {
            return try CatalogGeneration(resuming: kept, at: location, options: options).map {
                Outcome(
                    generation: .success($0), watchedFiles: $0.origin.watchedFiles, duration: start.duration(to: .now))
            }
        } catch {
            log.info("kept index not used", ["cause": "\(error)"])
            return nil
        }
    }
}

/// Why a catalog that loaded well is still not served.
enum ReloadRefusal: Error, CustomStringConvertible {
    case cutOff(path: String)
    case overtaken

    var description: String {
        switch self {
        case .cutOff(let path):
            "\(path): it stops within a line, as a half-written file does; if it is whole, end the line"
        case .overtaken: "the new catalog lacks edits that were made while it was loading"
        }
    }
}
