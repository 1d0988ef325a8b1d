import StayModel
import StayRules
import StaySupport

/// Places and titles that complete what has been typed.
package struct Suggestions {
    package private(set) var places: [Facets.Count] = []
    package private(set) var titles: [(text: String, id: ListingID)] = []

    /// At most `limit` in all. Places get half, and more if titles are few.
    package init(for text: String, limit: Int, language: LanguageTag?, in context: SearchContext) throws {
        var criteria = Criteria()
        criteria.text = TextQuery(tokens: Folding.tokens(text), fields: [.title, .place])
        guard !criteria.text.tokens.isEmpty else { return }
        var anywhere = try Matches(criteria, in: context)
        if anywhere.count == 0 {
            guard let tokens = try Speller.correction(for: anywhere) else { return }
            anywhere = try anywhere.with { $0.text.tokens = tokens }
        }
        // The wider areas around a matching place are counted too, though they need not match.
        places = try anywhere.with { $0.text.fields = [.place] }.labelCounts(in: .places, limit: 4 * limit)
            .filter { anywhere.criteria.text.isFound(in: $0.value) }
        let inTitle = try anywhere.with { $0.text.fields = [.title] }
        // "loft berlin" is neither a place nor a title, but it does name some listings.
        let named = inTitle.count == 0 && places.isEmpty ? anywhere : inTitle
        var seen: Set<[UInt8]> = []
        // Hosts repeat titles, so more are fetched than shown.
        for hit in try named.page(in: Order([], in: context.snapshot.settings.schema), count: 4 * limit) {
            let record = hit.record
            if seen.insert(record.pieces.nameKey).inserted {
                titles.append((record.pieces.title(in: language).prefix(bytes: SearchLimits.maxTextBytes), record.id))
            }
        }
        places = Array(places.prefix(max((limit + 1) / 2, limit - titles.count)))
        titles = Array(titles.prefix(limit - places.count))
    }
}
