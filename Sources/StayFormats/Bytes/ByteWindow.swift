import StaySystem

/// The part of a stream that a parser is looking at: it grows at the end and is consumed from the start.
final class ByteWindow: ByteSource {
    private let source: any ByteSource
    private var memory = Allocation(byteCount: 1 << 16)
    /// All of `memory`, which saves a reference count at each look.
    private var storage: MutableBytes
    private var start = 0
    private var end = 0
    /// Whether `bytes` is all that is left of the stream.
    private(set) var isLast = false

    init(_ source: any ByteSource) {
        self.source = source
        storage = memory.bytes
    }

    /// What has been read and not consumed. It lasts until the next `extend`.
    var bytes: Bytes { mutableBytes.readOnly }

    var mutableBytes: MutableBytes { storage.part(start..<end) }

    func consume(_ count: Int) { start += count }

    /// Reads on, and returns whether that added anything. The window at least doubles unless the stream ends, so a
    /// parser that starts its record again after each call still takes linear time.
    @discardableResult
    func extend() throws(FormatError) -> Bool {
        guard !isLast else { return false }
        let kept = end - start
        let next = kept > storage.count / 2 ? try largerMemory() : memory
        next.bytes.fill(from: bytes)
        memory = next
        storage = next.bytes
        start = 0
        end = kept
        while end < storage.count, !isLast {
            let count = try source.read(into: storage.part(end..<storage.count))
            end += count
            isLast = count == 0
        }
        return end > kept
    }

    /// An allocation that fails ends the process, and parsing a row takes a few times its size again.
    private func largerMemory() throws(FormatError) -> Allocation {
        let size = 2 * storage.count
        if size > 1 << 20, let limit = MemoryLimit.inForce().first(where: { $0.free < 4 * size }) {
            throw FormatError(
                "there is not enough memory for a row of over \(storage.count >> 11) KiB: \(limit.name) is "
                    + "\(limit.bytes / 1_000_000) MB")
        }
        return Allocation(byteCount: size)
    }

    /// Reads until the window has `count` bytes or the stream ends.
    func require(_ count: Int) throws(FormatError) {
        while end - start < count, try extend() {}
    }

    func read(into buffer: MutableBytes) throws(FormatError) -> Int {
        guard start < end else { return isLast ? 0 : try source.read(into: buffer) }
        let count = buffer.fill(from: bytes)
        consume(count)
        return count
    }
}
