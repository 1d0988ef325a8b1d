import StayRules

/// The parts of each row's score that no query changes. They depend on the whole catalog, so a segment stores the
/// table for when it stands alone, and a snapshot computes another when changes move the `Census`.
package struct ScoreTable: Sendable {
    package let scoring: Scoring
    /// The parts that come from reviews.
    let merit: RangedColumn
    /// The nightly price that value is judged against.
    let references: Column<Float>
    /// Merit and value with no dates.
    let undated: RangedColumn
    /// The most that merit and value can reach on any dates, for a stay of under a week and for a longer one.
    let shortStayCeiling, longStayCeiling: RangedColumn
    private let sections: Sections

    init(in sections: Sections, for segment: Segment) {
        let shape = segment.shape
        let scale = Rating(millionths: sections.column("score.ratingScale", count: 1).first ?? 1)
        scoring = Scoring(weights: segment.settings.ranking, ratingScale: scale)
        merit = RangedColumn("score.merit", in: sections, shape: shape)
        references = sections.column("score.references", count: shape.rowCount)
        undated = RangedColumn("score.undated", in: sections, shape: shape)
        shortStayCeiling = RangedColumn("score.shortStay", in: sections, shape: shape)
        longStayCeiling = RangedColumn("score.longStay", in: sections, shape: shape)
        self.sections = sections
    }

    @discardableResult
    static func build(into sections: Sections = Sections(), for segment: Segment, census: Census) -> ScoreTable {
        let (shape, prices) = (segment.shape, segment.prices)
        let scale = segment.settings.ratingScale ?? census.ratingScale
        let scoring = Scoring(weights: segment.settings.ranking, ratingScale: scale)
        sections.store("score.ratingScale", [scale.millionths])

        let merits = RangedColumn(allocating: "score.merit", in: sections, shape: shape)
        let references: Column<Float> = sections.allocate("score.references", count: shape.rowCount)
        for row in 0..<shape.rowCount {
            let record = segment.record(atRow: row)
            let merit = scoring.merit(rating: record.rating, reviewCount: record.reviewCount)
            merits.values[row] = Float(merit.rating + merit.popularity)
            references[row] = Float(census.reference(for: Census.Member(record)))
        }
        merits.summarize(shape)

        func build(_ name: String, nights: Int, cost: (_ row: Int) -> Money) {
            RangedColumn.build(name, into: sections, shape: shape) { row in
                let value = scoring.value(cost: cost(row), nights: nights, reference: Money(references[row]))
                return merits.values[row] + Float(value)
            }
        }
        /// The least that a night of any stay up to `nights` long can cost, times `nights`.
        func buildCeiling(_ name: String, nights: Int, share: (_ row: Int) -> Float) {
            let markups = segment.taxRegions.rules.map { Markup(segment.settings.serviceFee, $0, nights: nights) }
            build(name, nights: nights) { row in
                let markup = markups[Int(prices.taxRegion.values[row])]
                let subtotal =
                    prices.lowestNight.values[row] * share(row) * Float(nights) + prices.cleaningFee.values[row]
                return Money(max(0, subtotal * markup.factor * 0.9999 - Markup.worstRounding * Float(nights)))
            }
        }
        build("score.undated", nights: 1, cost: segment.basePrice)
        buildCeiling("score.shortStay", nights: 6) { _ in 1 }
        buildCeiling("score.longStay", nights: 365) {
            min(prices.weeklyShare.values[$0], prices.monthlyShare.values[$0])
        }
        return ScoreTable(in: sections, for: segment)
    }
}
