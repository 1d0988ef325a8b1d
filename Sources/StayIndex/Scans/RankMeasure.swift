/// The values of an `OrderedColumn`, bounded by their ranks. A row without one comes last in the given direction.
package final class RankMeasure: Measure {
    private let column: OrderedColumn
    private let planes: BitPlanes
    private let words: WordBounds
    private let isDescending: Bool
    private let missingValue: Int
    private let codes: MutableLanes<Int32>
    private let ranks: MutableLanes<Float>
    private let kept, above: MutableLanes<UInt64>
    /// The rank of code 0, which is beyond all others if it is that of missing values and they come last.
    private let firstRank: Float

    /// - Parameter missingValue: What a row without one is worth: beyond every value, at the end that comes last.
    package init(_ column: OrderedColumn, isDescending: Bool, missingValue: Int, scratch: Scratch) {
        self.column = column
        self.isDescending = isDescending
        self.missingValue = missingValue
        planes = column.ranks.planes
        words = isDescending ? column.missingFirst : column.missingLast
        codes = scratch.lanes()
        codes.fill(with: 0)
        ranks = scratch.lanes()
        kept = scratch.lanes()
        above = scratch.lanes()
        firstRank = column.hasMissing && !isDescending ? Float(column.ranks.distinct.count) : 0
    }

    package func bounds(of tile: Tile) -> Interval { words.bounds(of: tile) }

    package func contenders(in tile: Tile, within range: Interval) -> Lanes<UInt64>? {
        let last = Float(column.ranks.distinct.count - 1)
        guard range.low > 0 || range.high < last else { return nil }
        func findRows(above rank: Float) { planes.findRows(above: Int(max(0, min(rank, last))), in: tile, into: above) }
        findRows(above: range.high)
        for group in tile.groups { kept[group: group] = ~above[group: group] }
        guard range.low >= 1 else { return kept.readOnly }
        findRows(above: range.low - 1)
        for group in tile.groups { kept[group: group] &= above[group: group] }
        guard firstRank > 0, firstRank <= range.high else { return kept.readOnly }
        findRows(above: 0)
        for group in tile.groups { kept[group: group] |= ~above[group: group] }
        return kept.readOnly
    }

    package func estimate(_ block: Block) -> Estimates {
        guard let word = block.word else { return words.estimates(forWordsOf: block.tile) }
        if block.rows.nonzeroBitCount <= 4 {
            block.rows.forEachBit { codes[$0] = Int32(planes.code(ofRow: word * 64 + $0)) }
        } else {
            planes.readCodes(ofWord: word, into: codes)
        }
        for group in block.groups {
            let code = Floats(small: codes[group: group])
            ranks[group: group] = code.replacing(with: firstRank, where: code .== 0)
        }
        return Estimates(low: ranks.readOnly, high: ranks.readOnly)
    }

    package func value(ofRow row: Int) -> Int {
        let value = column.ranks.distinct[planes.code(ofRow: row)]
        return value == OrderedColumn.missing ? missingValue : value
    }

    package func position(of value: Int) -> Interval {
        let distinct = column.ranks.distinct
        guard value != missingValue else {
            return Interval(rank: isDescending ? 0 : distinct.count, isPresent: column.hasMissing)
        }
        let rank = column.ranks.rank(of: value)
        return Interval(rank: rank, isPresent: rank < distinct.count && distinct[rank] == value)
    }
}
