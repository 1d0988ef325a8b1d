/// The values of an `OrderedColumn`, bounded by their ranks. A row without one comes last in the given direction.
package final class RankMeasure: Measure {
    private let column: OrderedColumn
    private let planes: BitPlanes
    private let words: WordBounds
    private let isDescending: Bool
    private let missingValue: Int
    private let codes: MutableLanes<Int32>
    private let ranks: MutableLanes<Float>

    /// - Parameter missingValue: What a row without one is worth: beyond every value, at the end that comes last.
    package init(_ column: OrderedColumn, isDescending: Bool, missingValue: Int, scratch: Scratch) {
        self.column = column
        self.isDescending = isDescending
        self.missingValue = missingValue
        planes = column.ranks.planes
        words = isDescending ? column.missingFirst : column.missingLast
        codes = scratch.lanes()
        ranks = scratch.lanes()
    }

    package func bounds(of tile: Tile) -> Interval { words.bounds(of: tile) }

    package func estimate(_ block: Block) -> Estimates {
        guard let word = block.word else { return words.estimates(forWordsOf: block.tile) }
        planes.readCodes(ofWord: word, into: codes)
        let lowest = column.hasMissing && !isDescending ? Float(column.ranks.distinct.count) : 0
        for lane in 0..<64 { ranks[lane] = codes[lane] == 0 ? lowest : Float(codes[lane]) }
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
