import StayModel
import StayPricing
import StayRules

/// Keeps the hotels that have rooms for a query's party, and chooses the cheapest.
package protocol HotelFinder: RowFilter {
    /// They come after the finder itself.
    func budgetFilters() -> [any RowFilter]

    /// Nil for a total without dates.
    func measure(_ amount: OfferAmount) -> (any Measure)?

    /// Exact.
    /// - Precondition: The row's tile has been narrowed.
    func choice(forRow row: Int) -> RoomSet

    /// Who sleeps in one room of a choice, and with dates what it costs them.
    func stay(inRoom room: Int, of set: RoomSet) -> (party: Party, priced: PricedStay?)

    /// The offers that facets count.
    /// - Parameter tiles: Those of `rows` that it has narrowed.
    func countedOffers(of rows: RowSet, in tiles: [Tile]) -> OfferSet
}

extension HotelFinder {
    /// Adds the hotels of `doubtful` that have a choice.
    func settle(_ doubtful: Lanes<UInt64>, into rows: MutableLanes<UInt64>, in tile: Tile) {
        for lane in 0..<tile.wordCount {
            doubtful[lane].forEachBit { bit in
                if !choice(forRow: (tile.firstWord + lane) * 64 + bit).rooms.isEmpty { rows[lane] |= 1 << UInt64(bit) }
            }
        }
    }

    func chosenOffers(of rows: RowSet, in tiles: [Tile], among hotels: HotelIndex, scratch: Scratch) -> OfferSet {
        let chosen = MutableBitmap(emptyIn: tiles.flatMap(hotels.layers), of: hotels.offers.shape, scratch: scratch)
        for word in tiles.lazy.flatMap(\.words) {
            rows.words[word].forEachBit { bit in
                for room in choice(forRow: word * 64 + bit).rooms { chosen.insert(row: room.row) }
            }
        }
        return OfferSet(words: chosen.readOnly, tiles: tiles, hotels: hotels, scratch: scratch)
    }
}

/// The offers that a hotel is shown with.
package struct RoomSet {
    package struct Room {
        /// In its hotel's `OfferTable`.
        package let row: Int
        /// In the listing's own currency. Without dates, both are the price.
        package let cost: StayCost
    }

    /// One for each room of the query, or none.
    package var rooms: [Room] = []
    /// Which of the request's arrivals they are for, where they had to agree on one.
    var stay = 0
    /// Those of the rooms, where the search divided the party.
    var parties: [Party] = []

    var cost: Money { rooms.reduce(0) { $0 + $1.cost.total } }

    /// Each room's amount is converted and rounded by itself.
    func value(of amount: OfferAmount, in table: OfferTable, by conversions: [Conversion?]) -> Int {
        guard amount != .cost, let first = rooms.first else { return cost }
        let conversion = conversions.isEmpty ? nil : conversions[table.markets.index(ofWord: first.row / 64)]
        let sum = rooms.reduce(Int128.zero) { sum, offer in
            guard amount == .price else {
                return sum + (conversion?.convert(offer.cost.total) ?? Int128(offer.cost.total))
            }
            let price = offer.cost.pricePerNight
            return sum
                + (conversion?.convert(price: price, ofListingAt: table.basePrice(ofRow: offer.row)) ?? Int128(price))
        }
        return Int(clamping: sum)
    }
}

/// The sets of the hotels that were lately asked about.
struct KeptChoices {
    /// Enough for the contenders of the largest page.
    private static let capacity = 4 * SearchLimits.maxPageSize

    private var choices: [Int: RoomSet] = [:]

    mutating func choice(forRow row: Int, or choose: () -> RoomSet) -> RoomSet {
        if let known = choices[row] { return known }
        if choices.count == Self.capacity { choices.removeAll(keepingCapacity: true) }
        let set = choose()
        choices[row] = set
        return set
    }
}
