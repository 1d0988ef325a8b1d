import Glibc
import StayCLinux

/// A file being written beside `path`. Whatever happens, `path` holds the old file or the whole new one.
///
/// Where it can, it has no name until it is whole, so that a killed writer leaves nothing. Otherwise the next writer of
/// `path` deletes what was left.
package struct AtomicFile {
    private static let suffix = ".tmp"
    private static let pieceBytes = 16 << 20
    private static let unnamed = 0o20000000 | O_DIRECTORY  // O_TMPFILE

    /// For a library that opens the file itself, given `isOpenedByName`.
    package let temporaryPath: String
    private let path: String
    private let descriptor: Int32

    /// Lets `fill` write a new file, flushes it to disk and renames it to `path`.
    package static func replace(
        _ path: String, for readers: Readers = .unlimited, isOpenedByName: Bool = false,
        with fill: (AtomicFile) throws -> Void
    ) throws {
        var status = stat()
        let old = stat(path, &status) == 0 ? status : nil
        guard old == nil || status.st_mode & S_IFMT == S_IFREG else {
            throw SystemError("replace \(path), which is not an ordinary file", code: EINVAL)
        }
        let folder = path.lastIndex(of: "/").map { String(path[...$0]) } ?? ""
        deleteLeftovers(of: path.dropFirst(folder.count), in: folder)

        let temporaryPath = "\(path).\(getpid())-\(UInt32.random(in: 0...UInt32.max))\(suffix)"
        let canBeNamedLater = !isOpenedByName && access("/proc/self/fd", X_OK) == 0
        let mode = readers.firstMode(replacing: old)
        let nameless = canBeNamedLater ? open(folder + ".", unnamed | O_WRONLY | O_CLOEXEC, mode) : -1
        let descriptor = nameless >= 0 ? nameless : open(temporaryPath, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)
        guard descriptor >= 0 else { throw SystemError("write \(path)") }
        defer { close(descriptor) }
        _ = claimFile(descriptor)
        do {
            readers.admit(to: descriptor, replacing: old)
            try fill(AtomicFile(temporaryPath: temporaryPath, path: path, descriptor: descriptor))
            guard fsync(descriptor) == 0,
                nameless < 0
                    || linkat(AT_FDCWD, "/proc/self/fd/\(nameless)", AT_FDCWD, temporaryPath, AT_SYMLINK_FOLLOW) == 0,
                rename(temporaryPath, path) == 0
            else { throw SystemError("write \(path)") }
        } catch {
            unlink(temporaryPath)
            throw error
        }
    }

    /// Whether `replace` would do away with any bytes.
    package static func holdsData(_ path: String) -> Bool {
        var status = stat()
        return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFREG && status.st_size > 0
    }

    /// Writes over the first bytes. Nothing may be appended afterwards.
    package func rewriteStart(_ bytes: Bytes) throws {
        guard lseek(descriptor, 0, SEEK_SET) == 0 else { throw SystemError("write \(path)") }
        try write(bytes)
    }

    /// Appends, without buffering.
    package func write(_ bytes: Bytes) throws {
        for start in stride(from: 0, to: bytes.count, by: Self.pieceBytes) {
            let piece = bytes.part(start..<min(start + Self.pieceBytes, bytes.count))
            guard writeAll(piece, to: descriptor) else { throw SystemError("write \(path)") }
            // The disk then works beside the copying, and never has so much to do that a database on it must wait long.
            guard
                piece.count < Self.pieceBytes || clinux_start_flushing(descriptor) == 0
                    || errno != EIO && errno != ENOSPC
            else {
                throw SystemError("write \(path)")
            }
        }
    }

    private static func deleteLeftovers(of name: Substring, in folder: String) {
        for other in fileNames(in: folder + ".") ?? [] where other.hasPrefix(name + ".") && other.hasSuffix(suffix) {
            let numbers = other.dropFirst(name.count + 1).dropLast(suffix.count).split(separator: "-")
            guard numbers.count == 2, numbers.allSatisfy({ UInt32($0) != nil }),
                let file = try? OpenFile(folder + other, flags: O_WRONLY | O_NOFOLLOW | O_NONBLOCK)
            else { continue }
            // A writer claims its file just after making it, before the first byte.
            let isJustMade = file.length == 0 && time(nil) - file.status.st_mtim.tv_sec < 2
            if !isJustMade, claimFile(file.descriptor) { unlink(file.path) }
        }
    }
}
