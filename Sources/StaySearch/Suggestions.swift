import StayModel

/// Places and titles that complete what has been typed.
package struct Suggestions {
    package private(set) var places: [Facets.Count] = []
    package private(set) var titles: [(text: String, id: ListingID)] = []

    /// At most `limit` in all. Places get half, and more if titles are few.
    package init(for text: String, limit: Int, in context: SearchContext) throws {
        var anywhere = try Matches(Criteria(SearchQuery(text: text)), in: context)
        guard !anywhere.criteria.text.tokens.isEmpty else { return }
        if anywhere.count == 0 {
            guard let tokens = try Speller.correction(for: anywhere) else { return }
            anywhere = try anywhere.with { $0.text.tokens = tokens }
        }
        // The wider areas around a matching place are counted too, though they need not match.
        places = try anywhere.with { $0.text.searchesTitle = false }.labelCounts(in: \.places, limit: 4 * limit)
            .filter { anywhere.criteria.text.isFound(in: $0.value) }
        let inTitle = try anywhere.with { $0.text.searchesPlace = false }
        // "loft berlin" is neither a place nor a title, but it does name some listings.
        let named = inTitle.count == 0 && places.isEmpty ? anywhere : inTitle
        var seen: Set<[UInt8]> = []
        // Hosts repeat titles, so more are fetched than shown.
        for hit in try named.page(in: Order([.recommended]), count: 4 * limit) {
            let record = hit.record
            if seen.insert(record.nameKey).inserted { titles.append((record.title, record.id)) }
        }
        places = Array(places.prefix(max((limit + 1) / 2, limit - titles.count)))
        titles = Array(titles.prefix(limit - places.count))
    }
}
