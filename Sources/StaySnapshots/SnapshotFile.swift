import Glibc
import StayIndex
import StaySupport

/// A compiled catalog on disk, which opens by mapping instead of parsing.
package enum SnapshotFile {
    package enum Use: Sendable {
        /// Maps a verified copy, so that nothing done to the file afterwards can harm the process.
        case serving
        /// Maps the file itself, and verifies it only if no earlier process has since it last changed.
        case oneRequest
    }

    /// Writes under a temporary name and renames, so that `path` is never half-written.
    package static func write(_ snapshot: Snapshot, to path: String) throws {
        try AtomicFile.replace(path) { file in try SnapshotFormat.write(snapshot, file.write) }
    }

    /// Whether the file starts as a snapshot does. This opens and closes it, which drops any SQLite locks on it.
    package static func isSnapshot(_ path: String) -> Bool {
        var status = stat()
        guard stat(path, &status) == 0, status.st_mode & S_IFMT == S_IFREG else { return false }
        return (try? OpenFile(path).prefix(SnapshotFormat.magic.count)) == SnapshotFormat.magic
    }

    /// - Parameter cache: Where copies and notes of verified files are kept.
    package static func open(
        _ path: String, for use: Use, cache: SnapshotCache? = .standard, log: Log = .standardError
    ) throws -> Snapshot {
        let file = try OpenFile(path)
        do {
            let header = try file.prefix(SnapshotFormat.headerLength).withBytes {
                try SnapshotFormat.header(from: $0, fileLength: file.length)
            }
            switch use {
            case .serving: return try openCopy(of: file, identity: header.checksum, cache: cache, log: log)
            case .oneRequest: return try openInPlace(file, cache: cache)
            }
        } catch let cause as SnapshotError.Cause {
            throw SnapshotError(path: path, cause: cause)
        }
    }

    private static func openInPlace(_ file: OpenFile, cache: SnapshotCache?) throws -> Snapshot {
        let stamp = SnapshotCache.Stamp(file)
        let isVerified = cache?.hasVerified(stamp) ?? false
        let mapped = try MappedFile(file)
        // With nowhere to note the result, every request would pay for it; then only the header is checked.
        let snapshot = try SnapshotFormat.read(mapped.bytes, owner: mapped, verifying: cache != nil && !isVerified)
        if !isVerified { cache?.noteVerified(stamp) }
        return snapshot
    }

    private static func openCopy(of file: OpenFile, identity: UInt64, cache: SnapshotCache?, log: Log) throws
        -> Snapshot
    {
        do {
            guard let cache else { throw SystemError("use the cache folder", code: EACCES) }
            let copy = try cache.copy(of: file, identity: identity)
            copy.mapped.keepResident()
            return try SnapshotFormat.read(copy.mapped.bytes, owner: copy, verifying: true)
        } catch let error as SystemError {
            log.warning("snapshot kept in private memory; set STAYEDGE_CACHE_DIR to share it", ["cause": "\(error)"])
            let memory = Allocation(byteCount: file.length)
            return try SnapshotFormat.read(try file.read(into: memory.bytes, at: 0), owner: memory, verifying: true)
        }
    }
}
