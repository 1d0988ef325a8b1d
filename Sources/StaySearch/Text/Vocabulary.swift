import StayIndex
import StayRules
import StaySupport

/// Some rows of one part that have a word, or something that stands for it, in one field.
struct Finding {
    let part: Int
    let field: SearchedField
    let rows: Postings.Rows
    /// How many listings that the request can see are among them. Zero only if another finding counts them.
    var count: Int
    /// For a phrase of three words or more: the rows of its further pairs, all of which a row needs too.
    var furtherRows: [Postings.Rows] = []
    var exceptRows: [Postings.Rows] = []
    /// False where the word is only the start of a longer one, or counts for as little.
    var isWhole = true

    /// True for a title that has a word which `isName`.
    var isMention = false

    var isOfName: Bool { field.isFact || field.isPlace }

    /// The same rows, which earn as little as for the start of a word.
    var faintly: Finding {
        var faint = self
        faint.isWhole = false
        return faint
    }

    /// Its rows that have one of each of these too, in the same field. Nil if there can be none.
    func needing(_ others: [[Finding]]) -> Finding? {
        var whole = self
        whole.furtherRows += others.compactMap { $0.first { $0.part == part && $0.field == field }?.rows }
        return whole.furtherRows.count == furtherRows.count + others.count ? whole : nil
    }

    /// Of what the word can earn.
    var percent: Int { !isWhole ? field.percent / 10 : isMention ? SearchedField.text.percent : field.percent }
}

/// The tokens of the listings that a request can see. Removed and out-of-scope listings leave no trace in it.
struct Vocabulary {
    let context: SearchContext
    let stemmer: Stemmer
    let lexicon: Lexicon
    /// Nil without a scope.
    private let visible: Matches?

    init(_ context: SearchContext) throws {
        self.context = context
        stemmer = Stemmer(languages: context.snapshot.settings.textLanguages)
        lexicon = context.snapshot.parts[0].segment.lexicon
        visible = context.scope == nil ? nil : try Matches(Criteria(), in: context)
    }

    var listingCount: Int { visible?.count ?? context.snapshot.listingCount }

    /// A word, and every token that has one of its stems.
    /// - Parameter accented: As it was typed, if that had accents.
    func forms(of word: [UInt8], accented: String? = nil) -> [[UInt8]] {
        var forms = [word]
        var stems = stemmer.stems(of: word) + (accented.map(stemmer.stems(ofAccented:)) ?? [])
        if accented == nil, context.snapshot.settings.languages.contains(where: { $0 != "en" }) {
            stems += context.snapshot.parts.flatMap { $0.segment.text.accentedStems(of: word) }
        }
        for stem in stems {
            if !forms.contains(stem) { forms.append(stem) }
            for part in context.snapshot.parts {
                for token in part.segment.text.tokens(withStem: stem) where !forms.contains(token) {
                    forms.append(token)
                }
            }
        }
        return forms
    }

    func findings(ofWord word: [UInt8]) throws -> [Finding] {
        try findings(of: Folding.Token(bytes: word, isUnspaced: false))
    }

    func findings(of token: Folding.Token) throws -> [Finding] {
        try findings { index, body in try index.forEachEntry(matching: token, asPrefix: false, body) }
    }

    /// Of the longer tokens that a word begins.
    func findings(startingWith word: [UInt8]) throws -> [Finding] {
        try findings { index, body in
            try index.forEachEntry(matching: Folding.Token(bytes: word, isUnspaced: false), asPrefix: true) { entry in
                if entry.token.count > word.count { try body(entry) }
            }
        }.map(\.faintly)
    }

    /// Of two neighbouring words that, run together, are `joined`.
    func findings(ofPair joined: [UInt8]) throws -> [Finding] {
        try findings { index, body in try index.forEachEntry(ofPair: joined, body) }
    }

    /// Of several words in a row, the last in any of its forms.
    func findings(ofPhrase phrase: Lexicon.Phrase) throws -> [Finding] {
        let earlier = try zip(phrase, phrase.dropFirst().dropLast()).map { try findings(ofPair: $0 + $1) }
        let last = try forms(of: phrase[phrase.count - 1]).flatMap {
            try findings(ofPair: phrase[phrase.count - 2] + $0)
        }
        return last.compactMap { $0.needing(earlier) }
    }

    /// Of several words anywhere in one field.
    func findings(ofWords words: Lexicon.Phrase, in field: SearchedField) throws -> [Finding] {
        let earlier = try words.dropLast().map(findings(ofWord:))
        return try forms(of: words[words.count - 1]).flatMap(findings(ofWord:)).filter { $0.field == field }
            .compactMap { $0.needing(earlier) }
    }

    /// How many of an entry's rows the request can see.
    func count(of entry: TextIndex.Entry, inPart index: Int) -> Int {
        if let visible { return visible.parts[index].rows.count(in: entry.rows) }
        let part = context.snapshot.parts[index]
        return part.hasRemovals ? part.liveCount(in: entry.rows) : entry.rowCount
    }

    private func findings(_ forEachEntry: (TextIndex, (TextIndex.Entry) throws -> Void) throws -> Void) throws
        -> [Finding]
    {
        var findings: [Finding] = []
        for (index, part) in context.snapshot.parts.enumerated() {
            try forEachEntry(part.segment.text) { entry in
                try context.deadline.check()
                let count = count(of: entry, inPart: index)
                if count > 0 {
                    findings.append(Finding(part: index, field: entry.field, rows: entry.rows, count: count))
                }
            }
        }
        return findings
    }
}
