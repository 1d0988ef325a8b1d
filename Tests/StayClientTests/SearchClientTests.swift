import Foundation
import StayClient
import Testing

@Suite(.timeLimit(.minutes(10)))
struct SearchClientTests {
    let transport = ControlledTransport()

    @Test(arguments: [
        ("https://a.example", "https://a.example/api/listings?q=a%2Bb"),
        ("https://a.example/", "https://a.example/api/listings?q=a%2Bb"),
        ("https://a.example:8443/my%20stays/", "https://a.example:8443/my%20stays/api/listings?q=a%2Bb"),
        ("https://a.example/stays?key=1#top", "https://a.example/stays/api/listings?key=1&q=a%2Bb"),
    ])
    func aQueryBuildsItsURLUnderTheBase(base: String, expected: String) throws {
        #expect(SearchQuery(text: "a+b").url(relativeTo: try #require(URL(string: base))).absoluteString == expected)
    }

    @Test func aProblemNamesItsParameter() async throws {
        let error = try #require(await failure(from: .refusal(of: "minPrice", code: "aNewerCode")))
        #expect(error.problem?.errors.map(\.parameter) == ["minPrice"])
        #expect(error.localizedDescription == "minPrice is wrong." && !error.isTransient)
    }

    @Test func aProxysPageIsAnUnexpectedStatus() async throws {
        let error = try #require(await failure(from: .json("<h1>Bad Gateway</h1>", status: 502)))
        #expect(error.description == "The server answered with status 502." && error.isTransient)
    }

    @Test func aBodyThatDoesNotFitIsADecodingError() async {
        guard case .decoding(is DecodingError) = await failure(from: .json("[]")) else {
            Issue.record("Expected a decoding error")
            return
        }
    }

    @Test func cancellingTheCallerCancelsTheRequest() async {
        let client = SearchClient<Row>(baseURL: baseURL, transport: transport)
        let call = Task { await #expect(throws: ClientError.self) { try await client.page(for: SearchQuery()) } }
        let exchange = await transport.next()
        call.cancel()
        #expect(exchange.isCancelled)
        exchange.fail()
        #expect(await call.value?.description == ClientError.cancelled.description)
    }

    @Test func aRepeatedRequestIsRevalidated() async throws {
        let client = SearchClient<Row>(baseURL: baseURL, transport: transport)
        #expect(try await fetch(client, answer: tagged([1], #"W/"a""#)) == (nil, [1]))
        #expect(try await fetch(client, answer: TransportResponse(status: 304)) == (#"W/"a""#, [1]))
        #expect(try await fetch(client, answer: tagged([2], #""b""#)) == (#"W/"a""#, [2]))
        #expect(try await fetch(client, answer: TransportResponse(status: 304)) == (#""b""#, [2]))
    }

    @Test func whatMustNotBeStoredIsNot() async throws {
        let client = SearchClient<Row>(baseURL: baseURL, transport: transport)
        var answer = tagged([1], #""a""#)
        answer.headers["cache-control"] = "no-store"
        _ = try await fetch(client, answer: answer)
        #expect(try await fetch(client, answer: answer).etag == nil)
    }

    @Test func aFullCacheForgetsTheLeastRecentlyUsed() async throws {
        let answer = tagged([1], #""a""#)
        let client = SearchClient<Row>(baseURL: baseURL, transport: transport, cacheCapacity: 2 * answer.body.count)
        for text in ["a", "b", "a", "c"] { _ = try await fetch(client, text, answer: answer) }
        #expect(try await fetch(client, "a", answer: answer).etag != nil)
        #expect(try await fetch(client, "b", answer: answer).etag == nil)
    }

    private func tagged(_ ids: [Int], _ etag: String) -> TransportResponse {
        var response = TransportResponse.page(ids, of: ids.count)
        response.headers["Etag"] = etag
        return response
    }

    /// Returns the tag that was sent and the rows that came of the answer.
    private func fetch(
        _ client: SearchClient<Row>, _ text: String = "", answer: TransportResponse
    ) async throws -> (etag: String?, ids: [Int]) {
        async let page = client.page(for: SearchQuery(text: text))
        let exchange = await transport.next()
        exchange.answer(answer)
        return (exchange.request.headers["If-None-Match"], try await page.listings.map(\.id))
    }

    private func failure(from answer: TransportResponse) async -> ClientError? {
        await #expect(throws: ClientError.self) {
            try await fetch(SearchClient(baseURL: baseURL, transport: transport), answer: answer)
        }
    }
}
