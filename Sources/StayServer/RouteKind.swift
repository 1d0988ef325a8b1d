import StayHandler

/// The kind of thing that a path asks for. The set is closed, so that no request can add a series to the metrics.
enum RouteKind: Int, CaseIterable {
    case listings, listing, calendar, offers, hotels, map, suggest, schema, openAPI, health, readiness, metrics, other

    init(path: ArraySlice<UInt8>) {
        self = Self.fixed.first { $0.path[...] == path }?.route ?? Self(try? Route(path: path))
    }

    private init(_ route: Route?) {
        self =
            switch route {
            case .listings: .listings
            case .listing: .listing
            case .calendar: .calendar
            case .offers: .offers
            case .hotels: .hotels
            case .map: .map
            case .suggest: .suggest
            case .schema: .schema
            case .openAPI: .openAPI
            case nil: .other
            }
    }

    var label: String {
        switch self {
        case .listings: "/api/listings"
        case .listing: "/api/listings/{id}"
        case .calendar: "/api/listings/{id}/calendar"
        case .offers: "/api/listings/{id}/offers"
        case .hotels: "/api/hotels"
        case .map: "/api/map"
        case .suggest: "/api/suggest"
        case .schema: "/api/schema"
        case .openAPI: "/openapi.json"
        case .health: "/healthz"
        case .readiness: "/readyz"
        case .metrics: "/metrics"
        case .other: "other"
        }
    }

    /// Matched exactly, so that no other spelling of `/metrics` slips past a web server's rule for it.
    private static let fixed = allCases.filter { ![.listing, .calendar, .offers, .other].contains($0) }
        .map { (path: Array($0.label.utf8), route: $0) }
}
