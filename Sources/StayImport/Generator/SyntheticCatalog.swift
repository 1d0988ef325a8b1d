import StayModel
import StayRules
import StaySupport
import StayWriting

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
    private let prices: SamplePrices?
    private let hotels: SampleHotels?
    private let rates: SampleRates?

    /// With no `timeZone`, its `today` is `firstDay`, so that no answer depends on the clock.
    package init(
        count: Int, seed: UInt64, firstDay: CalendarDay, timeZone: TimeZoneRules? = nil, hasPriceRules: Bool = false,
        hasRates: Bool = false, hotelPercent: Int = 0, languages: [String] = []
    ) {
        // One city for each thousand listings. Their sizes fall off with rank, as real markets' do.
        let chosen = Array(City.all.prefix(Swift.max(8, count / 1_000)))
        var settings = CatalogSettings()
        settings.serviceFee = Percent(whole: 14)
        settings.taxes = SampleTaxes.byRegion.filter { region, _ in
            region == CatalogSettings.defaultTaxRegion || chosen.contains { $0.taxRegion == region }
        }
        settings.timeZone = timeZone
        settings.today = timeZone == nil ? firstDay : nil
        settings.schema = hotelPercent > 0 ? SampleHotels.schema : UsualAttributes.schema
        settings.languages = languages
        if hasPriceRules { SamplePrices.add(to: &settings) }
        prices = hasPriceRules ? SamplePrices(firstDay: firstDay, hasTimeZone: timeZone != nil) : nil
        self.settings = settings
        self.seed = seed
        self.firstDay = firstDay
        endIndex = count
        year = SampleYear(from: firstDay)
        rates = hasRates ? SampleRates(year: year) : nil
        hotels =
            hotelPercent > 0
            ? SampleHotels(share: Double(hotelPercent) / 100, year: year, hasTimeZone: timeZone != nil) : nil
        cities = WeightedOptions(chosen) { rank, _ in 1 / Double(rank + 4) }
    }

    package var content: CatalogContent {
        CatalogContent(
            settings: settings, hasPriceRules: prices != nil || hotels != nil, hasRates: rates != nil,
            hasHotels: hotels != nil, listings: self)
    }

    package subscript(index: Int) -> Listing {
        var dice = Dice(seed: seed, stream: index)
        let city = cities.draw(with: &dice)
        var listing = hotel(at: index, in: city, with: &dice) ?? home(at: index, in: city, with: &dice)
        prices?.add(to: &listing, in: city, with: &dice)
        rates?.add(to: &listing, in: city, with: &dice)
        return listing
    }

    private func hotel(at index: Int, in city: City, with dice: inout Dice) -> Listing? {
        guard let hotels, dice.chance(hotels.share) else { return nil }
        var hotel = hotels.hotel(number: index + 1, in: city, with: &dice)
        addReviews(to: &hotel, with: &dice)
        return hotel
    }

    private func home(at index: Int, in city: City, with dice: inout Dice) -> Listing {
        let kind = PropertyKind.all.draw(with: &dice)
        let neighbourhood = dice.pick(city.neighbourhoods)
        let bedrooms = Swift.min(dice.roll(kind.bedrooms), dice.roll(kind.bedrooms))
        let standing = 1 + 0.16 * dice.bell()
        let wealth = standing * standing
        let amenities = SampleText.amenities(for: kind, wealth: wealth, with: &dice)
        let price = city.usualPrice * kind.priceFactor * (0.65 + 0.35 * Double(bedrooms)) * wealth

        var listing = Listing(id: .integer(Int64(index + 1)), position: index + 1, pricePerNight: dollars(price))
        listing[text: .title] = SampleText.title(
            for: kind, bedrooms: bedrooms, amenities: amenities, in: neighbourhood.name, with: &dice)
        listing[text: .place] = neighbourhood.place
        listing[text: .category] = kind.category
        listing.amenities = amenities.map(\.name)
        listing[.bedrooms] = bedrooms
        let guests = kind.isRoom ? dice.pick([1, 2, 2, 2, 3]) : Swift.max(2, 2 * bedrooms + dice.roll(-1...2))
        listing[.guests] = guests
        listing.location = city.location(in: neighbourhood, with: &dice)
        listing[text: .taxRegion] = city.taxRegion
        addReviews(to: &listing, with: &dice)
        addFees(to: &listing, of: kind, with: &dice)
        addStayRules(to: &listing, with: &dice)
        let demand = dice.between(0.15, 0.55) + Swift.min(0.3, Double(listing[.reviewCount] ?? 0) / 500)
        listing.calendar = year.calendar(for: listing, peakMonth: city.peakMonth, demand: demand, with: &dice)
        attributes(of: listing, kind: kind, in: neighbourhood, with: &dice).add(to: &listing, in: settings.schema)
        return listing
    }

    private func attributes(
        of listing: Listing, kind: PropertyKind, in neighbourhood: City.Neighbourhood, with dice: inout Dice
    ) -> UsualAttributes {
        let bedrooms = listing[.bedrooms] ?? 0
        let halfBathrooms = 2 + dice.roll(0...Swift.max(1, 2 * bedrooms - 2))
        let beds = Swift.max(1, bedrooms) + dice.roll(0...(listing[.guests] ?? 1) / 3)
        return UsualAttributes(
            bathrooms: dice.maybe(0.97) { _ in halfBathrooms * 500_000 }, beds: beds,
            instantBook: dice.chance(kind.isRoom ? 0.6 : 0.35), neighbourhood: neighbourhood.name,
            propertyType: !kind.isRoom ? "Entire place" : dice.chance(0.06) ? "Shared room" : "Private room")
    }

    /// Most listings have few reviews, and the fewer they are, the further their average strays.
    private func addReviews(to listing: inout Listing, with dice: inout Dice) {
        let reviews = dice.chance(0.14) ? 0 : 1 + Int(700 * dice.fraction() * dice.fraction() * cube(dice.fraction()))
        listing[.reviewCount] = reviews
        guard reviews > 0 else { return }
        let quality = 4.95 - 0.9 * cube(dice.fraction()) - 0.12 * dice.fraction()
        let stars = Swift.min(5, quality + 0.45 * dice.bell() / Double(reviews).squareRoot())
        let average = (stars * Double(reviews)).rounded() / Double(reviews)
        listing[.rating] = Int((average * 100).rounded()) * 10_000
    }

    private func addFees(to listing: inout Listing, of kind: PropertyKind, with dice: inout Dice) {
        let price = Double(listing[.pricePerNight] ?? 0) / 100
        func fee(_ low: Double, _ high: Double, _ dice: inout Dice) -> Money {
            5 * dollars(price * dice.between(low, high) / 5)
        }
        listing[.weekendPrice] = dice.maybe(0.45) { dollars(price * $0.between(1.08, 1.35)) }
        listing[.cleaningFee] = dice.maybe(kind.isRoom ? 0.35 : 0.85) { fee(0.15, 0.7, &$0) }
        if (listing[.guests] ?? 1) > 2, dice.chance(0.4) {
            listing[.guestsIncluded] = Swift.max(2, (listing[.guests] ?? 1) / 2)
            listing[.extraGuestFee] = fee(0.05, 0.15, &dice)
        }
        listing[flag: .petsAllowed] = dice.chance(0.22)
        if listing[flag: .petsAllowed] == true { listing[.petFee] = dice.maybe(0.6) { fee(0.1, 0.35, &$0) } }
        listing[.weeklyDiscountPercent] = dice.maybe(0.5) {
            Percent(whole: $0.pick([5, 5, 8, 10, 10, 12, 15])).millionths
        }
        listing[.monthlyDiscountPercent] = dice.maybe(0.4) {
            Percent(whole: $0.pick([15, 20, 20, 25, 30, 40])).millionths
        }
    }

    private func addStayRules(to listing: inout Listing, with dice: inout Dice) {
        listing[.minNights] = dice.chance(0.04) ? 30 : dice.pick([1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 5])
        listing[.maxNights] = dice.maybe(listing[.minNights] == 30 ? 0 : 0.3) { $0.pick([14, 28, 28, 60, 90]) }
        listing[day: .bookableUntil] = dice.maybe(0.08) { firstDay.advanced(by: $0.pick([180, 270])) }
        let notice = dice.maybe(0.25) { $0.pick([1, 1, 2, 3, 7]) }
        if settings.timeZone != nil { listing[.advanceNoticeDays] = notice }
    }

    private func cube(_ value: Double) -> Double { value * value * value }
}
