import Glibc
import StayCatalog
import StaySources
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
    private var rates: RatesFollower
    /// Nil once stopped.
    private var generation: CatalogGeneration?
    private var reload: Reload?
    private var schedule = ReloadSchedule()
    /// What `reload` gave, until it is served or refused.
    private var outcome: Reload.Outcome?
    private var handover = Handover()
    /// When to give freed memory back, which the allocator would otherwise keep.
    private var nextTidying: ContinuousClock.Instant? = .now
    private var tidiedJobs = 0
    /// How long to wait before the next look.
    private var rest = tick

    init(location: String, options: CatalogOptions, keepsIndex: Bool, log: Log) throws {
        self.location = location
        self.options = options
        self.log = log
        rates = RatesFollower(memory: options.ratesMemory, log: log)
        files.watch(Location.isFile(location) ? [location] : [])
        files.willRead()
        let kept = keepsIndex ? KeptIndex(location: location, options: options) : nil
        let outcome =
            kept.flatMap { Reload.resume(location, from: $0, options: options, log: log) }
            ?? Reload.load(location, options: options, log: log, budget: .unlimited)
        let generation = try outcome.generation.get()
        let lineFiles = generation.tails.keys + [generation.ratesFile?.path].compactMap(\.self)
        if let path = lineFiles.first(where: CutFiles.isMarked) { throw ReloadRefusal.cutOff(path: path) }
        self.generation = generation
        shared = SharedCatalog(generation.index, keeper: kept.map { IndexKeeper($0, log: log) })
        reporter = StatusReporter(name: Location.masking(location), log: log, shared: shared)
        reporter.loaded(generation, in: outcome.duration, by: nil)
        watch(outcome.watchedFiles)
        followRates(of: generation)
        shared.keeper?.keepIfDue(generation)
    }

    func run() {
        while !shared.isStopped.load(ordering: .relaxed) {
            let hasMore = generation.map(follow) ?? false
            outcome = outcome ?? reload?.takeOutcome()
            if let reload, let outcome {
                hand(over: outcome, of: reload)
            } else if !hasMore {
                pause(for: rest)
                tidy()
            }
        }
        outcome = nil
        generation = nil
        shared.hasEnded.store(true, ordering: .releasing)
    }

    /// Returns whether more listings are waiting to be read.
    private func follow(_ generation: CatalogGeneration) -> Bool {
        let start = ContinuousClock.now
        followRates(of: generation)
        let update = update(generation)
        rest = Self.rest(afterReading: update?.read.count ?? 0, in: start.duration(to: .now))
        let fileState = files.state()
        if reload == nil {
            if case .changed(let path) = fileState { schedule.sourceChanged("\(path) changed") }
            if let due = generation.nextChange, time(nil) >= due {
                generation.nextChange = nil
                schedule.sourceChanged("what was read depends on the time")
            }
            let isLevel = generation.follower?.lag == nil && generation.backlogCount == 0 && !schedule.isBehind
            if update != nil, isLevel, fileState == .unchanged {
                reporter.confirmed(at: start)
                shared.keeper?.keepIfDue(generation)
            }
            startReloadIfDue(beside: generation, areFilesReady: fileState != .changing)
        }
        return update?.read.isEmpty == false && generation.backlogCount > 0
    }

    /// A hotel with thousands of rates is slow to read, and its edits come in runs, which a longer wait joins.
    private static func rest(afterReading count: Int, in time: Duration) -> Duration {
        count > 0 && time / count > .milliseconds(5) ? max(tick, min(time * 2, .milliseconds(250))) : tick
    }

    private func followRates(of generation: CatalogGeneration) {
        let before = generation.ratesFile
        if rates.follow(for: generation), generation.skippedRows > 0 {
            schedule.sourceChanged("a currency gained a rate")
        }
        if generation.ratesFile != before { shared.serve(generation.index) }
        reporter.usesRates(writtenAt: generation.ratesFile?.time, problem: rates.problem)
    }

    /// Nil if the database could not be asked.
    private func update(_ generation: CatalogGeneration) -> CatalogGeneration.Update? {
        do {
            let update = try generation.update()
            if let reason = update.fullLoadReason { schedule.sourceChanged(reason) }
            if !update.read.isEmpty {
                reporter.applied(update, to: generation)
            }
            if reload != nil { handover.note(update) }
            reporter.reached(generation.follower?.lag)
            return update
        } catch {
            reporter.reached("\(error)")
            return nil
        }
    }

    /// A fold and a load each hold a second catalog, so they take turns.
    private func startReloadIfDue(beside generation: CatalogGeneration, areFilesReady: Bool) {
        let isRequested = shared.isReloadRequested.load(ordering: .relaxed)
        let reason = isRequested ? "requested" : areFilesReady ? schedule.dueReason : nil
        generation.writer?.allowFolding(reason == nil)
        guard let reason, generation.writer?.isFolding != true else { return }
        if isRequested { shared.isReloadRequested.store(false, ordering: .relaxed) }
        schedule.started()
        files.willRead()
        reload = Reload(reason: reason, isRequested: isRequested, location: location, options: options, log: log)
    }

    private func hand(over outcome: Reload.Outcome, of finished: Reload) {
        do {
            let next = try outcome.generation.get()
            for (path, tail) in next.tails {
                if !finished.isRequested, generation?.tails[path].map(tail.looksCutOff) == true {
                    CutFiles.mark(path)
                    throw ReloadRefusal.cutOff(path: path)
                }
                CutFiles.unmark(path)
            }
            next.writer?.allowFolding(false)
            switch handover.advance(next) {
            case .catchingUp: return
            case .ready: serve(next, outcome, of: finished)
            case .overtaken:
                // A catalog with no change log can never repeat them, and so would never be served.
                if next.writer == nil { generation?.closesNights = false }
                schedule.sourceChanged(next.outdatedBecause ?? finished.reason)
                throw ReloadRefusal.overtaken
            }
        } catch {
            schedule.failed(finished.reason, in: outcome.duration)
            reporter.failed(error)
            files.watch(files.paths.union(outcome.watchedFiles))
        }
        reload = nil
        self.outcome = nil
        handover = Handover()
        nextTidying = .now
    }

    private func serve(_ next: CatalogGeneration, _ outcome: Reload.Outcome, of finished: Reload) {
        schedule.succeeded(in: outcome.duration, isOutdated: next.writer != nil && next.outdatedBecause != nil)
        if let reason = next.outdatedBecause { schedule.sourceChanged(reason) }
        generation = next
        // They may have changed while it was loading.
        followRates(of: next)
        shared.serve(next.index)
        reporter.loaded(next, in: outcome.duration, by: finished)
        watch(outcome.watchedFiles)
    }

    private func tidy() {
        if let jobs = generation?.writer?.finishedJobs, jobs != tidiedJobs {
            tidiedJobs = jobs
            // By then, requests have let go of what the job replaced.
            nextTidying = nextTidying ?? .now + .seconds(1)
        }
        guard let due = nextTidying, .now >= due else { return }
        nextTidying = nil
        returnFreedMemory()
    }

    /// A database's follower looks after its own file.
    private func watch(_ others: [String]) {
        files.watch(Set(others + (generation?.follower == nil ? [location] : [])))
        files.lineFiles = Set(generation?.tails.keys.map(\.self) ?? [])
    }
}
