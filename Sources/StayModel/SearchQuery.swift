/// Everything that decides a list of results. Two equal queries have the same pages.
public struct SearchQuery: Hashable, Codable, Sendable {
    public var filter: Filter
    /// Words to find in the title and the place; the last may be unfinished.
    public var text: String
    /// Any of these. Empty, or holding `All`, is every category.
    public var categories: Set<String>
    /// Up to three keys, the most important first. Empty is `recommended`.
    public var sort: [SortKey]
    /// Nil leaves it to the server: 10, or the number of `ids`.
    public var pageSize: Int?
    public var facets: Set<Facet>
    /// Asks for each listing's `scoreParts`.
    public var explain: Bool

    public init(
        filter: Filter = Filter(), text: String = "", categories: Set<String> = [], sort: [SortKey] = [],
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
