import StayIndex
import StayModel
import StayRecords
import StayRules

/// Matches gathered into the cells of a fixed grid, so that a cluster stays put as the map pans.
package struct MapClusters {
    package static let maxClusters = 1_000
    package static let zoomLevels = 0...22

    /// From south to north, and west to east.
    package let clusters: [Cluster]
    private let matches: Matches

    /// Uses the grid of `zoom`, or the finest coarser one that has no more than `maxClusters`.
    package init(of matches: Matches, zoom: Int) throws {
        let grid = ClusterGrid(zoom: zoom, capacity: Self.maxClusters + Tile.capacity)
        for (index, part) in matches.parts.enumerated() where part.rows.count > 0 {
            let scan = ClusterScan(part, number: index, into: grid)
            // A few rows of each tile bring the grid near its last size, where a tile has few cells and is quicker to add.
            for tile in part.rows.tiles where tile.isLocated && part.rows.count > 16 * Self.maxClusters {
                scan.openSomeCells(of: tile)
                while grid.count > Self.maxClusters { grid.coarsen() }
            }
            for tile in part.rows.tiles where tile.isLocated {
                try matches.context.deadline.check()
                scan.add(tile)
                while grid.count > Self.maxClusters { grid.coarsen() }
            }
        }
        try matches.context.deadline.checkWorkIsWhole()
        self.matches = matches
        clusters = grid.inOrder
        let rows = clusters.compactMap { $0.count == 1 && $0.part == 0 ? $0.row : nil }
        rows.withBytes { matches.parts[0].part.segment.prefetchRecords(atRows: Column($0), isForNames: true) }
    }

    /// The listing of a cluster that has only one.
    package func onlyHit(of cluster: Cluster) -> Hit? {
        cluster.count == 1 ? Hit(matches: matches.parts[cluster.part], row: cluster.row) : nil
    }
}
