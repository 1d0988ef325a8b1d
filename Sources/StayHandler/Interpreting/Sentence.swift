import StaySystem

/// A guest's text as words, numbers and signs, and a place in it from which phrases are read.
///
/// It is a value, so a rule tries a reading on a copy, and a reading that fails has moved nothing.
struct Sentence {
    struct Lexeme {
        /// In lower case.
        let text: String
        /// In the text's UTF-8.
        let bytes: Range<Int>
    }

    private enum Kind {
        case space, letter, digit, sign

        init(_ scalar: Unicode.Scalar) {
            if ("0"..."9").contains(scalar) {
                self = .digit
            } else if scalar.properties.isWhitespace {
                self = .space
            } else {
                self = scalar.properties.isAlphabetic || scalar.properties.isGraphemeExtend ? .letter : .sign
            }
        }
    }

    private static let numberWords =
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen".split(
            separator: " ")

    let lexemes: [Lexeme]
    var position = 0

    init(_ text: String) {
        let scalars = Array(text.unicodeScalars)
        var lexemes: [Lexeme] = []
        var start = 0
        var offset = 0
        while start < scalars.count {
            let kind = Kind(scalars[start])
            var end = start + 1
            while kind != .sign, end < scalars.count,
                Kind(scalars[end]) == kind || Self.isInsideNumber(end, of: scalars)
            {
                end += 1
            }
            let piece = String(String.UnicodeScalarView(scalars[start..<end]))
            if kind != .space {
                let text = ["–", "—", "‑", "−"].contains(piece) ? "-" : piece.lowercased()
                lexemes.append(Lexeme(text: text, bytes: offset..<offset + piece.utf8.count))
            }
            offset += piece.utf8.count
            start = end
        }
        self.lexemes = lexemes
    }

    /// The point of 99.50, or the comma of 1,200 but not of 4,11.
    private static func isInsideNumber(_ index: Int, of scalars: [Unicode.Scalar]) -> Bool {
        guard Kind(scalars[index - 1]) == .digit else { return false }
        let digits = scalars[(index + 1)...].prefix(4).prefix { Kind($0) == .digit }.count
        return scalars[index] == "." ? digits > 0 : scalars[index] == "," && digits == 3
    }

    var next: String? { position < lexemes.count ? lexemes[position].text : nil }
    var isAtEnd: Bool { next == nil }

    /// Takes the first of some phrases, written with bars between them, that comes next.
    @discardableResult
    mutating func skip(_ phrases: StaticString) -> Bool {
        guard let initial = next?.utf8.first else { return false }
        var length: Int?
        Bytes(literal: phrases).forEachPiece(between: "|") { phrase in
            guard length == nil, phrase.first == initial else { return }
            let words = phrase.split(separator: UInt8(ascii: " "))
            if lexemes[position...].starts(with: words, by: { $0.text.utf8.elementsEqual($1) }) { length = words.count }
        }
        position += length ?? 0
        return length != nil
    }

    func isAt(_ phrases: StaticString) -> Bool {
        var ahead = self
        return ahead.skip(phrases)
    }

    /// Whether one of these is anywhere in it.
    func has(_ phrases: StaticString) -> Bool {
        var ahead = self
        return lexemes.indices.contains { position in
            ahead.position = position
            return ahead.skip(phrases)
        }
    }

    /// Whether the lexeme before this place is one of these.
    func follows(_ words: StaticString) -> Bool {
        guard position > 0 else { return false }
        var behind = self
        behind.position -= 1
        return behind.isAt(words)
    }

    /// Whether a number here would be the end of a longer one: "twenty two", or 99,50.
    var followsTens: Bool {
        follows("twenty|thirty|forty|fifty|hundred")
            || (follows(",") && position > 1 && !isAtEnd && lexemes[position - 2].text.first?.isNumber == true
                && lexemes[position - 2].bytes.upperBound + 1 == lexemes[position].bytes.lowerBound)
    }

    /// Takes the next lexeme if `read` makes something of it.
    mutating func take<Value>(_ read: (String) -> Value?) -> Value? {
        guard let value = next.flatMap(read) else { return nil }
        position += 1
        return value
    }

    /// In digits, or up to sixteen as a word.
    mutating func number(in range: ClosedRange<Int>) -> Int? {
        take { text in
            let number =
                text.utf8.allSatisfy(\.isDigit) ? Int(text) : Self.numberWords.firstIndex(of: text[...]).map { $0 + 1 }
            return number.flatMap { range.contains($0) ? $0 : nil }
        }
    }

    /// Moves on only if `read` succeeds.
    mutating func attempt<Value>(_ read: (inout Sentence) -> Value?) -> Value? {
        var ahead = self
        guard let value = read(&ahead) else { return nil }
        self = ahead
        return value
    }
}
