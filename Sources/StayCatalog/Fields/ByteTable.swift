import StayFormats
import StaySupport

/// A dictionary that is searched with borrowed bytes, so that looking up a field's name makes no `String`.
struct ByteTable<Element> {
    private struct Entry {
        var hash: UInt64
        var key: Range<Int>
        var element: Element
    }

    private var entries: [Entry] = []
    private var keys: [UInt8] = []
    /// Open addressing: an index into `entries`, or -1.
    private var slots = [Int](repeating: -1, count: 16)

    init() {}

    var count: Int { entries.count }

    subscript(key: Bytes) -> Element? {
        let hash = Hashing.hash(UnsafeRawBufferPointer(key))
        var slot = Int(truncatingIfNeeded: hash) & (slots.count - 1)
        while case let index = slots[slot], index >= 0 {
            if entries[index].hash == hash, keys.withUnsafeBufferPointer({ $0.part(entries[index].key).equals(key) }) {
                return entries[index].element
            }
            slot = (slot + 1) & (slots.count - 1)
        }
        return nil
    }

    /// - Precondition: `key` is not in the table.
    mutating func insert(_ element: Element, for key: Bytes) {
        let hash = Hashing.hash(UnsafeRawBufferPointer(key))
        entries.append(Entry(hash: hash, key: keys.count..<keys.count + key.count, element: element))
        keys += key
        guard entries.count * 2 > slots.count else { return place(entries.count - 1) }
        slots = [Int](repeating: -1, count: slots.count * 4)
        for index in entries.indices { place(index) }
    }

    private mutating func place(_ index: Int) {
        var slot = Int(truncatingIfNeeded: entries[index].hash) & (slots.count - 1)
        while slots[slot] >= 0 { slot = (slot + 1) & (slots.count - 1) }
        slots[slot] = index
    }
}
