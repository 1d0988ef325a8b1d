import StayModel

/// What a request's path asks for.
package enum Route: Equatable, Sendable {
    case listings
    case listing(ListingID)
    case calendar(ListingID)
    case offers(ListingID)
    case map
    case suggest
    case hotels
    case schema
    case openAPI

    /// Nil for a path that names nothing. A trailing slash is allowed, as Express allows it.
    package init?(path: ArraySlice<UInt8>) throws(Problem) {
        var names: [String] = []
        var isText = true
        names.reserveCapacity(4)
        path.forEachPiece(between: "/") { encoded in
            if let name = String(percentEncoded: encoded, plusIsSpace: false) {
                names.append(name)
            } else {
                isText = false
            }
        }
        guard isText else {
            let detail = "The path must be UTF-8 text, with each % followed by two hexadecimal digits."
            throw .badRequest([Problem.Fault(parameter: "id", code: .malformed, detail: detail)])
        }
        switch (names.count, names.first, names.dropFirst().first) {
        case (1, "openapi.json", _): self = .openAPI
        case (2, "api", "listings"): self = .listings
        case (2, "api", "map"): self = .map
        case (2, "api", "suggest"): self = .suggest
        case (2, "api", "hotels"): self = .hotels
        case (2, "api", "schema"): self = .schema
        case (3, "api", "listings"): self = .listing(.string(names[2]))
        case (4, "api", "listings") where names[3] == "calendar": self = .calendar(.string(names[2]))
        case (4, "api", "listings") where names[3] == "offers": self = .offers(.string(names[2]))
        default: return nil
        }
    }
}
