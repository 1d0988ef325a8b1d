import StaySupport

/// The rows that have each token of one text field.
///
/// A run of an unspaced script is indexed from each of its characters, so that a prefix search finds it anywhere.
package struct TextIndex: Sendable {
    /// Indexed pieces of unspaced text stop at this many characters. Longer searches are checked against the text.
    static let pieceLength = 6

    package let postings: Postings
    /// The rows that have the field.
    let present: Bitmap

    init(_ name: String, in sections: Sections, shape: Shape) {
        postings = Postings(name, in: sections, shape: shape)
        present = sections.column(name + ".present", count: shape.paddedWordCount)
    }

    /// The terms whose rows have `token`, or for a long unspaced one, may have it.
    package func terms(matching token: Folding.Token, asPrefix: Bool) -> Range<Int> {
        if token.isUnspaced { return postings.terms(startingWith: Self.piece(of: token.bytes[...])) }
        return asPrefix ? postings.terms(startingWith: token.bytes) : postings.terms(equalTo: token.bytes)
    }

    /// Whether `terms(matching:)` can give rows that do not have `token`.
    package static func isApproximate(_ token: Folding.Token) -> Bool {
        token.isUnspaced && piece(of: token.bytes[...]).count < token.bytes.count
    }

    private static func piece(of text: ArraySlice<UInt8>) -> [UInt8] {
        let starts = text.indices.lazy.filter { !UTF8.isContinuation(text[$0]) }
        return Array(text[..<(starts.dropFirst(pieceLength).first ?? text.endIndex)])
    }

    final class Builder: FieldColumnBuilder {
        private let name: String
        private let shape: Shape
        private var postings = Postings.Builder()
        private var present: [UInt64]

        init(_ name: String, shape: Shape) {
            self.name = name
            self.shape = shape
            present = Array(repeating: 0, count: shape.paddedWordCount)
        }

        func add(_ member: TaggedMember, row: Int, isPadding: Bool) {
            guard let json = member.run, !isPadding, let text = StoredText(member: json).first else { return }
            present[row >> 6] |= 1 << UInt64(row & 63)
            for token in Folding.tokens(text) {
                guard token.isUnspaced else {
                    postings.add(row: row, term: token.bytes)
                    continue
                }
                for start in token.bytes.indices where !UTF8.isContinuation(token.bytes[start]) {
                    postings.add(row: row, term: piece(of: token.bytes[start...]))
                }
            }
        }

        func build(into sections: SectionWriter) {
            postings.build(name, into: sections, shape: shape)
            sections.store(name + ".present", present)
        }
    }
}
