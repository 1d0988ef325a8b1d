import StayCatalog
import StayIndex
import StayModel
import StayRecords
import StaySources
import StaySupport
import StayTracking

/// One full load of a catalog, and the changes that have been applied to it since.
final class CatalogGeneration {
    /// What requests read.
    enum Index: Sendable {
        case fixed(Snapshot)
        case changing(IndexWriter)

        var snapshot: Snapshot {
            switch self {
            case .fixed(let snapshot): snapshot
            case .changing(let writer): writer.snapshot
            }
        }

        var writer: IndexWriter? {
            if case .changing(let writer) = self { writer } else { nil }
        }
    }

    struct Update {
        /// The listings that were read again.
        var read: [ListingID] = []
        /// Those of them that were replaced or removed; in an outdated generation, those that had nights closed.
        var changed: [ListingID] = []
        var problems: [CatalogProblem] = []
        var questions: [OpenQuestion] = []
        /// Set if the source has changed, and only a full load will match it.
        var fullLoadReason: String?
    }

    private(set) var index: Index
    /// The exchange rates in service, if they are from a file.
    private(set) var ratesFile: RatesFile?
    /// With the changes since. Nil for a snapshot file.
    private(set) var report: CatalogReport?
    let tails: [String: FileTail]
    /// Nil unless the source is a database.
    let follower: (any DatabaseFollower)?
    let origin: Origin
    /// Whether it began with a kept index, and not with a load.
    private(set) var isResumed = false
    /// The index that it began with, until a keeper has taken note of it.
    var keptBase: (segment: Segment, identity: UInt64)?
    /// Whether no listing has been left out for want of memory.
    private var isWhole = true
    /// Once a change has been missed, a later one could be misread, as a price is under an old currency. From then on
    /// only blocked nights are taken in, which can never offer what the source does not.
    private(set) var outdatedBecause: String?
    /// Whether an outdated generation takes in even those.
    var closesNights = true

    var writer: IndexWriter? { index.writer }
    var backlogCount: Int { follower?.backlogCount ?? 0 }

    var skippedRows: Int { report?.skippedRows ?? 0 }
    var unbookableCount: Int { report?.lost.unbookable.count ?? 0 }

    /// When the clock will change what is read, in seconds since 1970.
    var nextChange: Int? {
        get { report?.nextChange }
        set { report?.nextChange = newValue }
    }

    init(_ catalog: LoadedCatalog, at location: String, follower: (any DatabaseFollower)?, origin: Origin) {
        report = catalog.report
        ratesFile = catalog.ratesFile
        self.follower = follower
        self.origin = origin
        index =
            follower?.tracking == .on
            ? .changing(IndexWriter(catalog.snapshot, budget: MemoryBudget())) : .fixed(catalog.snapshot)
        tails = FileTail.all(of: location, report: report, beside: origin.watchedFiles)
    }

    /// Goes on from a kept index, and reads what has changed since. Nil if there is none.
    /// - Throws: Unless it then answers as a fresh load would.
    convenience init?(resuming kept: KeptIndex, at location: String, options: CatalogOptions) throws {
        guard let (catalog, note) = try kept.open(for: .serving, options: options) else { return nil }
        let follower = try note.bookmark.flatMap { try Location.follower(at: location, options: options, from: $0) }
        var settings = follower?.reader.settings ?? catalog.snapshot.settings
        settings.exchangeRates = catalog.snapshot.settings.exchangeRates
        // The source may have changed before its follower began to look.
        guard note.doubt == nil, (follower == nil) == (note.bookmark == nil),
            settings.encoded == catalog.snapshot.settings.encoded
        else { throw KeptIndex.Unusable(description: "the source or its settings changed") }
        self.init(catalog, at: location, follower: follower, origin: note.origin)
        var readCount = 0
        while backlogCount > 0 {
            let update = try update()
            readCount += max(1, update.read.count)
            let isEndless = readCount > 2 * ChangeLogFormat.maxUnreadEntries
            if let reason = update.fullLoadReason ?? (isEndless ? "edits come faster than they are read" : nil) {
                throw KeptIndex.Unusable(description: reason)
            }
        }
        report?.questions.removeAll { [index] in
            $0.closesListings && !index.snapshot.questions.subjects.contains($0.subject)
        }
        isResumed = true
        keptBase = (catalog.snapshot.parts[0].segment, note.index)
    }

    /// What to keep beside its base. Nil if a start could not go on from that.
    func keptNote() -> KeptNote? {
        guard let report, isWhole, outdatedBecause == nil else { return nil }
        var note = KeptNote(origin: origin, report: report, ratesPath: ratesFile?.path)
        if let follower {
            guard let bookmark = try? follower.bookmark() else { return nil }
            note.bookmark = bookmark
        }
        return note.doubt == nil ? note : nil
    }

    func use(_ file: RatesFile) {
        ratesFile = file
        if let writer { writer.use(file.rates) } else { index = .fixed(index.snapshot.with(file.rates)) }
    }

    /// Takes in what the database has committed since the last call, or one batch of it.
    func update() throws -> Update {
        guard let change = try follower?.nextChange() else { return Update() }
        var update = Update(read: change.ids)
        guard !update.read.isEmpty || change.fullLoadReason != nil else { return update }
        outdatedBecause = outdatedBecause ?? change.fullLoadReason ?? obstacle(to: change)
        update.fullLoadReason = outdatedBecause
        guard let writer else { return update }
        guard outdatedBecause == nil else {
            if closesNights { update.changed = writer.closeNights(blockedIn: change.upserts) }
            return update
        }
        update.changed = change.upserts.map(\.id) + change.removals.filter(writer.snapshot.contains)
        var found = change.report
        let leftOut = writer.apply(upserts: change.upserts, removals: change.removals)
        let shortages = leftOut.map(CatalogProblem.tooLargeForMemory)
        for problem in shortages { found.lost.note(problem) }
        found.problems = shortages + found.problems
        // Only the changed rows were read, so their numbers mean nothing.
        for place in found.problems.indices { found.problems[place].row = nil }
        isWhole = isWhole && leftOut.isEmpty
        (update.problems, update.questions) = (found.problems, found.questions)
        report?.replace(update.read + leftOut, with: found)
        return update
    }

    /// Why a change is better left to a full load.
    private func obstacle(to change: CatalogChange) -> String? {
        guard let writer else { return "the database changed" }
        let snapshot = writer.snapshot
        if change.report.nearlyNamed.contains(where: snapshot.contains) { return "a row nearly names a listing" }
        let removed = change.removals.count(where: snapshot.contains)
        // A full load refuses an empty source, which is far more often an accident than the truth.
        if change.upserts.isEmpty, removed > 0, removed + backlogCount >= snapshot.listingCount {
            return backlogCount == 0 ? "every listing was removed" : "every listing may have been removed"
        }
        // A changed listing is held twice, so this bounds the memory.
        return change.upserts.count + backlogCount > writer.room ? "too many listings changed at once" : nil
    }
}
