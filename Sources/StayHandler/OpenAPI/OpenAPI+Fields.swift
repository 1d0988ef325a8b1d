import StayRules

/// The parts of the document that follow from the catalog's schema.
extension OpenAPI {
    var listing: Node {
        func members(shownAlways: Bool) -> [(String, Node)] {
            schema.fields.filter { $0.isPublished && $0.uses.contains(.alwaysShown) == shownAlways }.map { field in
                (field.name, field.summary.map(Node(field.type).about) ?? Node(field.type))
            }
        }
        let computed: [(String, Node)] = [
            ("childPrices", .list(of: .record(["maxAge": .count, "perNight": .decimal]))),
            (
                "offers",
                .list(of: .schema("Offer")).about("Of a listing with room types or rate plans: one for each room.")
            ),
            ("quote", .schema("Quote")),
            ("distanceKm", .decimal.about("From `near`, to the metre.")),
            ("shortestStay", .schema("ShortestStay")),
            (
                "boosts",
                .list(of: .text).about("In the recommended order, the names of those that raised it. Show them.")
            ),
            ("score", ["type": "number", "description": "What `recommended` orders by."]),
            (
                "scoreParts",
                Node.object([("type", "object"), ("additionalProperties", ["type": "number"])])
                    .about(
                        "With `explain`: `rating`, `popularity`, `value`, `proximity`, `text` and each `boost:NAME`, adding up to `score`."
                    )
            ),
        ]
        // Only a catalog's own attribute can have one of the later names.
        let own = members(shownAlways: false)
        let always = [("id", Node.schema("ListingID"))] + members(shownAlways: true)
        return .record(
            required: [], optional: always + own + computed.filter { name, _ in !own.contains { $0.0 == name } }
        )
        .with(["additionalProperties": true]).about(
            "Unless `fields` leaves them out, it has \(always.map { "`\($0.0)`" }.joined(separator: ", ")). "
                + "Any other field that the catalog publishes comes too, as written.")
    }

    var layer: Node {
        let fields = schema.fields.filter { $0.isPublished && $0.variesByOffer || $0.tag == StandardField.title.tag }
        return .record(required: [("id", .schema("ListingID"))], optional: fields.map { ($0.name, Node($0.type)) })
            .with(["additionalProperties": true]).about(
                "A room type or a rate plan, with the fields that it sets itself.")
    }

    var facets: Node {
        let end: Node = ["type": ["number", "null"], "description": "Exclusive; null in the last."]
        let amounts = Node.list(of: .record(["from": .decimal, "to": end, "count": .count]))
        let attributes = schema.fields.filter(\.hasFacet).map { field in
            let value = Node(field.type == .labels ? .label : field.type)
            let isRanged = field.type.isScalar && field.type != .boolean
            let entry: Node =
                isRanged
                ? .record(["min": value, "max": value, "count": .count]) : .record(["value": value, "count": .count])
            return (field.name, Node.list(of: entry))
        }
        return .record(
            required: [],
            optional: [
                ("price", amounts.about("Counted without `minPrice` and `maxPrice`.")),
                ("total", amounts.about("Counted without `minTotal` and `maxTotal`.")),
            ] + attributes
        )
        .about("An attribute is counted without the filters that name it alone, unless it has several labels.")
    }
}

extension OpenAPI.Node {
    fileprivate init(_ type: FieldType) {
        self =
            switch type {
            case .number(.count): .count
            case .number(.money), .number(.percent), .number(.rating): .decimal
            case .number(.degrees(let limit)):
                ["type": "number", "minimum": .number(-limit), "maximum": .number(limit)]
            case .number(.decimal), .number(.moneyChange), .number(.percentChange): ["type": "number"]
            case .boolean: .flag
            case .date: .day
            case .label, .text, .time: .text
            case .labels, .texts: .list(of: .text)
            }
    }
}
