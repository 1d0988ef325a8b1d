import StayIndex
import StayModel
import StayRules
import StaySearch
import StaySupport

/// `GET /api/map`: the matches as GeoJSON clusters.
enum MapRoute {
    static func respond(to request: Request, in context: SearchContext) throws -> Response {
        var arguments = Arguments(request.queryString, for: .map, in: context)
        let criteria = arguments.criteria()
        try arguments.finish()
        let (query, presentation) = (arguments.query, arguments.presentation)
        if query.filter.dateRange != nil { try context.requireDatesOnOffer() }
        let matches = try Matches(criteria, in: context)
        context.notes.value.totalCount = matches.count
        let map = try MapClusters(of: matches, zoom: arguments.zoom ?? MapClusters.zoomLevels.upperBound)
        let clusters = map.clusters
        let currency = matches.currency
        let nights = query.filter.stay(promoCode: nil)?.nights
        return try Response(
            contentType: "application/geo+json", cacheControl: Caching.policy(for: query.filter),
            capacity: 512 + 256 * clusters.count
        ) { json in
            try json.object { json in
                json.field("type", "FeatureCollection")
                json.key("features")
                try json.array(of: clusters.indices) { json, index in
                    try AnswerLimit.check(json.buffer.count)
                    try json.object { json in
                        try write(clusters[index], currency: currency, to: &json) { json in
                            guard let hit = map.onlyHit(of: clusters[index]) else { return }
                            hit.pieces.writeIDAndTitle(to: &json, language: presentation.language)
                            guard presentation.hasHeadline else { return }
                            try context.deadline.check()
                            try writeHeadline(of: hit, nights: nights, to: &json)
                        }
                    }
                }
                json.field("totalCount", matches.count)
                json.field("unlocatedCount", clusters.reduce(matches.count) { $0 - $1.count })
                json.field("currency", currency.code)
                json.field("catalogVersion", context.snapshot.version)
                json.fields(wordsOf: matches, interpretation: arguments.interpretation)
                json.field(ignoredParameters: context.notes.value.ignoredParameters)
            }
        }
    }

    /// What a pin shows. Without dates that is of the shortest stay.
    private static func writeHeadline(of hit: Hit, nights: Int?, to json: inout JSONWriter) throws {
        var (nights, total) = (nights, try hit.total())
        let conversion = hit.conversion
        if nights == nil {
            for stay in hit.listing.shortestStays(of: try hit.offers()).lazy.compactMap(\.pricedStay) {
                (nights, total) = (stay.bill.stay.nights, (total ?? 0) + conversion.convert(stay.bill.total))
            }
        }
        guard let total else { return }
        json.field("nights", nights)
        json.field("total", conversion.decimal(total))
    }

    private static func write(
        _ cluster: Cluster, currency: Currency, to json: inout JSONWriter,
        ofOnlyListing writeOwn: (inout JSONWriter) throws -> Void
    ) rethrows {
        json.raw(Bytes(literal: #""type":"Feature","bbox":["#))
        let start = json.buffer.count
        json.buffer.append(cluster.southWest)
        // Most clusters are one listing, whose three points are the same.
        let only = cluster.count == 1 ? start..<json.buffer.count : nil
        json.buffer.append(ascii: ",")
        if let only { json.buffer.append(again: only) } else { json.buffer.append(cluster.northEast) }
        json.buffer.append(ascii: #"],"geometry":{"type":"Point","coordinates":["#)
        if let only { json.buffer.append(again: only) } else { json.buffer.append(cluster.centre) }
        json.buffer.append(ascii: "]}")
        json.key("properties")
        try json.object { json in
            json.field("count", cluster.count)
            json.field("minPrice", currency.decimal(cluster.lowestPrice))
            try writeOwn(&json)
        }
    }
}

extension ByteBuffer {
    /// The longitude, a comma and the latitude.
    fileprivate mutating func append(_ point: Location) {
        if point.longitude < 0 { append(ascii: "-") }
        append(decimal: UInt64(point.longitude.magnitude), fractionDigits: 6)
        if point.latitude < 0 { append(ascii: ",-") } else { append(ascii: ",") }
        append(decimal: UInt64(point.latitude.magnitude), fractionDigits: 6)
    }
}
