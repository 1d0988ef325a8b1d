/// Keeps copies of bytes at addresses that do not move, until it is reset or released.
package final class ByteArena {
    private var block = Allocation(byteCount: 1024)
    private var used = 0
    private var fullBlocks: [Allocation] = []

    package init() {}

    package func copy(_ text: String) -> Bytes { text.withBytes(copy) }

    package func copy(_ bytes: Bytes) -> Bytes {
        if used + bytes.count > block.bytes.count {
            fullBlocks.append(block)
            block = Allocation(byteCount: max(bytes.count, min(2 * block.bytes.count, 1 << 19)))
            used = 0
        }
        let place = block.bytes.part(used..<used + bytes.count)
        used += place.fill(from: bytes)
        return place.readOnly
    }

    package func reset() {
        if !fullBlocks.isEmpty { fullBlocks = [] }
        used = 0
    }
}
