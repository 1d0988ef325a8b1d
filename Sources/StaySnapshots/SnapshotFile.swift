import Glibc
import StayIndex
import StayRecords
import StaySupport

/// A compiled catalog on disk, which opens by mapping instead of parsing.
package enum SnapshotFile {
    package enum Use: Sendable {
        /// Maps a verified copy, so that nothing done to the file afterwards can harm the process.
        case serving
        /// Maps the file itself, and verifies it only if no earlier process has since it last changed.
        case oneRequest
    }

    /// Writes under a temporary name and renames, so that `path` is never half-written. Returns its identity.
    @discardableResult
    package static func write(_ snapshot: Snapshot, to path: String, for readers: Readers = .unlimited) throws -> UInt64
    {
        var identity: UInt64 = 0
        try AtomicFile.replace(path, for: readers) { file in identity = try SnapshotFormat.write(snapshot, file.write) }
        return identity
    }

    /// A checksum of its whole content, as its header states it.
    package static func identity(of file: OpenFile) throws -> UInt64 { try header(of: file).checksum }

    /// Maps a file of the cache folder, which needs no copy since nobody writes to it.
    package static func open(_ file: OpenFile, in cache: SnapshotCache, for use: Use) throws -> Snapshot? {
        try Opener(file: file, use: use, cache: cache, log: .standardError, budget: .unlimited).openInPlace()
    }

    fileprivate static func header(of file: OpenFile) throws -> SnapshotFormat.Header {
        try file.prefix(SnapshotFormat.headerLength).withBytes {
            try SnapshotFormat.header(from: $0, fileLength: file.length)
        }
    }

    /// Whether the file starts as a snapshot does. This opens and closes it, which drops any SQLite locks on it.
    package static func isSnapshot(_ path: String) -> Bool {
        var status = stat()
        guard stat(path, &status) == 0, status.st_mode & S_IFMT == S_IFREG else { return false }
        return (try? OpenFile(path).prefix(SnapshotFormat.magic.count)) == SnapshotFormat.magic
    }

    /// A file from an older release is indexed again, and the result is kept in the cache for the next time.
    /// - Parameter cache: Where copies and notes of verified files are kept.
    package static func open(
        _ path: String, for use: Use, cache: SnapshotCache? = .standard, log: Log = .standardError,
        budget: MemoryBudget = .unlimited
    ) throws -> Snapshot {
        do {
            let opener = try Opener(file: OpenFile(path), use: use, cache: cache, log: log, budget: budget)
            return try opener.openAsItIs() ?? opener.upgrade()
        } catch let cause as SnapshotError.Cause {
            throw SnapshotError(path: path, cause: cause)
        }
    }
}

private struct Opener {
    let file: OpenFile
    let use: SnapshotFile.Use
    let cache: SnapshotCache?
    let log: Log
    let budget: MemoryBudget
    private let header: SnapshotFormat.Header
    private let stamp: SnapshotCache.Stamp

    init(file: OpenFile, use: SnapshotFile.Use, cache: SnapshotCache?, log: Log, budget: MemoryBudget) throws {
        self.file = file
        self.use = use
        self.cache = cache
        self.log = log
        self.budget = budget
        stamp = SnapshotCache.Stamp(file)
        header = try SnapshotFile.header(of: file)
    }

    /// Nil if it needs a new index.
    func openAsItIs() throws -> Snapshot? {
        guard header.version == SnapshotFormat.version else { return nil }
        return use == .serving ? try openCopy() : try openInPlace()
    }

    func upgrade() throws -> Snapshot {
        guard let cache else { return try reindex() }
        if let known = openUpgraded(in: cache) { return known }
        // Processes that start together wait here for the first, rather than each doing the work.
        let lock = try cache.lockUpgrades()
        defer { withExtendedLifetime(lock) {} }
        if let known = openUpgraded(in: cache) { return known }
        let snapshot = try reindex()
        do {
            cache.deleteUpgrades(of: file.path)
            // The note first, since an upgrade without one is deleted.
            cache.noteVerified(stamp)
            try SnapshotFile.write(snapshot, to: cache.upgradePath(of: file.path, identity: header.checksum))
        } catch {
            log.warning("the new index of an older snapshot cannot be kept", ["cause": "\(error)"])
        }
        return snapshot
    }

    /// Only while the old file is known to be whole: one that is damaged must be refused, whatever was made of it.
    private func openUpgraded(in cache: SnapshotCache) -> Snapshot? {
        guard cache.hasVerified(stamp),
            let upgraded = try? OpenFile(cache.upgradePath(of: file.path, identity: header.checksum))
        else { return nil }
        return try? Opener(file: upgraded, use: use, cache: cache, log: log, budget: budget).openAsItIs()
    }

    private func reindex() throws -> Snapshot {
        log.info("indexing a snapshot from an older release again; compile it again to save that", ["path": file.path])
        // The file itself, the new index, and the work between them.
        try budget.require(file.length * 5 / 2)
        return try readIntoMemory().reindexed()
    }

    func openInPlace() throws -> Snapshot? {
        let isVerified = use == .oneRequest && cache?.hasVerified(stamp) == true
        let mapped = try MappedFile(file)
        if use == .serving { mapped.keepResident() }
        // With nowhere to note the result, every request would pay for it; then only the header is checked.
        let snapshot = try SnapshotFormat.read(mapped.bytes, owner: mapped, verifying: cache != nil && !isVerified)
            .opened()
        if !isVerified, use == .oneRequest {
            cache?.deleteUpgrades(of: file.path)
            cache?.noteVerified(stamp)
        }
        return snapshot
    }

    private func openCopy() throws -> Snapshot? {
        try budget.require(file.length)
        do {
            guard let cache else { throw SystemError("use the cache folder", code: EACCES) }
            let copy = try cache.copy(of: file, identity: header.checksum)
            copy.mapped.keepResident()
            let snapshot = try SnapshotFormat.read(copy.mapped.bytes, owner: copy, verifying: true).opened()
            if snapshot != nil { cache.deleteUpgrades(of: file.path) }
            return snapshot
        } catch let error as SystemError {
            log.warning("snapshot kept in private memory; set STAYEDGE_CACHE_DIR to share it", ["cause": "\(error)"])
            return try readIntoMemory().opened()
        }
    }

    private func readIntoMemory() throws -> StoredCatalog {
        let memory = Allocation(byteCount: file.length)
        return try SnapshotFormat.read(try file.read(into: memory.bytes, at: 0), owner: memory, verifying: true)
    }
}
