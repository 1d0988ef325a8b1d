import Glibc

/// A descriptor, closed with this object, which also releases any lock taken on it.
package final class OpenFile: Sendable {
    package let path: String
    package let descriptor: Int32

    package init(_ path: String, flags: Int32 = O_RDONLY) throws(SystemError) {
        self.path = path
        descriptor = open(path, flags | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else { throw SystemError("open \(path)") }
    }

    deinit { close(descriptor) }

    package var status: stat {
        var status = stat()
        fstat(descriptor, &status)
        return status
    }

    package var length: Int { status.st_size }

    /// Fills `buffer` from `offset`, and returns the part of it that the file had bytes for.
    package func read(into buffer: MutableBytes, at offset: Int) throws(SystemError) -> Bytes {
        var filled = 0
        while filled < buffer.count {
            let rest = buffer.part(filled..<buffer.count)
            guard let count = readSome(into: rest, from: descriptor, at: offset + filled) else {
                throw SystemError("read \(path)")
            }
            if count == 0 { break }
            filled += count
        }
        return buffer.readOnly.part(0..<filled)
    }

    /// Up to `count` bytes from the start.
    package func prefix(_ count: Int) throws(SystemError) -> [UInt8] {
        let buffer = Allocation(byteCount: count)
        defer { withExtendedLifetime(buffer) {} }
        return try read(into: buffer.bytes, at: 0).array
    }

    /// Reads the whole file in pieces, without mapping it, so that a writer cannot crash the reader.
    package func forEachPiece(_ body: (_ offset: Int, Bytes) throws -> Void) throws {
        let buffer = Allocation(byteCount: 4 << 20)
        defer { withExtendedLifetime(buffer) {} }
        var offset = 0
        while case let piece = try read(into: buffer.bytes, at: offset), !piece.isEmpty {
            try body(offset, piece)
            offset += piece.count
        }
    }
}
