/// What a search finds on each of some check-in days.
public struct DateGrid: Hashable, Codable, Sendable {
    public struct Day: Hashable, Codable, Sendable {
        public let checkIn: CalendarDay
        public let totalCount: Int
        /// The lowest `quote.total`. Nil if nothing matches.
        public let minTotal: Amount?
    }

    public let nights: Int
    public let currency: String
    public let days: [Day]
    /// As in `Page`.
    public let staleSeconds: Int?

    /// The earliest of those with the lowest total.
    public var cheapest: Day? { days.filter { $0.minTotal != nil }.min { $0.minTotal ?? 0 < $1.minTotal ?? 0 } }
}

extension SearchQuery {
    package func datesQueryString(checkingIn days: DateRange, nights: Int) -> String {
        let own = queryString(keeping: .dates.subtracting(.of(.nights)))
        return (own.isEmpty ? "" : own + "&") + "from=\(days.checkIn)&to=\(days.checkOut)&nights=\(nights)"
    }
}
