import StayModel
import StaySearch

extension OpenAPI {
    var paths: Node { .object(RouteKind.allCases.compactMap { route in describe(route).map { (route.label, $0) } }) }

    private func describe(_ route: RouteKind) -> Node? {
        func search(_ id: String, _ summary: String, _ success: Node) -> Node {
            var responses: Node = [
                "200": success, "304": sharedResponse("NotModified"), "400": sharedResponse("BadRequest"),
            ]
            if route.hasID { responses = responses.with(["404": sharedResponse("NotFound")]) }
            if route == .quote { responses = responses.with(["409": sharedResponse("Conflict")]) }
            let get = operation(id, summary, tag: "Search", responses.with(["414": sharedResponse("URITooLong")]))
            return ["get": get.with(["parameters": .array(parameters(of: route))])]
        }
        let ignored = header(.text, "The first few parameters that had no effect.")

        return switch route {
        case .listings:
            search(
                "searchListings", "Search for stays",
                response("One page of matches.", .schema("Page"), example: Example.page).with(["headers": pagingHeaders]
                ))
        case .listing:
            search(
                "getListing", "One listing, and its quote or the reasons why it has none",
                response("The listing.", .schema("ListingDetail"), example: Example.detail))
        case .calendar:
            search(
                "getCalendar", "A listing's prices and rules, day by day",
                response("The days.", .schema("Calendar"), example: Example.calendar))
        case .offers:
            search(
                "getOffers", "For each room, every offer of a listing, the cheapest first",
                response("The offers.", .schema("Offers"), example: Example.offers))
        case .quote:
            search(
                "getQuote", "What the chosen offers cost now, for a checkout",
                response("The quote.", .schema("CheckoutQuote"), example: Example.checkout))
        case .hotels:
            search(
                "listHotels", "Listings as a bare array, for hotel apps",
                response("One page of hotels.", .list(of: .schema("Hotel")), example: [Example.hotel])
                    .with(["headers": pagingHeaders.with(["X-Ignored-Parameters": ignored])]))
        case .map:
            search(
                "getMap", "The matches as clusters on a map",
                response("GeoJSON.", .schema("Map"), example: Example.map, as: "application/geo+json"))
        case .dates:
            search(
                "searchDates", "How many stays match, and the lowest total, on each check-in day",
                response("The days.", .schema("Dates"), example: Example.dates))
        case .suggest:
            search(
                "suggest", "Places and titles that complete some text, forgiving typos",
                response("The best first.", .schema("Suggestions"), example: Example.suggestions))
        case .schema:
            search(
                "getSchema", "What this catalog can be searched by",
                response("The attributes, sorts, facets and currencies.", .schema("Schema"), example: Example.schema))
        case .openAPI:
            operations(
                "getOpenAPI", "This document",
                ["200": response("OpenAPI 3.1.", ["type": "object"], example: ["openapi": "3.1.0"])])
        case .health: health
        case .readiness: readiness
        case .metrics: metrics
        case .other: nil
        }
    }

    private var health: Node {
        let alive = response("It does.", .record(["status": .text]), example: ["status": "ok"])
        return operations("getHealth", "Whether the process answers", ["200": alive])
    }

    private var readiness: Node {
        let schema = Node.record([
            "status": .text, "catalogVersion": .text, "listings": .count,
            "ageSeconds": .decimal.about("Since the source was last seen to match what is served."),
            "lastReloadError": ["type": ["string", "null"]],
            "listingsWithOpenQuestions": .count.about("Those that are offered for no dates."),
            "openQuestions": .list(of: .text).about(
                "Their subjects. Empty unless asked from the server's own machine."),
        ])
        let ready = response(
            "A catalog is in service, even if its source is failing.", schema, example: Example.readiness)
        return operations("getReadiness", "The catalog in service", ["200": ready])
    }

    private var metrics: Node {
        let text = response("Prometheus text.", .text, example: "stayedge_catalog_listings 1\n", as: "text/plain")
        return operations(
            "getMetrics", "Requests, latency and reloads", ["200": text, "403": sharedResponse("Forbidden")])
    }

    private func operations(_ id: String, _ summary: String, _ responses: Node) -> Node {
        ["get": operation(id, summary, tag: "Operations", responses)]
    }

    private func operation(_ id: String, _ summary: String, tag: Node, _ responses: Node) -> Node {
        let all = responses.with(["429": sharedResponse("TooManyRequests"), "503": sharedResponse("Unavailable")])
        return ["operationId": .string(id), "summary": .string(summary), "tags": [tag], "responses": all]
    }
}
