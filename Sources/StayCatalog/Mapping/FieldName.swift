import StaySupport

/// How the names of fields, columns, tables and settings are compared.
package enum FieldName {
    /// Only the folded letters and digits, so that `Price per night`, `price_per_night` and `pricePerNight` agree.
    package static func key(_ name: String) -> String { String(decoding: Folding.label(name), as: UTF8.self) }

    /// The folded words of a name, in camel case or any other: `hostEmailURL` is host, email, url.
    static func words(_ name: String) -> [String] {
        var spaced = String.UnicodeScalarView()
        let scalars = Array(name.unicodeScalars)
        for (index, scalar) in scalars.enumerated() {
            let previous = scalars[max(0, index - 1)].properties
            let isBeforeLowercase = index + 1 < scalars.count && scalars[index + 1].properties.isLowercase
            let startsWord = scalar.properties.isUppercase && (previous.isLowercase || isBeforeLowercase)
            if startsWord || scalar.properties.isAlphabetic != previous.isAlphabetic { spaced.append(" ") }
            spaced.append(scalar)
        }
        return Folding.tokens(String(spaced)).map { String(decoding: $0.bytes, as: UTF8.self) }
    }

    /// Whether this many insertions, deletions, changes or swaps turn one key into the other. O(4^edits × length).
    static func isWithin(_ edits: Int, editsOf one: ArraySlice<UInt8>, _ other: ArraySlice<UInt8>) -> Bool {
        let shared = zip(one, other).prefix { $0 == $1 }.count
        let one = one.dropFirst(shared)
        let other = other.dropFirst(shared)
        if one.isEmpty, other.isEmpty { return true }
        guard edits > 0 else { return false }
        let isSwap = one.prefix(2).elementsEqual(other.prefix(2).reversed())
        let steps: [(Int, Int)] = [(1, 0), (0, 1), (1, 1)] + (isSwap ? [(2, 2)] : [])
        return steps.contains { isWithin(edits - 1, editsOf: one.dropFirst($0.0), other.dropFirst($0.1)) }
    }

    /// The fields that are true or false.
    static let flags = Words.set(
        "active petsAllowed onlyPricedNights blocked available cancelled paid noCheckIn noCheckOut checkInAllowed checkOutAllowed"
    )

    /// Whether a column of this name holds a number or an id, for where its type could as well be a flag's.
    package static func standsForANumber(_ column: String) -> Bool {
        let name = Name(column)
        let fields = [ListingNames.listings, RowNames.dated].flatMap { $0.claims(of: name).joined().map(\.field) }
        return name.has(["id", "count", "min", "max", "star", "rating", "bed", "bathroom", "floor"])
            || !fields.isEmpty && !fields.contains(where: flags.contains)
    }

    /// Whether one of the words of `name` is among `keys`.
    static func mentions(_ name: String, _ keys: Set<String>) -> Bool { words(name).contains(where: keys.contains) }

    /// Splits a list that is written as one text, which keeps long tables of names readable.
    static func list(_ names: String) -> [String] {
        names.split(whereSeparator: \.isWhitespace).map { key(String($0)) }
    }
}
