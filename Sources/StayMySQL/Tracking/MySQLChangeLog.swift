import StayCatalog
import StayModel
import StayTracking

/// The change log of a MySQL or MariaDB database.
final class MySQLChangeLog: ChangeLog {
    struct Position {
        var seen = SeenSequences()
        /// The time of the highest entry, which tells this history from that of a copy put in its place.
        var mark = ""
        var prunedCount = 0
        var witnesses: [String: Witness] = [:]
    }

    /// A transaction that commits soon has one of these, so only they are asked for at every look.
    private static let newestHoles = 32
    private static let holesAtOnce = 500
    /// Each costs a little twice a second. Past this many the log wants pruning.
    private static let mostHoles = 20_000

    let database: MySQLDatabase
    /// Whether the next look is to ask for every hole and every witness.
    var isThoroughLookDue = true
    /// Whether it is also to make sure that nothing seen has been undone, as a crash or a failover may do.
    var isHistoryInDoubt = false
    /// When an entry of each table was last seen.
    private(set) var arrivals: [String: ContinuousClock.Instant] = [:]
    /// Each tracked table's entry as SQL over the alias `source`, with its column of ids.
    var logged: [String: (entry: String, idColumn: DatabaseColumn?)] = [:]
    var knownObjects: MySQLObjects?
    private var latest = SeenSequences()

    init(database: MySQLDatabase) { self.database = database }

    func position() throws -> Position {
        var position = Position()
        try database.forEachRow(of: "SELECT sequence FROM \(MySQLLogObjects.entries) ORDER BY sequence") {
            if case .integer(let number) = $0[0] { position.seen.insert(Int(number)) }
        }
        guard position.seen.runs.count <= Self.mostHoles else {
            throw TrackingError("its change log has too many holes; run stayedge track --prune every hour")
        }
        (position.mark, position.prunedCount) = (try mark(of: position.seen), try pruned().count)
        try prepareWitnesses()
        for table in logged.keys { position.witnesses[table] = try Witness(in: table, of: self) }
        latest = position.seen
        return position
    }

    /// One small query, outside any transaction.
    func hasNews() throws -> Bool {
        let unseen = latest.holes.prefix(Self.newestHoles).joined(separator: " OR ")
        return try !database.rows("SELECT 1 FROM \(MySQLLogObjects.entries) WHERE \(unseen) LIMIT 1").isEmpty
    }

    func news(since seen: Position) throws -> (present: Position, logged: LoggedEdits, gap: String?) {
        var (present, crowds) = (seen, Crowds())
        var gap = try passPruned(&present)
        if gap == nil, try isUndone(present) { gap = "the change log was emptied, replaced or rolled back" }
        let holes = Array(present.seen.holes)
        try take(holes.prefix(Self.newestHoles), into: &present, &crowds)
        if isThoroughLookDue || present.witnesses.values.contains(where: \.isSpent) {
            for start in stride(from: Self.newestHoles, to: holes.count, by: Self.holesAtOnce) {
                try take(holes[start...].prefix(Self.holesAtOnce), into: &present, &crowds)
            }
            for (table, witness) in present.witnesses {
                let holds = try witness.holds(in: table, of: self)
                if !holds { gap = gap ?? "the table \(quoted(table)) was truncated" }
                if !holds || witness.needsRenewal { present.witnesses[table] = try Witness(in: table, of: self) }
            }
        }
        if present.seen.highest != seen.seen.highest { present.mark = try mark(of: present.seen) }
        (latest, isThoroughLookDue, isHistoryInDoubt) = (present.seen, false, false)
        return (
            present, crowds.edits, gap ?? (holes.count > Self.mostHoles ? "the change log has too many holes" : nil)
        )
    }

    private func take(_ holes: ArraySlice<String>, into present: inout Position, _ crowds: inout Crowds) throws {
        let columns = MySQLLogObjects.entryColumns.joined(separator: ", ")
        let now = ContinuousClock.now
        try database.forEachRow(
            of:
                "SELECT \(columns) FROM \(MySQLLogObjects.entries) WHERE \(holes.joined(separator: " OR ")) ORDER BY sequence"
        ) { cells in
            guard case .integer(let number) = cells[0], case .text(let name) = cells[1],
                case .integer(let growth) = cells[3]
            else { return }
            let table = name.string
            present.seen.insert(Int(number))
            present.witnesses[table]?.note(cells[2], growth: Int(growth))
            arrivals[table] = now
            crowds.add(cells[2], at: cells[4])
        }
    }

    /// Pruning counts what it deletes, so a reader that has seen fewer of those has missed some.
    private func passPruned(_ position: inout Position) throws -> String? {
        let (through, count) = try pruned()
        guard count != position.prunedCount else { return nil }
        defer { position.prunedCount = count }
        return position.seen.remove(through: through) == count - position.prunedCount
            ? nil : "the change log was pruned"
    }

    private func isUndone(_ position: Position) throws -> Bool {
        guard let first = position.seen.runs.first, let last = position.seen.highest else { return false }
        guard try mark(of: position.seen) == position.mark else { return true }
        guard isHistoryInDoubt else { return false }
        var present = SeenSequences()
        try database.forEachRow(
            of:
                "SELECT sequence FROM \(MySQLLogObjects.entries) WHERE sequence BETWEEN \(first.lowerBound) AND \(last) ORDER BY sequence"
        ) { if case .integer(let number) = $0[0] { present.insert(Int(number)) } }
        return !present.includes(position.seen)
    }

    private func mark(of seen: SeenSequences) throws -> String {
        try database.rows("SELECT changed_at FROM \(MySQLLogObjects.entries) WHERE sequence = \(seen.highest ?? 0)")
            .first?[0] ?? ""
    }

    func pruned() throws -> (through: Int, count: Int) {
        let row = try database.rows("SELECT MAX(pruned_through), MAX(pruned_count) FROM \(MySQLLogObjects.plan)")[0]
        return (row[0].flatMap { Int($0) } ?? 0, row[1].flatMap { Int($0) } ?? 0)
    }
}

/// Entries by the statement that wrote them. If some must be left out, they are the largest.
private struct Crowds {
    private var logged = LoggedEdits()
    private var byTime: [String: [ListingID]] = [:]

    mutating func add(_ entry: Cell, at time: Cell) {
        guard let id = logged.id(in: entry), case .text(let text) = time, case let time = text.string,
            byTime[time]?.last != id, byTime[time]?.count ?? 0 <= ChangeLogFormat.maxUnreadEntries
        else { return }
        byTime[time, default: []].append(id)
    }

    var edits: LoggedEdits {
        var logged = logged
        for (_, ids) in byTime.sorted(by: { ($0.value.count, $0.key) < ($1.value.count, $1.key) }) {
            logged.isCut = logged.edits.count + ids.count > ChangeLogFormat.maxUnreadEntries
            if !logged.isCut { logged.edits += ids.map { LoggedEdits.Edit(id: $0, crowd: ids.count) } }
        }
        return logged
    }
}
