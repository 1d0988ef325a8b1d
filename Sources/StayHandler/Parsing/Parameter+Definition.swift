import StayModel
import StayRules
import StaySearch

extension Parameter {
    var definition: Definition { Self.definitions[rawValue] }

    private static let definitions = allCases.map(define)

    private static func define(_ parameter: Parameter) -> Definition {
        typealias Most = SearchLimits
        let count = ValueKind.whole(0...Most.maxGuests)
        let days = CalendarDay.supported

        switch parameter {
        case .q:
            let summary = """
                Up to \(Most.maxWords) words to find, whatever their case or accents. The last may be unfinished.
                """
            return Definition(.words, "canal", summary) { $0.query.text = $1 }
        case .match:
            let summary = """
                `exact` needs each word in `title`, `place` or a `text` attribute. `forgiving` also searches the area, \
                category and amenities, knows stems, synonyms, filler, wishes and negation, mends typos, and leaves \
                out words if it must. It is the default.
                """
            return Definition(.match, "exact", summary) { $0.query.match = $1 }
        case .interpret:
            return Definition(
                .flag, false, "Takes the party, pets, rooms, dates, budget and order out of an English `q`."
            ) {
                $0.interprets = $1
            }
        case .category:
            return Definition(listOf: .text, atMost: Most.maxCategories, ["Loft"], "Any of these. `All` turns it off.")
            {
                $0.query.categories = Set($1)
            }
        case .minPrice:
            return Definition(.amount, 50, "The least `pricePerNight`. With dates, that is the stay's average.") {
                $0.query.filter.minPrice = $1
            }
        case .maxPrice: return Definition(.amount, 200, "The most `pricePerNight`.") { $0.query.filter.maxPrice = $1 }
        case .minGuests:
            return Definition(count, 2, "The size of the party, infants not counted; 0 is 1.") { $0.minGuests = $1 }
        case .guests: return Definition(count, nil, "Stands for `minGuests`, if that is absent.") { $0.guests = $1 }
        case .adults:
            return Definition(count, nil, "With `children`, the party, if nothing else gives its size.") {
                $0.adults = $1
            }
        case .children:
            return Definition(count, 0, "How many of `minGuests` are children, for taxes on adults.") {
                $0.query.filter.children = $1
            }
        case .occupancy:
            let summary = """
                One room's adults and then its children's ages, as in `2-4,11`, in place of `minGuests` and `children`.
                """
            return Definition(each: .occupancy, atMost: Most.maxRooms, nil, summary) { $0.query.filter.occupancy = $1 }
        case .rooms:
            let summary = """
                Divides one party of up to \(Most.maxDividedGuests) among rooms, with an adult in each. A hotel is shown \
                with its cheapest division, in the fewest rooms on a tie. A listing without room types takes everyone.
                """
            return Definition(.rooms, nil, summary) { $0.query.filter.rooms = $1 }
        case .freeCancellation:
            return Definition(.flag, false, "Keeps the stays that can still be cancelled for free.") {
                $0.query.filter.freeCancellation = $1
            }
        case .pets:
            return Definition(count, 0, "Above 0, keeps listings with `petsAllowed` and adds the pet fees.") {
                $0.query.filter.pets = $1
            }
        case .requiredAmenities:
            let summary = "All of these. Only letters and digits count, in any case, so `wi-fi` is `WiFi`."
            return Definition(listOf: .text, atMost: Most.maxAmenities, ["WiFi", "Kitchen"], summary) {
                $0.query.filter.requiredAmenities = Set($1.map($0.context.usualName(ofAmenity:)))
            }
        case .checkIn:
            let summary = """
                The first night, from \(days.lowerBound). With `checkOut`, keeps what is bookable and adds `quote`.
                """
            return Definition(.day, "2027-08-02", summary) { $0.firstDay = $1 }
        case .checkOut:
            let summary =
                "The day of leaving: up to \(Most.maxNights) nights after `checkIn`, and by \(days.upperBound)."
            return Definition(.day, "2027-08-04", summary) { $0.endDay = $1 }
        case .nights:
            let summary = """
                Flexible dates: `checkIn` and `checkOut` become a window of up to \(Most.maxFlexibleWindow) nights, \
                and each listing is quoted for its cheapest bookable stay of this length.
                """
            return Definition(.whole(1...Most.maxFlexibleWindow), 2, summary) { $0.query.filter.nights = $1 }
        case .checkInDays:
            return Definition(listOf: .weekday, atMost: 7, nil, "With `nights`, only stays that begin on these days.") {
                $0.query.filter.checkInDays = Set($1)
            }
        case .minTotal:
            return Definition(.amount, 100, "The least `quote.total`. Needs dates.") { $0.query.filter.minTotal = $1 }
        case .maxTotal:
            return Definition(.amount, 500, "The most `quote.total`. Needs dates.") { $0.query.filter.maxTotal = $1 }
        case .minRating:
            let summary = "The least `rating`, on the catalog's scale. Drops the unrated."
            return Definition(.number(upTo: Limits.maxRating), 4.5, summary) { $0.query.filter.minRating = $1 }
        case .minBedrooms:
            return Definition(count, 1, "The least `bedrooms`. Drops those that do not say.") {
                $0.query.filter.minBedrooms = $1
            }
        case .ids:
            let summary = "Only these listings. Empty matches nothing, and `limit` defaults to their number."
            return Definition(listOf: .id, atMost: Most.maxIDs, ["a1", "a2"], summary) { $0.query.filter.ids = Set($1) }
        case .bbox:
            let summary =
                "West, south, east, north. West above east crosses the antimeridian; longitudes past ±180 wrap."
            return Definition(.box, [4.8, 52.3, 5, 52.4], summary) { $0.query.filter.boundingBox = $1 }
        case .near:
            return Definition(.coordinate, [52.37, 4.89], "Latitude, longitude. Adds `distanceKm`.") {
                $0.query.filter.near = $1
            }
        case .radiusKm:
            return Definition(.number(upTo: 1_000_000), 5, "The most `distanceKm`. Needs `near`.") {
                $0.query.filter.radiusKm = $1
            }
        case .polygon:
            let summary = """
                Longitude, latitude of each corner, by the even-odd rule. Longitudes past ±180 cross the antimeridian.
                """
            return Definition(.polygon, [4.8, 52.3, 5, 52.3, 4.9, 52.5], summary) { $0.query.filter.polygon = $1 }
        case .filter:
            let summary = """
                Tests of attributes: `=`, `!=`, `IN [a, b]`, `NOT IN`, `EXISTS` and `NOT EXISTS`, and for numbers and \
                dates `<`, `<=`, `>`, `>=` and `LOW TO HIGH`, joined by `NOT`, `AND`, `OR` and brackets. Quote a value \
                that has more than letters, digits, `-`, `_` and `.`. Up to \(Most.maxFilterTests) tests in all, \
                nested \(Most.maxFilterDepth) deep.
                """
            return Definition(
                each: .text, atMost: Most.maxFilters, ["bedrooms >= 2 AND NOT petsAllowed = true"], summary
            ) {
                $0.take(filters: $1)
            }
        case .currency:
            let summary = "Of every amount in the query and the response: one of the `currencies` of `/api/schema`."
            return Definition(.currency, nil, summary) { $0.take($1) }
        case .promoCode:
            let summary =
                "Unlocks the promotions and the rate plans that have this code. An unknown one changes nothing."
            return Definition(.promoCode, nil, summary) { $0.query.promoCode = $1 }
        case .nearbyDates:
            return Definition(.flag, true, "Whether an empty page offers other dates.") { $0.query.nearbyDates = $1 }
        case .sort:
            let summary = """
                The most important key first; `recommended` by default. Totals need dates, and `distance` needs \
                `near`. A missing value sorts last, and ties go by id.
                """
            return Definition(listOf: .sortTerm, atMost: Most.maxSortKeys, ["recommended"], summary) {
                $0.take(order: $1)
            }
        case .facets:
            let most = Schema.standard.count + Limits.maxAttributes
            return Definition(listOf: .text, atMost: most, ["category"], "The counts to return. `total` needs dates.") {
                $0.take(facets: $1)
            }
        case .facetLimit:
            let summary = "The most values that a facet of labels lists: by default 50, and for `category` the most."
            return Definition(.whole(1...Most.maxFacetValues), 50, summary) { $0.query.facetLimit = $1 }
        case .language:
            return Definition(
                .language, nil, "That of the titles and amenities. Ignored by a catalog that has no languages."
            ) {
                $0.presentation.language = $1
                $0.query.language = $1.text
            }
        case .headline:
            let summary = "Adds `shortestStay` if there are no dates, and `nights` and `total` to a pin of one listing."
            return Definition(.flag, false, summary) { ($0.presentation.hasHeadline, $0.query.headline) = ($1, $1) }
        case .fields:
            return Definition(listOf: .text, atMost: Most.maxFields, nil, "Trims each listing to these.") {
                $0.take(fields: $1)
            }
        case .explain: return Definition(.flag, false, "Adds `scoreParts`.") { $0.query.explain = $1 }
        case .limit:
            return Definition(.pageSize, 10, "Listings to a page; 10 by default. No page has over \(Most.maxPageSize).")
            {
                $0.query.pageSize = $1
            }
        case .pageSize: return Definition(.pageSize, 10, "Another name for `limit`.") { $0.take(pageSize: $1) }
        case .perPage:
            return Definition(.pageSize, nil, "Stands for `limit`, if that is absent.") {
                if $0.query.pageSize == nil { $0.query.pageSize = $1 } else { $0.ignore(.perPage) }
            }
        case .page: return Definition(.whole(1...Most.maxPage), 1, "A page past the end is empty.") { $0.page = $1 }
        case .cursor:
            let summary = """
                A `nextCursor`, sent with the same filters and sort in place of `page`. It repeats and skips no \
                listing whose sort key stayed the same, even if the catalog changes.
                """
            return Definition(.text, nil, summary) { $0.cursor = $1 }
        case .offset:
            let summary = "Listings to skip, if there is no `cursor` or later `page`."
            // Many clients send `page=1` whatever else they send, so only a later page takes its place.
            return Definition(.whole(0...Pagination.maxOffset), nil, summary) {
                if $0.page == 1, $0.cursor == nil { $0.offset = $1 } else { $0.ignore(.offset) }
            }
        case .zoom:
            let summary = """
                The map's zoom level. The grid coarsens until there are at most \(MapClusters.maxClusters) clusters.
                """
            return Definition(.whole(MapClusters.zoomLevels), 12, summary) { $0.zoom = $1 }
        case .from:
            let summary = "The first day. Today by default."
            return Definition(.day, "2027-08-02", summary) { $0.firstDay = $1 }
        case .to:
            let summary = """
                The day after the last: 90 days on by default. At most \(Most.maxCalendarDays) for a calendar, and \
                \(Most.maxGridDays) for `/api/dates`.
                """
            return Definition(.day, "2027-08-03", summary) { $0.endDay = $1 }
        case .breakfast, .parking, .airportShuttle, .wifiIncluded:
            return Definition(.flag, false, "`true` keeps the hotels that have it. `false` filters nothing.") {
                if $1, let amenity = HotelsRoute.amenity(of: parameter) {
                    $0.query.filter.requiredAmenities.insert(amenity)
                }
            }
        case .offer:
            let summary =
                "For each room, the ids of its room type and its rate plan, as `double/saver`. The cheapest by default."
            return Definition(each: .text, atMost: Most.maxRooms, nil, summary) { $0.offers = $1 }
        case .expectedTotal:
            return Definition(.amount, nil, "What the guest was shown. Any other total is then a 409.") {
                $0.expectedTotal = $1
            }
        case .strict:
            return Definition(.flag, false, "Makes a parameter that would be ignored a 400.") { $0.isStrict = $1 }
        }
    }
}
