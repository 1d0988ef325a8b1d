/// The pages of a query, followed by cursor, so that a change to the catalog repeats and skips nothing.
///
/// Iterating throws a `ClientError`. A search with no match is one empty page.
public struct PageSequence<Listing: Decodable & Sendable>: AsyncSequence, Sendable {
    public struct AsyncIterator: AsyncIteratorProtocol {
        let client: SearchClient<Listing>
        let query: SearchQuery
        var position: PagePosition?

        public mutating func next() async throws -> Page<Listing>? {
            guard let current = position else { return nil }
            position = nil
            let page = try await client.page(for: query, at: current)
            position = page.nextPosition
            return page
        }
    }

    let client: SearchClient<Listing>
    let query: SearchQuery
    let start: PagePosition

    public func makeAsyncIterator() -> AsyncIterator {
        AsyncIterator(client: client, query: query, position: start)
    }
}

extension Page {
    /// Where the next page starts. Nil on the last.
    public var nextPosition: PagePosition? {
        hasNextPage ? nextCursor.map(PagePosition.cursor) ?? .page(page + 1) : nil
    }
}
