import StayRules

/// Tells which hotels have all the rooms of a query, a tile at a time.
final class RoomSetSearch {
    /// The largest party first.
    let parties: [RoomSearch]
    let roomCount: Int
    /// The stays of which the rooms must agree on one. A single room takes its cheapest, and so has no such choice.
    let stayCount: Int
    private let hotels: HotelIndex
    /// The rooms of each party.
    private let counts: SIMD8<Int>

    // What is known of `loadedTile`, with a lane for each word.
    private var loadedTile = -1
    private let spare: SpareRooms
    /// For each party, the room types that have an offer for it.
    private let open: MutableBitmap
    private let doubts, work: MutableLanes<UInt64>
    /// The same for one word, for each party and stay.
    private let openByStay: MutableBitmap

    init(_ parties: [RoomSearch], in hotels: HotelIndex, scratch: Scratch) {
        self.parties = parties
        self.hotels = hotels
        counts = parties.enumerated().reduce(into: .zero) { $0[$1.offset] = $1.element.rooms.count }
        roomCount = counts.wrappedSum()
        stayCount = roomCount > 1 ? parties[0].offers.availability?.arrivals.count ?? 1 : 1
        spare = SpareRooms(upTo: roomCount, during: parties[0].offers.availability, in: hotels, scratch: scratch)
        open = scratch.column(count: 64 * parties.count)
        openByStay = scratch.column(count: stayCount * parties.count)
        doubts = scratch.lanes()
        work = scratch.lanes()
    }

    /// Keeps the hotels that surely have enough rooms, and writes to `doubtful` those that only exact prices can tell of.
    func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile, doubtful: MutableLanes<UInt64>) {
        for lane in 0..<tile.wordCount {
            work[lane] = hotels.rooms(inWord: tile.firstWord + lane).lanes(of: rows[lane])
        }
        for (index, party) in parties.enumerated() {
            party.findOffers(in: tile, of: work.readOnly)
            party.findRoomTypes(in: tile, into: open.lanes(ofWord: index))
        }
        load(tile)
        doubtful.fill(with: 0)
        for lane in 0..<tile.wordCount {
            let word = tile.firstWord + lane
            let rooms = hotels.rooms(inWord: word)
            var types = Words.zero
            for party in parties.indices {
                types[party] = open[party * 64 + lane]
                rows[lane] &= rooms.hotels(with: types[party])
            }
            guard roomCount > 1, rows[lane] != 0 else { continue }
            doubtful[lane] = rows[lane] & uncounted(inWord: word, of: tile)
            rows[lane] = withEnoughRooms(
                rows[lane] & ~doubtful[lane], open: types, spare: spare[lane: lane], rooms: rooms)
            if stayCount > 1, rows[lane] != 0 { rows[lane] = withACommonStay(rows[lane], inWord: word, of: tile) }
        }
    }

    /// Makes what is known of a tile that has been searched ready to read.
    @inline(__always)
    func prepare(_ tile: Tile) {
        if loadedTile != tile.index { load(tile) }
    }

    /// The hotels of a word whose rooms left are not those that `readRoomsLeft` gives.
    func uncounted(inWord word: Int, of tile: Tile) -> UInt64 {
        hotels.folded[word] | hotels.countingRoomsByPlan[word]
            | hotels.rooms(inWord: word).hotels(with: doubts[word - tile.firstWord])
    }

    /// Writes each room type's rooms, up to `roomCount`; with several stays, no fewer than any of them has. It holds only
    /// for those that have an offer.
    func readRoomsLeft(inWord word: Int, of tile: Tile, unlimitedIn lanes: UInt64, into result: MutableLanes<Int32>) {
        result.fill(with: 1)
        let spares = spare[lane: word - tile.firstWord]
        for further in 0..<roomCount - 1 {
            let types = spares[further] | lanes
            for group in 0..<8 {
                result[group: group] &+= SIMD8.zero.replacing(with: 1, where: types.laneMask(group: group))
            }
        }
    }

    private func load(_ tile: Tile) {
        loadedTile = tile.index
        guard roomCount > 1 else { return }
        doubts.fill(with: 0)
        for party in parties { party.addDoubts(in: tile, to: doubts) }
        spare.load(tile)
    }

    private func withACommonStay(_ candidates: UInt64, inWord word: Int, of tile: Tile) -> UInt64 {
        let rooms = hotels.rooms(inWord: word)
        for (index, party) in parties.enumerated() {
            party.findRoomTypes(
                inWord: word, of: tile, lanes: rooms.lanes(of: candidates),
                byArrival: openByStay.part(index * stayCount..<(index + 1) * stayCount))
        }
        var pending = candidates
        for stay in 0..<stayCount {
            var (hopeful, types) = (pending, Words.zero)
            for party in parties.indices {
                types[party] = openByStay[party * stayCount + stay]
                hopeful &= rooms.hotels(with: types[party])
            }
            guard hopeful != 0 else { continue }
            let spares = spare.during(stay: stay, inWord: word, of: tile)
            pending &= ~withEnoughRooms(hopeful, open: types, spare: spares, rooms: rooms)
        }
        return candidates & ~pending
    }

    /// Hall's theorem: every room can be filled if, for any few of the parties, the types that take one of them have as
    /// many rooms as they need together.
    private func withEnoughRooms(_ candidates: UInt64, open: Words, spare: Words, rooms: RoomLanes) -> UInt64 {
        var enough = candidates
        let everyone = UInt64(1) << parties.count - 1
        for subset in (1...everyone).reversed() where enough != 0 {
            var (types, needed, isImplied) = (UInt64.zero, 0, false)
            subset.forEachBit { party in
                types |= open[party]
                needed &+= counts[party]
            }
            let lanes = rooms.lanes(of: enough)
            // With a party that brings no other type, more was asked of the same ones.
            (everyone & ~subset).forEachBit { isImplied = isImplied || open[$0] & ~types & lanes == 0 }
            guard !isImplied else { continue }
            // Element i has the hotels in which more than i rooms have been counted.
            var counted = Words.zero
            for level in 0..<needed {
                let short = rooms.lanes(of: enough & ~counted[needed - 1])
                var rest = level == 0 ? types & short : types & short & spare[level - 1]
                for _ in level..<needed where rest != 0 {
                    let oneFewer = Words(
                        ~0, counted[0], counted[1], counted[2], counted[3], counted[4], counted[5], counted[6])
                    counted |= oneFewer & rooms.hotels(with: rest)
                    rest = rooms.droppingFirst(of: rest)
                }
            }
            enough &= counted[needed - 1]
        }
        return enough
    }
}
