import StayRules

/// Up to 4,096 neighbouring listings of one `Market`, in price order: 64 bitmap words of 64 rows.
///
/// A search for one city visits only its tiles, and within a tile each word spans a narrow range of prices.
@usableFromInline
package struct Tile: BitwiseCopyable, Sendable {
    package static let capacity = 64 * 64

    @usableFromInline let storedIndex, storedFirstWord, storedWordCount: Int32
    /// The box around its listings, in millionths of a degree. It is inside out if they have no location.
    let south, north, west, east: Int32

    @inlinable package var index: Int { Int(storedIndex) }
    @inlinable package var firstWord: Int { Int(storedFirstWord) }
    @inlinable package var wordCount: Int { Int(storedWordCount) }
    @inlinable package var words: Range<Int> { firstWord..<firstWord + wordCount }
    @inlinable package var rows: Range<Int> { firstWord * 64..<(firstWord + wordCount) * 64 }
    /// The groups of eight lanes that hold its words.
    @inlinable package var groups: Range<Int> { 0..<(wordCount + 7) >> 3 }
    /// A bit for each of its words.
    @inlinable package var wordMask: UInt64 { ~0 >> UInt64(64 - wordCount) }

    /// Either all of a tile's listings have a location, or none has.
    package var isLocated: Bool { south <= north }
}

/// Decides the order of a segment's rows.
struct Tiling {
    struct Entry {
        let record: Int
        let price: Money
        let location: Location?
        let market: Int
    }

    private(set) var tiles: [Tile] = []
    /// The record in each row. Padding repeats its tile's last record, so it widens no bounds.
    private(set) var records: [Int] = []
    /// Which rows are not padding.
    private(set) var occupied: [UInt64] = []
    /// The market of each word.
    private(set) var markets: [UInt32] = []

    init(_ entries: [Entry], capacity: Int) {
        guard entries.contains(where: { $0.market != 0 }) else {
            addTiles(of: entries, capacity: capacity)
            return
        }
        for (_, members) in Dictionary(grouping: entries, by: \.market).sorted(by: { $0.key < $1.key }) {
            addTiles(of: members, capacity: capacity)
        }
    }

    /// - Precondition: They share a market.
    private mutating func addTiles(of entries: [Entry], capacity: Int) {
        defer { markets += repeatElement(UInt32(entries.first?.market ?? 0), count: occupied.count - markets.count) }
        var entries = entries
        let located = entries.partition { $0.location != nil }
        var pending = [entries.indices[located...], entries.indices[..<located]]
        while let range = pending.popLast() {
            guard !range.isEmpty else { continue }
            let box = Box(entries[range])
            // Two towns in one tile would blur its prices and taxes, and a search for either would visit both.
            if range.count > (box.isWiderThanATown ? capacity / 8 : capacity), !box.isPoint {
                var members = Array(entries[range])
                let cut = range.lowerBound + box.cut(&members, capacity: capacity)
                entries.replaceSubrange(range, with: members)
                pending += [cut..<range.upperBound, range.lowerBound..<cut]
                continue
            }
            let sorted = entries[range].sorted { $0.price < $1.price }
            for start in stride(from: 0, to: sorted.count, by: capacity) {
                addTile(sorted[start...].prefix(capacity).map(\.record), in: box)
            }
        }
    }

    private mutating func addTile(_ members: [Int], in box: Box) {
        let words = (members.count + 63) / 64
        let padding = words * 64 - members.count
        tiles.append(
            Tile(
                storedIndex: Int32(tiles.count), storedFirstWord: Int32(occupied.count), storedWordCount: Int32(words),
                south: Int32(box.south), north: Int32(box.north), west: Int32(box.west), east: Int32(box.east)))
        records += members + repeatElement(members[members.count - 1], count: padding)
        occupied += repeatElement(~0, count: words - 1) + [~0 >> UInt64(padding)]
    }

    private struct Box {
        var south = Int(Int32.max)
        var north = Int(Int32.min)
        var west = Int(Int32.max)
        var east = Int(Int32.min)

        init(_ entries: ArraySlice<Entry>) {
            for entry in entries {
                guard let location = entry.location else { continue }
                south = min(south, location.latitude)
                north = max(north, location.latitude)
                west = min(west, location.longitude)
                east = max(east, location.longitude)
            }
        }

        var isWiderThanATown: Bool { max(north - south, east - west) > Location.unitsPerDegree / 2 }

        /// Also true of no point at all.
        var isPoint: Bool { north <= south && east <= west }

        /// Reorders `entries` into two groups along the longer side, and returns where the second starts.
        func cut(_ entries: inout [Entry], capacity: Int) -> Int {
            let isTall = north - south > east - west
            func offset(_ entry: Entry) -> Int { entry.location.map { isTall ? $0.latitude : $0.longitude } ?? 0 }
            // The middle of a wide box tends to fall between towns. Within a town, what matters is to fill the tiles.
            if isWiderThanATown { return entries.partition { 2 * offset($0) > (isTall ? south + north : west + east) } }
            entries.sort { offset($0) < offset($1) }
            return max(1, entries.count / capacity / 2) * capacity
        }
    }
}
