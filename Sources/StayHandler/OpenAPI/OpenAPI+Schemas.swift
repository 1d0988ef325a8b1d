import StayModel
import StayRules

extension OpenAPI {
    var schemas: Node {
        [
            "ListingID": [
                "type": ["string", "integer"],
                "description": "In the type that the catalog wrote, but an integer past 2^53 is a string.",
            ],
            "Currency": .text.with(["pattern": "^[A-Z]{3}$"]).about(
                "The ISO 4217 code of every amount. `XXX` if none is stated."),
            "Listing": listing,
            "ListingDetail": listingDetail,
            "Layer": layer,
            "Offer": offer,
            "Offers": offers,
            "Quote": quote(days: ["checkIn", "checkOut"]).about("What the stay costs. The lines add up exactly."),
            "CheckoutQuote": .record(
                [
                    "id": .schema("ListingID"), "offers": .list(of: .schema("Offer")), "quote": .schema("Quote"),
                    "currency": .schema("Currency"), "catalogVersion": .text,
                ], optional: ["ignoredParameters": ignored, "staleSeconds": stale]),
            "ShortestStay": quote(days: []).about(
                "With `headline` and no dates: the minimum stay at the usual nightly price."),
            "Interpretation": interpretation,
            "Page": page,
            "Facets": facets,
            "Calendar": calendar,
            "Dates": dates,
            "Map": map,
            "Suggestions": suggestions,
            "Hotel": hotel,
            "Schema": catalogSchema,
            "Problem": problem,
        ]
    }

    private var ignored: Node { .list(of: .text).about("The parameters that had no effect.") }

    private var stale: Node {
        .count.about("Present while the server knows that it is behind its source: by how much.")
    }

    private var unavailable: Node {
        .list(of: .choice(Obstacle.allCases.map(\.rawValue))).about(
            "In place of `quote`, when the stay cannot be booked.")
    }

    private var occupancy: Node {
        .text.about(
            "With `rooms`: who sleeps in it, unless the children's ages are unknown. `adults` and `children` count them."
        )
    }

    private var offer: Node {
        .record(
            [:],
            optional: [
                "roomType": .schema("Layer"), "ratePlan": .schema("Layer"),
                "roomsLeft": .count.about("With dates: the fewest on any night."), "quote": .schema("Quote"),
                "occupancy": occupancy, "adults": .count, "children": .count,
            ]
        ).about("One room type under one rate plan.")
    }

    private var offers: Node {
        let own = Node.record(["pricePerNight": .decimal, "guests": .count], optional: ["unavailable": unavailable])
        let room = Node.record(
            ["guests": .count, "offers": .list(of: ["allOf": [.schema("Offer"), own]])],
            optional: ["occupancy": occupancy, "adults": .count, "children": .count])
        return .record(
            ["id": .schema("ListingID"), "currency": .schema("Currency"), "rooms": .list(of: room)],
            optional: ["ignoredParameters": ignored, "staleSeconds": stale])
    }

    private var listingDetail: Node {
        let own = Node.record(
            [:],
            optional: [
                "currency": .schema("Currency"), "unavailable": unavailable, "ignoredParameters": ignored,
                "staleSeconds": stale,
            ])
        return ["allOf": [.schema("Listing"), own]]
    }

    private var corrected: Node {
        .list(of: .record(["typed": .text, "meant": .text])).about("The typos that were mended.")
    }

    private var leftOut: Node { .list(of: .text).about("The words that a forgiving search had to do without.") }

    private var takenWords: Node {
        let ways = TakenWord.Way.all.map { "`\($0.rawValue)`" }.joined(separator: ", ")
        let word = Node.record(
            ["text": .text, "taken": .text.about("One of \(ways).")],
            optional: ["as": .list(of: .text).about("What serves a wish, or what a typo was taken for.")])
        return .list(of: word).about("How a forgiving search took each word or phrase.")
    }

    private var interpretation: Node {
        let parameters: Node = ["type": "object", "additionalProperties": .text]
        let phrase = Node.record(["text": .text, "parameters": parameters.about("Empty where the query's own win.")])
        return .record([
            "q": .text.about("The words that are left."), "parameters": parameters, "phrases": .list(of: phrase),
        ])
    }

    private func quote(days: [String]) -> Node {
        let included = Node.flag.about("True for a tax that the prices already hold, which is not added.")
        let lines = Node.list(of: .record(["name": .text, "amount": .decimal]))
        let amounts: KeyValuePairs<String, Node> = [
            "nights": .count, "guests": .count, "accommodation": .decimal.about("The sum of the nightly prices."),
            "discount": .decimal.about("Taken off `accommodation`."),
            "extraGuestFee": .decimal, "petFee": .decimal, "cleaningFee": .decimal, "serviceFee": .decimal,
            "totalBeforeTaxes": .decimal,
            "taxes": .list(of: .record(["name": .text, "amount": .decimal], optional: ["included": included])),
            "total": .decimal.about("What the guest pays."),
        ]
        let optional: KeyValuePairs<String, Node> = [
            "fees": lines, "promotions": lines.about("Taken off `accommodation`, after `discount`."),
            "nightly": .list(of: .record(["date": .day, "amount": .decimal])).about(
                "For a checkout. They add up to `accommodation`."),
            "regularTotal": .decimal.about("The total without the promotion."),
            "charged": .record(["currency": .schema("Currency"), "total": .decimal]).about(
                "What is billed, where the quote is converted."),
            "freeCancellationUntil": .day.about("The last day on which it can be cancelled for free."),
        ]
        return .record(
            required: days.map { ($0, .day) } + amounts.map { ($0.key, $0.value) },
            optional: optional.map { ($0.key, $0.value) })
    }

    private var page: Node {
        let relaxation = Node.record(
            [
                "drop": .text.about("A parameter. `checkIn` stands for the dates and all that needs them."),
                "totalCount": .count,
            ],
            optional: ["value": .text.about("The one amenity, or the one `filter`, to drop.")])
        return .record(
            [
                "listings": .list(of: .schema("Listing")),
                "page": .count, "limit": .count, "totalCount": .count.about("Always exact."), "totalPages": .count,
                "hasNextPage": .flag, "hasPreviousPage": .flag,
                "nextCursor": ["type": ["string", "null"], "description": "Null on the last page."],
                "currency": .schema("Currency"),
                "catalogVersion": .text.about("Changes when the listings or the settings do."),
            ],
            optional: [
                "facets": .schema("Facets"),
                "relaxations": .list(of: relaxation).about("With no match: each filter whose removal gives some."),
                "nearbyDates": .list(of: .record(["checkIn": .day, "checkOut": .day, "totalCount": .count]))
                    .about("With no match: up to three stays of the same length within a week that have some."),
                "correctedWords": corrected, "leftOutWords": leftOut, "words": takenWords,
                "interpretation": .schema("Interpretation"),
                "didYouMean": .text.about("With no match: a spelling of `q` that has results."),
                "ignoredParameters": ignored, "staleSeconds": stale,
            ])
    }

    private var catalogSchema: Node {
        let type = Node.choice(FieldType.declarable.map(\.name))
        return .record(
            [
                "attributes": .list(of: .record(["name": .text, "type": type])), "sorts": .list(of: .text),
                "facets": .list(of: .text), "currencies": .list(of: .schema("Currency")),
            ], optional: ["today": .day, "ignoredParameters": ignored, "staleSeconds": stale])
    }

    private var calendar: Node {
        let day = Node.record(
            [
                "date": .day,
                "price": ["type": ["number", "null"], "description": "Null with no rate, or an open question."],
                "available": .flag, "minNights": .count,
                "maxNights": ["type": ["integer", "null"]], "noCheckIn": .flag, "noCheckOut": .flag,
            ],
            optional: [
                "minNightsThrough": .count.about("The shortest stay that may include this night."),
                "roomsLeft": .count.about("Of a listing that counts its rooms: those of all types."),
            ])
        return .record(
            [
                "id": .schema("ListingID"), "from": .day, "to": .day, "currency": .schema("Currency"),
                "days": .list(of: day),
            ], optional: ["ignoredParameters": ignored, "staleSeconds": stale])
    }

    private var dates: Node {
        let least: Node = ["type": ["number", "null"], "description": "Null where nothing matches."]
        return .record(
            [
                "from": .day, "to": .day, "nights": .count, "currency": .schema("Currency"),
                "days": .list(of: .record(["checkIn": .day, "totalCount": .count, "minTotal": least])),
            ], optional: ["ignoredParameters": ignored, "staleSeconds": stale])
    }

    private var map: Node {
        let cluster = Node.record([
            "type": .choice(["Feature"]),
            "bbox": .tuple([.longitude, .latitude, .longitude, .latitude]).about("Holds all of its listings."),
            "geometry": .record(["type": .choice(["Point"]), "coordinates": .tuple([.longitude, .latitude])]),
            "properties": .record(
                ["count": .count, "minPrice": .decimal],
                optional: ["id": .schema("ListingID"), "title": .text, "nights": .count, "total": .decimal]
            )
            .about("A cluster of one has `id` and `title`, and with `headline` the others."),
        ])
        return .record(
            [
                "type": .choice(["FeatureCollection"]), "features": .list(of: cluster), "totalCount": .count,
                "unlocatedCount": .count.about("The matches that have no coordinates."),
                "currency": .schema("Currency"), "catalogVersion": .text,
            ],
            optional: [
                "correctedWords": corrected, "leftOutWords": leftOut, "words": takenWords,
                "interpretation": .schema("Interpretation"),
                "ignoredParameters": ignored, "staleSeconds": stale,
            ])
    }

    private var suggestions: Node {
        let suggestion = Node.record(
            ["type": .choice(["place", "title"]), "text": .text],
            optional: ["count": .count.about("The listings in a place."), "id": .schema("ListingID")])
        return .record(
            ["suggestions": .list(of: suggestion)], optional: ["ignoredParameters": ignored, "staleSeconds": stale])
    }

    private var hotel: Node {
        .record([
            "id": .schema("ListingID"), "name": .text, "price": .decimal,
            "guestRating": .decimal.about("0 if unrated."),
            "breakfast": .flag, "parking": .flag, "airportShuttle": .flag, "wifiIncluded": .flag,
        ])
    }

    private var problem: Node {
        let code = Node.text.about(
            "`malformed`, `outOfRange`, `contradictory`, `repeated`, `missing`, `tooMany`, `invalidCursor`, "
                + "`unknownParameter`, `unknownAttribute`, `wrongType`, `openQuestion` or `stale`; "
                + "for a quote also `totalChanged`, `unknownOffer`, or a reason of `unavailable`.")
        let position = Node.count.about("For a `filter`: where the fault is, in characters from 1.")
        return .record(
            [
                "type": .text, "title": .text, "status": .integer(400...599), "detail": .text,
                "errors": .list(
                    of: .record(["parameter": .text, "code": code, "detail": .text], optional: ["position": position])),
            ], optional: ["unavailable": unavailable, "quote": .schema("Quote"), "offers": .list(of: .schema("Offer"))]
        )
        .about("RFC 9457.")
    }
}
