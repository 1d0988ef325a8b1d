import StayRules

/// A currency that the generator prices some cities in, at an invented but plausible rate.
struct SampleMarket: Sendable {
    let currency: Currency
    /// To the dollar, in hundredths.
    private let rate: Int
    /// Tax regions and cities.
    private let places: [String]
    let timeZone: String

    static let all = [
        SampleMarket("EUR", 92, "france,rome,italy,spain,germany,amsterdam", "Europe/Paris"),
        SampleMarket("EUR", 92, "portugal", "Europe/Lisbon"),
        SampleMarket("EUR", 92, "greece", "Europe/Athens"),
        SampleMarket("GBP", 78, "London,Edinburgh", "Europe/London"),
        SampleMarket("JPY", 15_137, "japan", "Asia/Tokyo"),
        SampleMarket("CAD", 137, "canada", "America/Toronto"),
        SampleMarket("MXN", 1_842, "mexico", "America/Mexico_City"),
        SampleMarket("AED", 367, "emirates", "Asia/Dubai"),
        SampleMarket("SEK", 1_054, "Stockholm", "Europe/Stockholm"),
        SampleMarket("THB", 3_410, "Bangkok", "Asia/Bangkok"),
        SampleMarket("AUD", 152, "Sydney,Melbourne", "Australia/Sydney"),
    ]

    static var rates: ExchangeRates {
        let others = all.map { ($0.currency, $0.rate * (ExchangeRates.one / 100)) }
        return ExchangeRates(Dictionary(others + [(.usd, ExchangeRates.one)]) { $1 })
    }

    private init(_ code: String, _ rate: Int, _ places: String, _ timeZone: String) {
        currency = Currency(code: code) ?? .usd
        self.rate = rate
        self.places = places.split(separator: ",").map(String.init)
        self.timeZone = timeZone
    }

    /// Nil where prices stay in dollars.
    static func of(_ place: String) -> SampleMarket? { all.first { $0.places.contains(place) } }

    /// An amount in cents as a host there would set it: whole, if it is whole.
    func local(_ cents: Money) -> Money {
        let step = cents % 100 == 0 ? currency.wholeUnit : 1
        return cents == 0 ? 0 : max(1, (cents * rate * currency.wholeUnit / step + 5_000) / 10_000) * step
    }

    func local(_ rule: Surcharge) -> Surcharge {
        var local = rule
        switch rule.charge {
        case .perStay(let cents): local.charge = .perStay(self.local(cents))
        case .perNight(let cents): local.charge = .perNight(self.local(cents))
        case .perGuest(let cents): local.charge = .perGuest(self.local(cents))
        case .perGuestNight(let cents): local.charge = .perGuestNight(self.local(cents))
        case .percent, .includedPercent: break
        }
        return local
    }

    /// Moves a listing that is in dollars into this currency.
    func convert(_ listing: inout Listing) {
        listing.currency = currency
        convertAmounts(of: &listing)
    }

    private func convertAmounts(of listing: inout Listing) {
        for field in StandardField.allCases where field.field.type.isAmount {
            listing[field] = listing[field].map(local)
        }
        for index in listing.roomTypes.indices { convertAmounts(of: &listing.roomTypes[index]) }
        for index in listing.ratePlans.indices { convertAmounts(of: &listing.ratePlans[index]) }
        for (plan, entries) in listing.planCalendars {
            for index in entries.indices {
                listing.planCalendars[plan]?[index].rules.price = entries[index].rules.price.map(local)
            }
        }
        for index in listing.calendar.indices {
            listing.calendar[index].rules.price = listing.calendar[index].rules.price.map(local)
        }
        listing.rules.fees = listing.rules.fees.map(local)
        listing.rules.childPrices = listing.rules.childPrices.map {
            ChildPrice(maxAge: $0.maxAge, perNight: local($0.perNight))
        }
        for (index, promotion) in listing.rules.promotions.enumerated() {
            if case .amount(let cents) = promotion.reduction {
                listing.rules.promotions[index].reduction = .amount(local(cents))
            }
        }
    }
}
