import StayIndex
import StayModel
import StayRules
import StaySearch

/// `GET /api/listings/{id}`: one listing, with its quote or the reasons why it has none.
enum ListingRoute {
    static func respond(to request: Request, id: ListingID, in context: SearchContext) throws -> Response {
        var arguments = Arguments(request.queryString)
        let filter = arguments.stay()
        try arguments.throwIfRefused()
        let (segment, record) = try context.require(id)

        var view = ListingView(record, currency: segment.settings.currency, origin: filter.near)
        view.showsCurrency = true
        if let stay = filter.stay(today: context.today) {
            let tariff = segment.tariff(of: record, during: stay.window)
            let pricedStay = tariff.pricedStay(for: stay, in: segment.settings.currency)
            var obstacles = pricedStay == nil ? obstacles(to: stay, in: tariff) : []
            if stay.party.guests > record.terms.guests { obstacles.insert(.tooManyGuests) }
            if stay.party.hasPets, !record.terms.allowsPets { obstacles.insert(.noPets) }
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
            tariff.forEachObstacle(to: DateRange(checkIn: arrival, nights: stay.nights), today: stay.today) {
                found.insert($0)
            }
        }
        return found
    }
}

extension SearchContext {
    func require(_ id: ListingID) throws -> (segment: Segment, record: ListingRecord) {
        guard let found = try find(id) else { throw Problem.notFound("No listing has this id.") }
        return found
    }
}
