import StayModel
import StayRules
import StaySupport

/// Invented stays in real cities. Each listing is made when asked for, from the seed and its index alone, so the
/// collection takes no memory and can be read in any order.
package struct SyntheticCatalog: RandomAccessCollection, Sendable {
    /// The first days that leave room for a year of calendar.
    package static let firstDays =
        CalendarDay.supported.lowerBound...CalendarDay.supported.upperBound.advanced(by: -SampleYear.length - 7)

    package let settings: CatalogSettings
    package let startIndex = 0
    package let endIndex: Int
    private let seed: UInt64
    private let firstDay: CalendarDay
    private let year: SampleYear
    private let cities: WeightedOptions<City>

    /// With no `timeZone`, no answer from the catalog depends on the clock.
    package init(count: Int, seed: UInt64, firstDay: CalendarDay, timeZone: TimeZoneRules? = nil) {
        // One city for each thousand listings. Their sizes fall off with rank, as real markets' do.
        let chosen = Array(City.all.prefix(Swift.max(8, count / 1_000)))
        var settings = CatalogSettings()
        settings.serviceFee = Percent(whole: 14)
        settings.taxes = SampleTaxes.byRegion.filter { region, _ in
            region == CatalogSettings.defaultTaxRegion || chosen.contains { $0.taxRegion == region }
        }
        settings.timeZone = timeZone
        self.settings = settings
        self.seed = seed
        self.firstDay = firstDay
        endIndex = count
        year = SampleYear(from: firstDay)
        cities = WeightedOptions(chosen) { rank, _ in 1 / Double(rank + 4) }
    }

    package var content: CatalogContent { CatalogContent(settings: settings, listings: self) }

    package subscript(index: Int) -> Listing {
        var dice = Dice(seed: seed, stream: index)
        let city = cities.draw(with: &dice)
        let kind = PropertyKind.all.draw(with: &dice)
        let neighbourhood = dice.pick(city.neighbourhoods)
        let bedrooms = Swift.min(dice.roll(kind.bedrooms), dice.roll(kind.bedrooms))
        let standing = 1 + 0.16 * dice.bell()
        let wealth = standing * standing
        let amenities = SampleText.amenities(for: kind, wealth: wealth, with: &dice)
        let price = city.usualPrice * kind.priceFactor * (0.65 + 0.35 * Double(bedrooms)) * wealth

        var listing = Listing(id: .integer(Int64(index + 1)), position: index + 1, pricePerNight: dollars(price))
        listing.title = SampleText.title(
            for: kind, bedrooms: bedrooms, amenities: amenities, in: neighbourhood.name, with: &dice)
        listing.place = neighbourhood.place
        listing.category = kind.category
        listing.amenities = amenities.map(\.name)
        listing.bedrooms = bedrooms
        listing.guests = kind.isRoom ? dice.pick([1, 2, 2, 2, 3]) : Swift.max(2, 2 * bedrooms + dice.roll(-1...2))
        listing.location = city.location(in: neighbourhood, with: &dice)
        listing.taxRegion = city.taxRegion
        addReviews(to: &listing, with: &dice)
        addFees(to: &listing, of: kind, with: &dice)
        addStayRules(to: &listing.terms, with: &dice)
        let demand = dice.between(0.15, 0.55) + Swift.min(0.3, Double(listing.reviewCount ?? 0) / 500)
        listing.calendar = year.calendar(for: listing.terms, peakMonth: city.peakMonth, demand: demand, with: &dice)
        return listing
    }

    /// Most listings have few reviews, and the fewer they are, the further their average strays.
    private func addReviews(to listing: inout Listing, with dice: inout Dice) {
        let reviews = dice.chance(0.14) ? 0 : 1 + Int(700 * dice.fraction() * dice.fraction() * cube(dice.fraction()))
        listing.reviewCount = reviews
        guard reviews > 0 else { return }
        let quality = 4.95 - 0.9 * cube(dice.fraction()) - 0.12 * dice.fraction()
        let stars = Swift.min(5, quality + 0.45 * dice.bell() / Double(reviews).squareRoot())
        let average = (stars * Double(reviews)).rounded() / Double(reviews)
        listing.rating = Rating(millionths: Int((average * 100).rounded()) * 10_000)
    }

    private func addFees(to listing: inout Listing, of kind: PropertyKind, with dice: inout Dice) {
        let price = Double(listing.terms.pricePerNight) / 100
        func fee(_ low: Double, _ high: Double, _ dice: inout Dice) -> Money {
            5 * dollars(price * dice.between(low, high) / 5)
        }
        listing.terms.weekendPrice = dice.maybe(0.45) { dollars(price * $0.between(1.08, 1.35)) }
        listing.terms.cleaningFee = dice.maybe(kind.isRoom ? 0.35 : 0.85) { fee(0.15, 0.7, &$0) }
        if listing.guests > 2, dice.chance(0.4) {
            listing.terms.guestsIncluded = Swift.max(2, listing.guests / 2)
            listing.terms.extraGuestFee = fee(0.05, 0.15, &dice)
        }
        listing.terms.petsAllowed = dice.chance(0.22)
        if listing.terms.petsAllowed == true { listing.terms.petFee = dice.maybe(0.6) { fee(0.1, 0.35, &$0) } }
        listing.terms.weeklyDiscount = dice.maybe(0.5) { Percent(whole: $0.pick([5, 5, 8, 10, 10, 12, 15])) }
        listing.terms.monthlyDiscount = dice.maybe(0.4) { Percent(whole: $0.pick([15, 20, 20, 25, 30, 40])) }
    }

    private func addStayRules(to terms: inout Terms, with dice: inout Dice) {
        terms.minNights = dice.chance(0.04) ? 30 : dice.pick([1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 5])
        terms.maxNights = dice.maybe(terms.minNights == 30 ? 0 : 0.3) { $0.pick([14, 28, 28, 60, 90]) }
        terms.bookableUntil = dice.maybe(0.08) { firstDay.advanced(by: $0.pick([180, 270])) }
        let notice = dice.maybe(0.25) { $0.pick([1, 1, 2, 3, 7]) }
        if settings.timeZone != nil { terms.advanceNoticeDays = notice }
    }

    private func cube(_ value: Double) -> Double { value * value * value }
}
