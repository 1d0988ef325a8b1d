import StayIndex
import StayModel
import StayPricing
import StayRecords
import StayRules

/// One listing of a page. It is valid while its snapshot is alive.
package struct Hit {
    let matches: PartMatches
    let row: Int
    /// One for each key of the order. That of a name or a position is only a rank within the part.
    var values = SIMD3<Int>.zero

    package var record: ListingRecord { matches.part.segment.record(atRow: row) }
    package var listing: StoredListing { StoredListing(segment: matches.part.segment, row: row) }
    /// Quicker than the whole record.
    package var pieces: RecordPieces { matches.part.segment.pieces(atRow: row) }
    package var id: ListingID { pieces.id }

    /// From the listing's currency to that of the query.
    package var conversion: Conversion { matches.measures.conversion(ofRow: row) }

    package func position(in order: Order) -> SortPosition {
        var position = SortPosition(values: values, id: id)
        for (index, key) in order.keys.enumerated() {
            switch key {
            case .sort(.name): (position.values[index], position.name) = (0, pieces.nameKey)
            case .sourcePosition: position.values[index] = record.position
            default: break
            }
        }
        return position
    }

    /// The score, if the order has worked it out.
    package func score(in order: Order) -> Int? { order.placeOfScore.map { values[$0] } }

    /// The names of the boosts that raised it, if the order counts them.
    package func boosts(in order: Order) -> [String] {
        let boosts = matches.part.segment.boosts(ofRow: row)
        return boosts.isEmpty || order.placeOfScore == nil ? [] : boosts.filter { $0.units > 0 }.map(\.name)
    }

    package func scoreParts() throws -> ScoreParts {
        let parts = matches.measures.score().parts(ofRow: row)
        try matches.deadline.checkWorkIsWhole()
        return parts
    }

    /// Gives the offer for each room, or the one that a home is.
    /// - Parameter record: Its own, which the caller has read already.
    @inline(__always)
    package func forEachOffer(of record: ListingRecord, _ body: (QuotedOffer) -> Void) throws {
        let (segment, measures) = (matches.part.segment, matches.measures)
        guard let search = measures.hotelSearch(ofRow: row), let table = segment.hotels?.offers else {
            let stay = measures.homes.availability?.pricedStay(forRow: row)
            return body(QuotedOffer(Offer(record), in: segment, for: measures.query.party, pricedStay: stay))
        }
        let choice = search.choice(forRow: row)
        try matches.deadline.checkWorkIsWhole()
        for (place, room) in choice.rooms.enumerated() {
            let (party, stay) = search.stay(inRoom: place, of: choice)
            body(QuotedOffer(table.offer(atRow: room.row), in: segment, for: party, pricedStay: stay))
        }
    }

    package func offers() throws -> [QuotedOffer] {
        var offers: [QuotedOffer] = []
        try forEachOffer(of: record) { offers.append($0) }
        return offers
    }

    /// `quote.total`, which takes less than its offers do. Nil without dates.
    package func total() throws -> Int128? {
        let (measures, conversion) = (matches.measures, conversion)
        guard let availability = measures.homes.availability else { return nil }
        guard let choice = measures.hotelSearch(ofRow: row)?.choice(forRow: row) else {
            return availability.pricedStay(forRow: row).map { conversion.convert($0.bill.total) }
        }
        try matches.deadline.checkWorkIsWhole()
        return choice.rooms.reduce(0) { $0 + conversion.convert($1.cost.total) }
    }
}
