import StayRules

/// The search for all the rooms of a query on one stay, a tile at a time. For one room the stay may be flexible.
final class RoomSetSearch {
    /// The largest party first.
    let parties: [RoomSearch]
    let roomCount: Int
    private let hotels: HotelIndex
    private let keepsAll: Bool
    /// For each word of the tiles that have been searched, the lanes of the hotels that were asked about.
    private let wanted: Bitmap

    // What is known of `loadedTile`, with a lane for each word.
    private var loadedTile = -1
    /// For each further room, the room types that have one on every night.
    private let spare: MutableBitmap
    /// For each party, the room types that have an offer for it.
    private let open: MutableBitmap
    private let doubts, work: MutableLanes<UInt64>

    init(_ parties: [RoomSearch], in hotels: HotelIndex, wanted: Bitmap, keepsAll: Bool, scratch: Scratch) {
        self.parties = parties
        self.hotels = hotels
        self.wanted = wanted
        self.keepsAll = keepsAll
        roomCount = parties.reduce(0) { $0 + $1.rooms.count }
        spare = scratch.column(count: 64 * (roomCount - 1))
        open = scratch.column(count: 64 * parties.count)
        doubts = scratch.lanes()
        work = scratch.lanes()
    }

    /// Searches a tile. It adds to `found` the hotels that surely have enough rooms, and to `doubtful` those that only
    /// `cheapestSet` can tell of.
    func search(_ tile: Tile, found: MutableLanes<UInt64>, doubtful: MutableLanes<UInt64>) {
        load(tile, findingOffers: true)
        for (index, party) in parties.enumerated() { party.findRoomTypes(in: tile, into: open.lanes(ofWord: index)) }
        var counts = SIMD8<Int>.zero
        for (index, party) in parties.enumerated() { counts[index] = party.rooms.count }
        for lane in 0..<tile.wordCount {
            let rooms = hotels.rooms(inWord: tile.firstWord + lane)
            var enough = ~found[lane]
            for party in parties.indices { enough &= rooms.hotels(with: open[party * 64 + lane]) }
            if roomCount > 1 {
                let unknown = uncounted(inWord: tile.firstWord + lane, of: tile)
                doubtful[lane] |= enough & unknown
                enough = withEnoughRooms(enough & ~unknown, counts: counts, lane: lane, rooms: rooms)
            }
            found[lane] |= enough
        }
    }

    /// Makes what is known of a tile that has been searched ready to read.
    @inline(__always)
    func prepare(_ tile: Tile) {
        if loadedTile != tile.index { load(tile, findingOffers: !keepsAll) }
    }

    /// The hotels of a word whose rooms left are not those that `readRoomsLeft` gives.
    func uncounted(inWord word: Int, of tile: Tile) -> UInt64 {
        hotels.folded[word] | hotels.countingRoomsByPlan[word]
            | hotels.rooms(inWord: word).hotels(with: doubts[word - tile.firstWord])
    }

    /// Writes each room type's rooms, up to `roomCount`. It holds only for those that have an offer.
    func readRoomsLeft(inWord word: Int, of tile: Tile, unlimitedIn lanes: UInt64, into result: MutableLanes<Int32>) {
        result.fill(with: 1)
        for further in 0..<roomCount - 1 {
            let types = spare[further * 64 + word - tile.firstWord] | lanes
            for group in 0..<8 {
                result[group: group] &+= SIMD8.zero.replacing(with: 1, where: types.laneMask(group: group))
            }
        }
    }

    /// Exact: an offer for each room. Nil if there is no such set, or none that costs less than `limit`.
    func cheapestSet(ofHotel row: Int, in tile: Tile, below limit: Money?, isOver: () -> Bool) -> [RoomOffer]? {
        prepare(tile)
        let contenders = parties.map { $0.contenders(ofHotel: row, in: tile, roomCount: roomCount) }
        let least = zip(parties, contenders).reduce(0) { $0 + Float($1.0.rooms.count) * $1.1.least }
        guard least * (1 - 0x1p-19) < limit.map(Float.init) ?? .infinity else { return nil }
        var options = [[RoomOffer]](repeating: [], count: roomCount)
        for (party, contenders) in zip(parties, contenders) {
            let offers = contenders.rows.compactMap { isOver() ? nil : party.roomOffer(atRow: $0) }
            for room in party.rooms { options[room] = offers }
        }
        guard !isOver(), let set = RoomAssignment.cheapest(of: options) else { return nil }
        return set.cost < limit ?? .max ? set : nil
    }

    private func load(_ tile: Tile, findingOffers: Bool) {
        loadedTile = tile.index
        if findingOffers {
            for party in parties { party.findOffers(in: tile, of: wanted.lanes(from: tile.firstWord)) }
        }
        guard roomCount > 1 else { return }
        doubts.fill(with: 0)
        for party in parties { party.addDoubts(in: tile, to: doubts) }
        let table = hotels.offers
        let layer = hotels.layers(of: tile)[0]
        for further in 0..<roomCount - 1 {
            let types = spare.lanes(ofWord: further)
            types.fill(with: ~0)
            guard let availability = parties[0].offers.availability else {
                Threshold(table.limits[.roomCount], bound: further + 2, keepsAbove: true, above: work).narrow(
                    types, in: layer)
                continue
            }
            for slot in availability.nightSlots {
                table.days.spareRooms(slot: slot).findRows(above: further, in: table.days.tile(layer), into: work)
                for group in tile.groups { types[group: group] &= work[group: group] }
            }
        }
    }

    /// Hall's theorem: every room can be filled if, for any few of the parties, the types that take one of them have as
    /// many rooms as they need together.
    private func withEnoughRooms(_ candidates: UInt64, counts: SIMD8<Int>, lane: Int, rooms: RoomLanes) -> UInt64 {
        var enough = candidates
        for subset in 1..<UInt64(1) << parties.count where enough != 0 {
            var types: UInt64 = 0
            var needed = 0
            subset.forEachBit { party in
                types |= open[party * 64 + lane]
                needed += counts[party]
            }
            // Element i has the hotels in which more than i rooms have been counted.
            var counted = Words.zero
            for level in 0..<needed {
                var rest = level == 0 ? types : types & spare[(level - 1) * 64 + lane]
                for _ in level..<needed where rest != 0 {
                    let having = rooms.hotels(with: rest)
                    for more in (1..<needed).reversed() { counted[more] |= counted[more - 1] & having }
                    counted[0] |= having
                    rest = rooms.droppingFirst(of: rest)
                }
            }
            enough &= counted[needed - 1]
        }
        return enough
    }
}

extension [RoomOffer] {
    var cost: Money { reduce(0) { $0 + $1.cost } }
}
