import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Carries GET requests. Replace it to add a token, to log, or to answer from memory in tests and previews.
public protocol Transport: Sendable {
    /// Returns whatever status the server gave, and throws only when there is no answer.
    func send(_ request: TransportRequest) async throws -> TransportResponse
}

public struct TransportRequest: Hashable, Sendable {
    public var url: URL
    public var headers: [String: String]

    public init(url: URL, headers: [String: String] = [:]) {
        self.url = url
        self.headers = headers
    }
}

public struct TransportResponse: Hashable, Sendable {
    public var status: Int
    public var headers: [String: String]
    public var body: Data

    public init(status: Int = 200, headers: [String: String] = [:], body: Data = Data()) {
        self.status = status
        self.headers = headers
        self.body = body
    }

    /// Names match without regard to case.
    public func header(_ name: String) -> String? {
        headers.first { $0.key.lowercased() == name.lowercased() }?.value
    }
}

public struct URLSessionTransport: Transport {
    private let session: URLSession

    public init(session: URLSession = .shared) {
        self.session = session
    }

    public func send(_ request: TransportRequest) async throws -> TransportResponse {
        // The client revalidates by itself; the session's cache could show a stay that has just been booked.
        var urlRequest = URLRequest(url: request.url, cachePolicy: .reloadIgnoringLocalCacheData)
        for (name, value) in request.headers { urlRequest.setValue(value, forHTTPHeaderField: name) }
        let (body, response) = try await data(for: urlRequest)
        guard let response = response as? HTTPURLResponse else { throw URLError(.badServerResponse) }
        let headers = response.allHeaderFields.map { ("\($0.key.base)", "\($0.value)") }
        return TransportResponse(status: response.statusCode, headers: Dictionary(headers) { $1 }, body: body)
    }

    private func data(for request: URLRequest) async throws -> (Data, URLResponse) {
        #if canImport(FoundationNetworking)
            // This URLSession traps when a task is cancelled as it ends. So only the wait is cancelled, not the task.
            let answers = AsyncThrowingStream<(Data, URLResponse), any Error> { continuation in
                Task {
                    do {
                        continuation.yield(try await session.data(for: request))
                    } catch {
                        continuation.finish(throwing: error)
                    }
                }
            }
            for try await answer in answers { return answer }
            throw CancellationError()
        #else
            try await session.data(for: request)
        #endif
    }
}
