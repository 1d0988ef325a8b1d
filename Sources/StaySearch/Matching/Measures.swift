import StayIndex
import StayModel
import StayRules

/// Makes the measures of one query over one part. Each call makes a new one, with its own estimates.
final class Measures {
    let part: Snapshot.Part
    /// Owns the memory of every measure, filter and row set of this part.
    let scratch: Scratch
    let query: OfferQuery
    let homes: OfferSearch
    /// One for each kind of hotel that can match, with the words that have that kind.
    var hotels: [(words: Range<Int>, search: any HotelFinder)] = []
    /// What the query's text gives. Nil if it has none.
    var textBonuses: [Bonus]?
    private let origin: Coordinate?
    /// That of every amount.
    let currency: Currency
    /// Whether a budget ends before it starts.
    let isBudgetEmpty: Bool

    init(_ criteria: Criteria, in part: Snapshot.Part, context: SearchContext) {
        let filter = criteria.filter
        let currency = criteria.currency ?? context.snapshot.settings.currency
        let markets = part.segment.markets.all
        self.currency = currency
        var query = OfferQuery()
        query.condition = .all(criteria.clauses.map(\.condition) + (context.scope.map { [$0] } ?? []))
        query.party = filter.party
        query.stay = filter.stay(promoCode: criteria.promoCode)
        query.needsFreeCancellation = filter.freeCancellation
        query.promoCode = criteria.promoCode
        query.now = context.now
        if markets.contains(where: { $0.currency != currency }) {
            query.conversions = markets.map {
                context.conversion(from: $0.currency, to: currency)
            }
        }
        let limitsPrice = filter.minPrice != nil || filter.maxPrice != nil
        let limitsTotal = query.stay != nil && (filter.minTotal != nil || filter.maxTotal != nil)
        if limitsPrice { query.prices = currency.range(from: filter.minPrice, through: filter.maxPrice) }
        if limitsTotal { query.totals = currency.range(from: filter.minTotal, through: filter.maxTotal) }
        isBudgetEmpty = (limitsPrice && query.prices == nil) || (limitsTotal && query.totals == nil)
        self.query = query
        self.part = part
        let scratch = Scratch()
        self.scratch = scratch
        homes = OfferSearch(query, in: part.segment.homes, scratch: scratch)
        origin = filter.near
    }

    /// Nil for a total without dates.
    func measure(_ amount: OfferAmount) -> (any Measure)? {
        guard let ofHomes = homes.measure(amount) else { return nil }
        guard !hotels.isEmpty else { return ofHomes }
        return MixedMeasure(
            [(0, ofHomes)]
                + hotels.compactMap { kind in kind.search.measure(amount).map { (kind.words.lowerBound, $0) } })
    }

    /// `pricePerNight` as the response shows it.
    func price() -> any Measure {
        guard let price = measure(.price) else { preconditionFailure("Every listing has a price") }
        return price
    }

    func conversion(ofRow row: Int) -> Conversion {
        let own = query.conversions.isEmpty ? nil : query.conversions[part.segment.markets.index(ofWord: row / 64)]
        return own ?? Conversion(keeping: currency)
    }

    /// Nil for a home.
    func hotelSearch(ofRow row: Int) -> (any HotelFinder)? {
        hotels.isEmpty ? nil : hotels.first { $0.words.contains(row / 64) }?.search
    }

    func distance() -> DistanceMeasure? {
        origin.map { DistanceMeasure(from: $0, in: part.segment, scratch: scratch) }
    }

    /// A row without the field is worth `missingValue`, by default the number that sorts last.
    func attribute(tag: Int, isDescending: Bool, missingValue: Int? = nil) -> RankMeasure {
        RankMeasure(
            part.segment.fields.ordered(tag: tag), isDescending: isDescending,
            missingValue: missingValue ?? (isDescending ? .min : .max), scratch: scratch)
    }

    func score() -> ScoreMeasure {
        ScoreMeasure(
            in: part, cost: query.stay == nil && hotels.isEmpty ? nil : measure(.cost), nights: query.stay?.nights,
            distance: distance(), text: textBonuses,
            scratch: scratch)
    }
}
