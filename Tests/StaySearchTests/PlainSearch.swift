import StayModel
import StayRules
import StaySearch
import StaySupport

/// The rules of a search as a loop over listings, with no index, for the index to be held to.
struct PlainSearch {
    struct Result {
        let listing: Listing
        var pricePerNight: Money
        var total = 0
        var meters = Int.max
        var score = 0
    }

    let listings: [Listing]
    let settings: CatalogSettings
    var today: CalendarDay?

    func matches(_ query: SearchQuery) -> [Result] {
        listings.filter { $0.isActive && hasFeatures($0, query) && hasText($0, query.text) }
            .compactMap { result(for: $0, query.filter) }
    }

    static func sorted(_ results: [Result], by sort: [SortKey]) -> [Result] {
        func key(_ result: Result) -> [Int] {
            sort.flatMap { key -> [Int] in
                switch key {
                case .recommended: [-result.score]
                case .priceLowToHigh: [result.pricePerNight]
                case .priceHighToLow: [-result.pricePerNight]
                case .totalLowToHigh: [result.total]
                case .totalHighToLow: [-result.total]
                case .guestRating: [-(result.listing.rating?.millionths ?? -1)]
                case .distance: [result.meters]
                case .name:
                    result.listing.title.isEmpty ? [256] : Folding.fold(result.listing.title).map(Int.init) + [-1]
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
        return listing.guests >= filter.minGuests
            && (filter.pets == 0 || listing.terms.petsAllowed == true)
            && filter.ids?.contains(listing.id) ?? true
            && filter.minRating.map { rating ?? -1 >= $0 } ?? true
            && filter.minBedrooms.map { listing.bedrooms ?? -1 >= $0 } ?? true
            && filter.boundingBox.map { isInside(listing.location, $0) } ?? true
            && filter.requiredAmenities.allSatisfy { listing.amenities.map(Folding.label).contains(Folding.label($0)) }
            && (query.categories.isEmpty || query.categories.contains("All")
                || query.categories.map(Folding.label).contains(Folding.label(listing.category ?? "")))
    }

    private func isInside(_ location: Location?, _ box: BoundingBox) -> Bool {
        func units(_ degrees: Double) -> Int { Int((degrees * 1e6).rounded()) }
        guard let location, (units(box.south)...units(box.north)).contains(location.latitude) else { return false }
        let width = units(box.east) - units(box.west)
        let circle = 360_000_000
        return width >= circle || (location.longitude - units(box.west)).modulo(circle) <= width.modulo(circle)
    }

    private func hasText(_ listing: Listing, _ text: String) -> Bool {
        let wanted = Folding.tokens(text)
        let own = wanted.isEmpty ? [] : Folding.tokens(listing.title + " " + (listing.place ?? "")).map(\.bytes)
        return wanted.enumerated().allSatisfy { position, word in
            own.contains {
                word.isUnspaced
                    ? $0.firstRange(of: word.bytes) != nil
                    : position == wanted.count - 1 ? $0.starts(with: word.bytes) : $0 == word.bytes
            }
        }
    }

    private func result(for listing: Listing, _ filter: Filter) -> Result? {
        func isWithin(_ money: Money, _ low: Amount?, _ high: Amount?) -> Bool {
            let amount = settings.currency.amount(money)
            return amount >= low ?? 0 && amount <= high ?? amount
        }
        var result = Result(listing: listing, pricePerNight: listing.terms.pricePerNight)
        result.meters = filter.near.flatMap { listing.location?.meters(from: $0) } ?? .max
        guard filter.radiusKm.map({ Double(result.meters) <= $0 * 1_000 }) ?? true else { return nil }
        if let stay = filter.stay(today: today) {
            let tariff = Tariff(
                terms: listing.terms, schedule: Schedule(listing.calendar), serviceFee: settings.serviceFee,
                taxes: settings.taxRules(in: listing.taxRegion))
            guard let bill = tariff.cheapestBill(for: stay), isWithin(bill.total, filter.minTotal, filter.maxTotal)
            else {
                return nil
            }
            result.total = bill.total
            result.pricePerNight = tariff.pricePerNight(of: bill, in: settings.currency)
        }
        return isWithin(result.pricePerNight, filter.minPrice, filter.maxPrice) ? result : nil
    }
}
