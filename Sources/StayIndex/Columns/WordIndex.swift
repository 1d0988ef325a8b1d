import StaySupport

/// The rows that have each word of one text field.
///
/// A run of an unspaced script is indexed from each of its characters, so that a prefix search finds it anywhere.
package struct WordIndex: Sendable {
    /// Indexed pieces of unspaced text stop at this many characters. Longer searches are checked against the text.
    static let pieceLength = 6

    package let postings: Postings

    init(_ name: String, in sections: Sections, shape: Shape) {
        postings = Postings(name, in: sections, shape: shape)
    }

    /// The terms whose rows have `word`, or for a long unspaced one, may have it.
    package func terms(matching word: Folding.Word, asPrefix: Bool) -> Range<Int> {
        if word.isUnspaced { return postings.terms(startingWith: Self.piece(of: word.bytes[...])) }
        return asPrefix ? postings.terms(startingWith: word.bytes) : postings.terms(equalTo: word.bytes)
    }

    /// Whether `terms(matching:)` can give rows that do not have `word`.
    package static func isApproximate(_ word: Folding.Word) -> Bool {
        word.isUnspaced && piece(of: word.bytes[...]).count < word.bytes.count
    }

    private static func piece(of text: ArraySlice<UInt8>) -> [UInt8] {
        let starts = text.indices.lazy.filter { !UTF8.isContinuation(text[$0]) }
        return Array(text[..<(starts.dropFirst(pieceLength).first ?? text.endIndex)])
    }

    struct Builder {
        private var postings = Postings.Builder()

        mutating func add(row: Int, text: String) {
            for word in Folding.words(text) {
                guard word.isUnspaced else {
                    postings.add(row: row, term: word.bytes)
                    continue
                }
                for start in word.bytes.indices where !UTF8.isContinuation(word.bytes[start]) {
                    postings.add(row: row, term: piece(of: word.bytes[start...]))
                }
            }
        }

        func build(_ name: String, into sections: Sections, shape: Shape) {
            postings.build(name, into: sections, shape: shape)
        }
    }
}
