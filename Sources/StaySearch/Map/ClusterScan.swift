import StayIndex
import StayRules

/// Adds the matches of one part. A word is priced only if it could hold the cheapest listing of some cluster.
struct ClusterScan {
    private let grid: ClusterGrid
    private let number: Int
    private let matches: Bitmap
    private let latitudes, longitudes: Column<Int32>
    private let price: any Measure
    /// The cluster of each row of the word at hand.
    private let slots: MutableLanes<Int32>
    private let patch: CellPatch

    init(_ part: PartMatches, number: Int, into grid: ClusterGrid) {
        self.grid = grid
        self.number = number
        matches = part.rows.words
        latitudes = part.part.segment.geo.latitudes
        longitudes = part.part.segment.geo.longitudes
        price = part.measures.price()
        slots = part.measures.scratch.lanes()
        patch = CellPatch(scratch: part.measures.scratch)
    }

    /// Makes the clusters of one word's matches, and leaves them empty.
    func openSomeCells(of tile: Tile) {
        guard grid.cell(of: tile.southWest) != grid.cell(of: tile.northEast) else { return }
        let word = tile.firstWord + tile.wordCount / 2
        let (xs, ys) = (longitudes.lanes(ofWord: word), latitudes.lanes(ofWord: word))
        matches[word].forEachBit { _ = grid.slot(of: grid.cell(of: SIMD2(xs[$0], ys[$0]))) }
    }

    func add(_ tile: Tile) {
        price.prefetch(Block(tile))
        let cell = grid.cell(of: tile.southWest)
        if cell == grid.cell(of: tile.northEast) {
            add(tile, to: grid.slot(of: cell))
        } else if let frame = CellPatch.Frame(around: tile, in: grid) {
            add(tile, within: frame)
        } else {
            scatter(tile)
        }
    }

    private func add(_ tile: Tile, to slot: Int) {
        let clusters = grid.clusters
        var xs = Cluster.Axis()
        var ys = Cluster.Axis()
        var count = 0
        var lastRow = 0
        for word in tile.words where matches[word] != 0 {
            let rows = matches[word]
            prefetchPoints(ofWord: word + 3, in: tile)
            xs.add(rows, of: longitudes.lanes(ofWord: word))
            ys.add(rows, of: latitudes.lanes(ofWord: word))
            count &+= rows.nonzeroBitCount
            lastRow = word &* 64 &+ rows.trailingZeroBitCount
        }
        clusters[slot].add(count, xs: xs, ys: ys, part: number, row: lastRow)

        guard price.bounds(of: tile).low < clusters[slot].priceToBeat else { return }
        let lows = price.estimate(Block(tile)).low
        slots.fill(with: Int32(slot))
        for word in tile.words where matches[word] != 0 && lows[word - tile.firstWord] < clusters[slot].priceToBeat {
            lowerPrices(by: Block(tile, word: word, rows: matches[word]), word: word)
        }
    }

    private func add(_ tile: Tile, within frame: CellPatch.Frame) {
        let (clusters, patch) = (grid.clusters, patch)
        let lows = price.estimate(Block(tile)).low
        var used: UInt64 = 0
        // No word from this price on can lower that of a place in use.
        var priceToBeat = -Float.infinity
        for word in tile.words where matches[word] != 0 {
            prefetchPoints(ofWord: word + 3, in: tile)
            let least = lows[word - tile.firstWord]
            let places = patch.add(
                matches[word], xs: longitudes.lanes(ofWord: word), ys: latitudes.lanes(ofWord: word), in: frame)
            guard places & ~used != 0 || least < priceToBeat else { continue }
            (places & ~used).forEachBit { patch.slots[$0] = Int32(grid.slot(of: frame.cell(at: $0))) }
            used |= places
            var contenders: UInt64 = 0
            matches[word].forEachBit { lane in
                let place = Int(patch.places[lane])
                patch.rows[place] = word &* 64 &+ lane
                slots[lane] = patch.slots[place]
                let isCheap = least < clusters[Int(slots[lane])].priceToBeat
                contenders |= (isCheap ? 1 : 0) &<< UInt64(truncatingIfNeeded: lane)
            }
            if contenders != 0 { lowerPrices(by: Block(tile, word: word, rows: contenders), word: word) }
            priceToBeat = -.infinity
            used.forEachBit { priceToBeat = max(priceToBeat, clusters[Int(patch.slots[$0])].priceToBeat) }
        }
        used.forEachBit { patch.move(place: $0, in: frame, to: &clusters[Int(patch.slots[$0])], part: number) }
    }

    private func scatter(_ tile: Tile) {
        let clusters = grid.clusters
        let lows = price.estimate(Block(tile)).low
        for word in tile.words where matches[word] != 0 {
            let xs = longitudes.lanes(ofWord: word)
            let ys = latitudes.lanes(ofWord: word)
            let least = lows[word - tile.firstWord]
            var contenders: UInt64 = 0
            matches[word].forEachBit { lane in
                let point = SIMD2(xs[lane], ys[lane])
                let slot = grid.slot(of: grid.cell(of: point))
                clusters[slot].add(point, part: number, row: word &* 64 &+ lane)
                slots[lane] = Int32(truncatingIfNeeded: slot)
                contenders |= (least < clusters[slot].priceToBeat ? 1 : 0) &<< UInt64(truncatingIfNeeded: lane)
            }
            if contenders != 0 { lowerPrices(by: Block(tile, word: word, rows: contenders), word: word) }
        }
    }

    @inline(__always)
    private func prefetchPoints(ofWord word: Int, in tile: Tile) {
        guard word < tile.words.upperBound else { return }
        longitudes.lanes(ofWord: word).prefetch()
        latitudes.lanes(ofWord: word).prefetch()
    }

    private func lowerPrices(by block: Block, word: Int) {
        let clusters = grid.clusters
        let estimates = price.estimate(block)
        block.rows.forEachBit { lane in
            let slot = Int(slots[lane])
            let low = estimates.low[lane]
            guard low < clusters[slot].priceToBeat else { return }
            let isExact = low == estimates.high[lane] && low < Interval.exactBelow
            clusters[slot].lowerPrice(to: isExact ? Money(low) : price.value(ofRow: word * 64 + lane))
        }
    }
}
