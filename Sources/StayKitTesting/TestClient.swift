import Foundation
import StayHandler
import StayModel

/// Sends fake requests to a responder, with no socket.
///
///     let client = TestClient(try Handler(json: #"[{"id": 1, "price": 80}, {"id": 2, "price": 300}]"#))
///     #expect(try client.ids("maxPrice=200") == [1])
public struct TestClient: Sendable {
    private let send: @Sendable (Request) throws -> Response

    public init(_ responder: some Responder) {
        self.init { responder.respond(to: $0) }
    }

    package init(send: @escaping @Sendable (Request) throws -> Response) {
        self.send = send
    }

    public func request(_ target: String, method: String = "GET", headers: Headers = [:]) throws -> Response {
        try send(Request(method: method, target: target, headers: headers))
    }

    /// The body of a GET, whatever its status.
    public func get(_ target: String, headers: Headers = [:]) throws -> JSON {
        try request(target, headers: headers).json()
    }

    /// The ids on a page of `/api/listings`.
    /// - Throws: The `Problem`, if the search is refused, so that a mistake does not pass for an empty page.
    public func ids(_ queryString: String, headers: Headers = [:]) throws -> [JSON] {
        let response = try request("/api/listings?" + queryString, headers: headers)
        guard response.status == 200 else { throw try JSONDecoder().decode(Problem.self, from: Data(response.body)) }
        return try response.json()["listings"].map("id")
    }
}

extension Response {
    public func json() throws -> JSON { try JSONDecoder().decode(JSON.self, from: Data(body)) }
}
