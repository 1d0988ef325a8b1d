import StayModel
import StayPricing
import StayRules

/// Keeps the hotels that have an offer for every room of a query, and chooses the cheapest.
package final class HotelSearch: RowFilter {
    /// Enough for the contenders of the largest page.
    private static let mostKeptChoices = 4 * SearchLimits.maxPageSize

    let hotels: HotelIndex
    let sets: RoomSetSearch
    let query: OfferQuery
    /// The party of each room.
    package let rooms: [Party]
    let scratch: Scratch
    /// Once it says yes, all that this search finds is void.
    let isOver: () -> Bool
    private let doubtful: MutableLanes<UInt64>
    private lazy var chooser = RoomChooser(sets, in: hotels, scratch: scratch, isOver: isOver)
    private var choices: [Int: RoomSet] = [:]

    /// Nil if no offer can match.
    /// - Parameter rooms: The party of each. They replace that of `query`.
    /// - Parameter tiles: Those of the segment that it will be asked about.
    package init?(
        _ query: OfferQuery, rooms: [Party], in segment: Segment, tiles: [Tile], scratch: Scratch,
        isOver: @escaping () -> Bool
    ) {
        guard let hotels = segment.hotels, !tiles.isEmpty else { return nil }
        let layers = tiles.flatMap(hotels.layers)
        let parties = rooms.indices.filter { rooms.firstIndex(of: rooms[$0]) == $0 }.map { rooms[$0] }
            .sorted { $0.guests > $1.guests }
        var searches: [RoomSearch] = []
        for party in parties {
            var own = query
            own.party = party
            own.stay?.party = party
            let offers = OfferSearch(own, in: hotels.offers, scratch: scratch)
            guard var filters = offers.fieldFilters(in: layers) else { return nil }
            if let dates = offers.availability { filters.append(dates) }
            if rooms.count == 1 { filters += offers.budgetFilters() }
            let places = rooms.indices.filter { rooms[$0] == party }
            searches.append(RoomSearch(offers, rooms: places, filters: filters, in: hotels, scratch: scratch))
        }
        self.hotels = hotels
        self.query = query
        self.rooms = rooms
        self.scratch = scratch
        self.isOver = isOver
        sets = RoomSetSearch(searches, in: hotels, scratch: scratch)
        doubtful = scratch.lanes()
    }

    var roomCount: Int { sets.roomCount }

    /// It comes last but for these, which test a whole set of rooms. One room's budget is a test of each offer.
    package func budgetFilters() -> [any RowFilter] { roomCount == 1 ? [] : query.budgetFilters(on: measure) }

    /// Nil for a total without dates.
    package func measure(_ amount: OfferAmount) -> (any Measure)? {
        amount == .total && query.stay == nil ? nil : HotelMeasure(amount, of: self)
    }

    package func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) {
        guard !rows.readOnly.isEmpty else { return }
        sets.narrow(rows, in: tile, doubtful: doubtful)
        for lane in 0..<tile.wordCount {
            doubtful[lane].forEachBit { bit in
                if !choice(forRow: (tile.firstWord + lane) * 64 + bit).rooms.isEmpty { rows[lane] |= 1 << UInt64(bit) }
            }
        }
    }

    /// Exact. Of equally cheap sets, the earliest stay and then the earliest offers.
    /// - Precondition: The row's tile has been narrowed.
    package func choice(forRow row: Int) -> RoomSet {
        if let known = choices[row] { return known }
        if choices.count == Self.mostKeptChoices { choices.removeAll(keepingCapacity: true) }
        let set = isOver() ? RoomSet() : chooser.cheapestSet(ofHotel: row)
        choices[row] = set
        return set
    }

    /// Nil without dates.
    package func pricedStay(ofRoom room: Int, in set: RoomSet) -> PricedStay? {
        let (availability, row) = (
            sets.parties.first { $0.rooms.contains(room) }?.offers.availability, set.rooms[room].row
        )
        return sets.stayCount > 1
            ? availability?.pricedStay(forRow: row, arriving: set.stay) : availability?.pricedStay(forRow: row)
    }

    /// The offers that facets count: for one room all that match, and for several those that are chosen.
    /// - Parameter tiles: Those of `rows` that this search has narrowed.
    package func countedOffers(of rows: RowSet, in tiles: [Tile]) -> OfferSet {
        guard roomCount > 1 else {
            return OfferSet(words: sets.parties[0].allMatched, tiles: tiles, hotels: hotels, scratch: scratch)
        }
        let chosen = MutableBitmap(emptyIn: tiles.flatMap(hotels.layers), of: hotels.offers.shape, scratch: scratch)
        for word in tiles.lazy.flatMap(\.words) {
            rows.words[word].forEachBit { bit in
                for room in choice(forRow: word * 64 + bit).rooms { chosen.insert(row: room.row) }
            }
        }
        return OfferSet(words: chosen.readOnly, tiles: tiles, hotels: hotels, scratch: scratch)
    }
}
