import Foundation
import StayClient
import StayHandler

/// Carries a `SearchClient`'s requests to a responder, with no network. The base URL must have no path.
public struct InMemoryTransport: Transport {
    private let client: TestClient

    public init(_ responder: some Responder) {
        self.init(client: TestClient(responder))
    }

    package init(client: TestClient) {
        self.client = client
    }

    public func send(_ request: TransportRequest) async throws -> TransportResponse {
        guard let url = URLComponents(url: request.url, resolvingAgainstBaseURL: true) else {
            throw CocoaError(.formatting)
        }
        var headers: Headers = [:]
        for (name, value) in request.headers { headers.add(name, value) }
        let response = try client.request(
            url.percentEncodedPath + (url.percentEncodedQuery.map { "?" + $0 } ?? ""), headers: headers)
        return TransportResponse(
            status: response.status,
            headers: Dictionary(response.headers.fields.map { ($0.name, $0.value) }) { "\($0), \($1)" },
            body: Data(response.body))
    }
}
