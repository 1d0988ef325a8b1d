import StayCatalog
import StayModel
import StayRules

/// A catalog's reader, and how far it has come in the change log. Every call needs a transaction around it.
package struct LogCursor<Log: ChangeLog> {
    package let log: Log
    package private(set) var reader: CatalogReader
    package private(set) var tracking = Tracking.off
    package private(set) var tables: [TrackedTable] = []
    package private(set) var backlog = Backlog()
    private let options: CatalogOptions
    private var position: Log.Position?
    /// Whether the last reading failed, as it does once a table has other columns.
    private var isReaderStale = false

    package init(_ log: Log, name: String, options: CatalogOptions) throws {
        self.log = log
        self.options = options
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

    package mutating func distrust(because cause: String) {
        tracking = .faulty(cause)
        position = nil
    }

    package mutating func readFirst(_ ids: Set<ListingID>) {
        if tracking == .on { backlog.addUrgent(ids.prefix(Backlog.batchSize)) }
    }

    /// Nil unless every edit that has been seen has been read.
    package func bookmark() throws -> Bookmark? {
        // A start would not know the whole that a part has left meanwhile.
        guard backlog.count == 0, !isReaderStale, tracking != .on || !reader.hasFamilies,
            let place = try position.map(log.place) ?? []
        else { return nil }
        return Bookmark(terms: reader.terms, place: place)
    }

    /// Takes the place of a full reading: the backlog then has every listing that differs from the bookmark's index.
    package mutating func resume(from bookmark: Bookmark) throws {
        guard bookmark.terms == reader.terms else { throw TrackingError("its rows are now read in another way") }
        if tracking != .on, bookmark.place.isEmpty { return }
        guard tracking == .on, !bookmark.place.isEmpty, let seen = try log.position(at: bookmark.place) else {
            throw TrackingError("its change log cannot be continued")
        }
        guard try reader.layout?.hasRowsOfNoListing() != true else { throw TrackingError("some rows name no listing") }
        backlog.addUrgent(bookmark.changed)
        if let reason = try pass(entriesBeyond: seen) { throw TrackingError(reason) }
    }

    /// Moves past the entries beyond the cursor, and reads again one batch of the listings that have been named.
    package mutating func advance() throws -> CatalogChange {
        guard let position else { return .nothing }
        let reason = try pass(entriesBeyond: position)
        var change = reread(backlog.takeBatch())
        change.fullLoadReason = reason ?? change.fullLoadReason
        return change
    }

    /// Adds the listings that they name to the backlog, and returns why those may not be all that changed.
    private mutating func pass(entriesBeyond seen: Log.Position) throws -> String? {
        let (present, logged, gap) = try log.news(since: seen)
        position = present
        backlog.add(logged.edits)
        let limit = ChangeLogFormat.maxUnreadEntries
        let isCut = backlog.trim(to: limit) || logged.isCut
        if logged.isGeneral { return gap ?? "an edit may affect any listing" }
        return gap ?? (isCut ? "more than \(limit) rows changed at once" : nil)
    }

    private mutating func reread(_ ids: [ListingID]) -> CatalogChange {
        guard !ids.isEmpty else { return .nothing }
        var upserts: [Listing] = []
        do {
            if isReaderStale { reader = try CatalogReader(database: log.database, name: reader.name, options: options) }
            let ids = try reader.listings(behind: ids)
            let report = try reader.read(ids: ids) { upserts.append($0) }
            isReaderStale = false
            return CatalogChange(
                upserts: upserts, removals: Array(Set(ids).subtracting(upserts.map(\.id))), report: report,
                fullLoadReason: report.fullLoadReason)
        } catch {
            // One more try, with a new reader, so that bookings still arrive during the full load.
            if !isReaderStale { backlog.addUrgent(ids) }
            isReaderStale = true
            return .everything("changed listings could not be read: \(error)")
        }
    }
}
