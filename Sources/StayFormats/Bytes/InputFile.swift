import Glibc
import StaySystem

/// An open regular file. It stays the same file whatever is later renamed over its path.
package final class InputFile: ByteStore {
    private let descriptor: Int32
    private var opened = stat()

    package init(path: String) throws(FormatError) {
        // Without O_NONBLOCK, opening a named pipe would wait for a writer.
        descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
        guard descriptor >= 0, fstat(descriptor, &opened) == 0 else { throw Self.lastError }
        switch opened.st_mode & S_IFMT {
        case S_IFREG: break
        case S_IFDIR: throw FormatError("it is a folder, not a file")
        default: throw FormatError("it is a pipe or a device; save the data to a file first")
        }
    }

    deinit {
        if descriptor >= 0 { close(descriptor) }
    }

    package var size: Int { opened.st_size }

    /// When the file was last written, in seconds since 1970.
    package var modificationTime: Int { opened.st_mtim.tv_sec }

    /// Whether the file has been written to since it was opened.
    package var hasChanged: Bool {
        var now = stat()
        return fstat(descriptor, &now) != 0 || now.st_size != opened.st_size
            || now.st_mtim.tv_sec != opened.st_mtim.tv_sec || now.st_mtim.tv_nsec != opened.st_mtim.tv_nsec
    }

    package func makeSource(from offset: Int) -> any ByteSource { Source(self, offset: offset) }

    private static var lastError: FormatError { FormatError(String(cString: strerror(errno))) }

    private final class Source: ByteSource {
        let file: InputFile
        var offset: Int

        init(_ file: InputFile, offset: Int) {
            self.file = file
            self.offset = offset
        }

        func read(into buffer: MutableBytes) throws(FormatError) -> Int {
            guard let count = readSome(into: buffer, from: file.descriptor, at: offset) else {
                throw InputFile.lastError
            }
            offset += count
            return count
        }
    }
}
