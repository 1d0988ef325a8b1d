import CLinux
import Postgres
import StayCatalog
import StaySupport

/// Keeps a served catalog in step with its source: applies changes, and decides when to reload.
///
/// It is handed to one thread once it is made, and other threads see only `shared`.
final class ChangeFollower: @unchecked Sendable {
    private static let tick = Duration.milliseconds(50)

    let shared: SharedCatalog
    private let location: String
    private let options: CatalogOptions
    private let log: Log
    private var reporter: StatusReporter
    private var files = FileWatcher()
    /// Nil once stopped.
    private var generation: CatalogGeneration?
    private var reload: Reload?
    private var schedule = ReloadSchedule()
    private var hasAppliedSinceReloadBegan = false
    private var needsTrim = true

    init(location: String, options: CatalogOptions, log: Log) throws {
        self.location = location
        self.options = options
        self.log = log
        files.watch(PostgresURL(location) == nil ? [location] : [])
        files.willRead()
        let outcome = Reload.load(location, options: options, log: log)
        let generation = try outcome.generation.get()
        self.generation = generation
        shared = SharedCatalog(generation.index)
        reporter = StatusReporter(name: PostgresURL.masking(location), log: log, shared: shared)
        reporter.loaded(generation, in: outcome.duration, by: nil)
        watch(outcome.watchedFiles)
    }

    func run() {
        while !shared.isStopped.load(ordering: .relaxed) {
            if let reload, let outcome = reload.takeOutcome() {
                finish(reload, outcome)
                needsTrim = true
            } else if let generation {
                follow(generation)
            }
        }
        generation = nil
        shared.hasEnded.store(true, ordering: .releasing)
    }

    private func follow(_ generation: CatalogGeneration) {
        let start = ContinuousClock.now
        let isReachable = update(generation)
        let fileState = files.state()
        if reload == nil {
            if case .changed(let path) = fileState { schedule.sourceChanged("\(path) changed") }
            let isCurrent = isReachable && generation.follower?.lag == nil && !schedule.isBehind
            if isCurrent, fileState == .unchanged { reporter.confirmed(at: start) }
            startReloadIfDue(areFilesReady: fileState != .changing)
        }
        pause(for: Self.tick)
        // A load frees many small blocks, which the allocator would otherwise keep.
        if needsTrim { malloc_trim(0) }
        needsTrim = false
    }

    /// False if the database could not be asked.
    private func update(_ generation: CatalogGeneration) -> Bool {
        do {
            switch try generation.update() {
            case .none: break
            case .applied(let count, let problems):
                reporter.applied(count, problems: problems, to: generation)
                hasAppliedSinceReloadBegan = true
            case .outdated(let reason): schedule.sourceChanged(reason)
            }
            reporter.reached(generation.follower?.lag)
            return true
        } catch {
            reporter.reached("\(error)")
            return false
        }
    }

    private func startReloadIfDue(areFilesReady: Bool) {
        let isRequested = shared.isReloadRequested.exchange(false, ordering: .relaxed)
        guard let reason = isRequested ? "requested" : areFilesReady ? schedule.dueReason : nil else { return }
        schedule.started()
        hasAppliedSinceReloadBegan = false
        files.willRead()
        reload = Reload(reason: reason, isRequested: isRequested, location: location, options: options, log: log)
    }

    private func finish(_ finished: Reload, _ outcome: Reload.Outcome) {
        reload = nil
        do {
            let next = try outcome.generation.get()
            if !finished.isRequested, let before = generation?.tail, next.tail?.looksCutOff(after: before) == true {
                throw ReloadRefusal.cutOff(path: location)
            }
            schedule.succeeded(in: outcome.duration)
            // It catches up before it is served, so that no stay which was booked during the load comes back.
            let mustCatchUp = hasAppliedSinceReloadBegan
            guard update(next) && !schedule.isBehind || !mustCatchUp else { throw ReloadRefusal.overtaken }
            generation = next
            shared.serve(next.index)
            reporter.loaded(next, in: outcome.duration, by: finished)
            watch(outcome.watchedFiles)
        } catch {
            schedule.failed(finished.reason, in: outcome.duration)
            reporter.failed("\(error)")
            files.watch(files.paths.union(outcome.watchedFiles))
        }
    }

    /// A database's follower looks after its own file.
    private func watch(_ others: [String]) {
        files.watch(Set(others + (generation?.follower == nil ? [location] : [])))
    }
}
