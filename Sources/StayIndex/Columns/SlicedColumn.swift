import StaySupport

/// Small codes stored one bit to a bitmap, lowest bit first, so that one comparison covers 64 rows a word.
struct BitPlanes {
    let words: Column<UInt64>
    let planeLength: Int
    let count: Int

    func code(ofRow row: Int) -> Int {
        (0..<count).reduce(0) { $0 | (words.contains(row: $1 * planeLength * 64 + row) ? 1 : 0) << $1 }
    }

    /// Writes to `result` the code of each row of a word.
    @inline(__always)
    func readCodes(ofWord word: Int, into result: MutableLanes<Int32>) {
        result.fill(with: 0)
        for bit in 0..<count {
            let plane = words[bit * planeLength + word]
            let value = SIMD8<Int32>(repeating: 1 &<< Int32(truncatingIfNeeded: bit))
            for group in 0..<8 {
                result[group: group] |= SIMD8<Int32>.zero.replacing(with: value, where: plane.laneMask(group: group))
            }
        }
    }

    /// Writes to `result` the rows of a tile, or of some groups of its words, whose code is above `code`.
    @inline(__always)
    func findRows(above code: Int, in tile: Tile, groups: Range<Int>? = nil, into result: MutableLanes<UInt64>) {
        let groups = groups ?? tile.groups
        for group in groups { result[group: group] = .zero }
        for bit in bits(deciding: code) {
            let plane = words.lanes(from: bit * planeLength + tile.firstWord)
            if code >> bit & 1 == 0 {
                for group in groups { result[group: group] |= plane[group: group] }
            } else {
                for group in groups { result[group: group] &= plane[group: group] }
            }
        }
    }

    /// The same for one word.
    @inline(__always)
    func rows(above code: Int, inWord word: Int) -> UInt64 {
        bits(deciding: code).reduce(0) { rows, bit in
            let plane = words[bit &* planeLength &+ word]
            return code >> bit & 1 == 0 ? rows | plane : rows & plane
        }
    }

    @inline(__always)
    func prefetch(above code: Int, in tile: Tile, groups: Range<Int>) {
        for bit in bits(deciding: code) { words.lanes(from: bit * planeLength + tile.firstWord).prefetch(groups) }
    }

    /// Low bits that are set in `code` cannot be exceeded, so their planes need not be read.
    @inline(__always)
    private func bits(deciding code: Int) -> Range<Int> { min(count, (~code).trailingZeroBitCount)..<count }
}

/// A number for each row, stored as its rank among the segment's distinct numbers.
struct SlicedColumn: Sendable {
    /// Ascending.
    let distinct: Column<Int>
    private let words: Column<UInt64>
    private let planeLength: Int

    init(_ name: String, in sections: Sections, shape: Shape) {
        distinct = sections.column(name + ".distinct")
        planeLength = shape.paddedWordCount
        words = sections.column(name, count: Self.planeCount(distinct.count) * planeLength)
    }

    /// Returns each row's code.
    @discardableResult
    static func build(_ name: String, into sections: SectionWriter, shape: Shape, values: [Int]) -> [Int] {
        // Most columns have a few values, which then need no hashing. Each is first numbered as it comes.
        var recent = InlineArray<256, (value: Int, number: Int)>(repeating: (0, -1))
        var numbers: [Int: Int] = [:]
        var codes = values.map { value in
            let place = Int((UInt(bitPattern: value) &* 0x9E37_79B9_7F4A_7C15) >> 56)
            if recent[place].value != value || recent[place].number < 0 {
                recent[place] = (value, numbers[value] ?? numbers.count)
                numbers[value] = recent[place].number
            }
            return recent[place].number
        }
        let distinct = numbers.sorted { $0.key < $1.key }
        sections.store(name + ".distinct", distinct.map(\.key))
        var ranks = [Int](repeating: 0, count: distinct.count)
        for (rank, entry) in distinct.enumerated() { ranks[entry.value] = rank }
        let length = shape.paddedWordCount
        let words: MutableBitmap = sections.allocate(name, count: planeCount(distinct.count) * length)
        for row in codes.indices {
            let code = ranks[codes[row]]
            codes[row] = code
            UInt64(code).forEachBit { words[$0 &* length &+ row >> 6] |= 1 &<< UInt64(truncatingIfNeeded: row) }
        }
        return codes
    }

    var planes: BitPlanes { BitPlanes(words: words, planeLength: planeLength, count: Self.planeCount(distinct.count)) }

    /// How many of the distinct numbers are below `value`.
    func rank(of value: Int) -> Int {
        distinct.indices.partitionPoint { distinct[$0] >= value }
    }

    private static func planeCount(_ distinct: Int) -> Int {
        Int.bitWidth - max(0, distinct - 1).leadingZeroBitCount
    }
}
