import Foundation
import StayClient
import StayHandler
import TestSupport

/// Carries the client's requests to the real handler, in memory.
struct HandlerTransport: Transport {
    let server: TestClient
    var observe: @Sendable (URL) -> Void = { _ in }

    func send(_ request: TransportRequest) async throws -> TransportResponse {
        observe(request.url)
        let response = try server.request(String(request.url.absoluteString.dropFirst(baseURL.absoluteString.count)))
        return TransportResponse(status: response.status, body: Data(response.body))
    }
}

extension SearchClient<StayListing> {
    init(_ server: TestClient, observe: @escaping @Sendable (URL) -> Void = { _ in }) {
        self.init(baseURL: StayClientTests.baseURL, transport: HandlerTransport(server: server, observe: observe))
    }
}
