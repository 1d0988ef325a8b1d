import StaySupport

/// What holds for a whole catalog.
package struct CatalogSettings: Equatable, Sendable {
    package static let defaultTaxRegion = "default"

    package var currency = Currency.usd
    package var serviceFee = Percent.zero
    /// Each region's rules, in the order in which a quote lists them.
    package var taxes: [String: [TaxRule]] = [:]
    /// The best possible rating. Nil is the least of 5, 10 and 100 that holds every rating.
    package var ratingScale: Rating?
    /// Where "today" is. With none, the clock plays no part in any answer.
    package var timeZone: TimeZoneRules?
    package var blurMeters = 0
    package var blurKey: String?
    package var ranking = RankingWeights()
    package var schema = Schema()

    package init() {}

    package func taxRules(in region: String?) -> [TaxRule] {
        taxes[region ?? Self.defaultTaxRegion] ?? []
    }
}

package struct TaxRule: Equatable, Sendable {
    package enum Charge: Equatable, Sendable {
        /// Of the subtotal.
        case percent(Percent)
        /// Already in the prices, as VAT is: shown, but not added.
        case includedPercent(Percent)
        case perStay(Money)
        case perNight(Money)
        case perGuestNight(Money)
    }

    package var name: String
    package var charge: Charge
    /// The most nights that a charge by the night counts.
    package var maxNights: Int?
    package var adultsOnly: Bool
    /// A stay this long or longer does not pay it.
    package var exemptFromNights: Int?

    package init(
        name: String, charge: Charge, maxNights: Int? = nil, adultsOnly: Bool = false, exemptFromNights: Int? = nil
    ) {
        self.name = name
        self.charge = charge
        self.maxNights = maxNights
        self.adultsOnly = adultsOnly
        self.exemptFromNights = exemptFromNights
    }

    package var isIncluded: Bool {
        if case .includedPercent = charge { true } else { false }
    }

    /// What a stay owes under this rule, or nil if it is exempt.
    package func amount(subtotal: Money, nights: Int, party: Party) -> Money? {
        guard nights < exemptFromNights ?? .max else { return nil }
        let taxedNights = min(nights, maxNights ?? nights)
        return switch charge {
        case .percent(let percent): percent.of(subtotal)
        case .includedPercent(let percent): percent.included(in: subtotal)
        case .perStay(let amount): amount
        case .perNight(let amount): amount * taxedNights
        case .perGuestNight(let amount): amount * taxedNights * (party.guests - (adultsOnly ? party.children : 0))
        }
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
