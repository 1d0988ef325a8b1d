import StayIndex
import StayModel
import StayRules

/// Matches gathered into the cells of a fixed grid, so that a cluster stays put as the map pans.
package struct MapClusters {
    package static let maxClusters = 1_000
    package static let zoomLevels = 0...22

    package struct Cluster {
        package fileprivate(set) var count = 0
        package fileprivate(set) var lowestPrice = Money.max
        package fileprivate(set) var southWest = Location(latitude: .max, longitude: .max)
        package fileprivate(set) var northEast = Location(latitude: .min, longitude: .min)
        fileprivate var sum = Location(latitude: 0, longitude: 0)
        fileprivate var member = (part: 0, row: 0)

        package var centre: Location { Location(latitude: sum.latitude / count, longitude: sum.longitude / count) }

        fileprivate mutating func absorb(_ other: Cluster) {
            count += other.count
            lowestPrice = min(lowestPrice, other.lowestPrice)
            southWest.latitude = min(southWest.latitude, other.southWest.latitude)
            southWest.longitude = min(southWest.longitude, other.southWest.longitude)
            northEast.latitude = max(northEast.latitude, other.northEast.latitude)
            northEast.longitude = max(northEast.longitude, other.northEast.longitude)
            sum.latitude += other.sum.latitude
            sum.longitude += other.sum.longitude
            member = other.member
        }
    }

    /// A cell is 2^`shift` millionths of a degree across: about 48 pixels of a web map at its zoom.
    private var shift: Int
    private let snapshot: Snapshot
    private var slots: [SIMD2<Int>: Int] = [:]
    private var gathered: [Cluster] = []

    /// Uses the grid of `zoom`, or the finest coarser one that has no more than `maxClusters`.
    package init(of matches: Matches, zoom: Int) throws {
        snapshot = matches.context.snapshot
        shift = 26 - zoom
        for (index, part) in matches.parts.enumerated() {
            let price = part.measures.price()
            for tile in part.rows.tiles where tile.isLocated {
                try matches.context.deadline.check()
                add(part, number: index, in: tile, price: price)
                while slots.count > Self.maxClusters { coarsen() }
            }
        }
        try matches.context.deadline.checkWorkIsWhole()
    }

    /// From south to north, and west to east.
    package var clusters: [Cluster] {
        slots.sorted { ($0.key.y, $0.key.x) < ($1.key.y, $1.key.x) }.map { gathered[$0.value] }
    }

    /// The listing of a cluster that has only one.
    package func onlyListing(of cluster: Cluster) -> ListingRecord? {
        cluster.count == 1 ? snapshot.parts[cluster.member.part].segment.record(atRow: cluster.member.row) : nil
    }

    private mutating func add(_ matches: PartMatches, number: Int, in tile: Tile, price: any Measure) {
        let segment = matches.part.segment
        let geo = segment.geo
        let words = matches.rows.words
        var last = (cell: SIMD2<Int>(repeating: -1), slot: 0)
        for word in tile.words where words[word] != 0 {
            let least = price.estimate(Block(tile, word: word, rows: words[word])).low
            words[word].forEachBit { lane in
                let row = word * 64 + lane
                let point = Location(latitude: Int(geo.latitudes[row]), longitude: Int(geo.longitudes[row]))
                let cell = SIMD2(point.longitude + 180_000_000, point.latitude + 90_000_000) &>> shift
                if cell != last.cell { last = (cell, slot(of: cell)) }
                let mayBeCheapest = least[lane] <= Float(gathered[last.slot].lowestPrice)
                gathered[last.slot].absorb(
                    Cluster(
                        count: 1, lowestPrice: mayBeCheapest ? price.value(ofRow: row) : .max, southWest: point,
                        northEast: point, sum: point, member: (number, row)))
            }
        }
    }

    private mutating func slot(of cell: SIMD2<Int>) -> Int {
        if let slot = slots[cell] { return slot }
        slots[cell] = gathered.count
        gathered.append(Cluster())
        return gathered.count - 1
    }

    private mutating func coarsen() {
        let finer = slots
        let clusters = gathered
        shift = shift + 1
        slots = [:]
        gathered = []
        for (cell, index) in finer { gathered[slot(of: cell &>> 1)].absorb(clusters[index]) }
    }
}
