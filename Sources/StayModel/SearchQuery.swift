/// Everything that decides a list of results. Two equal queries have the same pages.
public struct SearchQuery: Hashable, Sendable {
    public var filter: Filter
    /// Words to find in the title, the place and the `text` attributes; the last may be unfinished.
    public var text: String
    /// Any of these. Empty, or holding `All`, is every category.
    public var categories: Set<String>
    /// Up to three terms, the most important first. Empty is `recommended`.
    public var order: [SortTerm]
    /// Nil leaves it to the server: 10, or the number of `ids`.
    public var pageSize: Int?
    public var facets: Set<Facet>
    /// The attributes to count, by name.
    public var attributeFacets: Set<String> = []
    /// Asks for `Facets.total`. It needs dates.
    public var totalFacet = false
    /// The most values that a facet of labels lists. Nil leaves it to the server.
    public var facetLimit: Int?
    /// Asks for each listing's `scoreParts`.
    public var explain: Bool
    /// The ISO 4217 code of every amount, in the filter too. Nil is the catalog's.
    public var currency: String?
    /// One that no promotion has changes nothing.
    public var promoCode: String?
    /// Whether a search that finds nothing gives `Page.nearbyDates`. Nil leaves it to the server.
    public var nearbyDates: Bool?
    /// Nil leaves it to the catalog: forgiving if that has `languages`, and otherwise exact.
    public var match: TextMatch?
    /// Takes the party, pets, bedrooms, bathrooms, dates and budget out of English `text`.
    public var interpret = false
    /// That of the titles, such as `de`, where a listing has several.
    public var language: String?
    /// Asks for a `ShortestStay` of each listing when there are no dates, and for a total on each single pin.
    public var headline = false
    /// Trims each listing to these. Empty is all of them.
    public var fields: Set<String> = []

    public init(
        filter: Filter = Filter(), text: String = "", categories: Set<String> = [], sort: [SortKey] = [],
        pageSize: Int? = nil, facets: Set<Facet> = [], explain: Bool = false
    ) {
        self.filter = filter
        self.text = text
        self.categories = categories
        self.order = sort.map(SortTerm.init)
        self.pageSize = pageSize
        self.facets = facets
        self.explain = explain
    }

    /// The keys among `order`. Setting other keys replaces the whole order, attributes included.
    public var sort: [SortKey] {
        get { order.compactMap(\.key) }
        set { if newValue != sort { order = newValue.map(SortTerm.init) } }
    }
}

extension SearchQuery: Codable {
    private enum CodingKeys: String, CodingKey {
        case order = "sort"
        case filter, text, categories, pageSize, facets, attributeFacets, totalFacet, facetLimit, explain
        case currency, promoCode, nearbyDates, match, interpret, language, headline, fields
    }

    /// The later keys are optional, so that a query saved before they were added still opens.
    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        filter = try container.decode(Filter.self, forKey: .filter)
        text = try container.decode(String.self, forKey: .text)
        categories = try container.decode(Set<String>.self, forKey: .categories)
        order = try container.decode([SortTerm].self, forKey: .order)
        pageSize = try container.decodeIfPresent(Int.self, forKey: .pageSize)
        facets = try container.decode(Set<Facet>.self, forKey: .facets)
        explain = try container.decode(Bool.self, forKey: .explain)
        attributeFacets = try container.decodeIfPresent(Set<String>.self, forKey: .attributeFacets) ?? []
        totalFacet = try container.decodeIfPresent(Bool.self, forKey: .totalFacet) ?? false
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

public enum SortKey: String, CaseIterable, Codable, Sendable {
    case recommended
    case priceLowToHigh, priceHighToLow
    /// By what the guest pays in all. These need dates.
    case totalLowToHigh, totalHighToLow
    /// Best first.
    case guestRating
    /// Needs `near`.
    case distance
    case name
}

/// Counts that can come with a page.
public enum Facet: String, CaseIterable, Codable, Sendable {
    case amenities, category, price
}

/// Which page of a query to fetch.
public enum PagePosition: Hashable, Sendable {
    /// From 1.
    case page(Int)
    /// A page's `nextCursor`.
    case cursor(String)

    public static let first = PagePosition.page(1)
}
