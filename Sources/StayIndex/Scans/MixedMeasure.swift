/// One amount of listings of several kinds, each of which has words of its own and a measure of its own.
package final class MixedMeasure: Measure {
    /// In the order of their words.
    private let kinds: [(firstWord: Int, measure: any Measure)]

    /// - Precondition: The first kind starts at word 0.
    package init(_ kinds: [(firstWord: Int, measure: any Measure)]) {
        self.kinds = kinds
    }

    package func bounds(of tile: Tile) -> Interval { measure(ofWord: tile.firstWord).bounds(of: tile) }
    package func least(in block: Block) -> Float { measure(ofWord: block.tile.firstWord).least(in: block) }
    package func prefetch(_ block: Block) { measure(ofWord: block.tile.firstWord).prefetch(block) }
    package func estimate(_ block: Block) -> Estimates { measure(ofWord: block.tile.firstWord).estimate(block) }
    package func value(ofRow row: Int) -> Int { measure(ofWord: row / 64).value(ofRow: row) }
    package func wholePrices(in tile: Tile) -> WholePrices? { measure(ofWord: tile.firstWord).wholePrices(in: tile) }

    @inline(__always)
    private func measure(ofWord word: Int) -> any Measure {
        kinds[kinds.lastIndex { $0.firstWord <= word } ?? 0].measure
    }
}
