import Foundation

extension SearchQuery {
    /// The address of one page of this query.
    /// - Parameter baseURL: Where the server is mounted, such as `https://example.com/stays`.
    public func url(relativeTo baseURL: URL, at position: PagePosition = .first) -> URL {
        baseURL.appending(route: "listings", query: [queryString(at: position)])
    }
}

extension URL {
    /// Both arguments are percent-encoded already. The base's own query, such as a gateway's key, is kept.
    func appending(route: String, query: [String?]) -> URL {
        guard var parts = URLComponents(url: self, resolvingAgainstBaseURL: true) else { return self }
        parts.percentEncodedPath += (parts.percentEncodedPath.hasSuffix("/") ? "api/" : "/api/") + route
        let items = ([parts.percentEncodedQuery] + query).compactMap { $0 }.filter { !$0.isEmpty }
        parts.percentEncodedQuery = items.isEmpty ? nil : items.joined(separator: "&")
        parts.fragment = nil
        return parts.url ?? self
    }
}
