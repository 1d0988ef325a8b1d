import Glibc
import StaySupport

/// A folder of snapshot copies that nobody writes to. A mapped file that is overwritten kills its readers, so servers
/// map a copy instead; servers of the same snapshot map the same copy, and so share its pages.
///
/// Each user of a copy holds a shared lock on it, and a copy that nobody holds is deleted. Notes of verified files, and
/// upgrades of older ones, are deleted once the file that they came from has changed or gone.
package struct SnapshotCache: Sendable {
    /// Names one state of one file. Any write moves the change time, which cannot be set back.
    struct Stamp {
        fileprivate let name: String
        /// The file's state, and on a second line its path.
        fileprivate let state: [UInt8]

        init(_ file: OpenFile) { self.init(path: resolvedPath(file.path), status: file.status) }

        fileprivate init(path: String, status: stat) {
            let changed = status.st_ctim
            name = SnapshotCache.key(of: path) + SnapshotCache.noteSuffix
            state = Array(
                "\(status.st_dev) \(status.st_ino) \(status.st_size) \(changed.tv_sec) \(changed.tv_nsec)\n\(path)".utf8
            )
        }
    }

    final class Copy: Sendable {
        let mapped: MappedFile
        private let cache: SnapshotCache

        fileprivate init(_ file: OpenFile, in cache: SnapshotCache) throws {
            flock(file.descriptor, LOCK_SH)
            mapped = try MappedFile(file)
            self.cache = cache
        }

        deinit {
            flock(mapped.file.descriptor, LOCK_UN)
            cache.deleteUnusedCopies()
        }
    }

    /// `STAYEDGE_CACHE_DIR`, else systemd's `CACHE_DIRECTORY`, else a private folder under /var/tmp; nil if unusable.
    package static var standard: SnapshotCache? {
        func variable(_ name: String) -> String { getenv(name).map { String(cString: $0) } ?? "" }
        let chosen = [variable("STAYEDGE_CACHE_DIR"), variable("CACHE_DIRECTORY")]
        if let folder = chosen.first(where: { !$0.isEmpty }) { return SnapshotCache(folder: folder) }
        let folder = "/var/tmp/stayedge-\(geteuid())"
        guard let cache = SnapshotCache(folder: folder) else { return nil }
        // Anyone can make a folder or a link in /var/tmp.
        var status = stat()
        let isPrivate = lstat(folder, &status) == 0 && status.st_uid == geteuid() && status.st_mode == S_IFDIR | 0o700
        return isPrivate ? cache : nil
    }

    private static let suffix = ".stayedge-copy"
    private static let noteSuffix = ".verified"
    private static let upgradeSuffix = ".stayedge-upgrade"
    private static let maxNoteBytes = 128 + Int(PATH_MAX)
    package let folder: String

    /// Makes the folder if need be. Nil if it cannot be written to.
    package init?(folder: String) {
        mkdir(folder, 0o700)
        guard access(folder, W_OK | X_OK) == 0 else { return nil }
        self.folder = folder
    }

    /// A mapped file with the same bytes as `source`: another server's copy if there is one.
    func copy(of source: OpenFile, identity: UInt64) throws -> Copy {
        let lock = try OpenFile(folder, flags: O_RDONLY | O_DIRECTORY)
        flock(lock.descriptor, LOCK_EX)
        defer { withExtendedLifetime(lock) {} }
        let path = "\(folder)/\(Hashing.hex(identity))\(Self.suffix)"
        if let existing = try? Copy(OpenFile(path), in: self), try Self.hasSameBytes(source, existing.mapped.bytes) {
            return existing
        }
        unlink(path)
        sweep()
        deleteOrphans()
        let target = try OpenFile(path, flags: O_RDWR | O_CREAT | O_EXCL)
        do {
            try source.forEachPiece { _, piece in
                guard writeAll(piece, to: target.descriptor) else { throw SystemError("write \(path)") }
            }
            fchmod(target.descriptor, 0o400)
            return try Copy(target, in: self)
        } catch {
            unlink(path)
            throw error
        }
    }

    /// Where the file at `path`, from an older release, is kept with a new index.
    func upgradePath(of path: String, identity: UInt64) -> String {
        "\(folder)/\(Self.upgradePrefix(of: path))\(Hashing.hex(identity))\(Self.upgradeSuffix)"
    }

    /// Deletes what was made of earlier files at `path`. Whoever has one mapped keeps it.
    func deleteUpgrades(of path: String) {
        let prefix = Self.upgradePrefix(of: path)
        for name in fileNames(in: folder) ?? [] where name.hasPrefix(prefix) { unlink("\(folder)/\(name)") }
    }

    /// Waits for any other process that is upgrading. The lock lasts as long as the file that is returned.
    func lockUpgrades() throws -> OpenFile {
        let lock = try OpenFile("\(folder)/upgrade.lock", flags: O_RDONLY | O_CREAT)
        flock(lock.descriptor, LOCK_EX)
        return lock
    }

    private static func upgradePrefix(of path: String) -> String { key(of: resolvedPath(path)) + "-" }

    private static func key(of resolvedPath: String) -> String { Hashing.hex(Hashing.hash(resolvedPath)) }

    func hasVerified(_ stamp: Stamp) -> Bool {
        (try? OpenFile("\(folder)/\(stamp.name)").prefix(Self.maxNoteBytes)) == stamp.state
    }

    func noteVerified(_ stamp: Stamp) {
        guard let note = try? OpenFile("\(folder)/\(stamp.name)", flags: O_WRONLY | O_CREAT | O_TRUNC) else { return }
        _ = stamp.state.withBytes { writeAll($0, to: note.descriptor) }
        deleteOrphans()
    }

    private func deleteOrphans() {
        let names = fileNames(in: folder) ?? []
        for name in names where name.hasSuffix(Self.upgradeSuffix) {
            if !isCurrent(note: name.prefix { $0 != "-" } + Self.noteSuffix) { unlink("\(folder)/\(name)") }
        }
        for name in names where name.hasSuffix(Self.noteSuffix) && !isCurrent(note: name) {
            unlink("\(folder)/\(name)")
        }
    }

    /// Whether the file that a note names is still as it was.
    private func isCurrent(note name: String) -> Bool {
        guard let note = try? OpenFile("\(folder)/\(name)").prefix(Self.maxNoteBytes) else { return false }
        let path = String(decoding: note.drop { $0 != UInt8(ascii: "\n") }.dropFirst(), as: UTF8.self)
        var status = stat()
        return stat(path, &status) == 0 && Stamp(path: path, status: status).state == note
    }

    /// Does nothing while some server is making a copy; that server sweeps instead.
    private func deleteUnusedCopies() {
        guard let lock = try? OpenFile(folder, flags: O_RDONLY | O_DIRECTORY),
            flock(lock.descriptor, LOCK_EX | LOCK_NB) == 0
        else { return }
        withExtendedLifetime(lock) { sweep() }
    }

    private func sweep() {
        for name in fileNames(in: folder) ?? [] {
            guard name.hasSuffix(Self.suffix), let copy = try? OpenFile("\(folder)/\(name)") else { continue }
            if flock(copy.descriptor, LOCK_EX | LOCK_NB) == 0 { unlink(copy.path) }
        }
    }

    private static func hasSameBytes(_ source: OpenFile, _ copy: Bytes) throws -> Bool {
        var isSame = source.length == copy.count
        try source.forEachPiece { offset, piece in
            isSame =
                isSame && offset + piece.count <= copy.count && piece.equals(copy.part(offset..<offset + piece.count))
        }
        return isSame
    }
}
