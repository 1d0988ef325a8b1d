import StayHandler
import StayIndex
import StayModel
import Synchronization
import TestSupport
import Testing

struct ScopeTests {
    private func client(scope: String?, options: RouterOptions = .patient) -> TestClient {
        let snapshot = Snapshot(Agency.listings, settings: Agency.settings)
        return TestClient { request in
            var request = request
            request.scope = scope
            return Router(options: options) { snapshot }.respond(to: request)
        }
    }

    @Test(arguments: [
        "/api/listings?sort=name&facets=brand,region,bathrooms,price", "/api/listings?filter=brand%3DNord&facets=brand",
        "/api/listings?q=pina", "/api/listings?ids=3,4", "/api/listings/3", "/api/listings/1",
        "/api/listings/3/calendar?from=2027-01-01", "/api/map", "/api/hotels", "/api/suggest?q=pine",
        "/api/suggest?q=tromso", "/api/suggest?q=faro",
    ])
    func everyRouteAnswersAsACatalogOfOnlyThoseListingsDoes(target: String) throws {
        func answer(_ client: TestClient) throws -> String {
            String(decoding: try client.request(target).body, as: UTF8.self).replacing(
                #/"catalogVersion":"\w+"/#, with: "")
        }
        let alone = TestClient(Array(Agency.listings.prefix(2)), settings: Agency.settings)
        #expect(try answer(client(scope: "brand = Sol")) == answer(alone))
    }

    @Test func aCursorDoesNotCrossScopes() throws {
        let cursor = try #require(client(scope: "brand = Sol").get("/api/listings?limit=1")["nextCursor"].text)
        let statuses = try ["brand=sol", "brand = Nord", nil].map {
            try client(scope: $0).request("/api/listings?cursor=\(cursor)").status
        }
        #expect(statuses == [200, 400, 400])
    }

    @Test func noSharedCacheMayKeepAScopedAnswer() throws {
        #expect(
            try client(scope: "brand = Sol").request("/api/listings").headers["Cache-Control"] == "private, no-cache")
        #expect(try client(scope: "brand = Sol").request("/api/listings/1").headers["Cache-Control"] == "no-store")
    }

    @Test func theServersScopeAndTheRequestsBothHold() throws {
        var options = RouterOptions.patient
        options.scope = "featured = true"
        #expect(try client(scope: "brand = Nord", options: options).ids("") == [4])
    }

    @Test(arguments: ["brnad = Sol", "brand = 'Sol", " "])
    func anUnusableScopeShowsNothingAndTellsOnlyTheOperator(scope: String) throws {
        let causes = Mutex<[String]>([])
        var options = RouterOptions.patient
        options.reportUnusableScope = { cause in causes.withLock { $0.append(cause) } }
        let response = try client(scope: scope, options: options).request("/api/listings")
        #expect(response.status == 503 && !String(decoding: response.body, as: UTF8.self).contains("Sol"))
        #expect(causes.withLock { $0.count == 1 && $0[0].contains("position") })
    }
}
