import StayRules

/// What a search asks of offers.
package struct OfferQuery {
    /// What the offer's fields must pass, beside holding the party.
    package var condition = Condition.all([])
    package var party = Party()
    /// Nil without dates.
    package var stay: StayRequest?
    package var needsFreeCancellation = false
    package var promoCode: PromoCode?
    /// In the guest's currency. Nil is any.
    package var prices, totals: ClosedRange<Money>?
    /// In seconds since 1970; nil if the catalog has no time zone.
    package var now = Now.time(0)
    /// For each market of the segment, or nil for one with no rate. Empty if no amount changes.
    package var conversions: [Conversion?] = []

    package init() {}
}

/// The filters and measures of one query over one table. Each call makes new ones, with their own estimates.
package struct OfferSearch {
    /// Nil without dates.
    package let availability: Availability?
    let table: OfferTable
    private let query: OfferQuery
    let accommodation: Accommodation?
    private let scratch: Scratch

    package init(_ query: OfferQuery, in table: OfferTable, scratch: Scratch) {
        self.query = query
        self.table = table
        self.scratch = scratch
        availability = query.stay.map { Availability($0, in: table, now: query.now, scratch: scratch) }
        accommodation = availability.map { Accommodation($0, scratch: scratch) }
    }

    /// The filters that need no dates. They hold only within `tiles`. Nil if no row can pass.
    package func fieldFilters(in tiles: [Tile]) -> [any RowFilter]? {
        var parts = [query.condition]
        if query.party.guests > 1 { parts.append(Condition(tag: StandardField.guests.tag, from: query.party.guests)) }
        if query.party.hasPets { parts.append(Condition(tag: StandardField.petsAllowed.tag, from: 1)) }
        var limits = table.limits.filters(
            for: query.party, needsFreeCancellation: query.needsFreeCancellation, hasDates: query.stay != nil,
            scratch: scratch)
        if let codes = PlanCodes(in: table, given: query.promoCode) { limits.append(codes) }
        return ConditionCompiler(for: table.fields, shape: table.shape, tiles: tiles, scratch: scratch).filters(
            for: parts
        ).map { $0 + limits }
    }

    /// They come after `availability`, since prices are bounded only for rows that can be booked.
    package func budgetFilters() -> [any RowFilter] { query.budgetFilters(on: measure) }

    /// Nil for a total without dates.
    package func measure(_ amount: OfferAmount) -> (any Measure)? {
        switch amount {
        case .price:
            converted(accommodation.map { StayPriceMeasure($0, scratch: scratch) } ?? cost(), isPrice: true)
        case .total: accommodation == nil ? nil : converted(cost(), isPrice: false)
        case .cost: cost()
        }
    }

    func cost() -> any Measure {
        accommodation.map { TotalMeasure($0, scratch: scratch) } ?? ColumnMeasure.undatedPrice(in: table)
    }

    private func converted(_ measure: any Measure, isPrice: Bool) -> any Measure {
        guard !query.conversions.isEmpty else { return measure }
        return ConvertedMeasure(measure, isPrice: isPrice, in: table, by: query.conversions, scratch: scratch)
    }
}

package enum OfferAmount {
    /// `pricePerNight` and `quote.total`, as the response shows them.
    case price, total
    /// What offers are chosen and scored by: the total, or without dates the price, in the listing's own currency.
    case cost
}

extension OfferQuery {
    func budgetFilters(on measure: (OfferAmount) -> (any Measure)?) -> [any RowFilter] {
        var filters: [any RowFilter] = []
        if let prices, let price = measure(.price) { filters.append(RangeFilter(price, in: prices)) }
        if let totals, let total = measure(.total) { filters.append(RangeFilter(total, in: totals)) }
        return filters
    }
}
