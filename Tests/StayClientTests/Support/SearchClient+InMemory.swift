import Foundation
import StayClient
import StayKitTesting

private struct Observed: Transport {
    let transport: InMemoryTransport
    let observe: @Sendable (URL) -> Void

    func send(_ request: TransportRequest) async throws -> TransportResponse {
        observe(request.url)
        return try await transport.send(request)
    }
}

extension SearchClient<StayListing> {
    init(_ server: TestClient, observe: @escaping @Sendable (URL) -> Void = { _ in }) {
        self.init(
            baseURL: StayClientTests.baseURL,
            transport: Observed(transport: InMemoryTransport(client: server), observe: observe))
    }
}
