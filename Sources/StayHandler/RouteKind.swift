import StayModel
import StaySearch

/// The table of routes. The set is closed, so that no request can add a series to the metrics.
package enum RouteKind: Int, CaseIterable, Sendable {
    case listings, listing, calendar, offers, quote, hotels, map, dates, suggest, schema, openAPI, health, readiness,
        metrics,
        other

    /// The id is that in the path, if it has one.
    typealias Responder = @Sendable (Request, ListingID, SearchContext) throws -> Response

    struct Entry: Sendable {
        let pattern: String
        let parameters: ParameterSet
        /// Nil for a route that the server answers, and not the handler.
        let respond: Responder?

        fileprivate init(_ pattern: String, _ parameters: ParameterSet = [], _ respond: Responder? = nil) {
            self.pattern = pattern
            self.parameters = pattern.hasPrefix("/api/") ? parameters.union(.of(.strict)) : parameters
            self.respond = respond
        }
    }

    private static let entries = allCases.map { route in
        switch route {
        case .listings:
            Entry("/api/listings", .search.union(.with(.order, .paging, .presentation)).subtracting(.of(.zoom))) {
                try ListingsRoute.respond(to: $0, in: $2)
            }
        case .listing:
            Entry("/api/listings/{id}", .listing.union(.of(.fields))) {
                try ListingRoute.respond(to: $0, id: $1, in: $2)
            }
        case .calendar:
            Entry("/api/listings/{id}/calendar", .of(.from, .to, .currency, .promoCode)) {
                try CalendarRoute.respond(to: $0, id: $1, in: $2)
            }
        case .offers: Entry("/api/listings/{id}/offers", .offers) { try OffersRoute.respond(to: $0, id: $1, in: $2) }
        case .quote:
            Entry(
                "/api/listings/{id}/quote",
                .offers.subtracting(.of(.nights, .checkInDays)).union(.of(.offer, .expectedTotal))
            ) {
                try QuoteRoute.respond(to: $0, id: $1, in: $2)
            }
        case .hotels: Entry("/api/hotels", HotelsRoute.parameters) { try HotelsRoute.respond(to: $0, in: $2) }
        case .map:
            Entry("/api/map", .search.union(.of(.zoom, .language, .headline))) { try MapRoute.respond(to: $0, in: $2) }
        case .dates: Entry("/api/dates", .dates.union(.of(.from, .to))) { try DatesRoute.respond(to: $0, in: $2) }
        case .suggest: Entry("/api/suggest", .of(.q, .language, .limit)) { try SuggestRoute.respond(to: $0, in: $2) }
        case .schema: Entry("/api/schema") { try SchemaRoute.respond(to: $0, in: $2) }
        case .openAPI:
            Entry("/openapi.json") {
                Response(cacheControl: Caching.briefly, OpenAPI(schema: $2.snapshot.settings.schema).write)
            }
        case .health: Entry("/healthz")
        case .readiness: Entry("/readyz")
        case .metrics: Entry("/metrics")
        case .other: Entry("other")
        }
    }

    var entry: Entry { Self.entries[rawValue] }
    package var label: String { entry.pattern }

    var hasID: Bool { label.split(separator: "/").contains(Self.idMark[...]) }

    package init(path: ArraySlice<UInt8>) {
        self = (try? Self.match(path).route) ?? .other
    }

    /// The handler's routes may have a trailing slash, as Express allows it. The server's are matched exactly, so that
    /// no other spelling of `/metrics` slips past a web server's rule for it.
    static func match(_ path: ArraySlice<UInt8>) throws(Problem) -> (route: RouteKind, id: ListingID) {
        if let fixed = fixedPaths.first(where: { $0.path[...] == path }) { return (fixed.route, "") }
        var names: [String?] = []
        path.forEachPiece(between: "/") { names.append(String(percentEncoded: $0, plusIsSpace: false)) }
        guard !names.contains(nil) else {
            let detail = "The path must be UTF-8 text, with each % followed by two hexadecimal digits."
            throw .badRequest([Problem.Fault(parameter: "id", code: .malformed, detail: detail)])
        }
        for (pieces, route) in patterns where pieces.elementsEqual(names, by: { $0 == idMark || $0 == $1 }) {
            return (route, .string(pieces.firstIndex(of: idMark).flatMap { names[$0] } ?? ""))
        }
        return (.other, "")
    }

    private static let idMark = "{id}"
    private static let fixedPaths = allCases.filter { !$0.hasID }
        .map { (path: Array($0.label.utf8), route: $0) }
    private static let patterns = allCases.filter { $0.entry.respond != nil }
        .map { (pieces: $0.label.split(separator: "/").map(String.init), route: $0) }
}
