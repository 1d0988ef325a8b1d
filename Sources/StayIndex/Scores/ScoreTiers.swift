/// The rows with the highest values of some number, as bitmaps of the top half, the top quarter, and so on.
///
/// High scores are spread over all words, so a word's greatest score rules out little. One of these bitmaps rules out
/// nearly every row that cannot beat a given score, and is a thirty-second of the size of the scores.
struct ScoreTiers: Sendable {
    private static let levelCount = 14
    private static let sampleSize = 1 << 16

    /// The least value in each level, ascending.
    private let thresholds: Column<Float>
    private let levels: Column<UInt64>
    private let tileHighs: Column<Float>
    private let length: Int

    init(_ name: String, in sections: Sections, shape: Shape) {
        length = shape.paddedWordCount
        thresholds = sections.column(name + ".thresholds", count: Self.levelCount)
        levels = sections.column(name + ".levels", count: Self.levelCount * length)
        tileHighs = sections.column(name + ".best", count: shape.tiles.count)
    }

    static func build(_ name: String, into sections: SectionWriter, shape: Shape, values: [Float]) {
        // An odd step, so that it does not fall in with the price order within words.
        var sample = GrowingColumn<Keyed>()
        for row in stride(from: 0, to: values.count, by: (values.count / sampleSize) | 1) {
            sample.append(Keyed(key: UInt64(~max(0, values[row]).bitPattern), place: row))
        }
        sample.sortByKey()
        let thresholds = (1...levelCount).map { sample.count == 0 ? 0 : values[sample.all[sample.count >> $0].place] }
        let levels: MutableBitmap = sections.allocate(name + ".levels", count: levelCount * shape.paddedWordCount)
        for (row, value) in values.enumerated() {
            for level in 0..<levelCount {
                guard value >= thresholds[level] else { break }
                levels.insert(row: level * shape.paddedWordCount * 64 + row)
            }
        }
        sections.store(name + ".thresholds", thresholds)
        sections.store(name + ".best", shape.tiles.map { values[$0.rows].max() ?? 0 })
    }

    func greatest(in tile: Tile) -> Float { tileHighs[tile.index] }

    /// A bitmap with every row whose value is `least` or more, and few others; nil if that is most rows.
    func rows(reaching least: Float) -> Bitmap? {
        // Not `map`: in an unoptimised build its nil, once stored in a property, can be taken for a bitmap.
        guard let level = thresholds.lastIndex(where: { $0 <= least }) else { return nil }
        return levels.part(from: level * length, count: length)
    }
}
