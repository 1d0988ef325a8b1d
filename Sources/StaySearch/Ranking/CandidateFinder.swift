import StayIndex

/// Finds, from bounds alone, the few rows of one part that could be on a page.
///
/// It keeps the `wanted` best upper bounds so far, and skips every tile, word and row whose lower bound is worse than
/// all of those. Bounds are pairs, on the first key and on what breaks its ties, so that ties are skipped too.
struct CandidateFinder {
    /// A measure, turned so that less is better.
    struct Axis {
        let measure: any Measure
        let isDescending: Bool

        // Out of line, these call the measure without counting a reference to it for each word.
        @inline(never) fileprivate func prefetch(_ block: Block) { measure.prefetch(block) }
        @inline(never) fileprivate func least(in block: Block) -> Float { measure.least(in: block) }

        @inline(__always)
        func oriented(_ bounds: Interval) -> Interval {
            isDescending ? Interval(low: -bounds.high, high: -bounds.low) : bounds
        }

        @inline(__always)
        fileprivate func oriented(_ estimates: Estimates) -> Oriented {
            isDescending
                ? Oriented(lows: estimates.high, highs: estimates.low, sign: -1)
                : Oriented(lows: estimates.low, highs: estimates.high, sign: 1)
        }
    }

    struct Bound: Comparable {
        var first: Float
        var second: Float

        static let least = Bound(first: -.infinity, second: -.infinity)
        static let greatest = Bound(first: .infinity, second: .infinity)

        /// Large values can share one float, and then what breaks ties says nothing of their order.
        @inline(__always)
        func widened(to infinity: Float) -> Bound {
            abs(first) < Interval.exactBelow ? self : Bound(first: first, second: infinity)
        }

        @inline(__always)
        static func < (left: Bound, right: Bound) -> Bool {
            left.first < right.first || (left.first == right.first && left.second < right.second)
        }
    }

    struct Candidate {
        let row: Int
        var low, high: Bound
    }

    fileprivate struct Oriented {
        let lows, highs: Lanes<Float>
        let sign: Float

        @inline(__always) func low(_ lane: Int) -> Float { lows[lane] * sign }
        @inline(__always) func high(_ lane: Int) -> Float { highs[lane] * sign }
        @inline(__always) func low(group: Int) -> Floats { lows[group: group] * sign }
        @inline(__always) func high(group: Int) -> Floats { highs[group: group] * sign }
    }

    /// After so many ties, exact values take the place of the bounds. They cost more, but then the ids decide.
    private static let patience = 256

    private let primary, tie: Axis
    private let wanted: Int
    /// Rows wholly below `start.low` are before the cursor, and rows wholly above `start.high` are after it.
    private let start: (low: Bound, high: Bound)
    /// No row above this can be on the page.
    private var limit: Bound
    private var best: TopK<Bound>
    private var candidates: [Candidate] = []
    /// How many rows have had the very bounds of the limit, and so could not be told from it.
    private var ties = 0
    /// For each word of the tile at hand, the matches that are not yet ruled out.
    private let open: MutableLanes<UInt64>

    init(
        primary: Axis, tie: Axis, wanted: Int, after start: (low: Bound, high: Bound)?, upTo limit: Bound?,
        scratch: Scratch
    ) {
        open = scratch.lanes()
        self.primary = primary
        self.tie = tie
        self.wanted = wanted
        self.start = start ?? (.least, .least)
        self.limit = limit ?? .greatest
        best = TopK(capacity: wanted)
        candidates.reserveCapacity(256)
    }

    mutating func scan(_ rows: RowSet, deadline: Deadline) throws -> [Candidate] {
        var promising: [(low: Float, tile: Int)] = []
        promising.reserveCapacity(rows.tiles.count)
        for (index, tile) in rows.tiles.enumerated() {
            let bounds = primary.oriented(primary.measure.bounds(of: tile))
            if bounds.high >= start.low.first { promising.append((max(bounds.low, start.low.first), index)) }
        }
        // The best tiles first, so that the limit tightens early.
        promising.sort { $0.low < $1.low }
        func prefetch(_ place: Int) {
            if place < promising.count, promising[place].low <= limit.first {
                primary.prefetch(Block(rows.tiles[promising[place].tile]))
            }
        }
        prefetch(0)
        for (place, (low, index)) in promising.enumerated() {
            guard low <= limit.first else { break }
            try deadline.check()
            prefetch(place + 1)
            scan(rows.tiles[index], of: rows.words, from: low)
        }
        candidates.removeAll { [limit] in $0.low > limit }
        if candidates.count > 2 * wanted + 16 { try settle(deadline: deadline) }
        return candidates
    }

    /// Where loose bounds have left many candidates, it takes exact values, the likeliest first, until the rest are out.
    private mutating func settle(deadline: Deadline) throws {
        candidates.sort { $0.low < $1.low }
        best = TopK(capacity: wanted)
        for place in candidates.indices where candidates[place].low <= limit {
            try deadline.check()
            if candidates[place].low.first < candidates[place].high.first {
                candidates[place] = exact(candidates[place])
            }
            admit(candidates[place])
        }
        candidates.removeAll { [limit, start] in $0.low > limit || $0.high < start.low }
    }

    private func exact(_ candidate: Candidate) -> Candidate {
        var exact = candidate
        let value = primary.oriented(primary.measure.position(of: primary.measure.value(ofRow: candidate.row)))
        (exact.low.first, exact.high.first) = (value.low, value.high)
        return exact
    }

    @inline(__always)
    private mutating func admit(_ candidate: Candidate) {
        guard candidate.low > start.high, candidate.high < limit, let worst = best.admit(candidate.high) else { return }
        limit = min(limit, worst.widened(to: .infinity))
    }

    /// - Parameter least: No row of the tile that is after the cursor is below this.
    private mutating func scan(_ tile: Tile, of matches: Bitmap, from least: Float) {
        let (axis, open) = (primary, open)
        open.copy(from: matches.lanes(from: tile.firstWord))
        keepContenders(in: tile, from: least)
        var contendersLimit = limit.first
        let occupied = tile.wordMask & open.readOnly.wordsOverlapping(open.readOnly)
        guard occupied != 0, let (surviving, bounds, _) = survivors(in: Block(tile), among: occupied) else { return }
        var words = surviving
        // Words are in price order, so one end of the tile is usually the better one to start from.
        let fromTop = bounds.low(63 - words.leadingZeroBitCount) < bounds.low(words.trailingZeroBitCount)
        let isFirstPage = start.low.first == -.infinity
        /// Takes lanes from `lanes`, up to the first that could still be on the page.
        @inline(__always)
        func next(in lanes: inout UInt64) -> Block? {
            while lanes != 0 {
                let lane = fromTop ? 63 - lanes.leadingZeroBitCount : lanes.trailingZeroBitCount
                lanes &= ~(1 &<< UInt64(truncatingIfNeeded: lane))
                guard open[lane] != 0, bounds.low(lane) <= limit.first else { continue }
                var block = Block(tile, word: tile.firstWord + lane, rows: open[lane])
                // For the first page, rough bounds rule out nearly every word.
                block.isRough = isFirstPage && !axis.isDescending && limit.first < .infinity
                return block
            }
            return nil
        }
        var unfetched = words
        // The first page's limit falls quickly, and would spare words that were fetched far ahead.
        for _ in 0..<(isFirstPage ? 1 : 4) {
            if let block = next(in: &unfetched) { axis.prefetch(block) }
        }
        while var block = next(in: &words), let word = block.word {
            unfetched &= words
            if let block = next(in: &unfetched) { axis.prefetch(block) }
            guard axis.isDescending || axis.least(in: block) <= limit.first else { continue }
            block.isRough = false
            scan(block, word: word)
            guard contendersLimit != limit.first, words != 0 else { continue }
            keepContenders(in: tile, from: least)
            contendersLimit = limit.first
        }
    }

    private func keepContenders(in tile: Tile, from least: Float) {
        func keep(on axis: Axis, from low: Float, through high: Float) {
            let range = axis.oriented(Interval(low: low, high: high))
            guard let rows = axis.measure.contenders(in: tile, within: range) else { return }
            for group in 0..<8 { open[group: group] &= rows[group: group] }
        }
        keep(on: primary, from: start.low.first, through: limit.first)
        // Where all that is left ties on the first key, the second decides.
        guard least == limit.first else { return }
        keep(on: tie, from: least == start.low.first ? start.low.second : -.infinity, through: limit.second)
    }

    private mutating func scan(_ block: Block, word: Int) {
        guard let (rows, first, second) = survivors(in: block, among: block.rows) else { return }
        rows.forEachBit { lane in
            let low = Bound(first: first.low(lane), second: second.low(lane))
            let high = Bound(first: first.high(lane), second: second.high(lane))
            guard low <= limit else { return }
            var candidate = Candidate(row: word * 64 + lane, low: low, high: high)
            if low.first < high.first, ties > Self.patience {
                candidate = exact(candidate)
                guard candidate.low <= limit, candidate.high >= start.low else { return }
            } else if low.first < high.first, high.first == limit.first || isBesideCursor(low, high) {
                ties += 1
            }
            candidates.append(candidate)
            admit(candidate)
        }
    }

    @inline(__always)
    private func isBesideCursor(_ low: Bound, _ high: Bound) -> Bool {
        low.first <= start.high.first && high.first >= start.low.first
    }

    /// The lanes whose bounds reach between the cursor and the limit, with those bounds; nil if there are none.
    @inline(__always)
    private func survivors(in block: Block, among lanes: UInt64) -> (UInt64, Oriented, Oriented)? {
        let first = primary.oriented(primary.measure.estimate(block))
        var lanes = lanes & reachable(first)
        guard lanes != 0 else { return nil }
        let second = tie.oriented(tie.measure.estimate(block))
        let limit = limit
        let start = start.low
        lanes &= lanesMask { group in
            let isEarly: LaneMask = first.low(group: group) .< limit.first .| second.low(group: group) .<= limit.second
            let isLate: LaneMask =
                first.high(group: group) .> start.first .| second.high(group: group) .>= start.second
            return isEarly .& isLate
        }
        return lanes == 0 ? nil : (lanes, first, second)
    }

    @inline(__always)
    private func reachable(_ bounds: Oriented) -> UInt64 {
        let limit = limit.first
        let start = start.low.first
        return lanesMask { bounds.low(group: $0) .<= limit .& bounds.high(group: $0) .>= start }
    }
}
