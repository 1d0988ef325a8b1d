import StayIndex
import StayModel
import StayRules

/// Matches gathered into the cells of a fixed grid, so that a cluster stays put as the map pans.
package struct MapClusters {
    package static let maxClusters = 1_000
    package static let zoomLevels = 0...22

    /// From south to north, and west to east.
    package let clusters: [Cluster]
    private let matches: Matches

    /// Uses the grid of `zoom`, or the finest coarser one that has no more than `maxClusters`.
    package init(of matches: Matches, zoom: Int) throws {
        let grid = ClusterGrid(zoom: zoom, capacity: Self.maxClusters + Tile.capacity)
        for (index, part) in matches.parts.enumerated() where part.rows.count > 0 {
            let scan = Scan(part, number: index, into: grid)
            for tile in part.rows.tiles where tile.isLocated {
                try matches.context.deadline.check()
                scan.add(tile)
                while grid.count > Self.maxClusters { grid.coarsen() }
            }
        }
        try matches.context.deadline.checkWorkIsWhole()
        self.matches = matches
        clusters = grid.inOrder
        matches.parts[0].part.segment.prefetchRecords(
            atRows: clusters.compactMap { $0.count == 1 && $0.part == 0 ? $0.row : nil }, isForNames: true)
    }

    /// The listing of a cluster that has only one.
    package func onlyListing(of cluster: Cluster) -> RecordPieces? {
        cluster.count == 1 ? matches.parts[cluster.part].part.segment.pieces(atRow: cluster.row) : nil
    }

    /// The same with its offers, which takes longer.
    package func onlyHit(of cluster: Cluster) -> Hit? {
        onlyListing(of: cluster).map {
            Hit(row: cluster.row, of: matches.parts[cluster.part], at: SortPosition(id: $0.id))
        }
    }
}

/// Adds the matches of one part. A word is priced only if it could hold the cheapest listing of some cluster.
private struct Scan {
    private let grid: ClusterGrid
    private let number: Int
    private let matches: Bitmap
    private let latitudes, longitudes: Column<Int32>
    private let price: any Measure
    /// The cluster of each row of the word at hand.
    private let slots: MutableLanes<Int32>

    init(_ part: PartMatches, number: Int, into grid: ClusterGrid) {
        self.grid = grid
        self.number = number
        matches = part.rows.words
        latitudes = part.part.segment.geo.latitudes
        longitudes = part.part.segment.geo.longitudes
        price = part.measures.price()
        slots = part.measures.scratch.lanes()
    }

    func add(_ tile: Tile) {
        price.prefetch(Block(tile))
        let cell = grid.cell(of: tile.southWest)
        if cell == grid.cell(of: tile.northEast) { add(tile, to: grid.slot(of: cell)) } else { scatter(tile) }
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
