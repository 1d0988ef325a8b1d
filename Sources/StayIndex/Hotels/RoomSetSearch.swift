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
    /// For each further room, the room types that have one on every night; or, with several stays, on some night.
    private let spare: MutableBitmap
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
        spare = scratch.column(count: 64 * (roomCount - 1))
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
            var (types, spares) = (Words.zero, Words.zero)
            for party in parties.indices {
                types[party] = open[party * 64 + lane]
                rows[lane] &= rooms.hotels(with: types[party])
            }
            guard roomCount > 1, rows[lane] != 0 else { continue }
            doubtful[lane] = rows[lane] & uncounted(inWord: word, of: tile)
            for further in 0..<roomCount - 1 { spares[further] = spare[further * 64 + lane] }
            rows[lane] = withEnoughRooms(rows[lane] & ~doubtful[lane], open: types, spare: spares, rooms: rooms)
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
        for further in 0..<roomCount - 1 {
            let types = spare[further * 64 + word - tile.firstWord] | lanes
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
        let table = hotels.offers
        let layer = hotels.layers(of: tile)[0]
        for further in 0..<roomCount - 1 {
            let types = spare.lanes(ofWord: further)
            types.fill(with: stayCount > 1 ? 0 : ~0)
            guard let availability = parties[0].offers.availability else {
                Threshold(table.limits[.roomCount], bound: further + 2, keepsAbove: true, above: work).narrow(
                    types, in: layer)
                continue
            }
            for slot in availability.nightSlots {
                table.days.spareRooms(slot: slot).findRows(above: further, in: table.days.tile(layer), into: work)
                for group in tile.groups {
                    let (known, night) = (types[group: group], work[group: group])
                    types[group: group] = stayCount > 1 ? known | night : known & night
                }
            }
        }
    }

    private func withACommonStay(_ candidates: UInt64, inWord word: Int, of tile: Tile) -> UInt64 {
        guard let availability = parties[0].offers.availability else { return candidates }
        let (rooms, days) = (hotels.rooms(inWord: word), hotels.offers.days)
        let dayWord = days.tile(hotels.layers(of: tile)[0]).firstWord + word - tile.firstWord
        for (index, party) in parties.enumerated() {
            party.findRoomTypes(
                inWord: word, of: tile, lanes: rooms.lanes(of: candidates),
                byArrival: openByStay.part(index * stayCount..<(index + 1) * stayCount))
        }
        var pending = candidates
        for stay in 0..<stayCount {
            var (hopeful, types, spares) = (pending, Words.zero, Words(repeating: ~0))
            for party in parties.indices {
                types[party] = openByStay[party * stayCount + stay]
                hopeful &= rooms.hotels(with: types[party])
            }
            guard hopeful != 0 else { continue }
            for slot in availability.nightSlots.part(from: stay, count: availability.request.nights) {
                let planes = days.spareRooms(slot: slot)
                for further in 0..<roomCount - 1 { spares[further] &= planes.rows(above: further, inWord: dayWord) }
            }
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
