import StayModel
import StayPricing
import StayRecords
import StayRules

/// The parts of each row's score that no query changes. They depend on the whole catalog, so a segment stores the
/// table for when it stands alone, and a snapshot computes another when changes move the `RatingCounts`.
package struct ScoreTable: Sendable {
    /// The longest stay of each class. Discounts start at a class's first night, and fees weigh least on its last.
    private static let stayLengths = [3, LongStay.week - 1, 14, LongStay.month - 1, SearchLimits.maxNights]

    package let scoring: Scoring
    let ratingScale: Rating
    /// The parts that come from reviews.
    let merit: RangedColumn
    /// The nightly price that value is judged against.
    let references: Column<Float>
    /// Merit and value with no dates.
    let undated: RangedColumn
    /// The most that merit and value can come to: with no dates, then on any dates for each of `stayLengths`.
    private let tiers: [ScoreTiers]
    private let sections: Sections

    init(in sections: Sections, for segment: Segment) {
        let shape = segment.shape
        ratingScale = Rating(millionths: sections.column("score.ratingScale", count: 1).first ?? 1)
        scoring = Scoring(weights: segment.settings.ranking, ratingScale: ratingScale)
        merit = RangedColumn("score.merit", in: sections, shape: shape)
        references = sections.column("score.references", count: shape.rowCount)
        undated = RangedColumn("score.undated", in: sections, shape: shape)
        tiers = ([0] + Self.stayLengths).map { ScoreTiers("score.nights\($0)", in: sections, shape: shape) }
        self.sections = sections
    }

    func ceilings(forNights nights: Int?) -> ScoreTiers {
        tiers[nights.map { nights in 1 + Self.stayLengths.count { $0 < nights } } ?? 0]
    }

    @discardableResult
    static func build(into sections: SectionWriter = SectionWriter(), for segment: Segment, scale: Rating)
        -> ScoreTable
    {
        let shape = segment.shape
        let scoring = Scoring(weights: segment.settings.ranking, ratingScale: scale)
        sections.store("score.ratingScale", [scale.millionths])

        var merits = [Float](repeating: 0, count: shape.rowCount)
        let references: MutableColumn<Float> = sections.allocate("score.references", count: shape.rowCount)
        let usualPrices = segment.markets.all.map { UsualPrice(in: $0.currency) }
        StoredRecords(in: segment.sections, shape: shape).forEach(in: 0..<shape.rowCount) { row, record in
            let merit = scoring.merit(rating: record.terms.rating, reviewCount: record.terms[.reviewCount])
            merits[row] = Float(merit.rating + merit.popularity)
            references[row] = Float(
                usualPrices[segment.markets.index(ofWord: row / 64)].of(guests: record.terms.guests))
        }
        RangedColumn.build("score.merit", into: sections, shape: shape, values: merits)

        func scores(nights: Int, cost: (_ row: Int) -> Money) -> [Float] {
            (0..<shape.rowCount).map { row in
                let value = scoring.value(cost: cost(row), nights: nights, reference: Money(references[row]))
                return merits[row] + Float(value)
            }
        }
        let undated = scores(nights: 1, cost: segment.least { $0.undatedPrice })
        RangedColumn.build("score.undated", into: sections, shape: shape, values: undated)
        ScoreTiers.build("score.nights0", into: sections, shape: shape, values: undated)
        for (shorter, nights) in zip([0] + stayLengths, stayLengths) {
            let ceilings = scores(
                nights: nights, cost: segment.least { leastCost(ofNights: shorter + 1...nights, in: $0) })
            ScoreTiers.build("score.nights\(nights)", into: sections, shape: shape, values: ceilings)
        }
        return ScoreTable(in: sections.sections, for: segment)
    }

    /// For each row, the least that a night of any stay of these lengths can cost, times the longest.
    private static func leastCost(ofNights nights: ClosedRange<Int>, in table: OfferTable) -> (_ row: Int) -> Money {
        let nightly = NightlyPrices(in: table, guests: 1, nights: nights.upperBound)
        let total = AllPriceRules.floor(in: table, nights: nights)
        return { row in Money(max(0, total(nightly.least(ofRow: row), row))) }
    }
}

extension Segment {
    /// For each row, the least that any of its offers has of an amount.
    fileprivate func least(_ amounts: (OfferTable) -> (_ row: Int) -> Money) -> (_ row: Int) -> Money {
        let ofHome = amounts(homes)
        guard let hotels else { return ofHome }
        let ofOffer = amounts(hotels.offers)
        let first = homes.shape.rowCount
        var ofHotel = [Money](repeating: 1 << 50, count: shape.rowCount - first)
        for tile in shape.tiles.dropFirst(homes.shape.tiles.count) {
            hotels.forEachOffer(in: tile, among: hotels.occupied) { offer, row in
                ofHotel[row - first] = min(ofHotel[row - first], ofOffer(offer))
            }
        }
        return { $0 < first ? ofHome($0) : ofHotel[$0 - first] }
    }
}
