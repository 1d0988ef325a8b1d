import Foundation
import StayClient

let baseURL = URL(string: "https://stays.example")!

/// An app's own type, which knows nothing of the server's.
struct Row: Decodable, Equatable, Sendable {
    let id: Int
}

extension TransportResponse {
    static func json(_ text: String, status: Int = 200, headers: [String: String] = [:]) -> Self {
        Self(status: status, headers: headers, body: Data(text.utf8))
    }

    /// - Parameter extra: More members, each followed by a comma.
    static func page(_ ids: [Int], of total: Int, next cursor: String? = nil, extra: String = "") -> Self {
        json(
            """
            {"listings": [\(ids.map { #"{"id": \#($0)}"# }.joined(separator: ","))], \(extra)
             "page": 1, "limit": 2, "totalCount": \(total), "totalPages": \((total + 1) / 2),
             "hasNextPage": \(cursor != nil), "hasPreviousPage": false,
             "nextCursor": \(cursor.map { "\"\($0)\"" } ?? "null"), "currency": "EUR", "catalogVersion": "1"}
            """)
    }

    static func refusal(of parameter: String, code: String) -> Self {
        json(
            """
            {"type": "about:blank", "title": "Bad Request", "status": 400, "detail": "One parameter is wrong.",
             "errors": [{"parameter": "\(parameter)", "code": "\(code)", "detail": "\(parameter) is wrong."}]}
            """, status: 400)
    }
}

/// A store whose network and clock the test drives.
@MainActor
struct StoreRig {
    static let pause = Duration.milliseconds(300)

    let transport = ControlledTransport()
    let clock = ManualClock()
    let store: SearchStore<Row>

    init() {
        let client = SearchClient<Row>(baseURL: baseURL, transport: transport)
        store = SearchStore(client: client, debounce: Self.pause, clock: clock)
    }

    var ids: [Int] { store.listings.map(\.id) }

    /// Starts a call, and returns once it has run up to its first wait.
    func start(_ call: @escaping @MainActor (SearchStore<Row>) async -> Void) async -> Task<Void, Never> {
        var task: Task<Void, Never>?
        await withCheckedContinuation { started in
            task = Task {
                started.resume()
                await call(store)
            }
        }
        return task!
    }

    /// Runs a call to its end, answering its one request. Returns that request's query string.
    @discardableResult
    func run(
        answering response: TransportResponse?, _ call: @escaping @MainActor (SearchStore<Row>) async -> Void
    ) async -> String {
        let task = await start(call)
        let exchange = await transport.next()
        if let response { exchange.answer(response) } else { exchange.fail() }
        await task.value
        return exchange.query
    }

    /// Loads rows 1 and 2 of 4.
    func loadFirstPage(of query: SearchQuery) async {
        await run(answering: .page([1, 2], of: 4, next: "after2")) { await $0.load(query) }
    }

    /// Lets one debounced action through, and returns its request.
    func requestAfterPause() async -> ControlledTransport.Exchange {
        await clock.nextSleep()
        clock.advance(by: Self.pause)
        return await transport.next()
    }
}
