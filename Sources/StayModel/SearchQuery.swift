/// Everything that decides a list of results. Two equal queries have the same pages.
public struct SearchQuery: Hashable, Sendable {
    public var filter: Filter
    /// What the guest typed. The last word may be unfinished.
    public var text: String
    /// Any of these. Empty, or holding `All`, is every category.
    public var categories: Set<String>
    /// Up to three terms, the most important first. Empty is `recommended`.
    public var sort: [SortTerm]
    /// Nil leaves it to the server: 10, or the number of `ids`.
    public var pageSize: Int?
    public var facets: Set<Facet>
    /// The most values that a facet of labels lists. Nil leaves it to the server.
    public var facetLimit: Int?
    /// Asks for each listing's `scoreParts`.
    public var explain: Bool
    /// The ISO 4217 code of every amount, in the filter too. Nil is the catalog's.
    public var currency: String?
    /// One that no promotion has changes nothing.
    public var promoCode: String?
    /// Whether a search that finds nothing gives `Page.nearbyDates`. Nil is true.
    public var nearbyDates: Bool?
    /// Nil is forgiving.
    public var match: TextMatch?
    /// Takes the party, pets, bedrooms, bathrooms, dates and budget out of English `text`.
    public var interpret = false
    /// That of the titles and amenities, such as `de`, where a listing has several.
    public var language: String?
    /// Asks for a `ShortestStay` of each listing when there are no dates, and for a total on each single pin.
    public var headline = false
    /// Trims each listing to these. Empty is all of them.
    public var fields: Set<String> = []

    public init(
        filter: Filter = Filter(), text: String = "", categories: Set<String> = [], sort: [SortTerm] = [],
        pageSize: Int? = nil, facets: Set<Facet> = [], explain: Bool = false
    ) {
        self.filter = filter
        self.text = text
        self.categories = categories
        self.sort = sort
        self.pageSize = pageSize
        self.facets = facets
        self.explain = explain
    }
}

extension SearchQuery: Codable {
    /// A query that was saved by an older release may have these beside `facets`.
    private enum SavedFacetKeys: CodingKey {
        case attributeFacets, totalFacet
    }

    /// The later keys are optional, so that a query saved before they were added still opens.
    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        filter = try container.decode(Filter.self, forKey: .filter)
        text = try container.decode(String.self, forKey: .text)
        categories = try container.decode(Set<String>.self, forKey: .categories)
        sort = try container.decode([SortTerm].self, forKey: .sort)
        pageSize = try container.decodeIfPresent(Int.self, forKey: .pageSize)
        facets = try container.decode(Set<Facet>.self, forKey: .facets)
        explain = try container.decode(Bool.self, forKey: .explain)
        let saved = try decoder.container(keyedBy: SavedFacetKeys.self)
        facets.formUnion(try saved.decodeIfPresent([Facet].self, forKey: .attributeFacets) ?? [])
        if try saved.decodeIfPresent(Bool.self, forKey: .totalFacet) == true { facets.insert(.total) }
        facetLimit = try container.decodeIfPresent(Int.self, forKey: .facetLimit)
        currency = try container.decodeIfPresent(String.self, forKey: .currency)
        promoCode = try container.decodeIfPresent(String.self, forKey: .promoCode)
        nearbyDates = try container.decodeIfPresent(Bool.self, forKey: .nearbyDates)
        match = try container.decodeIfPresent(TextMatch.self, forKey: .match)
        interpret = try container.decodeIfPresent(Bool.self, forKey: .interpret) ?? false
        language = try container.decodeIfPresent(String.self, forKey: .language)
        headline = try container.decodeIfPresent(Bool.self, forKey: .headline) ?? false
        fields = try container.decodeIfPresent(Set<String>.self, forKey: .fields) ?? []
    }
}

/// Which page of a query to fetch.
public enum PagePosition: Hashable, Sendable {
    /// From 1.
    case page(Int)
    /// A page's `nextCursor`.
    case cursor(String)

    public static let first = PagePosition.page(1)
}
