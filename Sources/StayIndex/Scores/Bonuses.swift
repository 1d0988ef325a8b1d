/// Units that some rows add to their scores, such as for a word in the title or for a boost.
package struct Bonus {
    /// Defined within the tiles that are searched.
    let rows: Bitmap
    let units: Int

    package init(rows: Bitmap, units: Int) {
        self.rows = rows
        self.units = units
    }
}

extension [Bonus] {
    func units(ofRow row: Int) -> Int { reduce(0) { $1.rows.contains(row: row) ? $0 + $1.units : $0 } }

    /// The least and the most that a row of the tile can gain.
    func bounds(of tile: Tile) -> Interval {
        var bounds = Interval(low: 0, high: 0)
        for bonus in self where bonus.occupiedWords(of: tile) != 0 {
            bounds.low += Float(Swift.min(0, bonus.units))
            bounds.high += Float(Swift.max(0, bonus.units))
        }
        return bounds
    }

    @inline(__always)
    func add(to estimates: MutableEstimates, for block: Block) {
        for bonus in self {
            let lanes = block.word.map { bonus.rows[$0] } ?? bonus.occupiedWords(of: block.tile)
            guard lanes != 0 else { continue }
            // A row has it or not, but a word may have rows of both kinds.
            let low = Float(block.word == nil ? Swift.min(0, bonus.units) : bonus.units)
            let high = Float(block.word == nil ? Swift.max(0, bonus.units) : bonus.units)
            for group in block.groups {
                let mask = lanes.laneMask(group: group)
                estimates.low[group: group] += Floats.zero.replacing(with: low, where: mask)
                estimates.high[group: group] += Floats.zero.replacing(with: high, where: mask)
            }
        }
    }
}

extension Bonus {
    @inline(__always)
    fileprivate func occupiedWords(of tile: Tile) -> UInt64 {
        let words = rows.lanes(from: tile.firstWord)
        return words.wordsOverlapping(words) & tile.wordMask
    }
}
