import StayIndex
import StayModel
import StayRules
import StaySearch
import StaySystem

package struct RouterOptions: Sendable {
    /// The origins whose pages may read responses, or `*` for all.
    package var allowedOrigins: [String]
    /// A search still running after this long is answered with a 503.
    package var deadline: Duration
    /// Seconds since 1970.
    package var clock: @Sendable () -> Int
    /// In place of the clock, and of the catalog's own `today`.
    package var today: CalendarDay?
    /// A filter that limits what every request can see, beside the request's own scope.
    package var scope: String?
    /// How far the catalog is known to be behind its source, if it is.
    package var staleness: @Sendable () -> Duration? = { nil }
    /// Past this, a request with dates gets a 503.
    package var maxStale = Duration.zero
    /// Told why a scope cannot be used, which the client is not.
    package var reportUnusableScope: @Sendable (String) -> Void = { _ in }

    package init(
        allowedOrigins: [String] = [], deadline: Duration = .seconds(2),
        clock: @escaping @Sendable () -> Int = secondsSince1970
    ) {
        self.allowedOrigins = allowedOrigins
        self.deadline = deadline
        self.clock = clock
    }
}

/// The API as a function from a request to a response. It has no socket and no state, and any thread may call it.
package struct Router: Responder {
    private let options: RouterOptions
    private let crossOrigin: CrossOriginPolicy
    private let snapshot: @Sendable () -> Snapshot

    /// - Parameter snapshot: Gives the current catalog. It is called once a request, so no response mixes two.
    package init(options: RouterOptions = RouterOptions(), snapshot: @escaping @Sendable () -> Snapshot) {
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
        } catch let unusable as Scope.Unusable {
            options.reportUnusableScope(unusable.description)
            response = Response(.unavailable("The server's scope cannot be used. Its log says why."))
        } catch {
            response = Response(.unavailable("The search did not finish in time. Try again, or narrow it."))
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

    /// The answer to a request that there is no time for.
    package func refuse(_ request: Request) -> Response {
        var response = Response(.unavailable("The server is too busy for this search. Try again, or narrow it."))
        response.headers.add("Retry-After", "1")
        crossOrigin.apply(to: &response, for: request)
        return response
    }

    /// How many of a snapshot's listings the request's scope leaves, and how many of those open questions close.
    package func listingCounts(of snapshot: Snapshot, for request: Request) throws -> (all: Int, questioned: Int) {
        try context(of: snapshot, for: request).listingCounts()
    }

    /// Throws if its own scope cannot be used.
    package func checkScope() throws { _ = try context(of: snapshot(), for: Request(target: "/")) }

    /// Says in sentences why a listing is missing from a search of `/api/listings`, or where it ranks and on what.
    package func explain(_ id: ListingID, for request: Request) throws -> [String] {
        let snapshot = snapshot()
        defer { withExtendedLifetime(snapshot) {} }
        return try Explanation(of: id, for: request, in: context(of: snapshot, for: request)).lines()
    }

    private func context(of snapshot: Snapshot, for request: Request) throws(Scope.Unusable) -> SearchContext {
        let scope = Scope(
            texts: [options.scope, request.scope == options.scope ? nil : request.scope].compactMap(\.self))
        return SearchContext(
            snapshot: snapshot, now: options.today.map(Now.pinned) ?? snapshot.settings.now(by: options.clock),
            scope: try scope.condition(in: snapshot.settings),
            deadline: Deadline(after: options.deadline - request.waited, unless: request.isCalledOff))
    }

    /// - Throws: A `Problem`, `Scope.Unusable` or `Deadline.Exceeded`.
    private func dispatch(_ request: Request) throws -> Response {
        guard request.rawTarget.count <= SearchLimits.maxURLBytes else {
            let detail = "A URL may have at most \(SearchLimits.maxURLBytes) bytes."
            throw Problem.badRequest([Problem.Fault(parameter: "url", code: .tooMany, detail: detail)])
        }
        let (route, id) = try RouteKind.match(request.rawPath)
        guard let respond = route.entry.respond else {
            throw Problem.notFound("There is no such route. /openapi.json lists them.")
        }
        guard request.method != "OPTIONS" else { return Response(status: 204) }
        guard request.method == "GET" || request.method == "HEAD" else {
            throw Problem(status: 405, title: "Method Not Allowed", detail: "Use \(CrossOriginPolicy.methods).")
        }

        // First, or a catalog that has just been replaced could pass for its successor.
        let staleness = options.staleness()
        let snapshot = snapshot()
        // Records and columns point into the snapshot's memory.
        defer { withExtendedLifetime(snapshot) {} }
        var context = try context(of: snapshot, for: request)
        context.isTooStale = staleness.map { $0 > options.maxStale } ?? false
        context.staleness = staleness ?? .zero
        var response = try respond(request, id, context)
        if route != .suggest { try context.requireCurrentRates() }
        try AnswerLimit.check(response.body.count)
        if context.scope != nil, response.headers["Cache-Control"] != Caching.never {
            response.headers["Cache-Control"] = Caching.scoped
        }
        if let staleness { response.note(staleSeconds: Int(staleness.components.seconds), inBody: route != .openAPI) }
        response.notes = context.notes.value
        response.notes.scope = request.scope
        response.validate(against: request.headers["If-None-Match"], today: context.today)
        return response
    }
}
