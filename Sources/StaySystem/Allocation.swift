import Glibc

/// Owns zeroed memory, aligned to a cache line. What `bytes` lends is valid for as long as this object is alive.
package final class Allocation: @unchecked Sendable {
    /// From this size on the memory is mapped, so that freeing it always returns it to the system.
    private static let mappedFrom = 1 << 20

    package let bytes: MutableBytes

    package init(byteCount: Int) {
        let memory: UnsafeMutableRawBufferPointer
        if byteCount < Self.mappedFrom {
            memory = .allocate(byteCount: byteCount, alignment: 64)
            memory.initializeMemory(as: UInt8.self, repeating: 0)
        } else {
            let start = mmap(nil, byteCount, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
            guard start != MAP_FAILED else { fatalError("Out of memory: cannot allocate \(byteCount) bytes") }
            // A search touches a little of many columns, so it misses the TLB far less with huge pages.
            madvise(start, byteCount, MADV_HUGEPAGE)
            memory = UnsafeMutableRawBufferPointer(start: start, count: byteCount)
        }
        bytes = MutableBytes(unsafe: memory.assumingMemoryBound(to: UInt8.self))
    }

    deinit {
        let memory = bytes.unsafeBuffer
        if memory.count >= Self.mappedFrom { munmap(memory.baseAddress, memory.count) } else { memory.deallocate() }
    }
}

/// Owns the mapping, for reading, of a file that is not empty.
package final class MappedFile: Sendable {
    package let bytes: Bytes
    package let file: OpenFile

    package init(_ file: OpenFile) throws(SystemError) {
        let length = file.length
        let start = mmap(nil, length, PROT_READ, MAP_SHARED, file.descriptor, 0)
        guard start != MAP_FAILED else { throw SystemError("map \(file.path)") }
        bytes = Bytes(unsafeStart: start, count: length)
        self.file = file
    }

    /// Stops the kernel from evicting pages that are seldom read, if this process may lock so much memory.
    package func keepResident() { mlock(bytes.unsafeBuffer.baseAddress, bytes.count) }

    deinit { munmap(UnsafeMutableRawPointer(mutating: bytes.unsafeBuffer.baseAddress), bytes.count) }
}
