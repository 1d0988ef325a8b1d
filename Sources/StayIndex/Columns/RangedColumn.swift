/// A number for each row, with the least and the greatest of each word and each tile, so that scans can skip them.
///
/// A `Float` holds whole numbers exactly below 2²⁴, and keeps the order of larger ones.
package struct RangedColumn: Sendable {
    let values: Column<Float>
    let wordLows, wordHighs: Column<Float>
    private let tileBounds: Column<Interval>

    init(_ name: String, in sections: Sections, shape: Shape) {
        values = sections.column(name, count: shape.rowCount)
        wordLows = sections.column(name + ".low", count: shape.paddedWordCount)
        wordHighs = sections.column(name + ".high", count: shape.paddedWordCount)
        tileBounds = sections.column(name + ".tiles", count: shape.tiles.count)
    }

    /// Adds the column's sections. Fill `values`, then call `summarize`.
    init(allocating name: String, in sections: Sections, shape: Shape) {
        values = sections.allocate(name, count: shape.rowCount)
        wordLows = sections.allocate(name + ".low", count: shape.paddedWordCount)
        wordHighs = sections.allocate(name + ".high", count: shape.paddedWordCount)
        tileBounds = sections.allocate(name + ".tiles", count: shape.tiles.count)
    }

    static func build(_ name: String, into sections: Sections, shape: Shape, value: (_ row: Int) -> Float) {
        let column = RangedColumn(allocating: name, in: sections, shape: shape)
        for row in 0..<shape.rowCount { column.values[row] = value(row) }
        column.summarize(shape)
    }

    func summarize(_ shape: Shape) {
        for tile in shape.tiles {
            var bounds = Interval.empty
            for word in tile.words {
                let rows = values.lanes(ofWord: word)
                var range = Interval.empty
                for lane in 0..<64 { range.include(rows[lane]) }
                wordLows[word] = range.low
                wordHighs[word] = range.high
                bounds.include(range.low)
                bounds.include(range.high)
            }
            tileBounds[tile.index] = bounds
        }
    }

    @inline(__always)
    func prefetch(_ block: Block) {
        if let word = block.word { values.lanes(ofWord: word).prefetch(block.groups) }
    }

    @inline(__always)
    func bounds(of tile: Tile) -> Interval { tileBounds[tile.index] }

    @inline(__always)
    func estimates(for block: Block) -> Estimates {
        guard let word = block.word else {
            let first = block.tile.firstWord
            return Estimates(low: wordLows.lanes(from: first), high: wordHighs.lanes(from: first))
        }
        return Estimates(low: values.lanes(ofWord: word), high: values.lanes(ofWord: word))
    }
}
