/// Keeps all but a few rows.
package final class OtherRowsFilter: RowFilter {
    private let excluded: [Int]

    package init(than rows: [Int]) {
        excluded = rows
    }

    package func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) {
        for row in excluded where tile.rows.contains(row) {
            rows[row / 64 - tile.firstWord] &= ~(1 << UInt64(row % 64))
        }
    }
}

/// Keeps the rows that are in none of a few `varyBy` groups.
package final class OtherGroupsFilter: RowFilter {
    private let excluded: [Int]
    private let groups: Column<Int>

    package init(than excluded: [Int], in segment: Segment) {
        self.excluded = excluded
        groups = segment.groups
    }

    package func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) {
        for lane in 0..<tile.wordCount {
            rows[lane].forEachBit { bit in
                if excluded.contains(groups[(tile.firstWord + lane) * 64 + bit]) { rows[lane] &= ~(1 << UInt64(bit)) }
            }
        }
    }
}
