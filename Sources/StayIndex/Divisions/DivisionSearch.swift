import StayModel
import StayPricing
import StayRules

/// How long a search may go on. Once it is over, all that the search finds is void.
package struct Patience {
    let isOver: () -> Bool
    let giveUp: () -> Void

    package init(isOver: @escaping () -> Bool, giveUp: @escaping () -> Void) {
        self.isOver = isOver
        self.giveUp = giveUp
    }
}

/// Keeps the hotels among whose rooms one party can be divided, and chooses the cheapest division.
///
/// The sizes of the rooms that are left decide nearly every hotel, and only the others are priced to tell.
package final class DivisionSearch: HotelFinder {
    let hotels: HotelIndex
    let query: OfferQuery
    let roomCounts: ClosedRange<Int>
    /// For each number of guests from one, the open offers that have so many places, priced for the cheapest such share.
    let sizes: [RoomSearch]
    let scratch: Scratch
    let patience: Patience
    /// The same, but only those that take any share of that size, with the pets.
    private let sureSizes: [RoomSearch]
    /// The offers that pass the query's filters, whatever their days; and those of them that take the pets.
    private let eligible, forPets: RoomSearch
    private let spare: SpareRooms
    private let stayCount: Int
    /// For each word of the segment, the room types whose days or rates the index does not describe.
    private let doubts: MutableBitmap
    /// The room types of each size: in each word of the tile at hand, and in one word on each stay.
    private let open, surelyOpen, openByStay: MutableBitmap
    private let doubtful, work: MutableLanes<UInt64>
    private lazy var chooser = DivisionChooser(self)
    private var choices = KeptChoices()

    /// Nil if no offer can match.
    /// - Parameter tiles: Those of the segment that it will be asked about.
    package init?(
        _ query: OfferQuery, roomCounts: ClosedRange<Int>, in segment: Segment, tiles: [Tile], scratch: Scratch,
        patience: Patience
    ) {
        guard let hotels = segment.hotels, !tiles.isEmpty else { return nil }
        let (party, layers) = (query.party, tiles.flatMap(hotels.layers))
        func search(_ offers: OfferSearch, _ filters: [any RowFilter]) -> RoomSearch {
            RoomSearch(offers, rooms: [], filters: filters, in: hotels, scratch: scratch)
        }
        func fieldSearch(for party: Party) -> RoomSearch? {
            var own = query
            own.party = party
            let offers = OfferSearch(own, in: hotels.offers, scratch: scratch)
            return offers.fieldFilters(in: layers).map { search(offers, $0) }
        }
        guard let eligible = fieldSearch(for: Party()),
            let forPets = party.hasPets ? fieldSearch(for: Party(pets: party.pets)) : eligible
        else { return nil }

        var (sizes, sureSizes): ([RoomSearch], [RoomSearch]) = ([], [])
        for size in 1...party.guests - roomCounts.lowerBound + 1 {
            var own = query
            (own.party, own.condition) = (Party(), Condition(tag: StandardField.guests.tag, from: size))
            own.stay?.party = party.cheapestShare(of: size)
            own.stay?.standsForOlderParties = true
            let offers = OfferSearch(own, in: hotels.offers, scratch: scratch)
            guard let filters = offers.fieldFilters(in: layers) else { break }
            let open = search(
                offers, [BitmapFilter(eligible.allMatched)] + filters + [offers.availability].compactMap(\.self))
            let children = min(size - 1, party.children)
            let limits = hotels.offers.limits.filters(
                for: Party(guests: min(size, party.adults) + children, children: children),
                needsFreeCancellation: false,
                hasDates: true, scratch: scratch)
            sizes.append(open)
            sureSizes.append(
                search(sizes[0].offers, [BitmapFilter(open.allMatched), BitmapFilter(forPets.allMatched)] + limits))
        }
        guard !sizes.isEmpty else { return nil }

        let availability = sizes[0].offers.availability
        self.hotels = hotels
        self.query = query
        self.roomCounts = roomCounts
        self.sizes = sizes
        self.sureSizes = sureSizes
        self.eligible = eligible
        self.forPets = forPets
        self.scratch = scratch
        self.patience = patience
        spare = SpareRooms(upTo: roomCounts.upperBound, during: availability, in: hotels, scratch: scratch)
        stayCount = availability?.arrivals.count ?? 1
        doubts = scratch.column(count: segment.shape.paddedWordCount)
        open = scratch.column(count: 64 * sizes.count)
        surelyOpen = scratch.column(count: 64 * sizes.count)
        openByStay = scratch.column(count: stayCount * sizes.count)
        doubtful = scratch.lanes()
        work = scratch.lanes()
    }

    package func budgetFilters() -> [any RowFilter] { query.budgetFilters(on: measure) }

    package func measure(_ amount: OfferAmount) -> (any Measure)? {
        amount == .total && query.stay == nil ? nil : DivisionMeasure(amount, of: self)
    }

    package func choice(forRow row: Int) -> RoomSet {
        choices.choice(forRow: row) { patience.isOver() ? RoomSet() : chooser.cheapestSet(among: offers(ofHotel: row)) }
    }

    package func stay(inRoom room: Int, of set: RoomSet) -> (party: Party, priced: PricedStay?) {
        let party = set.parties[room]
        return (
            party,
            sizes[0].offers.availability?.pricedStay(forRow: set.rooms[room].row, arriving: set.stay, party: party)
        )
    }

    package func countedOffers(of rows: RowSet, in tiles: [Tile]) -> OfferSet {
        chosenOffers(of: rows, in: tiles, among: hotels, scratch: scratch)
    }

    /// The hotels of a word that has been narrowed, of whose prices the index says nothing sure.
    func unbounded(inWord word: Int) -> UInt64 { hotels.rooms(inWord: word).hotels(with: doubts[word]) }

    package func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) {
        guard !rows.readOnly.isEmpty else { return }
        findOffers(of: rows.readOnly, in: tile)
        spare.load(tile)
        forPets.findRoomTypes(in: tile, into: work)
        doubtful.fill(with: 0)
        for lane in 0..<tile.wordCount where rows[lane] != 0 {
            let (word, spares) = (tile.firstWord + lane, spare[lane: lane])
            let rooms = hotels.rooms(inWord: word)
            let asked = rows[lane] & rooms.hotels(with: work[lane])
            let uncounted = asked & (hotels.folded[word] | hotels.countingRoomsByPlan[word] | unbounded(inWord: word))
            let roomy = withEnoughPlaces(asked & ~uncounted, rooms: rooms, spare: spares) { open[$0 &* 64 &+ lane] }
            rows[lane] =
                stayCount > 1
                ? withACommonStay(roomy, inWord: word, of: tile, among: sureSizes)
                : withEnoughPlaces(roomy, rooms: rooms, spare: spares) { surelyOpen[$0 &* 64 &+ lane] }
            let rest = roomy & ~rows[lane]
            doubtful[lane] =
                uncounted | (stayCount > 1 ? withACommonStay(rest, inWord: word, of: tile, among: sizes) : rest)
        }
        settle(doubtful.readOnly, into: rows, in: tile)
    }

    private func findOffers(of rows: Lanes<UInt64>, in tile: Tile) {
        for lane in 0..<tile.wordCount {
            work[lane] = hotels.rooms(inWord: tile.firstWord + lane).lanes(of: rows[lane])
        }
        eligible.findOffers(in: tile, of: work.readOnly)
        if forPets !== eligible { forPets.findOffers(in: tile, of: work.readOnly) }
        doubtful.fill(with: 0)
        for size in sizes.indices {
            sizes[size].findOffers(in: tile, of: work.readOnly)
            sizes[size].findRoomTypes(in: tile, into: open.lanes(ofWord: size))
            sizes[size].addDoubts(in: tile, among: eligible, to: doubtful)
            sureSizes[size].findOffers(in: tile, of: work.readOnly)
            sureSizes[size].findRoomTypes(in: tile, into: surelyOpen.lanes(ofWord: size))
        }
        for lane in 0..<tile.wordCount { doubts[tile.firstWord + lane] = doubtful[lane] }
    }

    private func withACommonStay(_ candidates: UInt64, inWord word: Int, of tile: Tile, among sizes: [RoomSearch])
        -> UInt64
    {
        guard candidates != 0 else { return 0 }
        let rooms = hotels.rooms(inWord: word)
        for (size, search) in sizes.enumerated() {
            search.findRoomTypes(
                inWord: word, of: tile, lanes: rooms.lanes(of: candidates),
                byArrival: openByStay.part(size * stayCount..<(size + 1) * stayCount))
        }
        var pending = candidates
        for stay in 0..<stayCount {
            guard case let hopeful = pending & rooms.hotels(with: openByStay[stay]), hopeful != 0 else { continue }
            let spares = spare.during(stay: stay, inWord: word, of: tile)
            pending &= ~withEnoughPlaces(hopeful, rooms: rooms, spare: spares) { openByStay[$0 &* stayCount &+ stay] }
        }
        return candidates & ~pending
    }

    /// The hotels whose largest rooms hold everyone.
    /// - Parameter types: Gives those that take more guests than this.
    @inline(__always)
    private func withEnoughPlaces(_ candidates: UInt64, rooms: RoomLanes, spare: Words, types: (Int) -> UInt64)
        -> UInt64
    {
        let (guests, counts, largest) = (query.party.guests, roomCounts, sizes.count)
        var enough: UInt64 = 0
        candidates.forEachBit { row in
            var (lanes, taken, places) = (rooms.lanes(of: 1 &<< UInt64(row)), 0, 0)
            for size in (0..<largest).reversed() where lanes != 0 && taken < counts.upperBound {
                guard case let own = types(size) & lanes, own != 0 else { continue }
                var count = own.nonzeroBitCount
                for further in 0..<counts.upperBound &- 1 { count &+= (own & spare[further]).nonzeroBitCount }
                count = min(count, counts.upperBound &- taken)
                (lanes, taken, places) = (lanes ^ own, taken &+ count, places &+ count &* (size &+ 1))
            }
            if places >= guests, taken >= counts.lowerBound { enough |= 1 &<< UInt64(row) }
        }
        return enough
    }

    /// Those that may take anyone, in their order.
    private func offers(ofHotel row: Int) -> [(row: Int, type: Int)] {
        let (word, rooms) = (row / 64, hotels.rooms(inWord: row / 64))
        var rows: [Int] = []
        let search = unbounded(inWord: word) >> UInt64(row % 64) & 1 == 0 ? sizes[0] : eligible
        search.forEachBlock(ofWord: word, in: hotels.tile(ofRow: row), lanes: rooms.lanes(of: 1 << UInt64(row % 64))) {
            block in
            block.rows.forEachBit { rows.append((block.word ?? 0) * 64 + $0) }
        }
        rows.sort { hotels.key(ofOffer: $0).rank < hotels.key(ofOffer: $1).rank }
        return rows.map { ($0, Int(hotels.key(ofOffer: $0).rank >> 8)) }
    }
}

extension Party {
    /// The fewest adults and the youngest children: no share of that size owes less in fees and taxes.
    fileprivate func cheapestShare(of size: Int) -> Party {
        let count = min(size - 1, children)
        guard !childAges.isEmpty else { return Party(guests: size, children: count) }
        return Party([Occupancy(adults: size - count, childAges: childAges.suffix(count))])
    }
}
