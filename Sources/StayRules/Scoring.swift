/// The `recommended` score, in whole units, so that its parts add up exactly. docs/ranking.md explains it.
///
/// It uses only arithmetic that IEEE 754 defines exactly, so every machine gives the same score.
package struct Scoring: Sendable {
    /// A score is shown as points, with this many decimals.
    package static let fractionDigits = 5
    /// Proximity is half its weight at this distance.
    package static let halfProximityMeters = 2_000.0

    /// A listing starts as if it had this many reviews of this share of the scale.
    private static let prior = (reviews: 8.0, share: 0.85)
    private static let assumedReviewCount = 10
    private static let halfPopularityReviews = 100.0

    /// The most units that each part can give.
    package let weights: RankingWeights
    private let scale: Double

    package init(weights given: RankingWeights, ratingScale: Rating) {
        let sum = given.rating + given.popularity + given.value + given.proximity + given.text
        var weights = given
        for (_, part) in RankingWeights.parts {
            weights[keyPath: part] = sum > 0 ? (given[keyPath: part] / sum * 1e7).rounded(.down) : 0
        }
        self.weights = weights
        scale = Double(max(1, ratingScale.millionths))
    }

    /// The parts that come from reviews.
    package func merit(rating: Rating?, reviewCount: Int?) -> (rating: Int, popularity: Int) {
        let believed = rating == nil ? 0 : Double(max(1, reviewCount ?? Self.assumedReviewCount))
        let share = min(1, Double(rating?.millionths ?? 0) / scale)
        let expected = (believed * share + Self.prior.reviews * Self.prior.share) / (believed + Self.prior.reviews)
        // Ratings crowd the top of their scale; the fourth power spreads them out.
        let quality = (expected * expected) * (expected * expected)
        let reviews = Double(reviewCount ?? 0)
        let fame = reviews / (reviews + Self.halfPopularityReviews)
        return (units(weights.rating * quality), units(weights.popularity * fame * quality))
    }

    /// Half the weight at the usual price, and more below it. The root makes a halved price worth about as much in a
    /// dear town as in a cheap one.
    package func value(cost: Money, nights: Int, reference: Money) -> Int {
        let usual = Double(reference * nights)
        return units(weights.value / (1 + (Double(cost) / usual).squareRoot()))
    }

    package func proximity(meters: Int) -> Int {
        units(weights.proximity / (1 + (Double(meters) / Self.halfProximityMeters).squareRoot()))
    }

    /// What each word of a query earns by being in the title rather than only in the place.
    package func titleWordBonus(wordCount: Int) -> Int {
        Int(weights.text) / max(1, wordCount)
    }

    /// The most that the text of a forgiving search can give. It outweighs reviews, or a much-loved home that merely
    /// has a word beginning with "spa" would come before one with a spa.
    package var mostRelevance: Int { 7 * Int(weights.text) }

    private func units(_ exact: Double) -> Int { Int(exact.rounded()) }
}

/// What a score is the sum of. A nil part does not apply to the query.
package struct ScoreParts: Equatable, Sendable {
    package var rating: Int
    package var popularity: Int
    package var value: Int
    package var proximity: Int?
    package var text: Int?
    /// Those that apply to the listing.
    package var boosts: [Boost] = []

    package init(rating: Int, popularity: Int, value: Int, proximity: Int?, text: Int?) {
        self.rating = rating
        self.popularity = popularity
        self.value = value
        self.proximity = proximity
        self.text = text
    }

    package var sum: Int { rating + popularity + value + (proximity ?? 0) + boosts.reduce(text ?? 0) { $0 + $1.units } }
}
