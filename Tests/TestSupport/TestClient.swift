import Foundation
import StayCatalog
import StayHandler
import StayIndex
import StayRules

/// Sends requests to a catalog: by default to a handler in memory, with no socket.
package struct TestClient: Sendable {
    private let send: @Sendable (Request) throws -> Response

    package init(send: @escaping @Sendable (Request) throws -> Response) {
        self.send = send
    }

    package init(_ snapshot: Snapshot, options: HandlerOptions = .patient) {
        let handler = Handler(options: options) { snapshot }
        self.init { handler.respond(to: $0) }
    }

    package init(
        _ listings: [Listing], settings: CatalogSettings = CatalogSettings(), options: HandlerOptions = .patient
    ) {
        self.init(Snapshot(listings, settings: settings), options: options)
    }

    /// Serves a catalog that is written as JSON or CSV, with the clock at noon in UTC on 1 June 2027.
    package init(catalog text: String, scope: String? = nil) throws {
        let reader = try CatalogReader(file: Array(text.utf8), name: "catalog")
        var listings: [Listing] = []
        if let problem = try reader.read({ listings.append($0) }).problems.first {
            throw FixtureFault(problem: problem)
        }
        var options = HandlerOptions.patient
        options.scope = scope
        options.clock = { day("2027-06-01").number * 86_400 + 43_200 }
        self.init(listings, settings: reader.settings, options: options)
    }

    package func request(_ target: String, method: String = "GET", headers: Headers = [:]) throws -> Response {
        try send(Request(method: method, target: target, headers: headers))
    }

    /// The body of a GET, whatever its status.
    package func get(_ target: String) throws -> JSON {
        try request(target).json()
    }

    /// The ids on a page of `/api/listings`.
    package func ids(_ queryString: String) throws -> [JSON] {
        try get("/api/listings?" + queryString)["listings"].map("id")
    }
}

private struct FixtureFault: Error {
    let problem: CatalogProblem
}

extension Response {
    package func json() throws -> JSON { try JSONDecoder().decode(JSON.self, from: Data(body)) }
}

extension Snapshot {
    package convenience init(
        _ listings: some Sequence<Listing>, settings: CatalogSettings = CatalogSettings(),
        tileCapacity: Int = Tile.capacity
    ) {
        let builder = SegmentBuilder(settings: settings)
        for listing in listings { builder.add(listing) }
        self.init(builder.finish(tileCapacity: tileCapacity))
    }
}

extension HandlerOptions {
    /// An unoptimised build on a busy machine can miss the usual deadline.
    package static let patient = HandlerOptions(deadline: .seconds(3_600))
}
