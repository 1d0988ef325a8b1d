import StaySystem

/// Numbers distinct runs of bytes from zero. It is searched with borrowed bytes, so that looking up a field's name or a
/// word makes no `String`; and a key of up to sixteen bytes is compared in registers.
@usableFromInline
package struct ByteSet: ~Copyable {
    @usableFromInline
    struct Slot: BitwiseCopyable {
        /// All of a short key's bytes, and a long one's hash.
        @usableFromInline var first, last: UInt64
        @usableFromInline var length: Int32
        /// Negative while the slot is free.
        @usableFromInline var number: Int32 = -1

        @inlinable @inline(__always)
        init(_ key: Bytes, seed: UInt64) {
            length = Int32(truncatingIfNeeded: key.count)
            first = key.count > 16 ? key.hash(seed: seed) : key.word(at: 0)
            last = key.count > 8 ? key.load(UInt64.self, at: key.count &- 8) : 0
        }
    }

    /// Open addressing, at most half full.
    @usableFromInline var slots = GrowingColumn<Slot>()
    @usableFromInline var keys = GrowingColumn<Bytes>()
    /// One less than the number of slots.
    @usableFromInline var mask = 0
    /// They differ from run to run, so that no text can be written to collide.
    @usableFromInline let seeds = (UInt64(truncatingIfNeeded: 0.hashValue), UInt64(truncatingIfNeeded: 1.hashValue))
    private var arena: ByteArena?

    @usableFromInline package init() {}

    @inlinable package var count: Int { keys.count }

    /// Valid for as long as the set is.
    @inlinable package func key(_ number: Int) -> Bytes { keys.all[number] }

    @inlinable @inline(__always)
    package func number(of key: Bytes) -> Int? {
        guard mask > 0 else { return nil }
        let number = slots.all[place(of: Slot(key, seed: seeds.0), key: key)].number
        return number < 0 ? nil : Int(number)
    }

    /// Returns its number.
    /// - Precondition: `key` is not in the set.
    @usableFromInline
    package mutating func insert(_ key: Bytes) -> Int {
        let arena = arena ?? ByteArena()
        self.arena = arena
        keys.append(arena.copy(key))
        var first = count - 1
        if count * 2 > mask {
            mask = max(15, mask * 2 + 1)
            slots.reset(count: mask + 1, to: Slot(.empty, seed: 0))
            first = 0
        }
        for number in first..<count {
            var slot = Slot(keys.all[number], seed: seeds.0)
            slot.number = Int32(number)
            slots.all[place(of: slot, key: keys.all[number])] = slot
        }
        return count - 1
    }

    /// The slot that has the key, or the free one where it belongs.
    @inlinable @inline(__always)
    func place(of sought: Slot, key: Bytes) -> Int {
        let product = (sought.first ^ seeds.0).multipliedFullWidth(by: sought.last ^ seeds.1)
        var place = Int(truncatingIfNeeded: ((product.high ^ product.low) &* 0x9E37_79B9_7F4A_7C15) >> 32) & mask
        let slots = slots.all
        while case let slot = slots[place], slot.number >= 0 {
            if slot.first == sought.first, slot.last == sought.last, slot.length == sought.length,
                key.count <= 16 || keys.all[Int(slot.number)].equals(key)
            {
                break
            }
            place = (place &+ 1) & mask
        }
        return place
    }
}

extension Bytes {
    @usableFromInline func hash(seed: UInt64) -> UInt64 { Hashing.hash(self, seed: seed) }
}
