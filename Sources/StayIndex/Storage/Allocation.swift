import Glibc

/// Zeroed memory, aligned to a cache line, that is freed with this object.
final class Allocation: @unchecked Sendable {
    /// From this size on the memory is mapped, so that freeing it always returns it to the system.
    private static let mappedFrom = 1 << 20

    let bytes: UnsafeMutableRawBufferPointer

    init(byteCount: Int) {
        guard byteCount >= Self.mappedFrom else {
            bytes = .allocate(byteCount: byteCount, alignment: 64)
            bytes.initializeMemory(as: UInt8.self, repeating: 0)
            return
        }
        let start = mmap(nil, byteCount, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
        guard start != MAP_FAILED else { fatalError("Out of memory: cannot allocate \(byteCount) bytes") }
        // A search touches a little of many columns, so it misses the TLB far less with huge pages.
        madvise(start, byteCount, MADV_HUGEPAGE)
        bytes = UnsafeMutableRawBufferPointer(start: start, count: byteCount)
    }

    deinit {
        if bytes.count >= Self.mappedFrom { munmap(bytes.baseAddress, bytes.count) } else { bytes.deallocate() }
    }
}

/// The working memory of one search. All that it lends is freed with it, and none of it starts zeroed.
@usableFromInline
package final class Scratch {
    private static let blockSize = 16 * 1_024

    private var blocks: [UnsafeMutableRawBufferPointer] = []
    private var free = UnsafeMutableRawBufferPointer(start: nil, count: 0)

    package init() {}

    deinit {
        for block in blocks { block.deallocate() }
    }

    @inlinable
    package func column<Element>(count: Int) -> Column<Element> {
        let start = take(byteCount: count * MemoryLayout<Element>.stride)
        return Column(base: start.bindMemory(to: Element.self, capacity: count), count: count)
    }

    @inlinable
    package func lanes<Scalar>() -> Lanes<Scalar> { column(count: 64).lanes(from: 0) }

    @usableFromInline
    func take(byteCount: Int) -> UnsafeMutableRawPointer {
        let size = (byteCount + 64) & ~63
        if size > free.count {
            free = .allocate(byteCount: max(size, Self.blockSize), alignment: 64)
            blocks.append(free)
        }
        defer { free = UnsafeMutableRawBufferPointer(rebasing: free[size...]) }
        return free.baseAddress.unsafelyUnwrapped
    }
}
