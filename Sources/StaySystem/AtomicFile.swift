import Glibc

/// A file being written under a temporary name. Whatever happens, `path` holds the old file or the whole new one.
package struct AtomicFile {
    /// For a library that opens the file itself.
    package let temporaryPath: String
    private let path: String
    private let descriptor: Int32

    /// Lets `fill` write a new file, flushes it to disk and renames it to `path`, keeping the old file's permissions.
    package static func replace(_ path: String, with fill: (AtomicFile) throws -> Void) throws {
        var old = stat()
        let exists = stat(path, &old) == 0
        guard !exists || old.st_mode & S_IFMT == S_IFREG else {
            throw SystemError("replace \(path), which is not an ordinary file", code: EINVAL)
        }
        let temporaryPath = "\(path).\(getpid())-\(UInt32.random(in: 0...UInt32.max)).tmp"
        let descriptor = open(temporaryPath, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
        guard descriptor >= 0 else { throw SystemError("write \(path)") }
        defer { close(descriptor) }
        do {
            if exists { fchmod(descriptor, old.st_mode & 0o777) }
            try fill(AtomicFile(temporaryPath: temporaryPath, path: path, descriptor: descriptor))
            guard fsync(descriptor) == 0, rename(temporaryPath, path) == 0 else { throw SystemError("write \(path)") }
        } catch {
            unlink(temporaryPath)
            throw error
        }
    }

    /// Appends, without buffering.
    package func write(_ bytes: Bytes) throws {
        guard writeAll(bytes, to: descriptor) else { throw SystemError("write \(path)") }
    }
}
