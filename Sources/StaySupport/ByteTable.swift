import StaySystem

/// A dictionary that is searched with borrowed bytes, so that looking up a field's name or a label makes no `String`.
///
/// It is searched for every member of every record. Keeping its slots in an array would spend more time on counting
/// references than on searching.
@usableFromInline
package final class ByteTable<Element> {
    @usableFromInline typealias Slot = (hash: UInt64, key: Bytes, element: Element)

    /// Open addressing, at most half full.
    @usableFromInline @exclusivity(unchecked) var slots = UnsafeMutableBufferPointer<Slot?>(start: nil, count: 0)
    private lazy var keys = ByteArena()
    package private(set) var count = 0
    /// Differs from run to run, so that no text can be written to collide.
    @usableFromInline let seed = UInt64(truncatingIfNeeded: 0.hashValue)

    package init() {}

    deinit {
        slots.deinitialize()
        slots.deallocate()
    }

    @inlinable package subscript(key: Bytes) -> Element? {
        guard !slots.isEmpty else { return nil }
        return slots[index(of: key, hash: hash(of: key))]?.element
    }

    /// - Precondition: `key` is not in the table.
    package func insert(_ element: Element, for key: Bytes) {
        count += 1
        if count * 2 > slots.count { grow() }
        let hash = hash(of: key)
        slots[index(of: key, hash: hash)] = (hash, keys.copy(key), element)
    }

    @inlinable func hash(of key: Bytes) -> UInt64 { key.hash(seed: seed) }

    /// The slot that has `key`, or the free one where it belongs.
    @inlinable func index(of key: Bytes, hash: UInt64) -> Int {
        var index = Int(truncatingIfNeeded: hash) & (slots.count - 1)
        while let taken = slots[index]?.hash, taken != hash || slots[index]?.key.equals(key) != true {
            index = (index + 1) & (slots.count - 1)
        }
        return index
    }

    private func grow() {
        let old = slots
        slots = .allocate(capacity: max(16, old.count * 2))
        slots.initialize(repeating: nil)
        for case let slot? in old { slots[index(of: slot.key, hash: slot.hash)] = slot }
        old.deinitialize()
        old.deallocate()
    }
}

extension Bytes {
    @usableFromInline func hash(seed: UInt64) -> UInt64 { Hashing.hash(self, seed: seed) }
}
