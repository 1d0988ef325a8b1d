/// The query parameters of every route, in the order in which a client writes them.
///
/// Each has a `descriptor`, which the client and the server share, and in the handler a `definition`.
@usableFromInline
package enum Parameter: Int, CaseIterable, CodingKey, Sendable {
    case q, match, interpret, category, minPrice, maxPrice, minGuests, children, occupancy, rooms, freeCancellation
    case pets, requiredAmenities, checkIn, checkOut, nights, checkInDays, minTotal, maxTotal, minRating, minBedrooms,
        ids
    case bbox, near, radiusKm, polygon, filter, currency, promoCode, nearbyDates
    case sort, facets, facetLimit, language, headline, fields, explain, limit, page, cursor
    // Names that clients send by habit.
    case guests, adults, offset, pageSize, perPage
    case zoom, from, to, breakfast, parking, airportShuttle, wifiIncluded, strict, offer, expectedTotal

    package var name: String { stringValue }

    /// Only letters and digits count, in any case, so `check_in` is `checkIn`.
    @inlinable
    package init?(spelled name: some Sequence<UInt8>) {
        self.init(spellingHash: Self.hash(ofSpelling: name))
    }

    @usableFromInline
    init?(spellingHash hash: UInt64) {
        guard let known = Self.byHash[Int(hash >> 58)].first(where: { $0.hash == hash }) else { return nil }
        self = known.parameter
    }

    @inlinable
    static func hash(ofSpelling name: some Sequence<UInt8>) -> UInt64 {
        name.reduce(1) { hash, byte in
            guard let letter = byte.inName else { return hash }
            return (hash ^ hash >> 29 ^ UInt64(letter)) &* 0x9E37_79B9_7F4A_7C15
        }
    }

    /// By the hash's top six bits, which is quicker than a dictionary.
    private static let byHash = allCases.reduce(
        into: [[(hash: UInt64, parameter: Parameter)]](repeating: [], count: 64)
    ) { table, parameter in
        let hash = hash(ofSpelling: parameter.name.utf8)
        table[Int(hash >> 58)].append((hash, parameter))
    }
}

extension UInt8 {
    /// What this byte counts as when names are matched. Nil for punctuation.
    @inlinable package var inName: UInt8? {
        (self | 0x20) &- 0x61 < 26 ? self | 0x20 : self &- 0x30 < 10 || self >= 0x80 ? self : nil
    }
}
