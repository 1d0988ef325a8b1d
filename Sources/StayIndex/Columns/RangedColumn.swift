/// The least and the greatest of some number in each word and each tile, by which scans skip them.
struct WordBounds: Sendable {
    let lows, highs: Column<Float>
    private let tiles: Column<Interval>

    init(_ name: String, in sections: Sections, shape: Shape) {
        lows = sections.column(name + ".low", count: shape.paddedWordCount)
        highs = sections.column(name + ".high", count: shape.paddedWordCount)
        tiles = sections.column(name + ".tiles", count: shape.tiles.count)
    }

    @inline(__always)
    static func build(_ name: String, into sections: SectionWriter, shape: Shape, value: (_ row: Int) -> Float) {
        let lows: MutableColumn<Float> = sections.allocate(name + ".low", count: shape.paddedWordCount)
        let highs: MutableColumn<Float> = sections.allocate(name + ".high", count: shape.paddedWordCount)
        let tiles = shape.tiles.map { tile in
            var bounds = Interval.empty
            for word in tile.words {
                var range = Interval.empty
                for row in word * 64..<word * 64 + 64 { range.include(value(row)) }
                lows[word] = range.low
                highs[word] = range.high
                bounds.include(range.low)
                bounds.include(range.high)
            }
            return bounds
        }
        sections.store(name + ".tiles", tiles)
    }

    @inline(__always)
    func bounds(of tile: Tile) -> Interval { tiles[tile.index] }

    @inline(__always)
    func estimates(forWordsOf tile: Tile) -> Estimates {
        Estimates(low: lows.lanes(from: tile.firstWord), high: highs.lanes(from: tile.firstWord))
    }
}

/// A number for each row, with its `WordBounds`.
///
/// A `Float` holds whole numbers exactly below 2²⁴, and keeps the order of larger ones.
package struct RangedColumn: Sendable {
    let values: Column<Float>
    let words: WordBounds

    init(_ name: String, in sections: Sections, shape: Shape) {
        values = sections.column(name, count: shape.rowCount)
        words = WordBounds(name, in: sections, shape: shape)
    }

    static func build(_ name: String, into sections: SectionWriter, shape: Shape, values: [Float]) {
        sections.store(name, values)
        WordBounds.build(name, into: sections, shape: shape) { values[$0] }
    }

    @inline(__always)
    func prefetch(_ block: Block) {
        guard let word = block.word else { return words.estimates(forWordsOf: block.tile).prefetch(block.groups) }
        values.lanes(ofWord: word).prefetch(block.groups)
    }

    @inline(__always)
    func bounds(of tile: Tile) -> Interval { words.bounds(of: tile) }

    @inline(__always)
    func estimates(for block: Block) -> Estimates {
        guard let word = block.word else { return words.estimates(forWordsOf: block.tile) }
        return Estimates(low: values.lanes(ofWord: word), high: values.lanes(ofWord: word))
    }
}
