/// Plain values being gathered. Unlike an array it is never shared, so appending counts no references; and it takes no
/// memory until it is used.
@usableFromInline
package struct GrowingColumn<Element: BitwiseCopyable>: ~Copyable {
    @usableFromInline var buffer: ByteBuffer

    @inlinable
    package init(capacity: Int = 0) { buffer = ByteBuffer(capacity: capacity * MemoryLayout<Element>.stride) }

    /// Valid until it next grows, or its owner is released.
    @inlinable package var all: MutableColumn<Element> { MutableColumn(buffer.contents) }
    @inlinable package var count: Int { Int(UInt(bitPattern: buffer.count) / UInt(MemoryLayout<Element>.stride)) }

    @inlinable @inline(__always)
    package mutating func append(_ element: Element) { buffer.append(value: element) }

    @inlinable
    package mutating func removeAll(from start: Int = 0) {
        buffer.removeAll(from: start * MemoryLayout<Element>.stride)
    }

    /// Replaces all that it holds.
    @inlinable
    package mutating func reset(count: Int, to element: Element) {
        buffer.removeAll()
        _ = buffer.extend(by: count * MemoryLayout<Element>.stride)
        all.fill(with: element)
    }
}
