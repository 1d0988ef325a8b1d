import StaySystem

/// A stream of bytes, read once from start to end.
package protocol ByteSource: AnyObject {
    /// Fills the start of `buffer`, which is not empty, and returns how many bytes that took: 0 only at the end.
    func read(into buffer: MutableBytes) throws(FormatError) -> Int
}

/// Bytes that can be read any number of times: a file, or an array in tests.
package protocol ByteStore {
    var size: Int { get }

    /// - Parameter offset: At most `size`.
    func makeSource(from offset: Int) -> any ByteSource
}

extension ByteStore {
    package func makeSource() -> any ByteSource { makeSource(from: 0) }
}

extension [UInt8]: ByteStore {
    package var size: Int { count }

    package func makeSource(from offset: Int) -> any ByteSource { ArraySource(self, offset: offset) }
}

private final class ArraySource: ByteSource {
    private let bytes: [UInt8]
    private var offset: Int

    init(_ bytes: [UInt8], offset: Int) {
        self.bytes = bytes
        self.offset = offset
    }

    func read(into buffer: MutableBytes) -> Int {
        let count = bytes.withBytes { buffer.fill(from: $0.part(offset..<$0.count)) }
        offset += count
        return count
    }
}
