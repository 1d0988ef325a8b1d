/// A view for reading a flat array that something else owns: a segment, a `GrowingColumn` or a `Scratch`.
///
/// Every access is bounds-checked. It holds no reference to its owner, since threads would contend on the count.
@usableFromInline
package struct Column<Element: BitwiseCopyable>: RandomAccessCollection, @unchecked Sendable {
    /// For `Lanes`.
    @usableFromInline package let base: UnsafePointer<Element>
    @usableFromInline package let count: Int

    @inlinable
    init(base: UnsafePointer<Element>, count: Int) {
        self.base = base
        self.count = count
    }

    /// `bytes` are aligned for `Element`.
    @inlinable
    package init(_ bytes: Bytes) {
        // An empty column is never read, so any aligned address will do.
        let start =
            UnsafeRawPointer(bytes.unsafeBuffer.baseAddress) ?? UnsafeRawPointer(bitPattern: 64).unsafelyUnwrapped
        self.init(base: start.assumingMemoryBound(to: Element.self), count: bytes.count / MemoryLayout<Element>.stride)
    }

    @inlinable package var startIndex: Int { 0 }
    @inlinable package var endIndex: Int { count }

    @inlinable
    package subscript(position: Int) -> Element {
        precondition(UInt(bitPattern: position) < UInt(bitPattern: count))
        return base[position]
    }

    @inlinable
    package func part(from start: Int, count length: Int) -> Column {
        precondition(start >= 0 && length >= 0 && start <= count &- length)
        return Column(base: base + start, count: length)
    }

    @inlinable
    package var bytes: Bytes { Bytes(unsafeStart: base, count: count &* MemoryLayout<Element>.stride) }
}

/// As `Column`, for whoever allocated the memory: a segment's builder, or one search.
@usableFromInline
package struct MutableColumn<Element: BitwiseCopyable> {
    @usableFromInline package let readOnly: Column<Element>

    @inlinable
    init(base: UnsafeMutablePointer<Element>, count: Int) {
        readOnly = Column(base: base, count: count)
    }

    @inlinable
    package init(_ bytes: MutableBytes) {
        readOnly = Column(bytes.readOnly)
    }

    /// An empty one.
    @inlinable
    package init() { readOnly = Column(.empty) }

    @inlinable var base: UnsafeMutablePointer<Element> { UnsafeMutablePointer(mutating: readOnly.base) }
    @inlinable package var indices: Range<Int> { 0..<readOnly.count }

    @inlinable
    package subscript(position: Int) -> Element {
        get { readOnly[position] }
        @inline(__always) nonmutating _modify {
            precondition(UInt(bitPattern: position) < UInt(bitPattern: readOnly.count))
            yield &base[position]
        }
    }

    @inlinable package var count: Int { readOnly.count }

    @inlinable
    package func part(_ range: Range<Int>) -> MutableColumn {
        precondition(range.lowerBound >= 0 && range.upperBound <= count)
        return MutableColumn(base: base + range.lowerBound, count: range.count)
    }

    @inlinable
    package func fill(with value: Element) { fill(indices, with: value) }

    @inlinable
    package func fill(_ range: Range<Int>, with value: Element) {
        precondition(range.lowerBound >= 0 && range.upperBound <= readOnly.count)
        (base + range.lowerBound).update(repeating: value, count: range.count)
    }
}

/// Owns the working memory of one search. All that it lends is freed with it, and none of it starts zeroed.
@usableFromInline
package final class Scratch {
    private static let blockSize = 64 * 1_024

    /// Each block starts with the address of the one before.
    private var last: UnsafeMutableRawPointer?
    private var free = UnsafeMutableRawBufferPointer(start: nil, count: 0)

    package init() {}

    deinit {
        while let block = last {
            last = block.load(as: UnsafeMutableRawPointer?.self)
            block.deallocate()
        }
    }

    @inlinable
    package func column<Element>(count: Int) -> MutableColumn<Element> {
        let start = take(byteCount: count * MemoryLayout<Element>.stride)
        return MutableColumn(base: start.bindMemory(to: Element.self, capacity: count), count: count)
    }

    @usableFromInline
    func take(byteCount: Int) -> UnsafeMutableRawPointer {
        let size = (byteCount + 64) & ~63
        if size > free.count {
            let length = max(size, Self.blockSize)
            let block = UnsafeMutableRawPointer.allocate(byteCount: length + 64, alignment: 16)
            block.storeBytes(of: last, as: UnsafeMutableRawPointer?.self)
            last = block
            let start = block + (64 - Int(bitPattern: block) & 63)
            // A large one is used up at once, and what is left of the present block still serves.
            guard length == Self.blockSize else { return start }
            free = UnsafeMutableRawBufferPointer(start: start, count: length)
        }
        defer { free = UnsafeMutableRawBufferPointer(rebasing: free[size...]) }
        return free.baseAddress.unsafelyUnwrapped
    }
}
