import CLinux
import Postgres
import StayCatalog
import StaySupport

/// Keeps a served catalog in step with its source: applies changes, and decides when to reload. Runs on one thread.
final class Keeper {
    private static let tick = Duration.milliseconds(50)

    let shared: SharedCatalog
    private let location: String
    private let options: CatalogOptions
    private let log: Log
    private var journal: Journal
    private var files = FileWatcher()
    /// Nil once stopped.
    private var edition: Edition?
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
        let edition = try outcome.edition.get()
        self.edition = edition
        shared = SharedCatalog(edition.index)
        journal = Journal(name: PostgresURL.masking(location), log: log, shared: shared)
        journal.loaded(edition, in: outcome.duration, by: nil)
        watch(outcome.watchedFiles)
    }

    func run() {
        while !shared.isStopped.load(ordering: .relaxed) {
            if let reload, let outcome = reload.takeOutcome() {
                finish(reload, outcome)
                needsTrim = true
            } else if let edition {
                follow(edition)
            }
        }
        edition = nil
        shared.hasEnded.store(true, ordering: .releasing)
    }

    private func follow(_ edition: Edition) {
        let start = ContinuousClock.now
        let isReachable = update(edition)
        let fileState = files.state()
        if reload == nil {
            if case .changed(let path) = fileState { schedule.sourceChanged("\(path) changed") }
            if isReachable, fileState == .unchanged, !schedule.isBehind { journal.confirmed(at: start) }
            startReloadIfDue(areFilesReady: fileState != .changing)
        }
        if let follower = edition.follower { follower.wait(upTo: Self.tick) } else { pause(for: Self.tick) }
        // A load frees many small blocks, which the allocator would otherwise keep.
        if needsTrim { malloc_trim(0) }
        needsTrim = false
    }

    /// False if the database could not be asked.
    private func update(_ edition: Edition) -> Bool {
        do {
            switch try edition.update() {
            case .none: break
            case .applied(let count, let problems):
                journal.applied(count, problems: problems)
                hasAppliedSinceReloadBegan = true
            case .outdated(let reason): schedule.sourceChanged(reason)
            }
            journal.reached(nil)
            return true
        } catch {
            journal.reached("\(error)")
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
            let next = try outcome.edition.get()
            if !finished.isRequested, let before = edition?.ending, next.ending?.looksCutOff(after: before) == true {
                throw ReloadRefusal.cutOff(path: location)
            }
            schedule.succeeded(in: outcome.duration)
            // It catches up before it is served, so that no stay which was booked during the load comes back.
            let mustCatchUp = hasAppliedSinceReloadBegan
            guard update(next) && !schedule.isBehind || !mustCatchUp else { throw ReloadRefusal.overtaken }
            edition = next
            shared.serve(next.index)
            journal.loaded(next, in: outcome.duration, by: finished)
            watch(outcome.watchedFiles)
        } catch {
            schedule.failed(finished.reason, in: outcome.duration)
            journal.failed("\(error)")
            files.watch(files.paths.union(outcome.watchedFiles))
        }
    }

    /// A database's follower looks after its own file.
    private func watch(_ others: [String]) {
        files.watch(Set(others + (edition?.follower == nil ? [location] : [])))
    }
}
