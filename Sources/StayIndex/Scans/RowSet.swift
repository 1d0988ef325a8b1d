import StaySupport

/// Some rows of one part, kept only for the tiles that have any.
package struct RowSet {
    /// Defined only within `tiles`.
    package let words: Bitmap
    package private(set) var tiles: [Tile] = []
    package private(set) var count = 0
    /// The words of `tiles`, with those of neighbours joined.
    private var runs: [Range<Int>] = []

    /// The live rows of `candidates` that pass every filter. `pause` is called before each tile, and may throw.
    package init(
        in part: Snapshot.Part, tiles candidates: [Tile], filters: [any RowFilter], scratch: Scratch,
        pause: () throws -> Void
    ) rethrows {
        let words: MutableBitmap = scratch.column(count: part.segment.shape.paddedWordCount)
        self.words = words.readOnly
        tiles.reserveCapacity(candidates.count)
        let filter = PartialFilter(filters)
        // The processor itself fetches ahead along tiles that follow one another.
        func prefetch(_ place: Int) {
            guard place < candidates.count, place < 2 || candidates[place].index != candidates[place - 1].index + 1
            else { return }
            filter.prefetch(candidates[place])
        }
        prefetch(0)
        for (place, tile) in candidates.enumerated() {
            try pause()
            prefetch(place + 1)
            // This clears the lanes past the tile's own words too, but those belong to tiles that are yet to come.
            let rows = words.lanes(from: tile.firstWord)
            let live = part.live.lanes(from: tile.firstWord)
            rows.copy(from: live)
            if tile.wordCount < 64 { rows.keepWords(tile.wordMask) }
            if rows[0] != 0 || !rows.readOnly.isEmpty { filter.narrow(rows, in: tile) }
            var found = 0
            for lane in 0..<64 { found &+= rows[lane].nonzeroBitCount }
            guard found > 0 else { continue }
            count += found
            tiles.append(tile)
            let start = runs.last?.upperBound == tile.firstWord ? runs.removeLast().lowerBound : tile.firstWord
            runs.append(start..<tile.words.upperBound)
        }
    }

    /// Those before a word, at which a tile starts.
    package func prefix(upToWord end: Int) -> RowSet {
        guard let last = tiles.last, last.firstWord >= end else { return self }
        var prefix = self
        prefix.tiles.removeAll { $0.firstWord >= end }
        prefix.runs = runs.map { $0.clamped(to: 0..<end) }
        prefix.count = prefix.count(in: .bitmap(words))
        return prefix
    }

    package func forEachRow(_ body: (Int) -> Void) {
        for word in runs.joined() { words[word].forEachBit { body(word * 64 + $0) } }
    }

    /// Says that these rows are soon to be counted in some others.
    package func prefetch(_ rows: Postings.Rows) {
        guard case .bitmap(let bitmap) = rows else { return }
        for tile in tiles.prefix(6) { bitmap.lanes(from: tile.firstWord).prefetch(tile.groups) }
    }

    /// How many of these rows have a term.
    package func count(in rows: Postings.Rows) -> Int {
        let words = words
        var found = 0
        switch rows {
        case .bitmap(let bitmap):
            for run in runs {
                for start in stride(from: run.lowerBound, to: run.upperBound, by: 64) {
                    // The processor's own fetching ahead stops at the end of each page.
                    for line in 0..<8 where start &+ 256 < run.upperBound { bitmap.prefetch(start &+ 256 &+ 8 &* line) }
                    let own = words.part(from: start, count: min(64, run.upperBound - start))
                    let others = bitmap.part(from: start, count: own.count)
                    for word in own.indices { found &+= (own[word] & others[word]).nonzeroBitCount }
                }
            }
        case .list(let list):
            list.forEachRow(in: tiles) { found &+= words.contains(row: $0) ? 1 : 0 }
        }
        return found
    }

    @inline(__always)
    func count(in tile: Tile, among others: Lanes<UInt64>) -> Int {
        let own = words.lanes(from: tile.firstWord)
        var found = 0
        for lane in 0..<tile.wordCount { found &+= (own[lane] & others[lane]).nonzeroBitCount }
        return found
    }
}

extension MutableBitmap {
    /// A bitmap that is empty within `tiles`, and undefined elsewhere.
    package init(emptyIn tiles: [Tile], of shape: Shape, scratch: Scratch) {
        self = scratch.column(count: shape.paddedWordCount)
        for tile in tiles { lanes(from: tile.firstWord).fill(with: 0) }
    }

    /// Adds the rows of `tiles` that have any of `terms`.
    package func insert(_ terms: Range<Int>, of postings: Postings, in tiles: [Tile]) {
        for term in terms { insert(postings.rows(of: term), in: tiles) }
    }

    package func insert(_ rows: Postings.Rows, in tiles: [Tile]) {
        switch rows {
        case .bitmap(let bitmap): formUnion(bitmap, in: tiles)
        case .list(let list): list.forEachRow(in: tiles, insert(row:))
        }
    }

    package func formIntersection(_ other: Bitmap, in tiles: [Tile]) {
        for tile in tiles {
            for word in tile.words { self[word] &= other[word] }
        }
    }

    package func formUnion(_ other: Bitmap, in tiles: [Tile]) {
        for tile in tiles {
            let own = lanes(from: tile.firstWord)
            let added = other.lanes(from: tile.firstWord)
            for lane in 0..<tile.wordCount { own[lane] |= added[lane] }
        }
    }
}

extension Column<UInt32> {
    /// Gives the rows of this sorted list that lie in `tiles`, skipping ahead in whichever of the two is behind.
    @inline(__always)
    func forEachRow(in tiles: [Tile], _ body: (Int) -> Void) {
        var next = 0
        var tile = 0
        while next < count, tile < tiles.count {
            if tiles[tile].rows.upperBound <= self[next] {
                tile = (tile..<tiles.count).partitionPoint { tiles[$0].rows.upperBound > self[next] }
                continue
            }
            let rows = tiles[tile].rows
            if self[next] < rows.lowerBound { next = (next..<count).partitionPoint { self[$0] >= rows.lowerBound } }
            for line in 0..<4 { prefetch(next &+ 256 &+ 16 &* line) }
            for row in part(from: next, count: count - next) {
                guard row < rows.upperBound else { break }
                body(Int(row))
                next &+= 1
            }
            tile += 1
        }
    }
}
