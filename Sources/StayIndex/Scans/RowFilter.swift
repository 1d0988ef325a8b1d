/// One condition of a query, applied to a tile at a time.
package protocol RowFilter: AnyObject {
    /// Clears the bits of the rows that fail. `rows` has a lane for each of the tile's words, then zeros.
    ///
    /// A loop over a bitmap may take all 64 lanes, since the excess is the next tile's.
    func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile)

    /// Says that this tile is soon to be narrowed.
    func prefetch(_ tile: Tile)
}

extension RowFilter {
    package func prefetch(_ tile: Tile) {}
}

/// Keeps the rows of a bitmap.
package final class BitmapFilter: RowFilter {
    private let bitmap: Bitmap

    package init(_ bitmap: Bitmap) {
        self.bitmap = bitmap
    }

    package func prefetch(_ tile: Tile) { bitmap.lanes(from: tile.firstWord).prefetch(tile.groups) }

    package func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) {
        let kept = bitmap.lanes(from: tile.firstWord)
        for group in 0..<8 { rows[group: group] &= kept[group: group] }
    }
}

/// One filter, and then another on what it leaves. Unlike a loop over an array, it counts no references for each tile.
private final class BothFilters: RowFilter {
    private let first, second: any RowFilter

    init(_ first: any RowFilter, _ second: any RowFilter) {
        self.first = first
        self.second = second
    }

    func prefetch(_ tile: Tile) {
        first.prefetch(tile)
        second.prefetch(tile)
    }

    func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) {
        first.narrow(rows, in: tile)
        if rows[0] != 0 || !rows.readOnly.isEmpty { second.narrow(rows, in: tile) }
    }
}

private final class NoFilter: RowFilter {
    func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) {}
}

extension ArraySlice<any RowFilter> {
    /// All of them in turn, as one.
    fileprivate var joined: any RowFilter {
        count > 1 ? BothFilters(prefix(count / 2).joined, dropFirst(count / 2).joined) : first ?? NoFilter()
    }
}

/// Applies some filters to the tiles within some words, and keeps all the rows of the others.
package final class PartialFilter: RowFilter {
    private let words: Range<Int>
    private let filter: any RowFilter

    package init(_ filters: [any RowFilter], within words: Range<Int> = 0..<Int.max) {
        filter = filters[...].joined
        self.words = words
    }

    package func prefetch(_ tile: Tile) {
        if words.contains(tile.firstWord) { filter.prefetch(tile) }
    }

    package func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) {
        if words.contains(tile.firstWord) { filter.narrow(rows, in: tile) }
    }
}

/// Keeps the rows on one side of a bound.
final class BoundFilter: RowFilter {
    private let threshold: Threshold

    init(_ threshold: Threshold) {
        self.threshold = threshold
    }

    func prefetch(_ tile: Tile) { threshold.prefetch(tile) }

    func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) { threshold.narrow(rows, in: tile) }
}

/// As `BoundFilter`, for a filter that holds many.
struct Threshold {
    private let planes: BitPlanes
    /// The codes up to this one are below the bound.
    private let lastBelow: Int
    private let codeCount: Int
    private var keepsAbove: Bool
    private let above: MutableLanes<UInt64>

    init(_ column: SlicedColumn, bound: Int, keepsAbove: Bool, above: MutableLanes<UInt64>) {
        planes = column.planes
        lastBelow = column.rank(of: bound) - 1
        codeCount = column.distinct.count
        self.keepsAbove = keepsAbove
        self.above = above
    }

    /// Keeps the other rows.
    var opposite: Threshold {
        var opposite = self
        opposite.keepsAbove.toggle()
        return opposite
    }

    /// Whether no row of the segment fails.
    var keepsAll: Bool { lastBelow == (keepsAbove ? -1 : codeCount - 1) }

    @inline(__always)
    func prefetch(_ tile: Tile) {
        if !keepsAll { planes.prefetch(above: lastBelow, in: tile, groups: tile.groups) }
    }

    func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) {
        if keepsAll { return }
        guard lastBelow >= 0 else { return rows.fill(with: 0) }
        let flip = Words(repeating: keepsAbove ? 0 : ~0)
        @inline(__always)
        func narrow(_ groups: Range<Int>) {
            planes.findRows(above: lastBelow, in: tile, groups: groups, into: above)
            for group in groups { rows[group: group] &= above[group: group] ^ flip }
        }
        // Most tiles are full, and a constant count compiles to straight code.
        if tile.groups.count == 8 { narrow(0..<8) } else { narrow(tile.groups) }
    }
}
