import StayModel
import StayRules

extension Arguments {
    private static let maxRadiusKm = 1_000_000

    /// Reads every parameter that decides which listings match.
    mutating func search(in settings: CatalogSettings) -> SearchQuery {
        var filter = stay()
        filter.minPrice = value(.minPrice, as: .amount)
        filter.maxPrice = amount(.maxPrice, notBelow: .minPrice, filter.minPrice)
        filter.minTotal = value(.minTotal, as: .amount)
        filter.maxTotal = amount(.maxTotal, notBelow: .minTotal, filter.minTotal)
        for (parameter, bound) in [(Parameter.minTotal, filter.minTotal), (.maxTotal, filter.maxTotal)]
        where bound != nil && lacksDates(filter) {
            refuse(parameter, .missing, "\(parameter.rawValue) needs checkIn and checkOut.")
        }
        filter.requiredAmenities = Set(list(.requiredAmenities, of: .text, atMost: SearchLimits.maxAmenities) ?? [])
        filter.minRating = value(.minRating, as: .number(upTo: Limits.maxRating))
        filter.minBedrooms = value(.minBedrooms, as: .whole(0...SearchLimits.maxGuests))
        filter.ids = list(.ids, of: .id, atMost: SearchLimits.maxIDs).map(Set.init)
        filter.boundingBox = value(.bbox, as: .box)
        if let box = filter.boundingBox, box.south > box.north {
            refuse(.bbox, .contradictory, "bbox is west,south,east,north, and its south is above its north.")
        }
        filter.polygon = value(.polygon, as: .polygon)
        filter.expressions = expressions()
        filter.freeCancellation = value(.freeCancellation, as: .flag) ?? false
        filter.radiusKm = value(.radiusKm, as: .number(upTo: Self.maxRadiusKm))
        if filter.radiusKm != nil, lacksOrigin(filter) { refuse(.radiusKm, .missing, "radiusKm needs near.") }
        var query = SearchQuery(
            filter: filter, text: value(.q, as: .words) ?? "",
            categories: Set(list(.category, of: .text, atMost: SearchLimits.maxCategories) ?? []))
        query.match = value(.match, as: .match)
        query.currency = currency(in: settings)?.code
        query.promoCode = promoCode()
        return query
    }

    /// Reads what one listing is described for: the party, the dates and the point that distances are from.
    mutating func stay(readsOrigin: Bool = true) -> Filter {
        var filter = Filter()
        party(into: &filter)
        if readsOrigin { filter.near = value(.near, as: .coordinate) }
        filter.dateRange = dates()
        filter.nights = value(.nights, as: .whole(1...SearchLimits.maxFlexibleWindow))
        checkLength(of: filter)
        return filter
    }

    /// Whether dates were left out, rather than given and refused.
    func lacksDates(_ filter: Filter) -> Bool {
        filter.dateRange == nil && !hasRefused(Parameter.checkIn.rawValue) && !hasRefused(Parameter.checkOut.rawValue)
    }

    func lacksOrigin(_ filter: Filter) -> Bool { filter.near == nil && !hasRefused(Parameter.near.rawValue) }

    private mutating func dates() -> DateRange? {
        let checkIn = value(.checkIn, as: .day)
        let checkOut = value(.checkOut, as: .day)
        guard let checkIn, let checkOut else {
            if checkIn != nil { refuse(.checkOut, .missing, "checkIn needs checkOut.") }
            if checkOut != nil { refuse(.checkIn, .missing, "checkOut needs checkIn.") }
            return nil
        }
        let dates = DateRange(checkIn: checkIn, checkOut: checkOut)
        if dates == nil { refuse(.checkOut, .contradictory, "checkOut must be after checkIn.") }
        return dates
    }

    private mutating func checkLength(of filter: Filter) {
        guard let window = filter.dateRange?.nights else {
            if filter.nights != nil, lacksDates(filter) {
                refuse(.nights, .missing, "nights needs checkIn and checkOut.")
            }
            return
        }
        let longest = filter.nights == nil ? SearchLimits.maxNights : SearchLimits.maxFlexibleWindow
        if window > longest {
            let when = filter.nights == nil ? "" : " when nights is given"
            refuse(.checkOut, .outOfRange, "checkOut must be at most \(longest) nights after checkIn\(when).")
        }
        if filter.nights ?? window > window {
            refuse(.nights, .contradictory, "nights must fit in the \(window) from checkIn to checkOut.")
        }
    }

    private mutating func amount(_ high: Parameter, notBelow low: Parameter, _ least: Amount?) -> Amount? {
        let most = value(high, as: .amount)
        if let least, let most, least > most {
            refuse(low, .contradictory, "\(low.rawValue) must not be above \(high.rawValue).")
        }
        return most
    }
}
