import StayRules

/// Leaves out the offers whose plans are behind another code than the request's.
final class PlanCodes: RowFilter {
    struct Entry: BitwiseCopyable {
        fileprivate let code, lane: Int
    }

    static let column = ListColumn(
        "planCodes", concerns: { $0.offer.codeNumber != nil },
        entries: { row, lane in [Entry(code: row.offer.codeNumber ?? 0, lane: Int(lane))] })

    private let entries: WordLists<Entry>
    private let given: Int

    /// Nil if no offer has a code.
    init?(in table: OfferTable, given: PromoCode?) {
        guard table.isOfHotels, let entries = table.prices[Self.column] else { return nil }
        self.entries = entries
        self.given = given?.number ?? 0
    }

    func narrow(_ rows: MutableLanes<UInt64>, in tile: Tile) {
        for lane in 0..<tile.wordCount where rows[lane] != 0 {
            for entry in entries[tile.firstWord + lane] where entry.code != given {
                rows[lane] &= ~(1 &<< UInt64(entry.lane))
            }
        }
    }
}
