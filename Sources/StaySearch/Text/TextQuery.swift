import StayIndex
import StayRules
import StaySupport

/// The folded text of `q`, and where to look for it.
struct TextQuery: Equatable {
    var tokens: [Folding.Token] = []
    /// Whether the last token may be unfinished.
    var endsInPrefix = true
    /// Nil is every field that its mode searches.
    var fields: [SearchedField]?
    var isForgiving = false
    /// Of a forgiving one with umlauts, each token with them spelled out.
    var spelledOut: [Folding.Token] = []

    /// Of a forgiving one, the tokens of words that were typed with a capital.
    var capitalised: [Folding.Token] = []

    /// Whether an exact search looks at this entry.
    func searches(_ entry: TextIndex.Entry) -> Bool { entry.isExact && fields?.contains(entry.field) ?? true }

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

extension TextQuery {
    init(_ text: String, isForgiving: Bool) {
        tokens = Folding.tokens(text, loosely: isForgiving)
        self.isForgiving = isForgiving && !tokens.isEmpty
        guard self.isForgiving else { return }
        if tokens.contains(where: { $0.bytes.elementsEqual("in".utf8) }) {
            capitalised = text.split(separator: " ").filter { $0.first?.isUppercase == true }.flatMap {
                Folding.tokens(String($0), loosely: true)
            }
        }
        guard text.utf8.contains(where: { $0 >= 0x80 }) else { return }
        let spelled = Folding.tokens(Folding.spellingOutUmlauts(text), loosely: true)
        if spelled.count == tokens.count { spelledOut = spelled }
    }
}
