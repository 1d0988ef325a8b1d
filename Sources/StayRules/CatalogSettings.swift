import StayModel
import StaySupport
import StaySystem

/// What holds for a whole catalog.
package struct CatalogSettings: Equatable, Sendable {
    package static let defaultTaxRegion = "default"

    package var currency = Currency.usd
    package var serviceFee = Percent.zero
    /// Each region's rules, in the order in which a quote lists them.
    package var taxes: [String: [Surcharge]] = [:]
    /// The best possible rating. Nil is the least of 5, 10 and 100 that holds every rating.
    package var ratingScale: Rating?
    /// Where "today" is.
    package var timeZone: TimeZoneRules?
    /// In place of the clock, for tests and old data.
    package var today: CalendarDay?
    package var blurMeters = 0
    package var blurKey: String?
    package var ranking = RankingWeights()
    package var boosts: [Boost] = []
    /// The name of a field of `schema` that has one value. Few of the first recommended listings share a value of it.
    package var varyBy: String?
    /// ISO 639 codes, the main one first.
    package var languages: [String] = []
    /// Groups of phrases that mean the same.
    package var synonyms: [[String]] = []
    /// Each is a wish, and then the amenities that serve it.
    package var wishes: [[String]] = []
    package var schema = Schema()
    /// These come before each listing's own.
    package var fees: [Surcharge] = []
    package var promotions: [Promotion] = []
    /// Nil if every amount is in `currency`. A snapshot may hold newer ones than its segments were built with.
    package var exchangeRates: ExchangeRates?

    package init() {}

    /// Those whose stems and stop words count.
    package var textLanguages: [String] { languages.isEmpty ? ["en"] : languages }

    package var allWishes: Wishes { wishes.isEmpty ? .usual : Wishes(adding: wishes) }

    package func now(by clock: () -> Int = secondsSince1970) -> Now { today.map(Now.pinned) ?? .time(clock()) }

    package func taxRules(in region: String?) -> [Surcharge] {
        taxes[region ?? Self.defaultTaxRegion] ?? []
    }
}

/// Points that the listings which pass a filter gain in the `recommended` order, under a name that marks them.
package struct Boost: Equatable, Sendable {
    package static let points = -100...100

    package let name: String
    package let filter: FilterExpression
    /// Its points, in a score's units. It may be negative.
    package let units: Int

    package init(name: String, filter: FilterExpression, units: Int) {
        self.name = name
        self.filter = filter
        self.units = units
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
