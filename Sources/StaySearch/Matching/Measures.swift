import StayIndex
import StayModel
import StayRules

/// Makes the measures of one query over one part. Each call makes a new one, with its own estimates.
struct Measures {
    let part: Snapshot.Part
    /// Owns the memory of every measure, filter and row set of this part.
    let scratch = Scratch()
    /// Nil without dates.
    let availability: Availability?
    /// For each token of the query, the rows that have it in their title.
    var titleMatches: [Bitmap] = []
    private let accommodation: Accommodation?
    private let nights: Int
    private let origin: Coordinate?
    /// That of every amount.
    let currency: Currency
    /// For each market of the segment, or nil for one with no rate. Empty if no amount changes.
    let conversions: [Conversion?]

    init(_ criteria: Criteria, in part: Snapshot.Part, context: SearchContext) {
        let filter = criteria.filter
        let stay = filter.stay(promoCode: criteria.promoCode)
        let currency = criteria.currency ?? context.snapshot.settings.currency
        let markets = part.segment.markets.all
        self.currency = currency
        conversions =
            markets.allSatisfy { $0.currency == currency }
            ? []
            : markets.map { Conversion(from: $0.currency, to: currency, at: context.snapshot.settings.exchangeRates) }
        let scratch = scratch
        self.part = part
        availability = stay.map { Availability($0, in: part.segment, now: context.now, scratch: scratch) }
        accommodation = availability.map { Accommodation($0, scratch: scratch) }
        nights = stay?.nights ?? 1
        origin = filter.near
    }

    /// `pricePerNight` as the response shows it.
    func price() -> any Measure {
        let own: any Measure =
            accommodation.map { StayPriceMeasure($0, scratch: scratch) } ?? ColumnMeasure.basePrice(in: part.segment)
        return converted(own, isPrice: true)
    }

    /// `quote.total` as the response shows it.
    func total() -> (any Measure)? { ownTotal().map { converted($0, isPrice: false) } }

    private func ownTotal() -> TotalMeasure? { accommodation.map { TotalMeasure($0, scratch: scratch) } }

    private func converted(_ measure: any Measure, isPrice: Bool) -> any Measure {
        guard !conversions.isEmpty else { return measure }
        return ConvertedMeasure(measure, isPrice: isPrice, in: part.segment, by: conversions, scratch: scratch)
    }

    func distance() -> DistanceMeasure? {
        origin.map { DistanceMeasure(from: $0, in: part.segment, scratch: scratch) }
    }

    /// A row without the field is worth `missingValue`, by default the number that sorts last.
    func attribute(tag: Int, isDescending: Bool, missingValue: Int? = nil) -> RankMeasure {
        RankMeasure(
            part.segment.orderedColumn(tag: tag), isDescending: isDescending,
            missingValue: missingValue ?? (isDescending ? .min : .max), scratch: scratch)
    }

    func score() -> ScoreMeasure {
        ScoreMeasure(
            in: part, stay: ownTotal().map { ($0, nights) }, distance: distance(), titleMatches: titleMatches,
            scratch: scratch)
    }
}
