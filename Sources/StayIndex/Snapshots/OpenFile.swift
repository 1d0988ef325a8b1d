import Glibc
import StaySupport

/// A descriptor, closed with this object, which also releases any lock taken on it.
final class OpenFile: Sendable {
    let path: String
    let descriptor: Int32

    init(_ path: String, flags: Int32 = O_RDONLY) throws(SystemError) {
        self.path = path
        descriptor = open(path, flags | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else { throw SystemError("open \(path)") }
    }

    deinit { close(descriptor) }

    var status: stat {
        var status = stat()
        fstat(descriptor, &status)
        return status
    }

    var length: Int { status.st_size }

    /// Fills `buffer` from `offset`, and returns the part of it that the file had bytes for.
    func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws(SystemError) -> UnsafeRawBufferPointer
    {
        var filled = 0
        while filled < buffer.count {
            let count = pread(
                descriptor, buffer.baseAddress?.advanced(by: filled), buffer.count - filled, offset + filled)
            if count == 0 { break }
            guard count > 0 || errno == EINTR else { throw SystemError("read \(path)") }
            filled += max(0, count)
        }
        return UnsafeRawBufferPointer(rebasing: buffer[..<filled])
    }

    /// Up to `count` bytes from the start.
    func prefix(_ count: Int) throws(SystemError) -> [UInt8] {
        let buffer = Allocation(byteCount: count)
        defer { withExtendedLifetime(buffer) {} }
        return [UInt8](try read(into: buffer.bytes, at: 0))
    }

    /// Reads the whole file in pieces, without mapping it, so that a writer cannot crash the reader.
    func forEachPiece(_ body: (_ offset: Int, UnsafeRawBufferPointer) throws -> Void) throws {
        let buffer = Allocation(byteCount: 4 << 20)
        defer { withExtendedLifetime(buffer) {} }
        var offset = 0
        while case let piece = try read(into: buffer.bytes, at: offset), !piece.isEmpty {
            try body(offset, piece)
            offset += piece.count
        }
    }
}

/// A file that is not empty, mapped for reading.
final class MappedFile: @unchecked Sendable {
    let bytes: UnsafeRawBufferPointer
    let file: OpenFile

    init(_ file: OpenFile) throws(SystemError) {
        let length = file.length
        let start = mmap(nil, length, PROT_READ, MAP_SHARED, file.descriptor, 0)
        guard start != MAP_FAILED else { throw SystemError("map \(file.path)") }
        bytes = UnsafeRawBufferPointer(start: start, count: length)
        self.file = file
    }

    /// Stops the kernel from evicting pages that are seldom read, if this process may lock so much memory.
    func keepResident() { mlock(bytes.baseAddress, bytes.count) }

    deinit { munmap(UnsafeMutableRawPointer(mutating: bytes.baseAddress), bytes.count) }
}
