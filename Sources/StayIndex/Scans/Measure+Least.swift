extension Measure {
    /// The least value of some rows, or `known` if that is less. It must bound its values themselves, not their ranks.
    package func leastValue(among rows: RowSet, upTo known: Int?, pause: () throws -> Void) rethrows -> Int? {
        var best = known ?? .max
        // No row whose lower bound is above this can be the least.
        var limit = known.map { Float($0).nextUp } ?? .infinity
        var contenders: [(low: Float, row: Int)] = []
        func settle() throws {
            contenders.sort { $0.low < $1.low }
            for (low, row) in contenders where low <= limit {
                try pause()
                best = min(best, value(ofRow: row))
                // Another row must be less by a whole unit to count.
                limit = min(limit, Float(best) < Interval.exactBelow ? Float(best - 1) : Float(best).nextUp)
            }
            contenders.removeAll(keepingCapacity: true)
        }
        for (floor, tile) in rows.tiles.map({ (bounds(of: $0).low, $0) }).sorted(by: { $0.0 < $1.0 }) {
            guard floor <= limit else { break }
            try pause()
            let (own, lows) = (rows.words.lanes(from: tile.firstWord), estimate(Block(tile)).low)
            (lanesMask { lows[group: $0] .<= limit } & tile.wordMask).forEachBit { lane in
                guard own[lane] != 0, lows[lane] <= limit else { return }
                var block = Block(tile, word: tile.firstWord + lane, rows: own[lane])
                block.isRough = true
                guard limit == .infinity || least(in: block) <= limit else { return }
                block.isRough = false
                let estimates = estimate(block)
                limit = min(limit, block.least(of: estimates.high))
                (lanesMask { estimates.low[group: $0] .<= limit } & block.rows).forEachBit {
                    contenders.append((estimates.low[$0], (tile.firstWord + lane) * 64 + $0))
                }
            }
            if contenders.count > 32 { try settle() }
        }
        try settle()
        return best == .max ? nil : best
    }
}
