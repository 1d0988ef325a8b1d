import StayRecords
import StayRules

/// The least and the greatest of what an offer's calendars set on any day. Nil where it sets none.
struct CalendarExtremes {
    private(set) var lowestPrice: Money?
    private(set) var maxNights: ClosedRange<Int>?
    /// Of the `minNightsThrough` above 1.
    private(set) var through: ClosedRange<Int>?

    init(_ offer: Offer) {
        func widen(_ range: inout ClosedRange<Int>?, to value: Int) {
            range = min(range?.lowerBound ?? value, value)...max(range?.upperBound ?? value, value)
        }
        offer.forEachSpan { span in
            if let price = span.rules.price { lowestPrice = min(lowestPrice ?? price, price) }
            if let nights = span.rules.maxNights { widen(&maxNights, to: nights) }
            if let nights = span.rules.minNightsThrough, nights > 1 { widen(&through, to: nights) }
        }
    }
}
