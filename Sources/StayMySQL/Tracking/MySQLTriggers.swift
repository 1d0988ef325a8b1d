import StayCatalog
import StaySupport
import StayTracking

/// The triggers that log the edits of one table: its own, and those on the tables whose cascades change it.
///
/// A server trusts a log only while the database holds exactly these, so their text is part of the format.
struct MySQLTriggers {
    struct Trigger {
        let name, table, event, body: String

        var statement: String { "CREATE TRIGGER \(escaped(name)) \(event) ON \(escaped(table)) FOR EACH ROW \(body)" }
    }

    /// Past this, a cascade is logged as an edit of any listing.
    private static let longestCascade = 4

    private(set) var all: [Trigger] = []
    private let tracked: TrackedTable
    private let schema: MySQLSchema

    init(for tracked: TrackedTable, cascades: [MySQLObjects.Cascade], in schema: MySQLSchema) throws {
        (self.tracked, self.schema) = (tracked, schema)
        let (old, new) = (entry(of: "OLD"), entry(of: "NEW"))
        let moved =
            "IF CAST(\(old) AS BINARY) <=> CAST(\(new) AS BINARY) THEN \(log(new, 0)) ELSE \(log(old, -1)) \(log(new, 1)) END IF;"
        add("AFTER INSERT", on: tracked.name, log(new, 1))
        add("AFTER UPDATE", on: tracked.name, moved)
        add("AFTER DELETE", on: tracked.name, log(old, -1))
        var (deletions, updates) = ([String: [String]](), [String: [String]]())
        var pending = cascades.filter { $0.table == tracked.name }.map { [$0] }
        var reached = Set<String>()
        while let chain = pending.popLast(), let last = chain.last {
            guard !last.isParentOutside else {
                throw TrackingError(
                    "rows of \(quoted(tracked.name)) change with a table of another database, where no trigger sees it; "
                        + "serve the database untracked")
            }
            if ["CASCADE", "SET NULL"].contains(last.onUpdate) {
                updates[last.parent, default: []].append(logIfKeyChanges(last))
            }
            if ["CASCADE", "SET NULL"].contains(last.onDelete) {
                deletions[last.parent, default: []].append(logRows(at: chain))
            }
            guard chain.count <= Self.longestCascade || reached.insert(last.parent).inserted else { continue }
            pending += cascades.filter { $0.table == last.parent }.map { chain + [$0] }
        }
        for (event, steps) in [("BEFORE DELETE", deletions), ("AFTER UPDATE", updates)] {
            for (parent, steps) in steps.sorted(by: { $0.key < $1.key }) {
                add(event, on: parent, Set(steps).sorted().joined(separator: " "), isForCascade: true)
            }
        }
    }

    var seal: String { Hashing.hex(Hashing.hash(all.map(\.statement).joined())) }

    /// What is logged for a row: its listing's id, or else its room type's. NULL stands for any listing.
    func entry(of row: String) -> String {
        guard let id = tracked.idColumn.map({ text(of: $0, in: row) }) else { return "NULL" }
        let room = tracked.roomColumn.map { "CONCAT('\(StrayRows.logPrefix)', \(text(of: $0, in: row))), " }
        return "LEFT(COALESCE(NULLIF(\(id), ''), \(room ?? "")''), 512)"
    }

    private func text(of name: String, in row: String) -> String {
        let (cell, column) = ("\(row).\(escaped(name))", schema.tables[tracked.name]?.columns.first { $0.name == name })
        if column?.isInteger == true { return "CONVERT(\(cell) + 0 USING utf8mb4)" }
        guard column?.type.hasSuffix("binary(16)") == true else { return "CONVERT(\(cell) USING utf8mb4)" }
        let dashed = [9, 14, 19, 24].reduce("LOWER(HEX(\(cell)))") { "INSERT(\($0), \($1), 0, '-')" }
        return "CONVERT(\(dashed) USING utf8mb4)"
    }

    /// One row at a time, since INSERT … SELECT may lock the log's counter against every other writer.
    private func log(_ entry: String, _ growth: Int) -> String {
        "CALL \(MySQLLogObjects.procedure)(\(MySQLConnection.literal(tracked.name)), \(entry), \(growth));"
    }

    private func logIfKeyChanges(_ key: MySQLObjects.Cascade) -> String {
        let same = key.columns.map {
            "CAST(OLD.\(escaped($0.parents)) AS BINARY) <=> CAST(NEW.\(escaped($0.parents)) AS BINARY)"
        }
        return "IF NOT (\(same.joined(separator: " AND "))) THEN \(log("NULL", 0)) END IF;"
    }

    /// Locks only the rows that the cascade is about to change.
    /// - Parameter chain: From the tracked table up to the one whose row is being deleted.
    private func logRows(at chain: [MySQLObjects.Cascade]) -> String {
        guard chain.count <= Self.longestCascade else { return log("NULL", 0) }
        let tables = chain.enumerated().map { "\(escaped($1.table)) AS t\($0)" }
        let links = chain.enumerated().flatMap { step, key in
            key.columns.map {
                "t\(step).\(escaped($0.own)) = \(step == chain.count - 1 ? "OLD" : "t\(step + 1)").\(escaped($0.parents))"
            }
        }
        let isDeleted = chain.allSatisfy { $0.onDelete == "CASCADE" }
        let losesListing = !isDeleted && chain[0].columns.contains { $0.own == tracked.idColumn }
        return "BEGIN DECLARE stayedge_id varchar(512) CHARACTER SET utf8mb4; "
            + "DECLARE stayedge_rows CURSOR FOR SELECT \(losesListing ? "NULL" : entry(of: "t0")) FROM \(tables.joined(separator: ", ")) "
            + "WHERE \(links.joined(separator: " AND ")) FOR UPDATE; DECLARE EXIT HANDLER FOR NOT FOUND BEGIN END; "
            + "OPEN stayedge_rows; LOOP FETCH stayedge_rows INTO stayedge_id; \(log("stayedge_id", isDeleted ? -1 : 0)) END LOOP; END;"
    }

    /// Whatever goes wrong, as when the log or a column is gone, the application's write goes on.
    private mutating func add(_ event: String, on table: String, _ steps: String, isForCascade: Bool = false) {
        let fallback = "BEGIN DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN END; \(log("NULL", 0)) END;"
        let words = [tracked.name, isForCascade ? table : nil, event.split(separator: " ").last?.lowercased()]
            .compactMap(\.self)
        let hash = Hashing.hex(Hashing.hash(words.joined(separator: "\0"))).prefix(8)
        all.append(
            Trigger(
                name: "stayedge_\(words.joined(separator: "_").prefix(45))_\(hash)", table: table, event: event,
                body: "BEGIN DECLARE EXIT HANDLER FOR SQLEXCEPTION \(fallback) \(steps) END"))
    }
}

/// A name in a trigger, which is then read alike in every SQL mode.
private func escaped(_ name: String) -> String { "`\(name.replacing("`", with: "``"))`" }
