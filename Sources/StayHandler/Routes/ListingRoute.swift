import StayIndex
import StayModel
import StayRules
import StaySearch

/// `GET /api/listings/{id}`: one listing, with its quote or the reasons why it has none.
enum ListingRoute {
    static func respond(to request: Request, id: ListingID, in context: SearchContext) throws -> Response {
        var arguments = Arguments(request.queryString)
        let filter = arguments.stay()
        let currency = arguments.currency(in: context.snapshot.settings)
        let promoCode = arguments.promoCode().flatMap { PromoCode($0) }
        try arguments.throwIfRefused()
        let (listing, conversion) = try context.require(id, in: currency)

        var view = ListingView(listing.record, conversion: conversion, origin: filter.near)
        view.showsCurrency = true
        if let stay = filter.stay(promoCode: promoCode) {
            let tariff = listing.tariff(during: stay.window, now: context.now)
            let pricedStay = tariff.pricedStay(for: stay)
            var obstacles = pricedStay == nil ? obstacles(to: stay, in: tariff) : []
            tariff.forEachObstacle(to: stay.party) { obstacles.insert($0) }
            if obstacles.isEmpty {
                view.pricedStay = pricedStay
            } else {
                view.obstacles = Obstacle.allCases.filter(obstacles.contains)
            }
        }
        return Response(cacheControl: Caching.never) { json in
            json.object { json in
                view.writeMembers(to: &json)
                json.field(ignoredParameters: arguments.ignored)
            }
        }
    }

    /// With flexible dates, what stands in the way of any of the window's stays.
    private static func obstacles(to stay: StayRequest, in tariff: Tariff) -> Set<Obstacle> {
        var found: Set<Obstacle> = []
        for arrival in stay.arrivals {
            tariff.forEachObstacle(to: DateRange(checkIn: arrival, nights: stay.nights)) {
                found.insert($0)
            }
        }
        return found
    }
}

extension SearchContext {
    /// - Parameter currency: Nil is the catalog's.
    func require(_ id: ListingID, in currency: Currency?) throws -> (StoredListing, Conversion) {
        let settings = snapshot.settings
        guard let listing = try find(id),
            let conversion = Conversion(
                from: listing.market.currency, to: currency ?? settings.currency, at: settings.exchangeRates)
        else { throw Problem.notFound("No listing has this id.") }
        return (listing, conversion)
    }
}
