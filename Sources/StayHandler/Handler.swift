import Glibc
import StayIndex
import StayModel
import StaySearch

package struct HandlerOptions: Sendable {
    /// The origins whose pages may read responses, or `*` for all.
    package var allowedOrigins: [String]
    /// A search still running after this long is answered with a 503.
    package var deadline: Duration
    /// Seconds since 1970. It is read only for a catalog that has a time zone.
    package var clock: @Sendable () -> Int

    package init(
        allowedOrigins: [String] = [], deadline: Duration = .seconds(2),
        clock: @escaping @Sendable () -> Int = { time(nil) }
    ) {
        self.allowedOrigins = allowedOrigins
        self.deadline = deadline
        self.clock = clock
    }
}

/// The API as a function from a request to a response. It has no socket and no state, and any thread may call it.
package struct Handler: Sendable {
    private let options: HandlerOptions
    private let crossOrigin: CrossOriginPolicy
    private let snapshot: @Sendable () -> Snapshot

    /// - Parameter snapshot: Gives the current catalog. It is called once a request, so no response mixes two.
    package init(options: HandlerOptions = HandlerOptions(), snapshot: @escaping @Sendable () -> Snapshot) {
        self.options = options
        self.snapshot = snapshot
        crossOrigin = CrossOriginPolicy(allowedOrigins: options.allowedOrigins)
    }

    /// A HEAD's response has the `Content-Length` of the body that it leaves out.
    package func respond(to request: Request) -> Response {
        var response: Response
        do {
            response = try dispatch(request)
        } catch let problem as Problem {
            response = Response(problem)
        } catch {
            let detail = "The search did not finish in time. Try again, or narrow it."
            response = Response(Problem(status: 503, title: "Service Unavailable", detail: detail))
            response.headers.add("Retry-After", "1")
        }
        if response.status == 405 || response.status == 204 { response.headers.add("Allow", CrossOriginPolicy.methods) }
        crossOrigin.apply(to: &response, for: request)
        if request.method == "HEAD", !response.body.isEmpty {
            response.headers.add("Content-Length", String(response.body.count))
            response.body = []
        }
        return response
    }

    /// - Throws: A `Problem`, or `Deadline.Exceeded`.
    private func dispatch(_ request: Request) throws -> Response {
        guard request.target.count <= SearchLimits.maxURLBytes else {
            let detail = "A URL may have at most \(SearchLimits.maxURLBytes) bytes."
            throw Problem.badRequest([Problem.Fault(parameter: "url", code: .tooMany, detail: detail)])
        }
        guard let route = try Route(path: request.path) else {
            throw Problem.notFound("There is no such route. /openapi.json lists them.")
        }
        guard request.method != "OPTIONS" else { return Response(status: 204) }
        guard request.method == "GET" || request.method == "HEAD" else {
            throw Problem(status: 405, title: "Method Not Allowed", detail: "Use \(CrossOriginPolicy.methods).")
        }

        let snapshot = snapshot()
        // Records and columns point into the snapshot's memory.
        defer { withExtendedLifetime(snapshot) {} }
        let context = SearchContext(
            snapshot: snapshot, today: snapshot.settings.timeZone?.day(at: options.clock()),
            deadline: Deadline(after: options.deadline))
        var response =
            switch route {
            case .listings: try ListingsRoute.respond(to: request, in: context)
            case .listing(let id): try ListingRoute.respond(to: request, id: id, in: context)
            case .calendar(let id): try CalendarRoute.respond(to: request, id: id, in: context)
            case .map: try MapRoute.respond(to: request, in: context)
            case .suggest: try SuggestRoute.respond(to: request, in: context)
            case .hotels: try HotelsRoute.respond(to: request, in: context)
            case .openAPI: Response(cacheControl: Caching.briefly) { $0.raw(Array(OpenAPI.document.utf8)) }
            }
        response.validate(against: request.headers["If-None-Match"], today: context.today)
        return response
    }
}
