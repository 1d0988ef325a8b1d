import StayIndex
import StayModel
import StayRecords
import StayRules
import StaySearch
import StaySupport

/// `GET /api/hotels`: the bare array that the hotel app's Express server gave.
enum HotelsRoute {
    /// Each flag is a parameter, a field of the response and an amenity of the catalog.
    private static let flags: [(parameter: Parameter, amenity: String)] = [
        (.breakfast, "Breakfast"), (.parking, "Parking"), (.airportShuttle, "Airport shuttle"), (.wifiIncluded, "WiFi"),
    ]
    private static let sortKeys: [SortKey] = [.priceLowToHigh, .priceHighToLow, .guestRating]

    static let parameters = flags.reduce(.search.union(.with(.order, .paging)).subtracting(.of(.cursor))) {
        (all: ParameterSet, flag) in all.union(ParameterSet(flag.parameter))
    }

    static let sort = Definition(
        .text, "priceLowToHigh",
        "`priceLowToHigh`, `priceHighToLow` or `guestRating`. Anything else, and ties, keep the source's order."
    ) { arguments, text in
        guard let key = sortKeys.first(where: { $0.rawValue == text }) else { return arguments.ignore(.sort) }
        arguments.query.sort = [SortTerm(key)]
    }

    static func amenity(of flag: Parameter) -> String? { flags.first { $0.parameter == flag }?.amenity }

    static func respond(to request: Request, in context: SearchContext) throws -> Response {
        var arguments = Arguments(request.queryString, for: .hotels, in: context)
        let criteria = arguments.criteria()
        try arguments.finish()
        let (query, offset, limit) = (arguments.query, arguments.offset, arguments.query.limit)
        if query.filter.dateRange != nil { try context.requireDatesOnOffer() }

        let matches = try Matches(criteria, in: context)
        context.notes.value.totalCount = matches.count
        let order = Order(keepingSourceOrderAfter: sortKeys.first { query.sort == [SortTerm($0)] })
        let skipped = offset ?? (arguments.page - 1) * limit
        let hits = try matches.page(in: order, offset: skipped, count: limit)
        var response = try Response(cacheControl: Caching.policy(for: query.filter)) { json in
            try json.array(of: hits) { json, hit in
                try json.object { try write(hit, to: &$0) }
                try AnswerLimit.check(json.buffer.count)
                try context.deadline.check()
            }
        }
        Pagination(
            page: skipped / limit + 1, offset: offset, limit: limit, totalCount: matches.count,
            hasNextPage: skipped + limit < matches.count
        )
        .addHeaders(to: &response, for: request)
        response.headers.add("X-Ignored-Parameters", headerValue(listing: arguments.ignored))
        return response
    }

    /// The body is a bare array, so it has no place for them. Odd bytes become `_`, to keep the header whole.
    private static func headerValue(listing names: [String]) -> String? {
        let safe = names.prefix(8).map { name in
            String(decoding: name.utf8.prefix(32).map { $0.isUnreservedInURL ? $0 : UInt8(ascii: "_") }, as: UTF8.self)
        }
        return safe.isEmpty ? nil : safe.joined(separator: ", ")
    }

    private static func write(_ hit: Hit, to json: inout JSONWriter) throws {
        let record = hit.record
        let cheapest = try hit.offers()[0]
        let id = record.id
        json.field("id", Int64(id.description).map(ListingID.integer).flatMap { $0 == id ? $0 : nil } ?? id)
        json.field("name", record.pieces.title)
        json.field("price", hit.conversion.decimal(cheapest.price(by: hit.conversion)))
        json.field("guestRating", (record.terms.rating ?? Rating(millionths: 0)).decimal)
        let amenities = [record, cheapest.offer.roomType, cheapest.offer.ratePlan].compactMap(\.self)
            .flatMap { $0.texts(tag: StandardField.amenities.tag).map(Folding.label) }
        for flag in flags {
            json.key(text: flag.parameter.name)
            json.value(amenities.contains(Folding.label(flag.amenity)))
        }
    }
}
