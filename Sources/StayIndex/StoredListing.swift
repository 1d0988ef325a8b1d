import StayModel
import StayPricing
import StayRecords
import StayRules
import StaySupport

/// Where a listing lies in a snapshot.
package struct StoredListing {
    package let segment: Segment
    package let row: Int

    package init(segment: Segment, row: Int) {
        self.segment = segment
        self.row = row
    }

    package var record: ListingRecord { segment.record(atRow: row) }
    package var market: Market { segment.markets[row: row] }

    /// If so, it has no price but its `pricePerNight`.
    package var hasQuestions: Bool { segment.questionedRows?.contains(row: row) ?? false }

    package func today(at now: Now) -> Today { now.today(in: market.timeZone) }

    /// What each room costs for the shortest stay that all of them allow, whatever its dates. Empty with an open question.
    package func shortestStays(of rooms: [QuotedOffer]) -> [QuotedOffer] {
        guard !hasQuestions else { return [] }
        let nights = (rooms.compactMap { $0.offer.terms[.minNights] }.max() ?? 1).clamped(
            to: 1...SearchLimits.maxNights)
        return rooms.map { room in
            var (quoted, tariff) = (room, Tariff())
            (tariff.terms, tariff.charges) = (room.offer.terms, room.charges)
            quoted.pricedStay = tariff.undatedStay(nights: nights, party: room.party)
            return quoted
        }
    }

    /// - Parameter offer: One of this listing's.
    package func tariff(of offer: Offer, during window: DateRange, now: Now) -> Tariff {
        var tariff = Tariff()
        segment.homes.load(
            &tariff, with: offer, during: window, wholeUnit: market.currency.wholeUnit, today: today(at: now))
        return tariff
    }
}
