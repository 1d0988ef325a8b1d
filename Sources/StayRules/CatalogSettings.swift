import StaySupport

/// What holds for a whole catalog.
package struct CatalogSettings: Equatable, Sendable {
    package static let defaultTaxRegion = "default"

    package var currency = Currency.usd
    package var serviceFee = Percent.zero
    /// Each region's rules, in the order in which a quote lists them.
    package var taxes: [String: [Surcharge]] = [:]
    /// The best possible rating. Nil is the least of 5, 10 and 100 that holds every rating.
    package var ratingScale: Rating?
    /// Where "today" is. With none, the clock plays no part in any answer.
    package var timeZone: TimeZoneRules?
    package var blurMeters = 0
    package var blurKey: String?
    package var ranking = RankingWeights()
    package var schema = Schema()
    /// These come before each listing's own.
    package var fees: [Surcharge] = []
    package var promotions: [Promotion] = []
    /// Nil if every amount is in `currency`. A snapshot may hold newer ones than its segments were built with.
    package var exchangeRates: ExchangeRates?
    /// Whether the catalog says `stayedgeFormat` 2, and so expects responses to have that format's members.
    package var statesFormat2 = false

    package init() {}

    package func taxRules(in region: String?) -> [Surcharge] {
        taxes[region ?? Self.defaultTaxRegion] ?? []
    }
}

/// How much each part counts in the `recommended` order: the `ranking` setting. Only the proportions matter.
package struct RankingWeights: Equatable, Sendable {
    /// Each weight is from 0 to this.
    package static let maxWeight = 1_000.0

    package var rating = 25.0
    package var popularity = 30.0
    package var value = 20.0
    package var proximity = 15.0
    package var text = 10.0

    /// Each weight under its name in the setting, in a fixed order.
    package static var parts: KeyValuePairs<String, WritableKeyPath<RankingWeights, Double>> {
        ["rating": \.rating, "popularity": \.popularity, "value": \.value, "proximity": \.proximity, "text": \.text]
    }

    package init() {}
}
