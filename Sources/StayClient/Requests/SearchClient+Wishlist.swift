extension SearchClient {
    /// Most web servers and proxies refuse a request line of 8 KB.
    private static var maxURLBytes: Int { 8_000 }

    /// The saved listings that still exist and pass the filter, in the wishlist's order.
    ///
    /// A long wishlist takes several requests; an empty one takes none.
    public func listings(
        in wishlist: Wishlist, matching filter: Filter = Filter()
    ) async throws(ClientError) -> [Listing] {
        try await listings(in: wishlist, as: SearchQuery(filter: filter))
    }

    /// The same, by the filter of a query and priced in its currency and with its promo code.
    public func listings(in wishlist: Wishlist, as search: SearchQuery) async throws(ClientError) -> [Listing] {
        let filter = search.filter
        var query = search.pricing(filter)
        query.filter.ids = []
        let room = Self.maxURLBytes - query.url(relativeTo: baseURL).absoluteString.utf8.count
        let wanted = wishlist.ids.filter { $0.canExist && filter.ids?.contains($0) != false }

        var found: [ListingID?: Listing] = [:]
        for batch in Self.batches(of: wanted, room: room) {
            query.filter.ids = batch
            let page: Page<Identified<Listing>> = try await get(query.url(relativeTo: baseURL))
            for row in page.listings { found[row.id] = row.listing }
        }
        return wanted.compactMap { found[$0] }
    }

    private static func batches(of ids: [ListingID], room: Int) -> [Set<ListingID>] {
        var batches: [Set<ListingID>] = []
        var used = 0
        for id in ids {
            // The longer of the two ways in which a list is written.
            let cost = "&ids%5B%5D=".utf8.count + id.description.percentEncoded.utf8.count
            if used + cost > room || batches.last?.count ?? .max >= SearchLimits.maxIDs {
                batches.append([])
                used = 0
            }
            batches[batches.count - 1].insert(id)
            used += cost
        }
        return batches
    }
}

extension ListingID {
    /// The server refuses a request with any other id, which would make the whole wishlist fail for good.
    fileprivate var canExist: Bool { (1...SearchLimits.maxIDBytes).contains(description.utf8.count) }
}
