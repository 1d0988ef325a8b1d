import Glibc
import StayCatalog
import StayIndex
import StaySnapshots
import StaySources
import StaySupport

/// A catalog's index in the cache folder, which spares the next start a load: a snapshot, and a note that names it.
struct KeptIndex: Sendable {
    struct Unusable: Error, CustomStringConvertible {
        let description: String
    }

    private static let noteSuffix = ".stayedge-kept"
    private static let indexSuffix = ".stayedge-index"

    private let cache: SnapshotCache
    /// The path of both files, without their suffixes.
    private let stem: String

    /// Nil if there is no cache folder to use.
    init?(location: String, options: CatalogOptions) {
        guard let cache = SnapshotCache.standard else { return nil }
        let paths = [Location.isFile(location) ? location : nil, options.configPath, options.feedFolder]
        let folder = paths.contains { $0?.hasPrefix("/") == false } ? resolvedPath(".") : ""
        // libpq takes from these whatever a URL leaves out.
        let connection = environmentNames().filter { $0.hasPrefix("PG") && $0 != "PGPASSWORD" }.sorted().map {
            "\($0)=\(environmentValue($0) ?? "")"
        }
        let key =
            [Origin.programPath, "\(geteuid())", folder, Location.masking(location)] + paths.map { $0 ?? "" }
            + ["\(options.idsAsStrings)", options.today?.description ?? ""] + options.publish + connection
        self.cache = cache
        stem = "\(cache.folder)/\(Hashing.hex(Hashing.hash(key.joined(separator: "\0"))))"
    }

    /// Nil if none was kept. The note's bookmark says what the index lacks.
    func open(for use: SnapshotFile.Use, options: CatalogOptions) throws -> (catalog: LoadedCatalog, note: KeptNote)? {
        guard FileStamp(stem + Self.noteSuffix) != nil else { return nil }
        let note = try Self.note(at: stem)
        if let doubt = note.doubt { throw Unusable(description: doubt) }
        if use == .oneRequest, note.isTracked, note.origin.source?.areCurrent != true || note.bookmark?.changed != [] {
            throw Unusable(description: "the source changed")
        }
        let file = try Self.ownFile(stem + Self.indexSuffix)
        guard try SnapshotFile.identity(of: file) == note.index,
            let snapshot = try SnapshotFile.open(file, in: cache, for: use)
        else { throw Unusable(description: "another was kept in its place") }
        let rates = try note.ratesPath.map { try options.ratesMemory.file(at: $0, for: snapshot.settings.currency) }
        // Which currencies have a rate decides which listings are usable.
        if let rates, Set(rates.rates.rates.keys) != snapshot.settings.exchangeRates.map({ Set($0.rates.keys) }) {
            throw Unusable(description: "other currencies have a rate")
        }
        let catalog = LoadedCatalog(
            snapshot: rates.map { snapshot.with($0.rates) } ?? snapshot, report: note.report, ratesFile: rates,
            otherFiles: note.origin.watchedFiles)
        return (catalog, note)
    }

    /// Returns the index's identity, or nil if another process is at this work.
    /// - Parameter note: If its `index` is the one that is kept already, that is not written again.
    @discardableResult
    func keep(_ base: Segment, noting note: KeptNote) throws -> UInt64? {
        let lock = try OpenFile("\(cache.folder)/kept.lock", flags: O_RDONLY | O_CREAT)
        defer { withExtendedLifetime(lock) {} }
        guard flock(lock.descriptor, LOCK_EX | LOCK_NB) == 0 else { return nil }
        var note = note
        if (try? SnapshotFile.identity(of: Self.ownFile(stem + Self.indexSuffix))) != note.index {
            Self.delete(stem)
            deleteUnusable()
            try requireRoom(for: base.sections.contents.values.reduce(0) { $0 + $1.count })
            note.index = try SnapshotFile.write(Snapshot(base), to: stem + Self.indexSuffix, for: .owner)
        }
        try AtomicFile.replace(stem + Self.noteSuffix, for: .owner) { try note.encoded.withBytes($0.write) }
        return note.index
    }

    /// The disk may be the database's too, and the folder may be in memory.
    private func requireRoom(for bytes: Int) throws {
        var disk = statvfs()
        guard statvfs(cache.folder, &disk) == 0, UInt(2 * bytes) / max(1, disk.f_frsize) < disk.f_bavail else {
            throw Unusable(description: "it would take over half of the room that is left in \(cache.folder)")
        }
        guard (try? MemoryBudget().require(bytes)) != nil else { throw Unusable(description: "memory is short") }
    }

    private func deleteUnusable() {
        for name in fileNames(in: cache.folder) ?? [] where name.hasSuffix(Self.indexSuffix) {
            let stem = "\(cache.folder)/\(name.dropLast(Self.indexSuffix.count))"
            guard (try? Self.ownFile(stem + Self.indexSuffix)) != nil else { continue }
            let note = try? Self.note(at: stem)
            if note == nil || note?.doubt != nil || note?.origin.source?.isGone == true { Self.delete(stem) }
        }
    }

    /// Whoever has the index mapped keeps it.
    private static func delete(_ stem: String) {
        for suffix in [noteSuffix, indexSuffix] { unlink(stem + suffix) }
    }

    private static func note(at stem: String) throws -> KeptNote {
        let file = try ownFile(stem + noteSuffix)
        guard let note = try file.prefix(file.length).withBytes(KeptNote.init) else {
            throw Unusable(description: "\(file.path) is damaged")
        }
        return note
    }

    /// The folder may be shared with other users.
    private static func ownFile(_ path: String) throws -> OpenFile {
        let file = try OpenFile(path, flags: O_RDONLY | O_NOFOLLOW | O_NONBLOCK)
        guard file.status.st_uid == geteuid(), file.status.st_mode & 0o077 == 0 else {
            throw Unusable(description: "\(path) is not private to this user")
        }
        return file
    }
}
