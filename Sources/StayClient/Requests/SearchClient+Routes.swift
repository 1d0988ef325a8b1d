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
        try await listing(id, in: SearchQuery(filter: filter))
    }

    /// The same, priced as a page of this query prices it: in its currency, and with its promo code.
    public func listing(_ id: ListingID, in query: SearchQuery) async throws(ClientError) -> ListingDetail<Listing> {
        try await get(
            baseURL.appending(
                route: "listings/\(id.description.percentEncoded)",
                query: [query.queryString(keeping: .listing)]))
    }

    /// For each room of the query, every offer of a listing, with its quote or the reasons why it has none.
    public func offers(of id: ListingID, in query: SearchQuery = SearchQuery()) async throws(ClientError)
        -> ListingOffers
    {
        try await get(
            baseURL.appending(
                route: "listings/\(id.description.percentEncoded)/offers", query: [query.queryString(keeping: .offers)])
        )
    }

    /// What the query's stay costs now, for a checkout.
    /// - Parameter offers: One for each room. With none, the cheapest are taken.
    /// - Throws: A problem with the status 409 if it cannot be booked, or with the new `quote` if its total is not that expected.
    public func quote(
        for id: ListingID, in query: SearchQuery, offers: [OfferChoice] = [], expectedTotal: Amount? = nil
    ) async throws(ClientError) -> CheckoutQuote {
        try await get(
            baseURL.appending(
                route: "listings/\(id.description.percentEncoded)/quote",
                query: [query.quoteQueryString(offers: offers, expectedTotal: expectedTotal)]))
    }

    /// Each day's price and rules, up to but not including `days.checkOut`, for a date picker.
    public func calendar(of id: ListingID, over days: DateRange) async throws(ClientError) -> ListingCalendar {
        try await calendar(of: id, over: days, currency: nil)
    }

    /// The same in another currency. Nil is the catalog's.
    /// - Parameter promoCode: Counts the rate plans that are behind it too.
    public func calendar(of id: ListingID, over days: DateRange, currency: String?, promoCode: String? = nil)
        async throws(ClientError)
        -> ListingCalendar
    {
        let route = "listings/\(id.description.percentEncoded)/calendar"
        let items = [
            "from=\(days.checkIn)", "to=\(days.checkOut)", currency.map { "currency=\($0.percentEncoded)" },
            promoCode.map { "promoCode=\($0.percentEncoded)" },
        ]
        return try await get(baseURL.appending(route: route, query: items))
    }

    /// How many listings match, and the lowest total, for a stay of `nights` from each day up to but not including
    /// `days.checkOut`. The query's own dates count for nothing.
    public func dates(of query: SearchQuery, checkingIn days: DateRange, nights: Int) async throws(ClientError)
        -> DateGrid
    {
        try await get(
            baseURL.appending(route: "dates", query: [query.datesQueryString(checkingIn: days, nights: nights)]))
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
    var conditions: SearchQuery {
        var conditions = pricing(filter)
        conditions.text = text
        conditions.match = match
        conditions.interpret = interpret
        conditions.categories = categories
        return conditions
    }

    /// A query for `filter` that is priced and worded as this one is.
    func pricing(_ filter: Filter) -> SearchQuery {
        var query = SearchQuery(filter: filter)
        query.currency = currency
        query.promoCode = promoCode
        query.language = language
        query.headline = headline
        return query
    }
}

private struct Unread: Decodable {}

private struct Suggestions: Decodable {
    let suggestions: [Suggestion]
}
