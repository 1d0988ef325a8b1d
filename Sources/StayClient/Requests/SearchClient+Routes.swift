extension SearchClient {
    public func page(
        for query: SearchQuery, at position: PagePosition = .first
    ) async throws(ClientError) -> Page<Listing> {
        try await get(query.url(relativeTo: baseURL, at: position))
    }

    /// Every page of the query, each fetched when it is asked for.
    public func pages(for query: SearchQuery, from position: PagePosition = .first) -> PageSequence<Listing> {
        PageSequence(client: self, query: query, start: position)
    }

    /// The exact number of matches.
    public func count(of query: SearchQuery) async throws(ClientError) -> Int {
        var cheapest = query.conditions
        cheapest.sort = [.priceLowToHigh]
        cheapest.pageSize = 1
        let page: Page<Unread> = try await get(cheapest.url(relativeTo: baseURL))
        return page.totalCount
    }

    /// One listing and, if the filter has dates, its quote for that party or the reasons why it has none.
    public func listing(
        _ id: ListingID, for filter: Filter = Filter()
    ) async throws(ClientError) -> ListingDetail<Listing> {
        let stay = Filter(
            minGuests: filter.minGuests, children: filter.children, pets: filter.pets, dateRange: filter.dateRange,
            nights: filter.nights, near: filter.near)
        let route = "listings/\(id.description.percentEncoded)"
        return try await get(baseURL.appending(route: route, query: [SearchQuery(filter: stay).queryString()]))
    }

    /// Each day's price and rules, up to but not including `days.checkOut`, for a date picker.
    public func calendar(of id: ListingID, over days: DateRange) async throws(ClientError) -> ListingCalendar {
        let route = "listings/\(id.description.percentEncoded)/calendar"
        return try await get(baseURL.appending(route: route, query: ["from=\(days.checkIn)", "to=\(days.checkOut)"]))
    }

    /// The matches as pins for a map at this zoom level, from 0 to 22.
    public func map(of query: SearchQuery, zoom: Int? = nil) async throws(ClientError) -> ClusterMap {
        let items = [query.conditions.queryString(), zoom.map { "zoom=\($0)" }]
        return try await get(baseURL.appending(route: "map", query: items))
    }

    /// The catalog's attributes, and the sorts, facets and currencies on offer.
    public func schema() async throws(ClientError) -> CatalogSchema {
        try await get(baseURL.appending(route: "schema", query: []))
    }

    /// Places and titles that complete what has been typed.
    public func suggestions(for text: String, limit: Int? = nil) async throws(ClientError) -> [Suggestion] {
        let items = ["q=\(text.percentEncoded)", limit.map { "limit=\($0)" }]
        let answer: Suggestions = try await get(baseURL.appending(route: "suggest", query: items))
        return answer.suggestions
    }
}

extension SearchQuery {
    /// Only what decides which listings match.
    var conditions: SearchQuery { SearchQuery(filter: filter, text: text, categories: categories) }
}

private struct Unread: Decodable {}

private struct Suggestions: Decodable {
    let suggestions: [Suggestion]
}
