import StaySystem

/// Something to sort, by its place in some list.
@usableFromInline
package struct Keyed: BitwiseCopyable {
    @usableFromInline package var key: UInt64
    @usableFromInline package var place: Int

    @inlinable
    package init(key: UInt64, place: Int) {
        self.key = key
        self.place = place
    }
}

extension MutableColumn<Keyed> {
    /// A stable radix sort, which passes over the bytes that all keys share.
    /// - Parameter spare: At least as long. It is overwritten.
    package func sortByKey(spare: MutableColumn<Keyed>) {
        guard count > 40 else { return sortByInsertion() }
        var differing: UInt64 = 0
        for item in readOnly { differing |= item.key ^ self[0].key }
        var (source, target) = (self, spare.part(indices))
        var isInSpare = false
        while differing != 0 {
            let shift = UInt64(differing.trailingZeroBitCount)
            differing &= ~(0xFF << shift)
            var starts = InlineArray<256, UInt32>(repeating: 0)
            for item in source.readOnly { starts[Int(item.key &>> shift & 0xFF)] &+= 1 }
            var start: UInt32 = 0
            for digit in starts.indices { (starts[digit], start) = (start, start &+ starts[digit]) }
            for item in source.readOnly {
                let digit = Int(item.key &>> shift & 0xFF)
                target[Int(starts[digit])] = item
                starts[digit] &+= 1
            }
            swap(&source, &target)
            isInSpare.toggle()
        }
        if isInSpare { for index in indices { self[index] = source[index] } }
    }

    private func sortByInsertion() {
        for next in indices.dropFirst() {
            let item = self[next]
            var index = next
            while index > 0, self[index &- 1].key > item.key {
                self[index] = self[index &- 1]
                index &-= 1
            }
            self[index] = item
        }
    }
}

extension GrowingColumn<Keyed> {
    package mutating func sortByKey() {
        var spare = GrowingColumn<Keyed>()
        spare.reset(count: count, to: Keyed(key: 0, place: 0))
        all.sortByKey(spare: spare.all)
        _ = consume spare
    }

    /// The places `0..<count` in the order of their bytes, seven at a time. Each key is the number of places whose
    /// bytes come earlier.
    package init(ranking count: Int, by bytes: (_ place: Int) -> Bytes) {
        self.init(capacity: count)
        for place in 0..<count { append(Keyed(key: 0, place: place)) }
        var spare = GrowingColumn<Keyed>()
        spare.reset(count: count, to: Keyed(key: 0, place: 0))
        let all = all
        var pending = [(range: 0..<count, offset: 0)]
        while let (range, offset) = pending.popLast() {
            for index in range {
                let text = bytes(all[index].place)
                // The last byte says how many are left, so that an end sorts before a zero.
                all[index].key = text.word(at: offset).byteSwapped & ~0xFF | UInt64(Swift.min(8, text.count - offset))
            }
            all.part(range).sortByKey(spare: spare.all)
            var start = range.lowerBound
            while start < range.upperBound {
                let key = all[start].key
                var end = start + 1
                while end < range.upperBound, all[end].key == key { end += 1 }
                if end - start > 1, key & 0xFF == 8 {
                    pending.append((start..<end, offset + 7))
                } else {
                    for index in start..<end { all[index].key = UInt64(start) }
                }
                start = end
            }
        }
        _ = consume spare
    }
}
