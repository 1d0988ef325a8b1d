/// When the next full load is due.
struct ReloadSchedule {
    private var reason: String?
    /// Whether the source has changed since the latest load began.
    private var isFresh = false
    private var earliest = ContinuousClock.now
    private var retry = ContinuousClock.now
    private var retryDelay = Duration.zero
    private var hasSkippedARest = false

    /// Whether the catalog in service is known to differ from its source.
    var isBehind: Bool { reason != nil }

    var dueReason: String? { .now >= (isFresh ? earliest : retry) ? reason : nil }

    mutating func sourceChanged(_ why: String) {
        if !isFresh { reason = why }
        isFresh = true
    }

    mutating func started() { isFresh = false }

    /// Resting as long as it loaded keeps a source that never stops changing from taking a whole core.
    /// - Parameter isOutdated: Whether a tracked catalog needs another load already, as when a repricing was still
    ///   going on. Every second such load follows at once.
    mutating func succeeded(in duration: Duration, isOutdated: Bool) {
        let skipsRest = isOutdated && !hasSkippedARest
        self = ReloadSchedule()
        hasSkippedARest = skipsRest
        earliest = skipsRest ? .now : .now + duration
    }

    /// The cause may pass without any change to the source, as a full disk or a refused connection does.
    mutating func failed(_ why: String, in duration: Duration) {
        reason = reason ?? why
        retryDelay = min(max(retryDelay * 2, .seconds(1)), .seconds(30))
        earliest = .now + max(duration, .milliseconds(250))
        retry = .now + max(retryDelay, duration * 10)
    }
}
