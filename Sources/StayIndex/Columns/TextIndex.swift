import StayRules
import StaySupport

/// The rows that have each token, and in which fields.
///
/// A run of an unspaced script is indexed from each of its characters, so that a prefix search finds it anywhere.
package struct TextIndex: Sendable {
    /// One token, or one pair, in one field.
    package struct Entry {
        fileprivate let postings: Postings
        fileprivate let term: Int
        private let key: Bytes

        fileprivate init(_ term: Int, of postings: Postings) {
            self.postings = postings
            self.term = term
            key = postings.text(of: term)
        }

        package var token: Bytes { key.part(0..<key.count - 2) }
        package var field: SearchedField { SearchedField(rawValue: key[key.count - 1] & ~forgivingOnly) ?? .text }
        /// Whether `match=exact` finds it.
        package var isExact: Bool { key[key.count - 1] & forgivingOnly == 0 }
        package var rows: Postings.Rows { postings.rows(of: term) }
        /// Of the segment, whether or not they are live.
        package var rowCount: Int { postings.rowCount(of: term) }
    }

    /// What leads from one text to another.
    enum Link: UInt8 {
        case stemToToken = 1
        /// Only where the token's accents, which it has lost, gave another stem.
        case tokenToStem
        /// From the label of an amenity's name in some language, to its usual name.
        case translation

        func key(from source: [UInt8], to target: [UInt8] = []) -> [UInt8] { [rawValue] + source + [0] + target }
    }

    /// Indexed pieces of unspaced text stop at this many characters.
    package static let pieceLength = 6
    private static var forgivingOnly: UInt8 { 0x80 }

    /// By `key`.
    private let tokens: Postings
    /// By the `key` of two neighbouring tokens run together, so that "guest house" is found as "guesthouse".
    private let pairs: Postings
    /// By `Link.key`. It has no rows.
    private let links: Postings

    init(in sections: Sections, shape: Shape) {
        tokens = Postings("tokens", in: sections, shape: shape)
        pairs = Postings("pairs", in: sections, shape: shape)
        links = Postings("links", in: sections, shape: shape)
    }

    static func key(_ token: [UInt8], in field: SearchedField, isExact: Bool) -> [UInt8] {
        token + [0, field.rawValue | (isExact ? 0 : forgivingOnly)]
    }

    /// Those of one token follow one another.
    package func forEachEntry(_ body: (Entry) throws -> Void) rethrows {
        try Self.forEachEntry(of: tokens, startingWith: [], body)
    }

    /// Gives the entries whose rows have `token`, or for a long unspaced one, may have it.
    package func forEachEntry(matching token: Folding.Token, asPrefix: Bool, _ body: (Entry) throws -> Void) rethrows {
        let start = token.isUnspaced ? Self.piece(of: token.bytes[...]) : asPrefix ? token.bytes : token.bytes + [0]
        try Self.forEachEntry(of: tokens, startingWith: start, body)
    }

    package func forEachEntry(ofPair joined: [UInt8], _ body: (Entry) throws -> Void) rethrows {
        try Self.forEachEntry(of: pairs, startingWith: joined + [0], body)
    }

    /// Stands among the pairs for the titles of so many tokens. Nil for a number that no query comes near.
    package static func length(_ tokenCount: Int) -> [UInt8]? {
        (2...64).contains(tokenCount) ? [1, UInt8(tokenCount)] : nil
    }

    /// Stands among the pairs for the amenities and categories that have a phrase which serves a wish.
    package static func serving(_ phrase: Wishes.Key) -> [UInt8] { [2] + phrase }

    /// Stands among the pairs for the texts that deny a token: "no stairs", "without a kitchen".
    package static func denying(_ token: [UInt8]) -> [UInt8] { [3] + token }

    package func tokens(withStem stem: [UInt8]) -> [[UInt8]] { targets(of: .stemToToken, from: stem) }

    package func accentedStems(of token: [UInt8]) -> [[UInt8]] { targets(of: .tokenToStem, from: token) }

    package func amenity(translatedAs label: [UInt8]) -> String? {
        targets(of: .translation, from: label).first.map { String(decoding: $0, as: UTF8.self) }
    }

    private func targets(of link: Link, from source: [UInt8]) -> [[UInt8]] {
        let start = link.key(from: source)
        return links.terms(startingWith: start).map { Array(links.text(of: $0).dropFirst(start.count)) }
    }

    /// Whether the entries that match `token` can have rows that do not have it.
    package static func isApproximate(_ token: Folding.Token) -> Bool {
        token.isUnspaced && piece(of: token.bytes[...]).count < token.bytes.count
    }

    /// Where each character of unspaced text starts. A Korean syllable is one, though it is folded to its letters.
    package static func characterStarts(in text: ArraySlice<UInt8>) -> some Collection<Int> {
        text.indices.lazy.filter { index in
            guard text[index] == 0xE1, index + 2 < text.endIndex else { return !UTF8.isContinuation(text[index]) }
            let scalar = 0x1000 | Int(text[index + 1] & 0x3F) << 6 | Int(text[index + 2] & 0x3F)
            return !(0x1160...0x11FF).contains(scalar)
        }
    }

    static func piece(of text: ArraySlice<UInt8>) -> [UInt8] {
        Array(text[..<(characterStarts(in: text).dropFirst(pieceLength).first ?? text.endIndex)])
    }

    private static func forEachEntry(of postings: Postings, startingWith start: [UInt8], _ body: (Entry) throws -> Void)
        rethrows
    {
        for term in postings.terms(startingWith: start) { try body(Entry(term, of: postings)) }
    }
}
