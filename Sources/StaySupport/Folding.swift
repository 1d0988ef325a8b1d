import StayCUTF8Proc
import StayModel
import StaySystem

/// How text is compared: NFKD, without case or accents, with ß, ø, ł, đ, æ, œ, ı as ss, o, l, d, ae, oe, i, and with
/// one form of each Arabic letter.
package enum Folding {
    /// A run of folded letters, marks and digits.
    package struct Token: Hashable, Sendable {
        package var bytes: [UInt8]
        /// Whether it is in a script that is written without spaces, and so matches inside other words.
        package var isUnspaced: Bool

        package init(bytes: [UInt8], isUnspaced: Bool) {
            self.bytes = bytes
            self.isUnspaced = isUnspaced
        }
    }

    /// The folded text in UTF-8, whose byte order is code point order.
    package static func fold(_ text: String) -> [UInt8] {
        var folded: [UInt8] = []
        text.withBytes { fold($0, into: &folded) }
        return folded
    }

    /// Replaces what `folded` holds.
    package static func fold(_ text: Bytes, into folded: inout [UInt8]) {
        folded.removeAll(keepingCapacity: true)
        guard text.isASCII else { return forEachFoldedScalar(in: text.string) { append($0, to: &folded) } }
        folded += text
        folded.withMutableBytes { bytes in
            for index in 0..<bytes.count { bytes[index] = bytes[index].lowercased }
        }
    }

    /// - Parameter loosely: Korean counts as unspaced, since its spacing varies, and the ʻ of Hawaiʻi as nothing.
    package static func tokens(_ text: String, loosely: Bool = false) -> [Token] {
        var tokens: [Token] = []
        var previous = Kind.separator
        forEachFoldedScalar(in: text) { scalar in
            if loosely, scalar == 0x2BB || scalar == 0x2BC { return }
            let kind = loosely && hangul.contains(scalar) ? .unspaced : Kind(scalar)
            defer { previous = kind }
            guard kind != .separator else { return }
            if kind != previous { tokens.append(Token(bytes: [], isUnspaced: kind == .unspaced)) }
            append(scalar, to: &tokens[tokens.count - 1].bytes)
        }
        return tokens
    }

    /// The key of an amenity or a category: only its letters and digits, so that `wi-fi` is `WiFi`, and a decimal
    /// point, so that `1.5 baths` is not `15 baths`.
    package static func label(_ text: String) -> [UInt8] {
        var scalars: [Int32] = []
        scalars.reserveCapacity(text.utf8.count)
        forEachFoldedScalar(in: text) { scalars.append($0) }
        var label: [UInt8] = []
        label.reserveCapacity(scalars.count)
        for (index, scalar) in scalars.enumerated() {
            if Kind(scalar) != .separator {
                append(scalar, to: &label)
            } else if scalars.hasDecimalPoint(at: index) {
                label.append(UInt8(ascii: "."))
            }
        }
        return label
    }

    /// The text as it is typed on a keyboard without ä, ö, ü, ø and å: Münster is Muenster.
    package static func spellingOutUmlauts(_ text: String) -> String {
        var spelled = String.UnicodeScalarView()
        for scalar in decomposed(text).compactMap({ Unicode.Scalar(UInt32($0)) }) {
            switch (spelled.last, scalar) {
            case ("a", "\u{308}"), ("o", "\u{308}"), ("u", "\u{308}"): spelled.append("e")
            case ("a", "\u{30A}"): spelled.append("a")
            case (_, "ø"): spelled += "oe".unicodeScalars
            default: spelled.append(scalar)
            }
        }
        return String(spelled)
    }

    /// The words that folding takes accents from, in lower case.
    package static func accentedWords(in text: String) -> [(token: [UInt8], written: String)] {
        text.split { !$0.isLetter }.filter { !$0.allSatisfy(\.isASCII) }.map { composed(Array($0.lowercased().utf8)) }
            .map { (fold($0), $0) }.filter { !$0.0.elementsEqual($0.1.utf8) }
    }

    /// Two neighbouring tokens as one. Nil between digits, since 1 2 is not 12.
    package static func joining(_ first: [UInt8], _ second: [UInt8]) -> [UInt8]? {
        first.last?.isDigit == true && second.first?.isDigit == true ? nil : first + second
    }

    /// Folded text to show: Korean letters are syllables again.
    package static func composed(_ folded: [UInt8]) -> String {
        var scalars = String(decoding: folded, as: UTF8.self).unicodeScalars.map { Int32($0.value) }
        let count = utf8proc_normalize_utf32(&scalars, scalars.count, UTF8PROC_COMPOSE)
        return String(String.UnicodeScalarView(scalars.prefix(max(0, count)).compactMap { Unicode.Scalar(UInt32($0)) }))
    }

    /// The letters that Korean syllables decompose into.
    private static var hangul: ClosedRange<Int32> { 0x1100...0x11FF }

    private enum Kind {
        case separator, spaced, unspaced

        init(_ scalar: Int32) {
            if scalar < 0x80 {
                self = (0x61...0x7A).contains(scalar) || (0x30...0x39).contains(scalar) ? .spaced : .separator
                return
            }
            let lettersMarksAndNumbers = UTF8PROC_CATEGORY_LU.rawValue...UTF8PROC_CATEGORY_NO.rawValue
            guard lettersMarksAndNumbers.contains(utf8proc_category(scalar).rawValue) else {
                self = .separator
                return
            }
            switch scalar {
            case 0x0E00...0x0E7F, 0x3040...0x30FF, 0x3400...0x9FFF, 0x20000...0x3FFFF: self = .unspaced
            default: self = .spaced
            }
        }
    }

    private static func forEachFoldedScalar(in text: String, _ body: (Int32) -> Void) {
        guard text.utf8.contains(where: { $0 >= 0x80 }) else {
            for byte in text.utf8 { body(Int32(byte &- 0x41 < 26 ? byte | 0x20 : byte)) }
            return
        }
        for scalar in decomposed(text) {
            switch scalar {
            case 0x300...0x36F: continue
            case 0x640, 0x64B...0x65F, 0x670: continue  // Arabic's stretching stroke, vowels and hamzas
            case 0x671: body(0x627)  // alef wasla
            case 0x649, 0x6CC: body(0x64A)  // alef maksura, Persian yeh
            case 0x629: body(0x647)  // teh marbuta
            case 0x6A9: body(0x643)  // keheh
            case 0x131: body(0x69)  // ı
            case 0xF8: body(0x6F)  // ø
            case 0x142: body(0x6C)  // ł
            case 0x111: body(0x64)  // đ
            case 0xE6, 0x153:  // æ, œ
                body(scalar == 0xE6 ? 0x61 : 0x6F)
                body(0x65)
            default: body(scalar)
            }
        }
    }

    /// By character, since utf8proc's own pass over a text orders a run of marks in quadratic time.
    private static func decomposed(_ text: String) -> [Int32] {
        let options = utf8proc_option_t(
            UTF8PROC_DECOMPOSE.rawValue | UTF8PROC_COMPAT.rawValue | UTF8PROC_CASEFOLD.rawValue)
        // The longest decomposition in Unicode has 18 characters.
        var parts = [Int32](repeating: 0, count: 32)
        var scalars: [Int32] = []
        scalars.reserveCapacity(text.utf8.count)
        for scalar in text.unicodeScalars {
            guard !scalar.isASCII else {
                scalars.append(Int32(UInt8(scalar.value).lowercased))
                continue
            }
            let count = utf8proc_decompose_char(Int32(scalar.value), &parts, 32, options, nil)
            scalars += parts.prefix(max(0, count))
        }
        func combiningClass(_ scalar: Int32) -> Int {
            scalar < 0x300 ? 0 : Int(utf8proc_get_property(scalar).pointee.combining_class)
        }
        var start = 0
        while start < scalars.count {
            let end = scalars[start...].firstIndex { combiningClass($0) == 0 } ?? scalars.count
            if end - start > 1 { scalars[start..<end].sort { combiningClass($0) < combiningClass($1) } }
            start = end + 1
        }
        return scalars
    }

    private static func append(_ scalar: Int32, to bytes: inout [UInt8]) {
        if scalar < 0x80 {
            bytes.append(UInt8(scalar))
        } else if let scalar = Unicode.Scalar(UInt32(scalar)) {
            bytes += scalar.utf8
        }
    }
}
