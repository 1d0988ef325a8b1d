import StayModel
import StayRules

/// Keeps the hotels that have an offer for every room of a query, and chooses the cheapest.
package final class HotelSearch: RowFilter {
    /// Enough for the contenders of the largest page.
    private static let mostKeptChoices = 4 * SearchLimits.maxPageSize

    let hotels: HotelIndex
    /// Several rooms share their dates, so a flexible search of them is one search for each stay, the earliest first.
    let stays: [RoomSetSearch]
    let query: OfferQuery
    /// The party of each room.
    package let rooms: [Party]
    let scratch: Scratch
    /// Once it says yes, all that this search finds is void.
    let isOver: () -> Bool
    private let wanted: MutableBitmap
    private let found, doubtful: MutableLanes<UInt64>
    private var choices: [Int: [RoomOffer]] = [:]

    /// Nil if no offer can match.
    /// - Parameter rooms: The party of each. They replace that of `query`.
    /// - Parameter tiles: Those of the segment that it will be asked about.
    package init?(
        _ query: OfferQuery, rooms: [Party], in segment: Segment, tiles: [Tile], scratch: Scratch,
        isOver: @escaping () -> Bool
    ) {
        guard let hotels = segment.hotels, !tiles.isEmpty else { return nil }
        let wanted: MutableBitmap = scratch.column(count: segment.shape.paddedWordCount)
        let layers = tiles.flatMap(hotels.layers)
        let parties = rooms.indices.filter { rooms.firstIndex(of: rooms[$0]) == $0 }.map { rooms[$0] }
            .sorted { $0.guests > $1.guests }
        let windows = rooms.count > 1 ? query.stay?.eachStay ?? [nil] : [query.stay?.window]
        var fieldFilters: [[any RowFilter]] = []
        var stays: [RoomSetSearch] = []
        for window in windows {
            var searches: [RoomSearch] = []
            for (index, party) in parties.enumerated() {
                var own = query
                own.party = party
                own.stay?.party = party
                if let window { own.stay?.window = window }
                let offers = OfferSearch(own, in: hotels.offers, scratch: scratch)
                if index == fieldFilters.count {
                    guard let filters = offers.fieldFilters(in: layers) else { return nil }
                    fieldFilters.append(filters)
                }
                let dates: [any RowFilter] = offers.availability.map { [$0] } ?? []
                searches.append(
                    RoomSearch(
                        offers, rooms: rooms.indices.filter { rooms[$0] == party },
                        filters: fieldFilters[index] + dates + (rooms.count == 1 ? offers.budgetFilters() : []),
                        in: hotels, keepsAll: windows.count == 1, scratch: scratch))
            }
            stays.append(
                RoomSetSearch(
                    searches, in: hotels, wanted: wanted.readOnly, keepsAll: windows.count == 1, scratch: scratch))
        }
        self.hotels = hotels
        self.stays = stays
        self.query = query
        self.rooms = rooms
        self.scratch = scratch
        self.isOver = isOver
        self.wanted = wanted
        found = scratch.lanes()
        doubtful = scratch.lanes()
    }

    var roomCount: Int { stays[0].roomCount }

    /// It comes last but for these, which test a whole set of rooms. One room's budget is a test of each offer.
    package func budgetFilters() -> [any RowFilter] { roomCount == 1 ? [] : query.budgetFilters(on: measure) }

    /// Nil for a total without dates.
    package func measure(_ amount: OfferAmount) -> (any Measure)? {
        amount == .total && query.stay == nil ? nil : HotelMeasure(amount, of: self)
    }

    package func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) {
        var anyRow: UInt64 = 0
        for lane in 0..<tile.wordCount {
            let word = tile.firstWord + lane
            wanted[word] = hotels.rooms(inWord: word).lanes(of: rows[lane])
            anyRow |= rows[lane]
        }
        guard anyRow != 0 else { return }
        found.fill(with: 0)
        doubtful.fill(with: 0)
        for stay in stays where !isOver() {
            stay.search(tile, found: found, doubtful: doubtful)
            if (0..<tile.wordCount).allSatisfy({ found[$0] == rows[$0] }) { break }
        }
        for lane in 0..<tile.wordCount {
            rows[lane] = found[lane]
            (doubtful[lane] & ~found[lane]).forEachBit { bit in
                if !choice(forRow: (tile.firstWord + lane) * 64 + bit).isEmpty { rows[lane] |= 1 << UInt64(bit) }
            }
        }
    }

    /// Exact: the offer for each room, or none. Of equally cheap sets, the earliest stay and then the earliest offers.
    /// - Precondition: The row's tile has been narrowed.
    package func choice(forRow row: Int) -> [RoomOffer] {
        if let known = choices[row] { return known }
        let tile = hotels.tile(ofRow: row)
        var best: [RoomOffer]?
        for stay in stays where !isOver() {
            best = stay.cheapestSet(ofHotel: row, in: tile, below: best?.cost, isOver: isOver) ?? best
        }
        if choices.count == Self.mostKeptChoices { choices.removeAll(keepingCapacity: true) }
        choices[row] = best ?? []
        return best ?? []
    }

    /// The offers that facets count: for one room all that match, and for several those that are chosen.
    /// - Parameter tiles: Those of `rows` that this search has narrowed.
    package func countedOffers(of rows: RowSet, in tiles: [Tile]) -> OfferSet {
        guard roomCount > 1 else {
            return OfferSet(words: stays[0].parties[0].allMatched, tiles: tiles, hotels: hotels, scratch: scratch)
        }
        let chosen = MutableBitmap(emptyIn: tiles.flatMap(hotels.layers), of: hotels.offers.shape, scratch: scratch)
        for word in tiles.lazy.flatMap(\.words) {
            rows.words[word].forEachBit { bit in
                for offer in choice(forRow: word * 64 + bit) { chosen.insert(row: offer.row) }
            }
        }
        return OfferSet(words: chosen.readOnly, tiles: tiles, hotels: hotels, scratch: scratch)
    }
}

extension StayRequest {
    fileprivate var eachStay: [DateRange?] { arrivals.map { DateRange(checkIn: $0, nights: nights) } }
}
