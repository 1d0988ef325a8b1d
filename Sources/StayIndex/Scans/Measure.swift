/// A whole number that each row has for one query, such as its total or its distance.
///
/// Working it out exactly costs about a microsecond, so a measure also gives bounds, 64 at a time and a few hundred
/// times faster. Filters and sorts decide what they can from the bounds, and ask `value` about the rest.
/// All bounds hold only for rows that pass the query's dates.
package protocol Measure: AnyObject {
    func bounds(of tile: Tile) -> Interval

    /// The lanes are valid until this measure's next estimate of the same kind of block.
    func estimate(_ block: Block) -> Estimates

    /// A lower bound for all of a block of rows, where that is tighter than its word's and much quicker than its rows'.
    func least(in block: Block) -> Float

    /// Says that this block is soon to be estimated.
    func prefetch(_ block: Block)

    /// A lane for each word, with every row whose bounds can reach into `range`; nil unless bitmaps tell that quickly.
    /// It is valid until the next call.
    func contenders(in tile: Tile, within range: Interval) -> Lanes<UInt64>?

    /// A quicker way to the same values, for a measure that has one.
    func wholePrices(in tile: Tile) -> WholePrices?

    func value(ofRow row: Int) -> Int

    /// Where a value lies on the scale of the bounds. It keeps the order of values.
    func position(of value: Int) -> Interval
}

extension Measure {
    package func least(in block: Block) -> Float { -.infinity }
    package func prefetch(_ block: Block) {}

    package func contenders(in tile: Tile, within range: Interval) -> Lanes<UInt64>? { nil }

    package func wholePrices(in tile: Tile) -> WholePrices? { nil }

    package func position(of value: Int) -> Interval { Interval(low: Float(value), high: Float(value)) }

    /// Gives the estimates of some of a tile's words. Memory is the cost, so the next are fetched while one is judged.
    /// - Parameter rows: A lane for each word, and none of `words` is empty.
    @inline(__always)
    func forEachEstimate(
        ofWords words: UInt64, in tile: Tile, rows: Lanes<UInt64>, _ body: (_ lane: Int, Estimates) -> Void
    ) {
        func block(_ lane: Int) -> Block { Block(tile, word: tile.firstWord &+ lane, rows: rows[lane]) }
        var unfetched = words
        @inline(__always)
        func fetchNext() {
            guard unfetched != 0 else { return }
            prefetch(block(unfetched.trailingZeroBitCount))
            unfetched &= unfetched &- 1
        }
        for _ in 0..<5 { fetchNext() }
        words.forEachBit { lane in
            fetchNext()
            body(lane, estimate(block(lane)))
        }
    }
}

/// What 64 lanes stand for: the words of a tile, or the rows of one of them.
@usableFromInline
package struct Block {
    @usableFromInline package let tile: Tile
    @usableFromInline package let word: Int?
    /// The lanes that are asked about.
    @usableFromInline package let rows: UInt64
    /// The groups of lanes to estimate. Only the lanes of `rows` mean anything.
    @usableFromInline package let groups: Range<Int>
    /// Whether looser bounds will do, which read no row's own fees or promotions, nor the days of a flexible window.
    /// Those of words always are.
    @usableFromInline package var isRough = false

    @inlinable
    package init(_ tile: Tile) {
        self.tile = tile
        word = nil
        rows = tile.wordMask
        groups = tile.groups
        isRough = true
    }

    /// - Parameter rows: Those of the word that are asked about; at least one.
    @inlinable
    package init(_ tile: Tile, word: Int, rows: UInt64) {
        self.tile = tile
        self.word = word
        self.rows = rows
        let (first, end) = (rows.trailingZeroBitCount >> 3, 8 &- rows.leadingZeroBitCount >> 3)
        // A loop that is always as long is never mispredicted, which is worth more than a few groups.
        groups = Range(uncheckedBounds: end &- first > 2 ? (0, 8) : (first, end))
    }
}

extension Block {
    /// The least of the lanes that are asked about.
    @inline(__always)
    func least(of lanes: Lanes<Float>) -> Float { least { lanes[group: $0] } }

    @inline(__always)
    func least(_ values: (_ group: Int) -> Floats) -> Float {
        var least = Floats(repeating: .infinity)
        for group in groups {
            least = least.lesser(least.replacing(with: values(group), where: rows.laneMask(group: group)))
        }
        var result = least[0]
        for lane in 1..<8 where least[lane] < result { result = least[lane] }
        return result
    }
}

@usableFromInline
package struct Interval: BitwiseCopyable, Sendable {
    /// Below this, distinct whole numbers are distinct floats.
    @inlinable package static var exactBelow: Float { 0x1p24 }
    @inlinable package static var everything: Interval { Interval(low: -.infinity, high: .infinity) }
    static var empty: Interval { Interval(low: .infinity, high: -.infinity) }

    @usableFromInline package var low: Float
    @usableFromInline package var high: Float

    @inlinable
    package init(low: Float, high: Float) {
        self.low = low
        self.high = high
    }

    /// The position of a key that has `rank` or, if it is not present, would come just before it.
    init(rank: Int, isPresent: Bool) {
        self.init(low: Float(isPresent ? rank : rank - 1), high: Float(rank))
    }

    @inline(__always)
    mutating func include(_ value: Float) {
        low = min(low, value)
        high = max(high, value)
    }

    mutating func include(_ other: Interval) {
        low = min(low, other.low)
        high = max(high, other.high)
    }
}

/// A lower and an upper bound for each of 64 lanes.
@usableFromInline
package struct Estimates {
    @usableFromInline package let low: Lanes<Float>
    @usableFromInline package let high: Lanes<Float>

    @inlinable
    package init(low: Lanes<Float>, high: Lanes<Float>) {
        self.low = low
        self.high = high
    }
}

/// The estimates of one group of eight lanes.
struct Bounds {
    var low, high: Floats
}

extension Estimates {
    @inline(__always)
    subscript(group group: Int) -> Bounds { Bounds(low: low[group: group], high: high[group: group]) }

    @inline(__always)
    func prefetch(_ groups: Range<Int>) {
        low.prefetch(groups)
        high.prefetch(groups)
    }
}

/// `Estimates` as a measure writes them.
struct MutableEstimates {
    let low, high: MutableLanes<Float>

    @inline(__always) var readOnly: Estimates { Estimates(low: low.readOnly, high: high.readOnly) }

    subscript(group group: Int) -> Bounds {
        @inline(__always) get { readOnly[group: group] }
        @inline(__always) nonmutating set {
            low[group: group] = newValue.low
            high[group: group] = newValue.high
        }
    }

    @inline(__always)
    func add(_ other: Estimates, in groups: Range<Int>) {
        for group in groups {
            low[group: group] += other.low[group: group]
            high[group: group] += other.high[group: group]
        }
    }
}

/// Where a measure writes its estimates: one place for words and one for rows, so that a scan can hold both.
struct EstimateBuffers {
    private let words: MutableEstimates
    private let rows: MutableEstimates

    init(_ scratch: Scratch) {
        words = MutableEstimates(low: scratch.lanes(), high: scratch.lanes())
        rows = MutableEstimates(low: scratch.lanes(), high: scratch.lanes())
        for lanes in [words.low, words.high, rows.low, rows.high] { lanes.fill(with: 0) }
    }

    @inline(__always)
    subscript(block: Block) -> MutableEstimates { block.word == nil ? words : rows }
}
