import StayRecords
import StayRules

/// The least and the greatest of what an offer's calendars set on any day. Nil where it sets none.
struct CalendarExtremes {
    /// What the rates of an offer come to.
    struct Rates {
        /// The most heads that any is for, or zero.
        private(set) var mostHeads = 0
        private(set) var hasTotals = false
        private(set) var hasSeasons = false
        fileprivate var lowestPrice = Money.max
        fileprivate var lowestSeason = 1_000_000

        init(_ rates: OfferRates) {
            for calendar in [rates.common, rates.own].joined() { calendar.forEachRate { add($0) } }
        }

        private mutating func add(_ rate: Rate) {
            mostHeads = max(mostHeads, rate.guests)
            switch rate.kind {
            case .season: (hasSeasons, lowestSeason) = (true, min(lowestSeason, rate.amount))
            case .total(let nights):
                hasTotals = true
                if rate.amount > 0 { lowestPrice = min(lowestPrice, rate.amount / nights) }
            case .price: if rate.amount > 0 { lowestPrice = min(lowestPrice, rate.amount) }
            case .allotment: break
            }
        }
    }

    /// No night of any stay costs less, before `fewerGuestsDiscount`.
    let lowestPrice: Money
    private(set) var maxNights: ClosedRange<Int>?
    /// Of the `minNightsThrough` above 1.
    private(set) var through: ClosedRange<Int>?
    /// Nil unless it is rated.
    private(set) var rates: Rates?

    init(_ offer: Offer) {
        func widen(_ range: inout ClosedRange<Int>?, to value: Int) {
            range = min(range?.lowerBound ?? value, value)...max(range?.upperBound ?? value, value)
        }
        let terms = offer.terms
        // Of those that its plan adjusts, and of the plan's own.
        var (common, own) = (min(terms.pricePerNight, terms[.weekendPrice] ?? .max), Money.max)
        var (maxNights, through) = (maxNights, through)
        offer.forEachSpan { span in
            if let price = span.rules.price, price > 0 {
                if span.rules.isPlansPrice { own = min(own, price) } else { common = min(common, price) }
            }
            if let nights = span.rules.maxNights { widen(&maxNights, to: nights) }
            if let nights = span.rules.minNightsThrough, nights > 1 { widen(&through, to: nights) }
        }
        (self.maxNights, self.through) = (maxNights, through)
        if offer.hasBook {
            var loaded = OfferRates()
            offer.load(&loaded)
            if loaded.isRated { rates = Rates(loaded) }
        }
        if let rates {
            common = max(1, min(common, own, rates.lowestPrice) * rates.lowestSeason / 1_000_000)
            own = common
        }
        lowestPrice = min(own, terms.adjusted(common))
    }
}
