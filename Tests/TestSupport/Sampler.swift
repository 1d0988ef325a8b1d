import StayModel
import StayRules
import StaySupport

/// Seeded catalogs and queries that lean on the edges: ties, odd cents, huge prices, overlaps, far dates, the poles.
package struct Sampler {
    package static let firstDay = day("2028-02-01")

    private static let places: [(name: String, latitude: Int, longitude: Int)] = [
        ("São Paulo", -23_550_000, -46_630_000), ("Malmö", 55_600_000, 13_000_000), ("香港尖沙咀", 22_300_000, 114_170_000),
        ("Taveuni", -16_800_000, 179_990_000), ("North Pole", 89_990_000, 0), ("Greenwich", 51_480_000, 0),
    ]
    private static let words = ["Cozy", "Café", "loft", "Straße", "sea-view", "海景公寓", "タワービューの部屋です", "\"q\"\\\n"]
    private static let texts = [
        "cafe", "coz", "strasse lo", "sea view", "海景", "尖沙", "ビューの部屋です", "ビューの部屋でした", "malmo c", "cozy orch",
    ]
    private static let amenities = ["WiFi", "Wi-Fi", "Kitchen", "Pool", "Pool table", "Crèche"]
    private static let categories = ["Cabins", "Tiny homes", "Châteaux"]

    package var random: SeededRandom

    private let isOneCity: Bool
    private let hasPriceRules: Bool

    /// - Parameter isOneCity: Puts every listing in one place, with no far dates, so that tiles fill and index quickly.
    package init(seed: UInt64, isOneCity: Bool = false, hasPriceRules: Bool = false) {
        self.hasPriceRules = hasPriceRules
        random = SeededRandom(seed: seed)
        self.isOneCity = isOneCity
    }

    private mutating func place() -> (name: String, latitude: Int, longitude: Int) {
        isOneCity ? Self.places[1] : pick(Self.places)
    }

    package mutating func settings() -> CatalogSettings {
        var settings = CatalogSettings()
        settings.currency = Currency(code: pick(["USD", "JPY", "KWD"])) ?? .usd
        settings.serviceFee = Percent(millionths: pick([0, 142_000]))
        settings.taxes = [
            "default": [Surcharge(name: "Sales", charge: .percent(Percent(millionths: 88_750)), exemptFromNights: 30)],
            "city": [
                Surcharge(name: "VAT", charge: .includedPercent(Percent(millionths: 100_000))),
                Surcharge(name: "Tourist", charge: .perGuestNight(350), maxNights: 7, adultsOnly: true),
                Surcharge(name: "Room", charge: .perNight(200), exemptFromNights: 5),
                Surcharge(name: "Entry", charge: .perStay(125)),
            ],
        ]
        settings.schema = Self.schema
        if hasPriceRules { addPriceRules(to: &settings) }
        return settings
    }

    package mutating func listings(_ count: Int) -> [Listing] { (1...count).map { listing($0) } }

    /// The same `number` always has the same id.
    package mutating func listing(_ number: Int) -> Listing {
        let id: ListingID = number % 4 == 0 ? .string("s\(number)") : .integer(Int64(number))
        let place = place()
        let title = (0..<between(0...3)).map { _ in pick(Self.words) }
        var listing = Listing(
            id: id, position: between(0...2_000), pricePerNight: money())
        listing.title = title.joined(separator: " ")
        listing[text: .place] = maybe(0.9, place.name)
        listing[text: .category] = maybe(0.9, pick(Self.categories))
        listing.amenities = Self.amenities.filter { _ in chance(0.5) } + (chance(0.02) ? ["Helipad"] : [])
        listing[.guests] = between(1...8)
        listing[.bedrooms] = maybe(0.8, between(0...4))
        listing.rating = maybe(0.8, Rating(millionths: between(40...50) * 100_000))
        listing[.reviewCount] = maybe(0.8, between(0...300))
        listing[text: .taxRegion] = maybe(0.3, "city")
        listing[flag: .active] = maybe(0.05, chance(0.5))
        let longitude = (place.longitude + between(-50...50) * 1_000 + 180_000_000).modulo(360_000_000) - 180_000_000
        let latitude = min(90_000_000, place.latitude + between(-50...50) * 1_000)
        listing.location = maybe(0.95, Location(latitude: latitude, longitude: longitude))
        varyTerms(of: &listing)
        listing.calendar = (0..<between(0...6)).map { _ in entry() }
        addAttributes(to: &listing)
        if hasPriceRules { addPriceRules(to: &listing) }
        return listing
    }

    package mutating func query(for listings: [Listing], in currency: Currency) -> SearchQuery {
        var filter = Filter()
        let prices = [pick(listings), pick(listings)].map(\.terms.pricePerNight).sorted()
        filter.minPrice = maybe(0.15, currency.amount(prices[0]))
        filter.maxPrice = maybe(0.3, currency.amount(prices[1]))
        filter.minGuests = pick([1, 1, 1, 2, 3, 6])
        filter.children = maybe(0.3, between(0...filter.minGuests - 1)) ?? 0
        filter.pets = chance(0.1) ? 1 : 0
        filter.requiredAmenities = chance(0.3) ? [pick(Self.amenities + ["wifi", "helipad", "Moat"])] : []
        filter.minRating = maybe(0.1, pick([0, 4.1, 4.55, 5]))
        filter.minBedrooms = maybe(0.1, between(0...5))
        filter.ids = maybe(0.05, Set((0..<40).map { _ in pick(listings).id }))
        var sorts: [SortTerm] = [.recommended, .priceLowToHigh, .priceHighToLow, .guestRating, .name]
        if chance(0.65) {
            let nights = pick([1, 2, 3, 3, 7, 9, 28, 40])
            let checkIn = Self.firstDay.advanced(by: chance(0.85) ? between(-20...70) : pick([-400, 3_000, 60_000]))
            filter.nights = nights < 10 ? maybe(0.4, nights) : nil
            filter.dateRange = DateRange(
                checkIn: checkIn, nights: nights + (filter.nights == nil ? 0 : pick([6, 6, 19, 45])))
            filter.minTotal = maybe(0.1, currency.amount(prices[0] * nights))
            filter.maxTotal = maybe(0.3, currency.amount(prices[1] * nights * 2))
            sorts += [.totalLowToHigh, .totalLowToHigh, .totalHighToLow]
        }
        addGeography(to: &filter)
        if filter.near != nil { sorts += [.distance, .distance] }
        var query = SearchQuery(
            filter: filter, text: maybe(0.2, pick(Self.texts)) ?? "",
            categories: chance(0.2) ? [pick(Self.categories), pick(["All", "chateaux", "Igloos"])] : [],
            sort: Array(sorts.shuffled(using: &random).prefix(pick([1, 1, 2, 3]))).reduce(into: []) {
                if !$0.contains($1) { $0.append($1) }
            })
        query.match = .exact
        addAttributes(to: &query)
        if hasPriceRules { addPriceRules(to: &query) }
        return query
    }

    package mutating func between(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &random) }
    package mutating func chance(_ probability: Double) -> Bool {
        Double.random(in: 0..<1, using: &random) < probability
    }
    package mutating func pick<Value>(_ values: [Value]) -> Value { values[between(0...values.count - 1)] }

    mutating func maybe<Value>(_ probability: Double, _ value: Value) -> Value? {
        chance(probability) ? value : nil
    }

    mutating func money() -> Money {
        if chance(0.02) { return pick([Limits.maxAmount, Limits.maxAmount - 1, 1 << 24, 1 << 24 + 1, 1]) }
        return pick([between(1...60_000), 10_000, 1_999, between(1...600) * 100, between(1...60) * 1_000])
    }

    private mutating func varyTerms(of listing: inout Listing) {
        listing[.weekendPrice] = maybe(0.4, money())
        listing[.cleaningFee] = maybe(0.5, money())
        listing[.petFee] = maybe(0.4, money())
        listing[flag: .petsAllowed] = maybe(0.6, chance(0.8))
        listing[.guestsIncluded] = maybe(0.4, between(0...4))
        listing[.extraGuestFee] = maybe(0.4, between(0...3_000))
        listing[.weeklyDiscountPercent] = maybe(0.4, pick([50_000, 125_000, 999_999, 1_000_000]))
        listing[.monthlyDiscountPercent] = maybe(0.4, pick([0, 333_000]))
        listing[.minNights] = maybe(0.3, pick([2, 3, 8, 10, 28, 35, 400]))
        listing[.maxNights] = maybe(0.2, pick([2, 28, 1_125]))
        listing[day: .bookableFrom] = maybe(0.1, Self.firstDay.advanced(by: pick([between(0...30), -2_000])))
        listing[day: .bookableUntil] = maybe(0.2, Self.firstDay.advanced(by: pick([between(40...70), 3_002])))
        listing[.advanceNoticeDays] = maybe(0.2, between(0...10))
    }

    private mutating func entry() -> CalendarEntry {
        let start = Self.firstDay.advanced(by: isOneCity || chance(0.98) ? between(-5...60) : pick([-402, 2_999]))
        let rules = DayRules(
            blocked: chance(0.3), price: maybe(0.4, money()), minNights: maybe(0.15, pick([1, 2, 5, 9, 10])),
            maxNights: maybe(0.15, between(2...30)), noCheckIn: chance(0.1), noCheckOut: chance(0.1))
        let end = chance(0.02) ? pick([day("2199-01-01"), day("2300-01-01")]) : start.advanced(by: between(0...9))
        return CalendarEntry(start: start, end: end, rules: rules)
    }

    private mutating func addGeography(to filter: inout Filter) {
        let place = place()
        let north = Double(place.latitude) / 1e6
        let east = Double(place.longitude) / 1e6
        if chance(0.2) {
            let turn = pick([0, 0, 360, -720.0])
            let width = pick([0.01, 0.05, 200, 360])
            let west = east - 0.02 + turn
            filter.boundingBox = BoundingBox(
                west: west, south: north - pick([0.03, 60]),
                east: west + width - (width < 360 && chance(0.3) ? 360 : 0),
                north: min(90, north + 0.02))
        }
        if chance(0.15) {
            let turn = pick([0, 0, -360, 720.0])
            let reach = pick([60, 60, 2_000])
            // The odd last digits keep listings off the outline, where a plain search in floats could go either way.
            filter.polygon = (0..<between(3...9)).map { _ in
                Coordinate(
                    latitude: min(90, north + Double(between(-reach...reach)) / 1e3) - 91e-6,
                    longitude: east + turn + Double(between(-reach...reach)) / 1e3 + 37e-6)
            }
        }
        guard chance(0.3) else { return }
        filter.near =
            chance(0.8)
            ? Coordinate(latitude: north, longitude: east) : Coordinate(latitude: -north, longitude: 180 - abs(east))
        filter.radiusKm = maybe(0.5, pick([2.5, 6, 9_000, 20_015]))
    }
}
