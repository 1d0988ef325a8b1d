import FoundationEssentials
import StayHandler
import StayModel
import StayServer

/// The handler in Swift's terms. Each call goes through the same route as a request, so the two cannot differ.
extension Handler {
    private struct Faults: Error, CustomStringConvertible {
        let description: String
    }

    private struct Priced: Decodable {
        let quote: Quote?
        let unavailable: [String]?
    }

    /// - Parameter url: Of a file, or of a PostgreSQL or MySQL database.
    public init(catalogAt url: URL, following: Bool = false, options: Options = Options()) throws {
        try self.init(
            catalogAt: url.isFileURL ? url.path(percentEncoded: false) : url.absoluteString, following: following,
            options: options)
    }

    /// Throws if a listing has any fault or draws an open question, rather than leaving it out.
    /// - Parameter settings: A JSON object of a catalog's settings: `{"currency": "EUR", "serviceFeePercent": 10}`.
    public init(listings: [Listing], settings: String = "{}", options: Options = Options()) throws {
        guard let members = try? JSONDecoder().decode([String: Unread].self, from: Data(settings.utf8)),
            let end = settings.lastIndex(of: "}")
        else { throw Faults(description: "settings must be a JSON object") }
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        // An empty source is refused as a likely accident, so a stand-in lets the settings be read.
        let standIn = [Listing(id: 1, pricePerNight: 1)]
        let rows = String(decoding: try encoder.encode(listings.isEmpty ? standIn : listings), as: UTF8.self)
        let catalog = "\(settings[..<end])\(members.isEmpty ? "" : ",")\"listings\":\(rows)}"
        try self.init(json: catalog, takingListings: !listings.isEmpty, options: options)
        let faults = askedQuestions + problems
        guard faults.isEmpty else { throw Faults(description: faults.joined(separator: "\n")) }
    }

    /// One page, of `Listing`s or of a type of your own.
    /// - Throws: A `Problem` if the query is refused, or a `DecodingError`.
    public func search<Row: Decodable>(
        _ query: SearchQuery, at position: PagePosition = .first, as type: Row.Type = Listing.self
    ) throws -> Page<Row> {
        try get("/api/listings?" + query.queryString(at: position))
    }

    /// How many listings match, and the lowest total, for a stay of `nights` from each day up to but not including
    /// `days.checkOut`. The query's own dates count for nothing.
    public func dates(of query: SearchQuery, checkingIn days: DateRange, nights: Int) throws -> DateGrid {
        try get("/api/dates?" + query.datesQueryString(checkingIn: days, nights: nights))
    }

    /// What a listing costs in a search with dates: the same offers, currency and promotion, and the same total.
    /// - Throws: A `Problem`: 404 for an unknown id, and 409 if the search would not offer the listing. The codes of
    ///   its `errors` are then the reasons, such as `blocked`; there are none if it only fails another filter. It is a
    ///   503 if open questions close every listing.
    public func quote(for id: ListingID, in query: SearchQuery) throws -> Quote {
        var one = query
        if query.interpret, let interpretation = try search(query, as: Unread.self).interpretation {
            one = query.adopting(interpretation)
        }
        guard one.filter.dateRange != nil else {
            let fault = Problem.Fault(
                parameter: "checkIn", code: .missing, detail: "A quote needs checkIn and checkOut.")
            throw Problem(status: 400, title: "Bad Request", detail: fault.detail, errors: [fault])
        }
        one.text = ""
        one.filter.ids = [id]
        one.fields = ["quote", "unavailable"]
        if let quote = try search(one, as: Priced.self).listings.first?.quote { return quote }
        let detail: Priced = try get(
            "/api/listings/\(id.description.percentEncoded)?" + one.queryString(keeping: .listing))
        guard let reasons = detail.unavailable, !reasons.isEmpty else {
            throw Problem.conflict("The listing does not pass the query's filters.", [])
        }
        throw Problem.unbookable(because: reasons)
    }

    /// What the query's stay costs now, with the offers that a guest has chosen and each night's price.
    /// - Parameter offers: One for each room. With none, the cheapest are taken.
    /// - Throws: A `Problem`: 409 if it cannot be booked, or with the new `quote` if its total is not that expected.
    public func checkoutQuote(
        for id: ListingID, in query: SearchQuery, offers: [OfferChoice] = [], expectedTotal: Amount? = nil
    ) throws -> CheckoutQuote {
        try get(
            "/api/listings/\(id.description.percentEncoded)/quote?"
                + query.quoteQueryString(offers: offers, expectedTotal: expectedTotal))
    }

    private func get<Value: Decodable>(_ target: String) throws -> Value {
        let response = respond(to: Request(target: target))
        let body = Data(response.body)
        guard response.status == 200 else { throw try JSONDecoder().decode(Problem.self, from: body) }
        return try JSONDecoder().decode(Value.self, from: body)
    }
}

private struct Unread: Decodable {
    init(from decoder: any Decoder) {}
}
