import StayModel
import StayPricing
import StayRules

/// Finds the rows that the day columns do not describe for a request, because of the clock, named rooms or the party.
final class Caveats {
    /// What one row has of these. It has no padding, so that equal indexes are equal files.
    struct Entry: BitwiseCopyable {
        struct Flags: OptionSet {
            let rawValue: UInt8

            static var isRated: Flags { Flags(rawValue: 1) }
            static var hasTotals: Flags { Flags(rawValue: 2) }
            /// Children in a band are no heads.
            static var countsAges: Flags { Flags(rawValue: 4) }
            static var hasCutoff: Flags { Flags(rawValue: 8) }
        }

        /// Until then a hold or a named room may be in the way.
        fileprivate let lastExpiry: Int
        /// Beyond these, some of its nights have a fee or a discount that others have not.
        fileprivate var fewestGuests: UInt16 = 0
        fileprivate var mostGuests = UInt16.max
        fileprivate var mostNights = UInt16.max
        fileprivate(set) var flags: Flags = []
        fileprivate let lane: UInt8

        fileprivate init?(_ row: RowTerms, lane: UInt8) {
            self.lane = lane
            lastExpiry = row.offer.hasBook ? row.offer.lastExpiry : 0
            if row[.sameDayCutoff] != nil { flags.insert(.hasCutoff) }
            if let rates = row.calendar.rates { take(rates, of: row) }
            if lastExpiry == 0, flags.isEmpty { return nil }
        }

        private mutating func take(_ rates: CalendarExtremes.Rates, of row: RowTerms) {
            flags.formUnion(rates.hasTotals ? [.isRated, .hasTotals] : .isRated)
            if rates.hasTotals, row[.monthlyDiscountPercent] ?? 0 > 0 { mostNights = UInt16(LongStay.month - 1) }
            if rates.hasTotals, row[.weeklyDiscountPercent] ?? 0 > 0 { mostNights = UInt16(LongStay.week - 1) }
            guard rates.mostHeads > 0 else { return }
            let included = UInt16(clamping: row[.guestsIncluded] ?? 1)
            if row[.fewerGuestsDiscount] ?? 0 > 0 { fewestGuests = included }
            if row[.extraGuestFee] ?? 0 > 0 { mostGuests = included }
            if !row.rules.childPrices.isEmpty { flags.insert(.countsAges) }
        }
    }

    static let column = ListColumn(
        "caveats", concerns: { $0.offer.hasBook || $0[.sameDayCutoff] != nil },
        entries: { row, lane in Entry(row, lane: lane).map { [$0] } ?? [] })

    private let entries: WordLists<Entry>
    private let instant: Int
    private let guests, nights: UInt16
    private var flags: Entry.Flags = []

    /// Nil if no row has any.
    init?(for request: StayRequest, in table: OfferTable, now: Now) {
        guard let entries = table.prices[Self.column] else { return nil }
        let today = now.today(in: nil)
        self.entries = entries
        instant = today.instant
        (guests, nights) = (UInt16(clamping: request.party.guests), UInt16(clamping: request.nights))
        if !request.party.childAges.isEmpty { flags.insert(.countsAges) }
        if request.window.checkIn <= today.latest { flags.insert(.hasCutoff) }
    }

    func addDoubts(in tile: Tile, among rows: Lanes<UInt64>, to doubtful: MutableLanes<UInt64>) {
        for lane in 0..<tile.wordCount where rows[lane] != 0 {
            for entry in entries[tile.firstWord + lane]
            where entry.lastExpiry > instant || !entry.flags.isDisjoint(with: flags) || guests < entry.fewestGuests
                || guests > entry.mostGuests || nights > entry.mostNights
            {
                doubtful[lane] |= 1 &<< UInt64(entry.lane)
            }
        }
    }
}
