import Foundation
import StayModel

// The server folds text with a C library, which an app must not need. A test holds the two to the same results.
extension String {
    /// NFKD without case or accents, in UTF-8.
    package var folded: [UInt8] { foldedScalars.flatMap(\.utf8) }

    /// The key of an amenity: only its letters, marks, digits and decimal points, so that `wi-fi` is `WiFi`.
    package var foldedLabel: [UInt8] {
        let scalars = foldedScalars
        let values = scalars.map(\.value)
        return scalars.indices.flatMap { index -> [UInt8] in
            if scalars[index].isPartOfWord { return Array(scalars[index].utf8) }
            return values.hasDecimalPoint(at: index) ? [UInt8(ascii: ".")] : []
        }
    }

    private var foldedScalars: [Unicode.Scalar] {
        if utf8.allSatisfy({ $0 < 0x80 }) { return Array(lowercased().unicodeScalars) }
        return decomposedStringWithCompatibilityMapping.unicodeScalars.flatMap(\.folded.unicodeScalars)
    }
}

extension Unicode.Scalar {
    fileprivate var folded: String {
        switch self {
        case "\u{345}": "ι"
        case "\u{300}"..."\u{36F}", "\u{640}", "\u{64B}"..."\u{65F}", "\u{670}": ""
        case "ø", "Ø": "o"
        case "ł", "Ł": "l"
        case "đ", "Đ": "d"
        case "æ", "Æ": "ae"
        case "œ", "Œ": "oe"
        case "ẞ": "ss"
        case "ı": "i"
        case "\u{671}": "\u{627}"
        case "\u{649}", "\u{6CC}": "\u{64A}"
        case "\u{629}": "\u{647}"
        case "\u{6A9}": "\u{643}"
        // Cherokee is the one script that Unicode folds to capitals.
        case "\u{13A0}"..."\u{13FF}", "\u{AB70}"..."\u{ABBF}": properties.uppercaseMapping
        // Going by way of the capital joins the forms of one letter, such as ς and σ, or ß and ss.
        default: properties.uppercaseMapping.lowercased()
        }
    }

    fileprivate var isPartOfWord: Bool {
        switch properties.generalCategory {
        case .uppercaseLetter, .lowercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter,
            .nonspacingMark, .spacingMark, .enclosingMark, .decimalNumber, .letterNumber, .otherNumber:
            true
        default: false
        }
    }
}
