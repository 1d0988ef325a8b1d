import Glibc

/// The part of a stream that a parser is looking at: it grows at the end and is consumed from the start.
final class ByteWindow: ByteSource {
    private let source: any ByteSource
    private var storage: UnsafeMutablePointer<UInt8>
    private var capacity = 1 << 16
    private var start = 0
    private var end = 0
    /// Whether `bytes` is all that is left of the stream.
    private(set) var isLast = false

    init(_ source: any ByteSource) {
        self.source = source
        storage = .allocate(capacity: capacity)
    }

    deinit { storage.deallocate() }

    /// What has been read and not consumed. It lasts until the next `extend`.
    var bytes: Bytes { Bytes(start: storage + start, count: end - start) }

    var mutableBytes: UnsafeMutableBufferPointer<UInt8> { UnsafeMutableBufferPointer(mutating: bytes) }

    func consume(_ count: Int) { start += count }

    /// Reads on, and returns whether that added anything. The window at least doubles unless the stream ends, so a
    /// parser that starts its record again after each call still takes linear time.
    @discardableResult
    func extend() throws(FormatError) -> Bool {
        guard !isLast else { return false }
        let kept = end - start
        if kept > capacity / 2 {
            capacity *= 2
            let larger = UnsafeMutablePointer<UInt8>.allocate(capacity: capacity)
            larger.update(from: storage + start, count: kept)
            storage.deallocate()
            storage = larger
        } else {
            memmove(storage, storage + start, kept)
        }
        start = 0
        end = kept
        while end < capacity, !isLast {
            let count = try source.read(into: UnsafeMutableBufferPointer(start: storage + end, count: capacity - end))
            end += count
            isLast = count == 0
        }
        return end > kept
    }

    /// Reads until the window has `count` bytes or the stream ends.
    func require(_ count: Int) throws(FormatError) {
        while end - start < count, try extend() {}
    }

    func read(into buffer: UnsafeMutableBufferPointer<UInt8>) throws(FormatError) -> Int {
        guard start < end else { return isLast ? 0 : try source.read(into: buffer) }
        let count = min(buffer.count, end - start)
        buffer.baseAddress?.update(from: storage + start, count: count)
        consume(count)
        return count
    }
}
