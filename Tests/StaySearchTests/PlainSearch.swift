import StayIndex
import StayModel
import StayPricing
import StayRules
import StaySearch
import StaySupport
import TestSupport

/// The rules of a search as a loop over listings, with no index, for the index to be held to.
struct PlainSearch {
    struct Result {
        let listing: Listing
        var pricePerNight: Money
        var total = 0
        /// What the score's value is of, in the listing's own currency.
        var cost = 0
        var meters = Int.max
        var score = 0
    }

    let listings: [Listing]
    let settings: CatalogSettings

    private let scores: PlainScore
    /// By position in `listings`, worked out once.
    private let tariffs: [Tariff]
    private let tokens: [(title: [[UInt8]], all: [[UInt8]])]

    init(listings: [Listing], settings: CatalogSettings, now: Int?) {
        self.listings = listings
        self.settings = settings

        scores = PlainScore(listings: listings, currency: settings.currency)
        tariffs = listings.map { Tariff($0, settings: settings, now: now) }
        tokens = listings.map { listing in
            var text = listing.title + " " + (listing[text: .place] ?? "")
            if case .text(let story) = listing["story", in: settings.schema] { text += " " + story }
            return (Folding.tokens(listing.title).map(\.bytes), Folding.tokens(text).map(\.bytes))
        }
    }

    func matches(_ query: SearchQuery) -> [Result] {
        let wanted = Folding.tokens(query.text)
        return listings.indices.compactMap { index in
            let listing = listings[index]
            guard listing.isActive, count(of: wanted, among: tokens[index].all) == wanted.count,
                hasFeatures(listing, query),
                var result = result(for: listing, tariff: tariffs[index], query)
            else { return nil }
            let nights = query.filter.stay(promoCode: nil)?.nights
            result.score = scores.score(
                of: listing, cost: result.cost, nights: nights ?? 1,
                meters: result.meters == .max ? nil : result.meters,
                titleShare: (count(of: wanted, among: tokens[index].title), of: wanted.count))
            return result
        }
    }

    func sorted(_ results: [Result], by order: [SortTerm]) -> [Result] {
        func key(_ result: Result) -> [Int] {
            order.flatMap { term -> [Int] in
                guard let key = term.key else {
                    let name = String(term.rawValue.prefix { $0 != ":" })
                    let stored = result.listing[name, in: settings.schema] ?? (name == "petsAllowed" ? .scalar(0) : nil)
                    guard case .scalar(let number) = stored else { return [.max] }
                    return [term.rawValue.hasSuffix(":desc") ? -number : number]
                }
                return switch key {
                case .recommended: [-result.score]
                case .priceLowToHigh: [result.pricePerNight]
                case .priceHighToLow: [-result.pricePerNight]
                case .totalLowToHigh: [result.total]
                case .totalHighToLow: [-result.total]
                case .guestRating: [-(result.listing.rating?.millionths ?? -1)]
                case .distance: [result.meters]
                case .name:
                    result.listing.title.isEmpty ? [256] : Self.nameKey(result.listing.title)
                }
            }
        }
        return results.map { ($0, key($0)) }
            .sorted { $0.1 == $1.1 ? $0.0.listing.id.precedes($1.0.listing.id) : $0.1.lexicographicallyPrecedes($1.1) }
            .map(\.0)
    }

    private func hasFeatures(_ listing: Listing, _ query: SearchQuery) -> Bool {
        let filter = query.filter
        let rating = listing.rating.map { Double($0.millionths) / 1e6 }
        let attributes = PlainAttributes(listing: listing, schema: settings.schema)
        guard filter.expressions.allSatisfy({ attributes.passes($0.root) }),
            filter.polygon.map({ isInside(listing.location, $0) }) ?? true
        else { return false }
        return listing[.guests] ?? 0 >= filter.party.guests && listing[.maxAdults] ?? .max >= filter.party.adults
            && (!filter.freeCancellation || listing[.freeCancellationDays] != nil)
            && (filter.pets == 0 || listing[flag: .petsAllowed] == true)
            && filter.ids?.contains(listing.id) ?? true
            && filter.minRating.map { rating ?? -1 >= $0 } ?? true
            && filter.minBedrooms.map { listing[.bedrooms] ?? -1 >= $0 } ?? true
            && filter.boundingBox.map { isInside(listing.location, $0) } ?? true
            && filter.requiredAmenities.allSatisfy { listing.amenities.map(Folding.label).contains(Folding.label($0)) }
            && (query.categories.isEmpty || query.categories.contains("All")
                || query.categories.map(Folding.label).contains(Folding.label(listing[text: .category] ?? "")))
    }

    private func isInside(_ location: Location?, _ box: BoundingBox) -> Bool {
        func units(_ degrees: Double) -> Int { Int((degrees * 1e6).rounded()) }
        guard let location, (units(box.south)...units(box.north)).contains(location.latitude) else { return false }
        let width = units(box.east) - units(box.west)
        let circle = 360_000_000
        return width >= circle || (location.longitude - units(box.west)).modulo(circle) <= width.modulo(circle)
    }

    private func isInside(_ location: Location?, _ polygon: [Coordinate]) -> Bool {
        guard let point = location?.coordinate else { return false }
        return (-3...3).contains { turn in
            let crossings = zip(polygon, polygon.dropFirst() + polygon.prefix(1)).count { start, end in
                let share = (point.latitude - start.latitude) / (end.latitude - start.latitude)
                return (start.latitude > point.latitude) != (end.latitude > point.latitude)
                    && point.longitude + Double(turn * 360) < start.longitude + share
                        * (end.longitude - start.longitude)
            }
            return crossings % 2 == 1
        }
    }

    private func count(of wanted: [Folding.Token], among own: [[UInt8]]) -> Int {
        wanted.enumerated().count { position, word in
            own.contains {
                word.isUnspaced
                    ? $0.firstRange(of: word.bytes) != nil
                    : position == wanted.count - 1 ? $0.starts(with: word.bytes) : $0 == word.bytes
            }
        }
    }

    func currency(of query: SearchQuery) -> Currency { query.currency.map { Currency($0) } ?? settings.currency }

    private func result(for listing: Listing, tariff: Tariff, _ query: SearchQuery) -> Result? {
        let filter = query.filter
        let own = tariff.terms.pricePerNight
        guard
            let conversion = Conversion(
                from: listing.currency ?? settings.currency, to: currency(of: query), at: settings.exchangeRates)
        else { return nil }
        func isWithin(_ money: Money, _ low: Amount?, _ high: Amount?) -> Bool {
            let amount = conversion.target.amount(money)
            return amount >= low ?? 0 && amount <= high ?? amount
        }
        var result = Result(listing: listing, pricePerNight: own, cost: own)
        result.meters = filter.near.flatMap { listing.location?.meters(from: $0) } ?? .max
        guard filter.radiusKm.map({ Double(result.meters) <= $0 * 1_000 }) ?? true else { return nil }
        if let stay = filter.stay(promoCode: query.promoCode.flatMap { PromoCode($0) }) {
            guard let bill = tariff.with(listing.calendar, during: stay.window).cheapestBill(for: stay) else {
                return nil
            }
            result.cost = bill.total
            result.total = Int(clamping: conversion.convert(bill.total))
            result.pricePerNight = tariff.pricePerNight(of: bill)
            guard isWithin(result.total, filter.minTotal, filter.maxTotal) else { return nil }
        }
        result.pricePerNight = Int(clamping: conversion.convert(price: result.pricePerNight, ofListingAt: own))
        return isWithin(result.pricePerNight, filter.minPrice, filter.maxPrice) ? result : nil
    }
}

extension PlainSearch {
    /// A number stands where a digit would, and then counts by its value.
    fileprivate static func nameKey(_ title: String) -> [Int] {
        var key: [Int] = []
        var isInNumber = false
        for byte in Folding.fold(title).map(Int.init) {
            let isDigit = (48...57).contains(byte)
            if !isInNumber || !isDigit { key += isDigit ? [48, 0] : [byte] }
            if isDigit { key[key.count - 1] = key[key.count - 1] * 10 + byte - 48 }
            isInNumber = isDigit
        }
        return key + [-1]
    }
}
