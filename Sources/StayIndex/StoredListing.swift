import StayModel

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

    /// - Parameter now: In seconds since 1970; nil if the catalog has no time zone.
    package func today(at now: Int?) -> CalendarDay? { now.flatMap { market.timeZone?.day(at: $0) } }

    /// - Parameter offer: One of this listing's.
    package func tariff(of offer: Offer, during window: DateRange, now: Int?) -> Tariff {
        segment.homes.tariff(of: offer, during: window, wholeUnit: market.currency.wholeUnit, today: today(at: now))
    }
}
