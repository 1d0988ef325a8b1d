/// Tells that a catalog with no change log has changed, with no right but SELECT.
///
/// The tables' stamps show nearly every write at once. A checksum of the rows finds the rest.
struct WriteWatch {
    /// How many times as long as a checksum took the server rests from them, unless a stamp gives cause.
    private static let rest = 50

    private let load: SteadyLoad
    private var stamps: TableStamps
    /// Nil once the catalog is known to have changed.
    private var checksum: [String]?
    private var nextAudit = ContinuousClock.now
    private var earliestAudit = ContinuousClock.now
    private var isSuspect: Bool

    /// Call it in the load's own transaction.
    init(after load: SteadyLoad) throws {
        (self.load, stamps, isSuspect) = (load, load.stamps, load.stamps.areFresh(load.tables))
        let start = ContinuousClock.now
        checksum = try load.firstChecksum ?? load.checksum()
        schedule(since: start)
    }

    mutating func auditSoon() { isSuspect = true }

    /// - Parameter present: From before the transaction that this is called in.
    mutating func hasChanged(by present: TableStamps) throws -> Bool {
        let isWritten = !present.changed(among: load.tables, since: stamps).isEmpty
        stamps = present
        if isWritten, load.areTablesKnown { checksum = nil }
        guard checksum != nil else { return isWritten }
        isSuspect = isSuspect || isWritten
        guard case let start = ContinuousClock.now, start >= (isSuspect ? earliestAudit : nextAudit) else {
            return false
        }
        if try load.checksum() != checksum { checksum = nil }
        isSuspect = present.areFresh(load.tables)
        schedule(since: start)
        return checksum == nil
    }

    private mutating func schedule(since start: ContinuousClock.Instant) {
        let taken = start.duration(to: .now)
        (earliestAudit, nextAudit) = (.now + taken * 4, .now + max(.seconds(2), taken * Self.rest))
    }
}

/// Where the triggers cannot be seen, tells of a table that was written while the log had no entry for it.
struct SilenceWatch {
    private var stamps: TableStamps
    private var stampedAt: ContinuousClock.Instant
    /// The entries of a write may show a moment after its stamp, so it is judged at the next look.
    private var written: (tables: [String], since: ContinuousClock.Instant)?

    init(_ stamps: TableStamps, takenAt time: ContinuousClock.Instant) { (self.stamps, stampedAt) = (stamps, time) }

    mutating func silentTable(by present: TableStamps, takenAt time: ContinuousClock.Instant, in log: MySQLChangeLog)
        -> String?
    {
        let silent = written.flatMap { tables, since in tables.first { log.arrivals[$0].map { $0 < since } ?? true } }
        written = (present.changed(among: log.logged.keys, since: stamps), stampedAt)
        (stamps, stampedAt) = (present, time)
        return silent
    }
}
