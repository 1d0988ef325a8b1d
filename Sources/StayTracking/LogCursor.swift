import StayCatalog
import StayModel
import StayRules

/// A catalog's reader, and how far it has come in the change log. Every call needs a transaction around it.
struct LogCursor<Log: ChangeLog> {
    let log: Log
    let reader: CatalogReader
    private(set) var tracking = Tracking.off
    private(set) var tables: [TrackedTable] = []
    private var position: Log.Position?

    init(_ log: Log, name: String, options: CatalogOptions) throws {
        self.log = log
        reader = try CatalogReader(database: log.database, name: name, options: options)
        do {
            try log.requireSound()
            guard let installed = try log.trackedTables(), let layout = reader.layout else { return }
            try log.requireComplete(installed, for: layout)
            position = try log.position()
            tracking = .on
            tables = installed
        } catch let fault as TrackingError {
            tracking = .faulty(fault.description)
        }
    }

    mutating func distrust(because cause: String) {
        tracking = .faulty(cause)
        position = nil
    }

    /// Reads again the listings that the log names beyond the cursor, and moves past them.
    mutating func advance() throws -> CatalogChange {
        guard let seen = position else { return .none }
        let present = try log.position()
        let change: CatalogChange =
            switch try log.entries(from: seen, to: present) {
            case .none: .none
            case .unknown(let reason): .everything(reason)
            case .rows(let condition): try change(loggedWhere: condition)
            }
        position = present
        return change
    }

    private func change(loggedWhere condition: String) throws -> CatalogChange {
        let limit = ChangeLogFormat.maxListingsPerChange
        var ids = [ListingID?]()
        var isGeneral = false
        let select = "SELECT DISTINCT listing_id FROM \(log.entriesTable) WHERE \(condition) LIMIT \(limit + 1)"
        try log.database.forEachRow(of: select) { cells in
            if case .null = cells[0] { isGeneral = true }
            // A cell that is no id belongs to a row that a full reading skips too.
            ids.append(ListingID(cells[0]))
        }
        if isGeneral { return .everything("an edit may affect any listing") }
        if ids.count > limit { return .everything("more than \(limit) listings changed at once") }
        return ids.isEmpty ? .none : reread(ids.compactMap(\.self))
    }

    private func reread(_ ids: [ListingID]) -> CatalogChange {
        var upserts: [Listing] = []
        do {
            let report = try reader.read(ids: ids) { upserts.append($0) }
            return .listings(
                upserts: upserts, removals: Array(Set(ids).subtracting(upserts.map(\.id))), report: report)
        } catch {
            return .everything("changed listings could not be read: \(error)")
        }
    }
}
