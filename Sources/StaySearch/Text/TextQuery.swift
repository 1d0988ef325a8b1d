import StayRules
import StaySupport

/// The folded text of `q`, and where to look for it.
struct TextQuery: Equatable {
    var tokens: [Folding.Token] = []
    /// Whether the last token may be unfinished.
    var endsInPrefix = true
    /// Nil is every field that the schema has searched.
    var fields: [StandardField]?

    func searches(tag: Int) -> Bool { fields?.contains { $0.tag == tag } ?? true }

    /// The rule that the index follows, for one text.
    func isFound(in text: String) -> Bool {
        let own = Folding.tokens(text).map(\.bytes)
        return tokens.enumerated().allSatisfy { position, token in
            own.contains { bytes in
                if token.isUnspaced { return bytes.indices.contains { bytes[$0...].starts(with: token.bytes) } }
                return endsInPrefix && position == tokens.count - 1
                    ? bytes.starts(with: token.bytes) : bytes == token.bytes
            }
        }
    }
}
