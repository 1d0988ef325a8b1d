/// The rows in a narrow stretch of an `Ordering`, as a bitmap.
///
/// Names and ids are spread over all words, so a word's bounds rule out little once a page is not the first.
final class Shortlist {
    /// Marking more takes longer than it saves.
    private static let maxRows = 16_384
    /// A search of fewer tiles is quick without one.
    private static let patience = 12

    private let ordering: Ordering
    private let scratch: Scratch
    private var asked = (tiles: 0, last: -1)
    private var known: (range: Interval, rows: MutableBitmap)?
    /// The next list must span fewer ranks than this to be worth making.
    private var width = Float(maxRows)

    init(of ordering: Ordering, scratch: Scratch) {
        self.ordering = ordering
        self.scratch = scratch
    }

    /// As `Measure.contenders`.
    func contenders(in tile: Tile, within range: Interval) -> Lanes<UInt64>? {
        if asked.last != tile.index { asked = (asked.tiles + 1, tile.index) }
        if asked.tiles > Self.patience, Self.width(of: range) < width { list(range) }
        guard let known, known.range.low <= range.low, known.range.high >= range.high else { return nil }
        return known.rows.readOnly.lanes(from: tile.firstWord)
    }

    private func list(_ range: Interval) {
        width = Self.width(of: range) / 8
        // Many rows can share its last rank.
        guard case let rows = ordering.rows(rankedWithin: range), rows.count <= 2 * Self.maxRows else { return }
        let bitmap = known?.rows ?? scratch.column(count: ordering.ranks.words.lows.count)
        bitmap.fill(with: 0)
        for row in rows { bitmap.insert(row: Int(row)) }
        known = (range, bitmap)
    }

    private static func width(of range: Interval) -> Float { max(0, range.high - max(0, range.low)) }
}
