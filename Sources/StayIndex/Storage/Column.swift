import CPrefetch

/// A flat array in memory that something else owns: a segment's `Sections`, or a search's `Scratch`.
///
/// Every access is bounds-checked. Only the code that allocated a column writes to it, before anyone else reads it.
@usableFromInline
package struct Column<Element: BitwiseCopyable>: RandomAccessCollection, @unchecked Sendable {
    @usableFromInline let base: UnsafeMutablePointer<Element>
    @usableFromInline package let count: Int

    @inlinable
    init(base: UnsafeMutablePointer<Element>, count: Int) {
        self.base = base
        self.count = count
    }

    init(_ bytes: UnsafeMutableRawBufferPointer) {
        // An empty column is never read, so any aligned address will do.
        let start = bytes.baseAddress ?? UnsafeMutableRawPointer(bitPattern: 64).unsafelyUnwrapped
        self.init(base: start.assumingMemoryBound(to: Element.self), count: bytes.count / MemoryLayout<Element>.stride)
    }

    @inlinable package var startIndex: Int { 0 }
    @inlinable package var endIndex: Int { count }

    @inlinable
    package subscript(position: Int) -> Element {
        get {
            precondition(UInt(bitPattern: position) < UInt(bitPattern: count))
            return base[position]
        }
        nonmutating set {
            precondition(UInt(bitPattern: position) < UInt(bitPattern: count))
            base[position] = newValue
        }
    }

    @inlinable
    package func part(from start: Int, count length: Int) -> Column {
        precondition(start >= 0 && length >= 0 && start <= count &- length)
        return Column(base: base + start, count: length)
    }

    @inlinable
    package var bytes: UnsafeRawBufferPointer {
        UnsafeRawBufferPointer(start: base, count: count &* MemoryLayout<Element>.stride)
    }

    /// Starts loading the cache line of an element, which need not be in bounds.
    @inline(__always)
    func prefetch(_ position: Int) { stayedge_prefetch(base + position) }

    func copy(from source: Column) {
        precondition(source.count == count)
        base.update(from: source.base, count: count)
    }

    func fill(with value: Element) {
        base.update(repeating: value, count: count)
    }
}

extension Column where Element: SIMDScalar {
    /// The 64 elements from `start`.
    @inlinable
    package func lanes(from start: Int) -> Lanes<Element> {
        Lanes(base: part(from: start, count: 64).base)
    }

    /// The values of the 64 rows of one bitmap word.
    @inlinable
    package func lanes(ofWord word: Int) -> Lanes<Element> { lanes(from: word &* 64) }
}

/// One bit for each row, 64 rows to a word, with spare words at the end so that any tile's `lanes` are in bounds.
@usableFromInline package typealias Bitmap = Column<UInt64>

extension Column<UInt64> {
    static func length(forWords words: Int) -> Int { (words + 64 + 7) / 8 * 8 }

    @inlinable
    package func contains(row: Int) -> Bool { self[row >> 6] >> UInt64(row & 63) & 1 != 0 }

    @inlinable
    package func insert(row: Int) { self[row >> 6] |= 1 << UInt64(row & 63) }

    func remove(row: Int) { self[row >> 6] &= ~(1 << UInt64(row & 63)) }
}
