extension OpenAPI {
    static var schemas: Node {
        [
            "ListingID": ["type": ["string", "integer"], "description": "In the type that the catalog wrote."],
            "Currency": .text.with(["pattern": "^[A-Z]{3}$"]).about("The ISO 4217 code of every amount."),
            "Listing": listing,
            "ListingDetail": listingDetail,
            "Quote": quote,
            "Page": page,
            "Facets": facets,
            "Calendar": calendar,
            "Map": map,
            "Suggestions": suggestions,
            "Hotel": hotel,
            "Problem": problem,
        ]
    }

    private static var ignored: Node { .list(of: .text).about("The parameters that this route does not know.") }

    private static var listing: Node {
        let always: KeyValuePairs<String, Node> = [
            "id": .schema("ListingID"),
            "title": .text,
            "pricePerNight": .decimal.about("With dates, the stay's average: whole if the listing's own price is."),
            "guests": .count,
            "amenities": .list(of: .text),
        ]
        let optional: KeyValuePairs<String, Node> = [
            "place": .text, "category": .text, "bedrooms": .count,
            "rating": .decimal.about("On the catalog's own scale."), "reviewCount": .count,
            "latitude": .latitude, "longitude": .longitude,
            "weekendPrice": .decimal.about("For Friday and Saturday nights."),
            "cleaningFee": .decimal, "petFee": .decimal, "guestsIncluded": .count,
            "extraGuestFee": .decimal.about("For each night and each guest above `guestsIncluded`."),
            "weeklyDiscountPercent": .decimal, "monthlyDiscountPercent": .decimal,
            "petsAllowed": .flag, "minNights": .count, "maxNights": .count,
            "bookableFrom": .day, "bookableUntil": .day, "advanceNoticeDays": .count,
            "taxRegion": .text, "active": .flag,
            "quote": .schema("Quote"),
            "distanceKm": .decimal.about("From `near`, to the metre."),
            "score": .decimal(upTo: 100).about("What `recommended` orders by."),
            "scoreParts": [
                "type": "object", "additionalProperties": ["type": "number"],
                "description":
                    "With `explain`: `rating`, `popularity`, `value`, `proximity` and `text`, adding up to `score`.",
            ],
        ]
        return .record(always, optional: optional).with(["additionalProperties": true])
            .about("Any other field that the catalog publishes comes too, as written.")
    }

    private static var listingDetail: Node {
        let reason = Node.choice([
            "blocked", "minNights", "maxNights", "noCheckIn", "noCheckOut", "outsideBookableDates", "tooSoon",
            "tooManyGuests", "noPets",
        ])
        let unavailable = Node.list(of: reason).about("In place of `quote`, when the stay cannot be booked.")
        let own = Node.record(
            ["currency": .schema("Currency")], optional: ["unavailable": unavailable, "ignoredParameters": ignored])
        return ["allOf": [.schema("Listing"), own]]
    }

    private static var quote: Node {
        let included = Node.flag.about("True for a tax that the prices already hold, which is not added.")
        return .record([
            "checkIn": .day, "checkOut": .day, "nights": .count, "guests": .count,
            "accommodation": .decimal.about("The sum of the nightly prices."),
            "discount": .decimal.about("Taken off `accommodation`."),
            "extraGuestFee": .decimal, "petFee": .decimal, "cleaningFee": .decimal, "serviceFee": .decimal,
            "totalBeforeTaxes": .decimal,
            "taxes": .list(of: .record(["name": .text, "amount": .decimal], optional: ["included": included])),
            "total": .decimal.about("What the guest pays."),
        ])
        .about("What the stay costs. The lines add up exactly.")
    }

    private static var page: Node {
        let relaxation = Node.record(
            [
                "drop": .text.about("A parameter. `checkIn` stands for the dates and all that needs them."),
                "totalCount": .count,
            ],
            optional: ["value": .text.about("The one amenity to drop.")])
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
                "didYouMean": .text.about("With no match: a spelling of `q` that has results."),
                "ignoredParameters": ignored,
            ])
    }

    private static var facets: Node {
        let counts = Node.list(of: .record(["value": .text, "count": .count]))
        let end: Node = ["type": ["number", "null"], "description": "Exclusive; null in the last."]
        return .record(
            [:],
            optional: [
                "amenities": counts.about("The 50 most common among the matches."),
                "category": counts.about("Counted without the `category` filter."),
                "price": .list(of: .record(["from": .decimal, "to": end, "count": .count]))
                    .about("Counted without `minPrice` and `maxPrice`."),
            ])
    }

    private static var calendar: Node {
        let day = Node.record([
            "date": .day, "price": .decimal, "available": .flag, "minNights": .count,
            "maxNights": ["type": ["integer", "null"]], "noCheckIn": .flag, "noCheckOut": .flag,
        ])
        return .record(
            [
                "id": .schema("ListingID"), "from": .day, "to": .day, "currency": .schema("Currency"),
                "days": .list(of: day),
            ], optional: ["ignoredParameters": ignored])
    }

    private static var map: Node {
        let cluster = Node.record([
            "type": .choice(["Feature"]),
            "bbox": .tuple([.longitude, .latitude, .longitude, .latitude]).about("Holds all of its listings."),
            "geometry": .record(["type": .choice(["Point"]), "coordinates": .tuple([.longitude, .latitude])]),
            "properties": .record(
                ["count": .count, "minPrice": .decimal], optional: ["id": .schema("ListingID"), "title": .text]
            )
            .about("A cluster of one has `id` and `title`."),
        ])
        return .record(
            [
                "type": .choice(["FeatureCollection"]), "features": .list(of: cluster), "totalCount": .count,
                "unlocatedCount": .count.about("The matches that have no coordinates."),
                "currency": .schema("Currency"), "catalogVersion": .text,
            ], optional: ["ignoredParameters": ignored])
    }

    private static var suggestions: Node {
        let suggestion = Node.record(
            ["type": .choice(["place", "title"]), "text": .text],
            optional: ["count": .count.about("The listings in a place."), "id": .schema("ListingID")])
        return .record(["suggestions": .list(of: suggestion)], optional: ["ignoredParameters": ignored])
    }

    private static var hotel: Node {
        .record([
            "id": .schema("ListingID"), "name": .text, "price": .decimal,
            "guestRating": .decimal.about("0 if unrated."),
            "breakfast": .flag, "parking": .flag, "airportShuttle": .flag, "wifiIncluded": .flag,
        ])
    }

    private static var problem: Node {
        let code = Node.text.about(
            "`malformed`, `outOfRange`, `contradictory`, `repeated`, `missing`, `tooMany` or `invalidCursor`.")
        return .record([
            "type": .text, "title": .text, "status": .integer(400...599), "detail": .text,
            "errors": .list(of: .record(["parameter": .text, "code": code, "detail": .text])),
        ])
        .about("RFC 9457.")
    }
}
