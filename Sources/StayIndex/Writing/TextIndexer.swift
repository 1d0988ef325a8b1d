import StayRecords
import StayRules
import StaySupport

/// Builds a segment's `TextIndex`.
final class TextIndexer: RowPass {
    /// One term that a piece of text adds a row to.
    private struct Part: BitwiseCopyable {
        enum Role: UInt8 {
            /// A token that makes a pair with its neighbours, one that does not, and any further term of a token.
            case word, unspaced, further
            case pair
        }

        let number: Int32
        let role: Role
        /// Of a word: whether it denies the next, and whether it lets a denial pass on to the next.
        var denies = false
        var isArticle = false
    }

    private static let articles = WordSet("a an any the de d")

    /// Words, places and labels repeat from listing to listing, so up to this many are folded only once.
    private static let mostRemembered = 400_000
    private static let longestRemembered = 128

    private let shape: Shape
    private let stemmer: Stemmer
    private let wishes: Wishes
    private let attributes: [Int: SearchedField]
    private var tokens = Postings.Builder()
    private var pairs = Postings.Builder()
    private var links = Postings.Builder()
    /// By the numbers of their two tokens. Negative for two that make none.
    private let pairNumbers = ByteTable<Int32>()
    /// By field, where in `parts` the terms of a text are: of a word of a title or of prose, or of all of any other.
    private let remembered = SearchedField.allCases.map { _ in ByteTable<Range<Int>>() }
    private var rememberedCount = 0
    private var parts = GrowingColumn<Part>()

    init(shape: Shape, settings: CatalogSettings) {
        self.shape = shape
        stemmer = Stemmer(languages: settings.textLanguages)
        wishes = settings.allWishes
        attributes = settings.schema.searchedAttributes
    }

    func add(row: Int, _ record: ListingRecord, isPadding: Bool) {
        guard !isPadding else { return }
        record.forEachSearchedText(attributes: attributes) { name, usual in
            link(.translation, from: Folding.label(name), to: Array(usual.utf8))
        } _: { text, field in
            guard field == .title || field == .text else { return add(text, in: field, row: row) { _ in } }
            var (previous, count, isDenied) = (Int32?.none, 0, false)
            Self.forEachPiece(of: text) { piece in
                add(piece, in: field, row: row) { part in
                    if let denial = denial(of: part, in: field, after: &isDenied) {
                        pairs.add(row: row, to: Int(denial))
                    }
                    // The pairs of prose would be many times the rest of the index.
                    guard field == .title, part.role != .further else { return }
                    if let pair = pair(of: &previous, and: part, in: field) { pairs.add(row: row, to: Int(pair)) }
                    count += 1
                }
            }
            guard field == .title, let length = TextIndex.length(count) else { return }
            let number = remembering(pair: SIMD2(-1, Int32(count))) {
                TextIndex.key(length, in: .title, isExact: false)
            }
            pairs.add(row: row, to: Int(number))
        }
    }

    func build(into sections: SectionWriter) {
        for number in 0..<tokens.terms.count {
            let token = token(Int32(number))
            for stem in stemmer.stems(of: token) where stem != token { link(.stemToToken, from: stem, to: token) }
        }
        links.build("links", into: sections, shape: shape)
        tokens.build("tokens", into: sections, shape: shape)
        pairs.build("pairs", into: sections, shape: shape)
    }

    /// Cuts at ASCII spaces and punctuation, unless the text may have Korean, whose words are also run together.
    @inline(__always)
    private static func forEachPiece(of text: Bytes, _ body: (Bytes) -> Void) {
        let isWhole = !text.isASCII && text.contains { $0 >= 0xE1 && $0 != 0xE2 && $0 < 0xF0 }
        var start = 0
        while start < text.count {
            var end = isWhole ? text.count : start
            while end < text.count, text[end].isLetter || text[end] >= 0x80 || text[end].isDigit { end &+= 1 }
            if end > start { body(text.part(start..<end)) }
            start = end &+ 1
        }
    }

    @inline(__always)
    private func add(_ text: Bytes, in field: SearchedField, row: Int, _ visit: (Part) -> Void) {
        let end = parts.count
        let (range, isKept) = remembered[Int(field.rawValue)][text].map { ($0, true) } ?? learn(text, in: field)
        for part in parts.all.part(range).readOnly {
            if part.role == .pair {
                pairs.add(row: row, to: Int(part.number))
            } else {
                tokens.add(row: row, to: Int(part.number))
            }
            visit(part)
        }
        if !isKept { parts.removeAll(from: end) }
    }

    private func learn(_ text: Bytes, in field: SearchedField) -> (Range<Int>, isKept: Bool) {
        let first = parts.count
        let exact = Folding.tokens(text.string)
        for token in exact { append(token, in: field, isExact: true) }
        if !text.isASCII, case let known = Set(exact) {
            for token in Self.looseTokens(of: text.string) where !known.contains(token) {
                append(token, in: field, isExact: false)
            }
            linkAccentedWords(in: text.string)
        }
        var (previous, isDenied) = (Int32?.none, false)
        let isDenial = field == .amenities && Lexicon.isDenial(exact.map(\.bytes))
        for index in first..<parts.count where field != .title && field != .text && parts.all[index].role != .further {
            let part = parts.all[index]
            isDenied = isDenied || isDenial
            for number in [pair(of: &previous, and: part, in: field), denial(of: part, in: field, after: &isDenied)] {
                if let number { parts.append(Part(number: number, role: .pair)) }
            }
        }
        for phrase in field.isFact ? wishes.servers(in: exact.map(\.bytes)) : [] {
            let key = TextIndex.key(TextIndex.serving(phrase), in: field, isExact: false)
            parts.append(Part(number: Int32(pairs.number(of: key)), role: .pair))
        }
        guard rememberedCount < Self.mostRemembered, text.count <= Self.longestRemembered else {
            return (first..<parts.count, false)
        }
        remembered[Int(field.rawValue)].insert(first..<parts.count, for: text)
        rememberedCount += 1
        return (first..<parts.count, true)
    }

    private func append(_ token: Folding.Token, in field: SearchedField, isExact: Bool) {
        var role: Part.Role = !isExact ? .further : token.isUnspaced ? .unspaced : .word
        func append(_ bytes: [UInt8]) {
            let key = TextIndex.key(bytes, in: field, isExact: isExact && field.isSearchedExactly)
            parts.append(
                Part(
                    number: Int32(tokens.number(of: key)), role: role, denies: Lexicon.negations.has(bytes),
                    isArticle: Self.articles.has(bytes)))
            role = .further
        }
        guard token.isUnspaced else { return append(token.bytes) }
        for start in TextIndex.characterStarts(in: token.bytes[...]) {
            append(TextIndex.piece(of: token.bytes[start...]))
        }
    }

    private func link(_ link: TextIndex.Link, from source: [UInt8], to target: [UInt8]) {
        _ = links.number(of: link.key(from: source, to: target))
    }

    private func linkAccentedWords(in text: String) {
        for (token, written) in Folding.accentedWords(in: text) {
            for stem in stemmer.stems(ofAccented: written) where !stemmer.stems(of: token).contains(stem) {
                link(.stemToToken, from: stem, to: token)
                link(.tokenToStem, from: token, to: stem)
            }
        }
    }

    /// - Parameter isDenied: By the words before, which it moves on.
    @inline(__always)
    private func denial(of part: Part, in field: SearchedField, after isDenied: inout Bool) -> Int32? {
        guard isDenied || part.denies, part.role != .further, !part.isArticle else { return nil }
        isDenied = part.denies
        guard !part.denies, !field.isPlace else { return nil }
        return remembering(pair: SIMD2(-2, part.number)) {
            TextIndex.key(TextIndex.denying(token(part.number)), in: field, isExact: false)
        }
    }

    private func token(_ number: Int32) -> [UInt8] { Array(tokens.terms.key(Int(number)).dropLast(2)) }

    /// - Parameter previous: The word before, which it moves on.
    private func pair(of previous: inout Int32?, and part: Part, in field: SearchedField) -> Int32? {
        defer { previous = part.role == .word ? part.number : nil }
        guard let first = previous, part.role == .word else { return nil }
        let number = remembering(pair: SIMD2(first, part.number)) {
            Folding.joining(token(first), token(part.number)).map { TextIndex.key($0, in: field, isExact: false) }
        }
        return number < 0 ? nil : number
    }

    @inline(__always)
    private func remembering(pair: SIMD2<Int32>, key: () -> [UInt8]?) -> Int32 {
        withBytes(of: pair) { both in
            if let known = pairNumbers[both] { return known }
            let number = Int32(key().map { pairs.number(of: $0) } ?? -1)
            if pairNumbers.count < Self.mostRemembered { pairNumbers.insert(number, for: both) }
            return number
        }
    }

    /// With umlauts spelled out, and with Korean words run together, so that any spacing finds them.
    private static func looseTokens(of text: String) -> [Folding.Token] {
        func isKorean(_ token: Folding.Token) -> Bool { token.isUnspaced && token.bytes.first == 0xE1 }
        return Folding.tokens(Folding.spellingOutUmlauts(text), loosely: true).reduce(into: []) { runs, token in
            if isKorean(token), runs.last.map(isKorean) == true {
                runs[runs.count - 1].bytes += token.bytes
            } else {
                runs.append(token)
            }
        }
    }
}
