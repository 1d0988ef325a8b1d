/// A stream of bytes, read once from start to end.
package protocol ByteSource: AnyObject {
    /// Fills the start of `buffer`, which is not empty, and returns how many bytes that took: 0 only at the end.
    func read(into buffer: UnsafeMutableBufferPointer<UInt8>) throws(FormatError) -> Int
}

/// Bytes that can be read any number of times: a file, or an array in tests.
package protocol ByteStore {
    func makeSource() -> any ByteSource
}

extension [UInt8]: ByteStore {
    package func makeSource() -> any ByteSource { ArraySource(self) }
}

private final class ArraySource: ByteSource {
    private var rest: ArraySlice<UInt8>

    init(_ bytes: [UInt8]) { rest = bytes[...] }

    func read(into buffer: UnsafeMutableBufferPointer<UInt8>) -> Int {
        let count = buffer.update(fromContentsOf: rest.prefix(buffer.count))
        rest = rest.dropFirst(count)
        return count
    }
}
