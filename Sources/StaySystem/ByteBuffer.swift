import Glibc

/// Bytes being written. It is several times faster to append to than an array, which checks for sharing each time.
@usableFromInline
package struct ByteBuffer: ~Copyable {
    @usableFromInline var storage: UnsafeMutablePointer<UInt8>
    @usableFromInline var capacity: Int
    @usableFromInline var used = 0

    @usableFromInline
    package init(capacity: Int = 256) {
        self.capacity = max(capacity, 16)
        storage = Self.resized(nil, to: self.capacity)
    }

    deinit { free(storage) }

    @inlinable package var count: Int { used }

    /// A copy of the contents.
    package var bytes: [UInt8] { withBytes(\.array) }

    @inlinable
    package func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        try body(Bytes(unsafeStart: storage, count: used))
    }

    @inlinable
    package mutating func removeAll() { used = 0 }

    @inlinable @inline(__always)
    package mutating func append(_ byte: UInt8) {
        extend(by: 1)[0] = byte
    }

    @inlinable @inline(__always)
    package mutating func append(contentsOf bytes: Bytes) {
        guard let source = bytes.unsafeBuffer.baseAddress else { return }
        UnsafeMutableRawPointer(extend(by: bytes.count)).copyMemory(from: source, byteCount: bytes.count)
    }

    @inlinable
    package mutating func append(contentsOf bytes: [UInt8]) {
        bytes.withBytes { append(contentsOf: $0) }
    }

    package mutating func append(contentsOf other: borrowing ByteBuffer) {
        append(contentsOf: Bytes(unsafeStart: other.storage, count: other.used))
    }

    @inlinable @inline(__always)
    package mutating func append(ascii text: StaticString) {
        append(contentsOf: Bytes(literal: text))
    }

    /// Writes exactly `count` decimal digits of `value`, with leading zeros.
    @inlinable
    package mutating func append(digits count: Int, of value: UInt64) {
        let text = extend(by: count)
        var rest = value
        for position in (0..<count).reversed() {
            text[position] = UInt8(truncatingIfNeeded: 0x30 &+ rest % 10)
            rest /= 10
        }
    }

    /// Writes seven bits a byte, lowest first, with the top bit set on all but the last.
    @inlinable
    package mutating func append(varint value: UInt64) {
        var rest = value
        while rest >= 0x80 {
            append(UInt8(truncatingIfNeeded: rest) | 0x80)
            rest >>= 7
        }
        append(UInt8(truncatingIfNeeded: rest))
    }

    @inlinable @inline(__always)
    mutating func extend(by count: Int) -> UnsafeMutablePointer<UInt8> {
        if used + count > capacity { grow(toHold: used + count) }
        defer { used += count }
        return storage + used
    }

    @usableFromInline
    mutating func grow(toHold count: Int) {
        // A large block is remapped rather than copied, so small steps are cheap and reserve less.
        capacity = max(count, capacity + (capacity < 1 << 24 ? capacity : capacity / 8))
        storage = Self.resized(storage, to: capacity)
    }

    private static func resized(_ storage: UnsafeMutablePointer<UInt8>?, to count: Int) -> UnsafeMutablePointer<UInt8> {
        guard let memory = realloc(storage, count) else { fatalError("Out of memory: cannot allocate \(count) bytes") }
        return memory.assumingMemoryBound(to: UInt8.self)
    }
}
