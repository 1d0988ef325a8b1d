import StayPricing
import StayRules

/// Keeps the hotels that have an offer for every room that a query names, and chooses the cheapest.
package final class HotelSearch: HotelFinder {
    let hotels: HotelIndex
    let sets: RoomSetSearch
    let query: OfferQuery
    /// The party of each room.
    private let rooms: [Party]
    let scratch: Scratch
    /// Once it says yes, all that this search finds is void.
    let isOver: () -> Bool
    private let doubtful: MutableLanes<UInt64>
    private lazy var chooser = RoomChooser(sets, in: hotels, scratch: scratch, isOver: isOver)
    private var choices = KeptChoices()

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

    /// These test a whole set of rooms. One room's budget is a test of each offer.
    package func budgetFilters() -> [any RowFilter] { roomCount == 1 ? [] : query.budgetFilters(on: measure) }

    package func measure(_ amount: OfferAmount) -> (any Measure)? {
        amount == .total && query.stay == nil ? nil : HotelMeasure(amount, of: self)
    }

    package func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) {
        guard !rows.readOnly.isEmpty else { return }
        sets.narrow(rows, in: tile, doubtful: doubtful)
        settle(doubtful.readOnly, into: rows, in: tile)
    }

    /// Of equally cheap sets, the earliest stay and then the earliest offers.
    package func choice(forRow row: Int) -> RoomSet {
        choices.choice(forRow: row) { isOver() ? RoomSet() : chooser.cheapestSet(ofHotel: row) }
    }

    package func stay(inRoom room: Int, of set: RoomSet) -> (party: Party, priced: PricedStay?) {
        let availability = sets.parties.first { $0.rooms.contains(room) }?.offers.availability
        let row = set.rooms[room].row
        let priced =
            sets.stayCount > 1
            ? availability?.pricedStay(forRow: row, arriving: set.stay) : availability?.pricedStay(forRow: row)
        return (rooms[room], priced)
    }

    /// For one room all that match, and for several those that are chosen.
    package func countedOffers(of rows: RowSet, in tiles: [Tile]) -> OfferSet {
        roomCount > 1
            ? chosenOffers(of: rows, in: tiles, among: hotels, scratch: scratch)
            : OfferSet(words: sets.parties[0].allMatched, tiles: tiles, hotels: hotels, scratch: scratch)
    }
}
