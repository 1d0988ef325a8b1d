import Foundation

/// Asks a stayedge server for listings of the app's own type.
///
/// Copies share one cache of ETags. Cancelling the calling task cancels the request.
public struct SearchClient<Listing: Decodable & Sendable>: Sendable {
    /// Where the server is mounted, without `/api`.
    public let baseURL: URL
    private let transport: any Transport
    private let cache: ResponseCache
    private let makeDecoder: @Sendable () -> JSONDecoder

    /// - Parameters:
    ///   - cacheCapacity: How many bytes of answers to keep for revalidation.
    ///   - makeDecoder: For a listing type that needs a date or key strategy.
    public init(
        baseURL: URL, transport: any Transport = URLSessionTransport(), cacheCapacity: Int = 4 << 20,
        makeDecoder: @escaping @Sendable () -> JSONDecoder = { JSONDecoder() }
    ) {
        self.baseURL = baseURL
        self.transport = transport
        self.cache = ResponseCache(capacity: cacheCapacity)
        self.makeDecoder = makeDecoder
    }

    func get<Value: Decodable & Sendable>(_ url: URL) async throws(ClientError) -> Value {
        let body = try await body(at: url)
        do {
            return try makeDecoder().decode(Value.self, from: body)
        } catch {
            throw .decoding(error)
        }
    }

    private func body(at url: URL) async throws(ClientError) -> Data {
        // Held here, since the cache may let it go while the request is under way.
        let known = await cache.entry(for: url)
        var request = TransportRequest(url: url)
        request.headers["If-None-Match"] = known?.etag
        let response = try await send(request)

        if response.status == 304, let known {
            await cache.store(known, for: url)
            return known.body
        }
        guard response.status == 200 else {
            let problem = try? JSONDecoder().decode(Problem.self, from: response.body)
            throw problem.map(ClientError.problem) ?? .unexpectedStatus(response.status)
        }
        let etag = response.header("Cache-Control")?.contains("no-store") == true ? nil : response.header("ETag")
        await cache.store(etag.map { ResponseCache.Entry(etag: $0, body: response.body) }, for: url)
        return response.body
    }

    private func send(_ request: TransportRequest) async throws(ClientError) -> TransportResponse {
        do {
            try Task.checkCancellation()
            return try await transport.send(request)
        } catch {
            throw Task.isCancelled || error is CancellationError ? .cancelled : .transport(error)
        }
    }
}
