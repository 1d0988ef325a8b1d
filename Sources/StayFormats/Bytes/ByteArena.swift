/// Keeps copies of bytes at addresses that do not move, until it is reset or released.
package final class ByteArena {
    private var block = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 1024)
    private var used = 0
    private var fullBlocks: [UnsafeMutableBufferPointer<UInt8>] = []

    package init() {}

    deinit {
        reset()
        block.deallocate()
    }

    package func copy(_ text: String) -> Bytes { text.withBytes(copy) }

    package func copy(_ bytes: Bytes) -> Bytes {
        if used + bytes.count > block.count {
            fullBlocks.append(block)
            block = .allocate(capacity: max(bytes.count, min(2 * block.count, 1 << 20)))
            used = 0
        }
        let place = UnsafeMutableBufferPointer(rebasing: block[used..<used + bytes.count])
        used += place.initialize(fromContentsOf: bytes)
        return Bytes(place)
    }

    package func reset() {
        while let full = fullBlocks.popLast() { full.deallocate() }
        used = 0
    }
}
