import StayIndex

/// The clusters of a map by their cells. It is a hash table of its own, since every match is looked up in it.
final class ClusterGrid {
    private static let tableBits = 13

    /// The first `count` are in use.
    let clusters: MutableColumn<Cluster>
    private(set) var count = 0
    /// A cell is 2^`shift` millionths of a degree across: about 48 pixels of a web map at its zoom.
    private(set) var shift: Int
    private let scratch = Scratch()
    /// Places in `clusters`, or −1.
    private let table: MutableColumn<Int16>

    /// - Precondition: No more than `capacity` cells are ever asked for, which is well below the table's size.
    init(zoom: Int, capacity: Int) {
        shift = 26 - zoom
        clusters = scratch.column(count: capacity)
        table = scratch.column(count: 1 << Self.tableBits)
        table.fill(with: -1)
    }

    /// From south to north, and west to east.
    var inOrder: [Cluster] {
        let (sorted, clusters) = (scratch.column(count: count) as MutableColumn<Keyed>, clusters)
        for slot in 0..<count { sorted[slot] = Keyed(key: UInt64(clusters[slot].cell), place: slot) }
        sorted.sortByKey(spare: scratch.column(count: count))
        return sorted.readOnly.map { clusters[$0.place] }
    }

    /// Its row of the grid, above its column.
    @inline(__always)
    func cell(of point: Cluster.Point) -> Int {
        ((Int(point.y) &+ 90_000_000) &>> shift) << 32 | (Int(point.x) &+ 180_000_000) &>> shift
    }

    /// The south-west one.
    func corner(of cell: Int) -> Cluster.Point {
        Cluster.Point(Int32((cell & 0xFFFF_FFFF) << shift - 180_000_000), Int32((cell >> 32) << shift - 90_000_000))
    }

    /// The place of a cell's cluster, which is new and empty if it had none.
    @inline(__always)
    func slot(of cell: Int) -> Int {
        var place = Int((UInt(bitPattern: cell) &* 0x9E37_79B9_7F4A_7C15) >> (64 - Self.tableBits))
        while case let slot = Int(table[place]), slot >= 0 {
            if clusters[slot].cell == cell { return slot }
            place = (place &+ 1) & (1 << Self.tableBits - 1)
        }
        table[place] = Int16(count)
        clusters[count] = Cluster(cell: cell)
        count += 1
        return count - 1
    }

    /// Makes one cell of each four.
    func coarsen() {
        let finerCount = count
        shift += 1
        count = 0
        table.fill(with: -1)
        // No new cluster lies beyond the one that is being read.
        for index in 0..<finerCount {
            let finer = clusters[index]
            clusters[slot(of: (finer.cell >> 33) << 32 | (finer.cell & 0xFFFF_FFFF) >> 1)].absorb(finer)
        }
    }
}
