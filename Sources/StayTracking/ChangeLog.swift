import StayCatalog
import StayModel

/// A table whose edits are logged.
package struct TrackedTable: Equatable, Sendable {
    package var name: String
    /// The column that says which listing a row belongs to. With none, every edit reloads the whole catalog.
    package var idColumn: String?
    /// The column of room types, which is logged for `StrayRows`. It shows in the triggers, and not in the plan.
    package var roomColumn: String?

    package init(name: String, idColumn: String?) {
        self.name = name
        self.idColumn = idColumn
    }

    package var asPlanned: TrackedTable { TrackedTable(name: name, idColumn: idColumn) }

    /// What lets one listing's rows be read again without a scan.
    package var indexes: [Index] {
        guard let idColumn else { return [] }
        let whole = Index(name: idColumn, column: idColumn, blankColumn: nil)
        return [whole] + (roomColumn.map { [Index(name: "strays", column: $0, blankColumn: idColumn)] } ?? [])
    }

    package struct Index {
        package let name, column: String
        /// Set if it needs only the rows that leave this column blank.
        package let blankColumn: String?

        /// Ends its CREATE statement.
        package var clause: String {
            blankColumn.map { " WHERE \(StrayRows.condition(isBlank: SQL.identifier($0)))" } ?? ""
        }
    }
}

/// What a change log holds beyond a reader's position.
package struct UnseenEntries {
    /// The rows of the log that meet this SQL condition, if there are any.
    var condition: String?
    /// Why those may not be all that has happened.
    var gap: String?

    package init(condition: String? = nil, gap: String? = nil) {
        self.condition = condition
        self.gap = gap
    }
}

/// The listings that some entries name.
package struct LoggedEdits {
    package struct Edit {
        let id: ListingID
        /// About how many listings were edited along with it. A booking comes alone, and a repricing in a crowd.
        let crowd: Int

        package init(id: ListingID, crowd: Int) {
            self.id = id
            self.crowd = crowd
        }
    }

    /// The oldest first, where the engine can tell.
    package var edits: [Edit] = []
    /// Whether an entry stands for any listing.
    var isGeneral = false
    /// Whether there were more than `ChangeLogFormat.maxUnreadEntries`, so that some were left out.
    package var isCut = false

    package init() {}

    /// Nil for a cell that is no id: it belongs to a row that a full reading skips too.
    package mutating func id(in cell: Cell) -> ListingID? {
        if case .null = cell { isGeneral = true }
        if case .integer(let number) = cell { return .integer(number) }
        return ListingID(cell)
    }
}

/// One engine's change log. The caller opens the transaction, so that the log and the tables show one instant.
package protocol ChangeLog {
    /// How far a reader has come.
    associatedtype Position
    associatedtype Source: Database

    var database: Source { get }

    /// What `Database.tablesRead` gives, and any more that it takes a closer look to find. Throws if one can have no log.
    func tablesRead(by select: String) throws -> [String]

    func columnNames(of table: String) throws -> [String]

    /// The tables as `track` left them, or nil if there is no log. Throws if its format is newer than this build.
    func trackedTables() throws -> [TrackedTable]?

    /// Whether the triggers on `table` are all there, and still fit its schema.
    func isIntact(_ table: TrackedTable) throws -> Bool

    /// Throws if there is a log that may lack entries, or that does not show them all.
    func requireSound() throws

    func position() throws -> Position

    /// What lets another process go on from a position. Nil if what was committed by then may have been undone.
    func place(of position: Position) throws -> [String]?

    /// Nil unless this is the database that gave `place`, with nothing undone since.
    func position(at place: [String]) throws -> Position?

    /// What lies beyond `seen`, and why that may not be all that has happened.
    func news(since seen: Position) throws -> (present: Position, logged: LoggedEdits, gap: String?)
}

/// A log whose present position can be told without its entries.
package protocol PositionedChangeLog: ChangeLog {
    func entries(from seen: Position, to present: Position) throws -> UnseenEntries

    /// - Parameter condition: What `entries` gave for `seen`.
    func edits(where condition: String, since seen: Position) throws -> LoggedEdits
}

extension PositionedChangeLog {
    package func news(since seen: Position) throws -> (present: Position, logged: LoggedEdits, gap: String?) {
        let present = try position()
        let unseen = try entries(from: seen, to: present)
        return (present, try unseen.condition.map { try edits(where: $0, since: seen) } ?? LoggedEdits(), unseen.gap)
    }
}

extension ChangeLog {
    package func table(named name: String) throws -> String? { try database.table(named: name) }
}

/// What changes one engine's change log. It opens its own transactions, and each method can be repeated.
package protocol LogKeeper {
    /// Leaves triggers on exactly the tables that `choose` returns, and touches nothing that is already as it should be.
    func install(choosing choose: (any ChangeLog) throws -> [TrackedTable]) throws

    /// Takes away everything that `install` added.
    func uninstall() throws

    /// Deletes the entries older than `seconds`, and returns their number.
    func prune(olderThan seconds: Int) throws -> Int

    /// What the owner must see to, now that the log is there.
    func cautions() throws -> [String]
}
