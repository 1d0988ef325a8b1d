/// What the server made of a sentence such as "2 bedrooms for 5 near the harbour".
public struct Interpretation: Hashable, Codable, Sendable {
    /// Some of the guest's words, and the query parameters that they stand for.
    public struct Phrase: Hashable, Codable, Sendable {
        public let text: String
        /// Empty if the query had its own, which win.
        public let parameters: [String: String]

        package init(text: String, parameters: [String: String]) {
            self.text = text
            self.parameters = parameters
        }
    }

    /// The words that are left.
    public let q: String
    /// Those of all the phrases.
    public let parameters: [String: String]
    public let phrases: [Phrase]

    package init(q: String, phrases: [Phrase]) {
        self.q = q
        self.phrases = phrases
        parameters = phrases.reduce(into: [:]) { $0.merge($1.parameters) { $1 } }
    }
}

extension SearchQuery {
    /// The same search with its sentence spelled out, so that an app can show each part in a control, and undo it.
    public func adopting(_ interpretation: Interpretation) -> SearchQuery {
        func value<Value>(_ parameter: Parameter, _ read: (String) -> Value?) -> Value? {
            interpretation.parameters[parameter.name].flatMap(read)
        }
        var query = self
        query.interpret = false
        query.text = interpretation.q
        query.currency = value(.currency) { $0 } ?? currency
        query.filter.minGuests = value(.minGuests) { Int($0) } ?? filter.minGuests
        query.filter.children = value(.children) { Int($0) } ?? filter.children
        query.filter.occupancy = value(.occupancy) { Occupancy($0) }.map { [$0] } ?? filter.occupancy
        query.filter.rooms = value(.rooms) { RoomCount($0) } ?? filter.rooms
        query.filter.checkInDays = value(.checkInDays) { Weekday(rawValue: $0) }.map { [$0] } ?? filter.checkInDays
        query.sort = value(.sort) { SortTerm(rawValue: $0) }.map { [$0] } ?? sort
        query.filter.pets = value(.pets) { Int($0) } ?? filter.pets
        query.filter.minBedrooms = value(.minBedrooms) { Int($0) } ?? filter.minBedrooms
        query.filter.freeCancellation = value(.freeCancellation) { Bool($0) } ?? filter.freeCancellation
        query.filter.nights = value(.nights) { Int($0) } ?? filter.nights
        query.filter.minPrice = value(.minPrice) { Amount($0) } ?? filter.minPrice
        query.filter.maxPrice = value(.maxPrice) { Amount($0) } ?? filter.maxPrice
        query.filter.minTotal = value(.minTotal) { Amount($0) } ?? filter.minTotal
        query.filter.maxTotal = value(.maxTotal) { Amount($0) } ?? filter.maxTotal
        if let test = value(.filter, { try? FilterExpression(parsing: $0) }) { query.filter.expressions.append(test) }
        if let checkIn = value(.checkIn, { CalendarDay($0) }), let checkOut = value(.checkOut, { CalendarDay($0) }) {
            query.filter.dateRange = DateRange(checkIn: checkIn, checkOut: checkOut)
        }
        return query
    }
}
