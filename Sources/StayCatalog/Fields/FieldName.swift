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
        return Folding.words(String(spaced)).map { String(decoding: $0.bytes, as: UTF8.self) }
    }

    /// Splits a list that is written as one text, which keeps long tables of names readable.
    static func list(_ names: String) -> [String] {
        names.split(whereSeparator: \.isWhitespace).map { key(String($0)) }
    }
}
