import StayIndex
import StayRules
import StaySupport

/// The folded text of `q`, and where to look for it.
struct TextQuery: Equatable {
    /// What folding takes from a word.
    struct Typing: Equatable {
        var isCapitalised = false
        /// Whether a comma or a full stop, say, comes before it.
        var startsClause = false
        /// With its umlauts spelled out, if it has any.
        var spelledOut: [UInt8]?
        /// In lower case, if it has accents.
        var accented: String?
    }

    var tokens: [Folding.Token] = []
    /// Whether the last token may be unfinished.
    var endsInPrefix = true
    /// Nil is every field that its mode searches.
    var fields: [SearchedField]?
    var isForgiving = false
    /// Of a forgiving one, how each token was typed.
    var typings: [Typing] = []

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
        typings = Array(repeating: Typing(), count: tokens.count)
        guard text.utf8.contains(where: { $0 != UInt8(ascii: " ") && $0 &- UInt8(ascii: "a") >= 26 }) else { return }
        markCapitalsAndClauses(of: text)
        guard text.utf8.contains(where: { $0 >= 0x80 }) else { return }
        let spelled = Folding.tokens(Folding.spellingOutUmlauts(text), loosely: true)
        let accented = Folding.accentedWords(in: text)
        for (index, token) in tokens.enumerated() {
            if spelled.count == tokens.count, spelled[index] != token {
                typings[index].spelledOut = spelled[index].bytes
            }
            typings[index].accented = accented.first { $0.token == token.bytes }?.written
        }
    }

    private mutating func markCapitalsAndClauses(of text: String) {
        var next = 0
        for clause in text.utf8.split(whereSeparator: ",;.!?:()".utf8.contains) {
            if next < typings.count { typings[next].startsClause = true }
            for word in clause.split(separator: UInt8(ascii: " ")).map({ String(decoding: $0, as: UTF8.self) }) {
                let end = min(typings.count, next + Folding.tokens(word, loosely: true).count)
                for index in next..<end { typings[index].isCapitalised = word.first?.isUppercase == true }
                next = end
            }
        }
    }
}
