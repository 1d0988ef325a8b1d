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

    package func tariff(during window: DateRange, now: Int?) -> Tariff {
        segment.tariff(atRow: row, during: window, today: today(at: now))
    }
}
