import StayCatalog
import StaySupport
import StayTracking

/// Tells the log and the status what happens to a catalog, without repeating itself.
struct StatusReporter {
    /// `stayedge check` lists the rest.
    private static let problemsShown = 10

    private let name: String
    private let log: Log
    private let shared: SharedCatalog
    private var loadFailure: String?
    private var unreachableBecause: String?
    private var ratesProblem: String?
    private var version: String?
    private var tracking: Tracking?
    private var findings: Set<String> = []

    init(name: String, log: Log, shared: SharedCatalog) {
        self.name = name
        self.log = log
        self.shared = shared
    }

    /// - Parameter reload: Nil for the first load.
    mutating func loaded(_ generation: CatalogGeneration, in duration: Duration, by reload: Reload?) {
        let snapshot = generation.index.snapshot
        let report = generation.report ?? CatalogReport()
        let tracking = generation.follower?.tracking
        // An untracked database is reloaded for commits to any of its tables, most of which change nothing here.
        let isNews = snapshot.version != version || tracking != self.tracking || loadFailure != nil
        version = snapshot.version
        self.tracking = tracking
        loadFailure = nil
        update {
            $0.status.isTracked = tracking == .on
            $0.status.isShortOfMemory = false
            $0.status.loadDuration = duration
            $0.status.skippedRows = generation.skippedRows
            $0.status.unbookableListings = generation.unbookableCount
            $0.status.reloads += reload == nil ? 0 : 1
            $0.confirmed = max($0.confirmed, .now - duration)
            $0.oldestFeedTime = report.feeds.compactMap(\.modificationTime).min()
        }
        if isNews || tracking == .on || reload?.isRequested == true {
            log.info(
                reload == nil ? "catalog loaded" : "catalog reloaded",
                [
                    "catalog": name, "reason": reload?.reason ?? "start", "listings": snapshot.listingCount,
                    "skippedRows": report.skippedRows, "version": snapshot.version, "tracked": tracking == .on,
                    "fromKeptIndex": generation.isResumed, "milliseconds": Int(duration / .milliseconds(1)),
                ])
        }
        var warnings = report.problems.prefix(Self.problemsShown).map(\.description)
        if report.problemCount > warnings.count {
            warnings.append("there are \(report.problemCount) problems in all; stayedge check lists them")
        }
        if case .faulty(let cause) = tracking { warnings.append("every edit causes a full reload, because \(cause)") }
        for text in report.notices where !findings.contains(text) { log.info("catalog notice", ["detail": text]) }
        for text in warnings where !findings.contains(text) { log.warning("catalog problem", ["detail": text]) }
        findings = Set(report.notices + warnings + report.questions.map(\.subject).filter(findings.contains))
        ask(report.questions)
    }

    mutating func failed(_ error: any Error) {
        let cause = "\(error)"
        if cause != loadFailure {
            log.error("catalog not reloaded; the last good one stays in service", ["cause": cause])
        }
        loadFailure = cause
        update {
            $0.status.failedReloads += 1
            $0.status.isShortOfMemory = error is MemoryBudget.Shortage
        }
    }

    mutating func applied(_ change: CatalogGeneration.Update, to generation: CatalogGeneration) {
        ask(change.questions)
        update {
            $0.status.appliedChanges += change.changed.count
            $0.status.skippedRows = generation.skippedRows
            $0.status.unbookableListings = generation.unbookableCount
        }
        for problem in change.problems.prefix(Self.problemsShown) {
            log.warning("catalog problem", ["detail": problem.description])
        }
    }

    /// - Parameter failure: Nil if the database answered, and is not itself behind.
    mutating func reached(_ failure: String?) {
        guard failure != unreachableBecause else { return }
        if let failure {
            log.warning(
                "database unreachable; the last good catalog stays in service", ["catalog": name, "cause": failure])
        } else {
            log.info("database reachable again", ["catalog": name])
        }
        unreachableBecause = failure
        update { _ in }
    }

    mutating func usesRates(writtenAt time: Int?, problem: String?) {
        ratesProblem = problem
        update {
            $0.ratesTime = time
            $0.status.areRatesFailing = problem != nil
        }
    }

    func confirmed(at instant: ContinuousClock.Instant) { update { $0.confirmed = instant } }

    private mutating func ask(_ questions: [OpenQuestion]) {
        for question in questions.prefix(Self.problemsShown) where findings.insert(question.subject).inserted {
            log.warning("open question", ["subject": question.subject, "detail": question.description])
        }
    }

    private func update(_ change: (inout SharedCatalog.Progress) -> Void) {
        shared.progress.withLock { progress in
            change(&progress)
            progress.status.problem = unreachableBecause ?? loadFailure ?? ratesProblem
        }
    }
}
