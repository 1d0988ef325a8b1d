import StayIndex
import StayModel
import StayRecords
import StayRules
import StaySearch
import StaySupport

/// `GET /api/listings`: a ranked, priced page.
enum ListingsRoute {
    static func respond(to request: Request, in context: SearchContext) throws -> Response {
        let settings = context.snapshot.settings
        let parsed = try QueryParser.parse(request.queryString, in: context)
        let query = parsed.query
        if query.filter.dateRange != nil { try context.requireDatesOnOffer() }
        let page = parsed.pageNumber
        let limit = parsed.limit
        let skipped = parsed.offset ?? (page - 1) * limit
        let matches = try Matches(parsed.criteria, in: context, from: parsed.cursor?.bookmark)
        context.notes.value.totalCount = matches.count
        let order = Order(query.sort, in: settings.schema)

        // After a cursor the count says nothing of what is left, so one more is fetched to see.
        let found = try matches.results(
            in: order, after: parsed.cursor?.bookmark, offset: parsed.cursor == nil ? skipped : 0,
            count: parsed.cursor == nil ? limit : limit + 1)
        let hits = found.hits.prefix(limit)
        let pagination = Pagination(
            page: page, offset: parsed.offset, limit: limit, totalCount: matches.count,
            hasNextPage: parsed.cursor == nil ? skipped + limit < matches.count : found.hits.count > limit)
        let nextCursor =
            pagination.hasNextPage && !hits.isEmpty
            ? Cursor(page: page + 1, from: found.bookmark(after: hits.count)).token(for: parsed.fingerprint) : nil

        let capacity = 4_096 + hits.count * 1_536
        var response = try Response(cacheControl: Caching.policy(for: query.filter), capacity: capacity) { json in
            try json.object { json in
                json.key("listings")
                try write(hits, for: parsed, order: order, deadline: context.deadline, to: &json)
                pagination.write(to: &json)
                json.field("nextCursor", orNull: nextCursor)
                json.field("currency", matches.currency.code)
                json.field("catalogVersion", context.snapshot.version)
                if !parsed.facets.isEmpty { try write(parsed.facets, of: matches, limit: query.facetLimit, to: &json) }
                json.fields(wordsOf: matches, interpretation: parsed.interpretation)
                if matches.count == 0 { writeWaysOut(of: matches, for: query, to: &json) }
                json.field(ignoredParameters: parsed.ignoredParameters)
            }
        }
        pagination.addHeaders(to: &response, for: request, nextCursor: nextCursor)
        return response
    }

    private static func write(
        _ hits: ArraySlice<Hit>, for parsed: ParsedQuery, order: Order, deadline: Deadline, to json: inout JSONWriter
    ) throws {
        let view = ListingView(for: parsed.query.filter, presentation: parsed.presentation)
        let explains = parsed.query.explain
        try json.array(of: hits) { json, hit in
            var remarks = ListingView.Remarks(boosts: hit.boosts(in: order), score: hit.score(in: order))
            if explains {
                remarks.scoreParts = try hit.scoreParts()
                remarks.score = remarks.score ?? remarks.scoreParts?.sum
            }
            try json.object { try view.writeMembers(of: hit, remarks, to: &$0) }
            try AnswerLimit.check(json.buffer.count)
            try deadline.check()
        }
    }

    private static func write(_ facets: [FacetSubject], of matches: Matches, limit: Int?, to json: inout JSONWriter)
        throws
    {
        json.key("facets")
        try json.object { json in
            for subject in facets {
                json.key(text: subject.name)
                try matches.facet(subject, limit: limit).write(
                    to: &json, currency: matches.currency)
                try AnswerLimit.check(json.buffer.count)
            }
        }
    }

    /// The empty page is right without them, so those that the deadline cuts short are left out.
    private static func writeWaysOut(of matches: Matches, for query: SearchQuery, to json: inout JSONWriter) {
        guard let relaxations = try? matches.relaxations() else { return }
        matches.context.notes.value.causes = relaxations.map { $0.drop + ($0.value.map { "=" + $0 } ?? "") }
        json.key("relaxations")
        json.array(of: relaxations) { json, relaxation in
            json.object { json in
                json.field("drop", relaxation.drop)
                json.field("value", relaxation.value)
                json.field("totalCount", relaxation.totalCount)
            }
        }
        json.field("didYouMean", try? matches.didYouMean())
        guard query.filter.dateRange != nil, query.nearbyDates != false, let nearby = try? matches.nearbyDates() else {
            return
        }
        json.key("nearbyDates")
        json.array(of: nearby) { json, entry in
            json.object { json in
                json.field("checkIn", entry.stay.checkIn)
                json.field("checkOut", entry.stay.checkOut)
                json.field("totalCount", entry.totalCount)
            }
        }
    }
}
