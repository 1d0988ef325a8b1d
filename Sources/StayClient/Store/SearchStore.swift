import Observation

/// The rows of an endless list, and the requests that fill it.
///
/// One request is under way at a time. It belongs to the store, not to its callers: a row that scrolls away, and so
/// cancels its task, does not stop the page that it asked for. Each method returns once the rows or `error` are set.
@MainActor
@Observable
public final class SearchStore<Listing: Decodable & Sendable> {
    private struct Request {
        let query: SearchQuery
        let position: PagePosition
    }

    public private(set) var listings: [Listing] = []
    /// The query that `listings` answers. It changes only on success.
    public private(set) var query: SearchQuery?
    /// The query last asked for, which may still be being typed or loaded, or have failed.
    public private(set) var requestedQuery: SearchQuery
    /// Why the last request failed. The rows are as they were before it.
    public private(set) var error: ClientError?

    private var latestPage: Page<Identified<Listing>>?
    /// Facets and advice come with the first page only.
    private var firstPage: Page<Identified<Listing>>?
    /// The request that is under way or, with `error`, has failed.
    private var unfinished: Request?
    @ObservationIgnored private var task: Task<Void, Never>?
    @ObservationIgnored private var shownIDs: Set<ListingID> = []

    let client: SearchClient<Listing>
    let typing: Debouncer

    /// - Parameters:
    ///   - query: What `search(_:)`, `refresh()` and a draft start from. Nothing is loaded yet.
    ///   - debounce: How long typing, or editing a draft, must pause before a request is made.
    public init(
        client: SearchClient<Listing>, query: SearchQuery = SearchQuery(), debounce: Duration = .milliseconds(300),
        clock: any Clock<Duration> = ContinuousClock()
    ) {
        self.client = client
        self.requestedQuery = query
        self.typing = Debouncer(clock: clock, delay: debounce)
    }

    public var isLoading: Bool { unfinished != nil && error == nil }
    public var hasNextPage: Bool { latestPage?.hasNextPage ?? false }
    /// The number of matches on all pages; 0 until one has loaded.
    public var totalCount: Int { latestPage?.totalCount ?? 0 }
    public var currency: String? { latestPage?.currency }
    public var facets: Facets? { firstPage?.facets }
    public var relaxations: [Relaxation] { firstPage?.relaxations ?? [] }
    public var didYouMean: String? { firstPage?.didYouMean }
    public var correctedWords: [CorrectedWord] { firstPage?.correctedWords ?? [] }
    public var leftOutWords: [String] { firstPage?.leftOutWords ?? [] }
    public var words: [TakenWord] { firstPage?.words ?? [] }
    public var interpretation: Interpretation? { firstPage?.interpretation }

    /// Starts again if the query differs from that of the rows, and appends the next page otherwise.
    public func load(_ query: SearchQuery) async {
        guard query == self.query else { return await show(query) }
        if let unfinished, unfinished.query != query { cancel() }
        await loadMore()
    }

    /// Starts again if the query differs from that of the rows, and leaves them alone otherwise.
    public func show(_ query: SearchQuery) async {
        typing.cancel()
        requestedQuery = query
        await showRequestedQuery()
    }

    /// Shows the requested query with this text, once typing has paused. A call that is overtaken returns early.
    public func search(_ text: String) async {
        requestedQuery.text = text
        await typing.schedule { [weak self] in await self?.showRequestedQuery() }.value
    }

    /// Appends the next page, if there is one. While a request is under way, it only waits for that.
    public func loadMore() async {
        guard !isLoading else { return await waitForRequest() }
        // After a new query has failed, more rows of the old one would only hide the error.
        guard let query, unfinished?.query ?? query == query, let position = latestPage?.nextPosition else { return }
        await send(Request(query: query, position: position))
    }

    /// Loads the requested query's first page afresh. The rows stay until it arrives.
    public func refresh() async {
        await send(Request(query: requestedQuery, position: .first))
    }

    /// Repeats the request that failed.
    public func retry() async {
        guard let error, let unfinished else { return await waitForRequest() }
        let isCursorRefused = error.problem?.errors.contains { $0.code == .invalidCursor } ?? false
        await send(isCursorRefused ? Request(query: unfinished.query, position: .first) : unfinished)
    }

    /// Gives up whatever is being typed or loaded, or has failed, and goes back to the query of the rows.
    public func cancel() {
        typing.cancel()
        abandonRequest()
        requestedQuery = query ?? requestedQuery
    }

    private func showRequestedQuery() async {
        if isLoading, unfinished?.query == requestedQuery {
            await waitForRequest()
        } else if requestedQuery != query {
            await refresh()
        } else if unfinished?.query != query {
            abandonRequest()
        }
    }

    private func waitForRequest() async {
        await task?.value
    }

    private func abandonRequest() {
        task?.cancel()
        task = nil
        unfinished = nil
        error = nil
    }

    private func send(_ request: Request) async {
        abandonRequest()
        unfinished = request
        task = Task {
            var query = request.query
            if request.position != .first { query.facets = [] }
            // A transport may answer in spite of being cancelled, so each outcome checks.
            do throws(ClientError) {
                let page: Page<Identified<Listing>> = try await client.get(
                    query.url(relativeTo: client.baseURL, at: request.position))
                if !Task.isCancelled { accept(page, for: request) }
            } catch {
                if !Task.isCancelled { self.error = error }
            }
        }
        await waitForRequest()
    }

    private func accept(_ page: Page<Identified<Listing>>, for request: Request) {
        if request.position == .first {
            listings = []
            shownIDs = []
            firstPage = page
        }
        // A listing whose price changed between two pages may come again, and a list cannot show one id twice.
        listings += page.listings.filter { row in row.id.map { shownIDs.insert($0).inserted } ?? true }.map(\.listing)
        query = request.query
        latestPage = page
        unfinished = nil
    }
}
