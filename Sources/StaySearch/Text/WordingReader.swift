import StayIndex
import StayModel
import StayRules
import StaySupport

/// Works out what each word of a forgiving query stands for in a catalog.
struct WordingReader {
    /// A word is a name, and a title only mentions it, where this many listings have it in their other fields: in
    /// all, and for each title that has it.
    private static let leastForName = (listings: 20, perTitle: 2)

    let vocabulary: Vocabulary
    var terms: [Term] = []
    /// Each with the terms that say it, and those that it names last.
    var exclusions: [(terms: Range<Int>, exclusion: Wording.Exclusion)] = []
    var scratch: Scratch?
    private var corrections: [CorrectedWord] = []

    /// - Parameter earlier: Those of the first page, on a later one.
    static func wording(of query: TextQuery, mendedAs earlier: [Mending]? = nil, in context: SearchContext) throws
        -> Wording
    {
        var reader = WordingReader(vocabulary: try Vocabulary(context))
        try reader.takeTerms(of: query)
        try reader.lookUp()
        let mendings = try earlier ?? reader.mendingsOfUnknownWords()
        if !mendings.isEmpty {
            reader.apply(mendings)
            try reader.lookUp()
        }
        try reader.takeRefusals()
        try reader.demoteRooms()
        try reader.joinAlternatives()
        try reader.findLandmarks()
        let wording = try reader.finish(wordCount: query.tokens.count)
        wording.mendings = mendings
        return wording
    }

    var lexicon: Lexicon { vocabulary.lexicon }

    private mutating func finish(wordCount: Int) throws -> Wording {
        var kept = terms.indices.filter { terms[$0].role == .word }
        if kept.isEmpty, exclusions.isEmpty {
            kept = Array(terms.indices)
            for index in kept {
                terms[index].findings = try vocabulary.findings(ofWord: terms[index].phrase[0]).filter {
                    $0.field == .title
                }
            }
        }
        let wording = Wording(words: words(at: kept), listingCount: vocabulary.listingCount)
        wording.pairs = try pairs(of: kept)
        wording.titlesByLength = try titlesByLength(from: kept.count, to: max(wordCount, terms.count))
        wording.chatter = try chatterInTitles()
        wording.exclusions = exclusions.map(\.exclusion)
        wording.corrections = corrections
        wording.isSentence = terms.count { $0.role == .filler } > 1
        wording.scratch = scratch
        wording.report = terms.indices.compactMap { index in
            guard let (span, exclusion) = exclusions.first(where: { $0.terms.contains(index) }) else {
                let place = kept.firstIndex(of: index)
                return (report(terms[index], standing: place.map { wording.words[$0].standing } ?? .filler), place)
            }
            return span.lowerBound == index ? (TakenWord(exclusion.text, taken: .excluded), nil) : nil
        }
        return wording
    }

    private func report(_ term: Term, standing: Wording.Standing) -> TakenWord {
        let text = Folding.composed(term.text)
        if let typo = term.typo { return TakenWord(Folding.composed(typo), taken: .mended, as: [text]) }
        // A budget or a party that was not read is something that the guest asked for, and did not get.
        if standing == .filler, term.isNumber { return TakenWord(text, taken: .leftOut) }
        if standing >= .landmark || standing == .filler {
            return TakenWord(text, taken: standing == .filler ? .filler : .place)
        }
        return term.serving.isEmpty
            ? TakenWord(text, taken: .word) : TakenWord(text, taken: .wish, as: term.serving.map(Folding.composed))
    }

    private mutating func takeTerms(of query: TextQuery) throws {
        for (token, typing) in zip(query.tokens, query.typings) {
            if token.isUnspaced {
                terms += try pieces(ofUnspaced: token.bytes).map { Term(phrase: [$0.bytes], isUnspaced: true) }
            } else {
                terms.append(Term(phrase: [token.bytes], typing: typing, isStopWord: lexicon.isStopWord(token.bytes)))
            }
        }
        // A capital says nothing at the start of a sentence, nor where every word has one.
        let areAllCapitalised = terms.dropFirst().contains {
            $0.isStopWord && $0.typing.isCapitalised && $0.text.count > 1 && !$0.spells("the")
        }
        for index in terms.indices where index == 0 || areAllCapitalised || terms[index].spells("i") {
            terms[index].typing.isCapitalised = false
        }
    }

    /// Cuts a run into the longest pieces that listings have. Other characters stay together, since one alone is seldom
    /// a word: Beijing shares one with Tokyo.
    private func pieces(ofUnspaced run: [UInt8]) throws -> [Folding.Token] {
        let starts = [0] + TextIndex.characterStarts(in: run[...]).drop { $0 == 0 } + [run.count]
        var pieces: [Folding.Token] = []
        var wasKnown = true
        var first = 0
        while first < starts.count - 1 {
            func piece(upTo end: Int) -> Folding.Token {
                Folding.Token(bytes: Array(run[starts[first]..<starts[end]]), isUnspaced: true)
            }
            let ends = (first + 1...min(first + TextIndex.pieceLength, starts.count - 1)).dropFirst().reversed()
            let known = try ends.first { try !vocabulary.findings(of: piece(upTo: $0)).isEmpty }
            if known == nil, !wasKnown {
                pieces[pieces.count - 1].bytes += piece(upTo: first + 1).bytes
            } else {
                pieces.append(piece(upTo: known ?? first + 1))
            }
            wasKnown = known != nil
            first = known ?? first + 1
        }
        return pieces
    }

    private mutating func lookUp() throws {
        joinWishes()
        try markFiller()
        for index in terms.indices { try lookUpByItself(index) }
        let stems = terms.map { $0.phrase.map { vocabulary.stemmer.stems(of: $0)[0] } }
        for start in terms.indices {
            for end in start..<min(terms.count, start + Limits.maxSynonymWords) {
                for phrase in lexicon.synonyms(ofStems: stems[start...end].joined()) {
                    try add(phrase, to: start...end)
                }
            }
            if start > 0 { try addRunTogether(start - 1, start) }
        }
        if let last = terms.last, last.role == .word, last.phrase.count == 1, !last.isUnspaced,
            last.wish == nil || last.findings.isEmpty
        {
            // A finished "park" is not on its way to being the amenity Parking.
            terms[terms.count - 1].findings += try vocabulary.findings(startingWith: last.text).filter {
                (last.findings.isEmpty && last.wish == nil) || !$0.field.isFact
            }
        }
        for index in terms.indices where terms[index].role == .word {
            try exceptDenials(from: index)
            try serveWish(at: index)
        }
    }

    mutating func lookUpByItself(_ index: Int) throws {
        let term = terms[index]
        let word = term.text
        guard term.role == .word, !term.isUnspaced, term.phrase.count == 1 else {
            terms[index].forms = term.phrase.count == 1 ? [word] : []
            terms[index].findings =
                term.role != .word
                ? []
                : term.isUnspaced
                    ? try vocabulary.findings(of: Folding.Token(bytes: word, isUnspaced: true))
                    : try findings(ofPhrase: term.phrase)
            return
        }
        let plural = UInt8(ascii: "s")
        let otherNumber = word.last == plural ? Array(word.dropLast()) : word + [plural]
        let forms =
            vocabulary.forms(of: word, accented: term.typing.accented)
            + (term.typing.spelledOut.map { vocabulary.forms(of: $0) } ?? [])
        terms[index].forms = forms
        terms[index].findings =
            try forms.flatMap(vocabulary.findings(ofWord:)) + [word, otherNumber].flatMap(vocabulary.findings(ofPair:))
    }

    /// Of several words side by side or run together. Prose has no pairs, so there they may be anywhere.
    func findings(ofPhrase phrase: Lexicon.Phrase) throws -> [Finding] {
        let isAboutOthers = phrase.contains { lexicon.isStopWord($0) || lexicon.isChatter($0) }
        return try vocabulary.findings(ofPhrase: phrase)
            + vocabulary.forms(of: Array(phrase.joined())).flatMap(vocabulary.findings(ofWord:))
            + (isAboutOthers ? [] : vocabulary.findings(ofWords: phrase, in: .text))
    }

    /// Lets a synonym stand for each of these terms.
    private mutating func add(_ synonym: Lexicon.Phrase, to span: ClosedRange<Int>) throws {
        guard !synonym.elementsEqual(terms[span].lazy.flatMap(\.phrase)) else { return }
        guard synonym.count == 1 else { return add(try vocabulary.findings(ofPhrase: synonym), to: span) }
        var forms = vocabulary.forms(of: synonym[0])
        if span.count == 1, terms[span.lowerBound].phrase.count == 1 {
            forms.removeAll(where: terms[span.lowerBound].forms.contains)
            terms[span.lowerBound].forms += forms
        }
        let isUnspaced =
            Folding.tokens(String(decoding: synonym[0], as: UTF8.self), loosely: true).first?.isUnspaced == true
        var findings = try forms.flatMap {
            try vocabulary.findings(of: Folding.Token(bytes: $0, isUnspaced: isUnspaced))
        }
        // The usual category "Entire home/apt" has houses too, so it counts for no more than the start of a word.
        for index in findings.indices where findings[index].field == .category && synonym[0].elementsEqual("apt".utf8) {
            findings[index].isWhole = false
        }
        add(findings, to: span)
    }

    /// "Guest house" finds "guesthouse". Of stop words only what an apostrophe cut off joins, or "spa in" were Spain.
    private mutating func addRunTogether(_ first: Int, _ second: Int) throws {
        guard terms[first].role == .word || terms[second].role == .word,
            terms[first...second].allSatisfy({
                !$0.isUnspaced && $0.phrase.count == 1 && (!$0.isStopWord || $0.text.count == 1)
            }),
            let joined = Folding.joining(terms[first].text, terms[second].text)
        else { return }
        // The forms of "mabels" are those of "mabel", which has them already.
        let forms = vocabulary.forms(of: joined).filter { $0.count > terms[first].text.count }
        add(
            try forms.filter { !terms[first].forms.contains($0) }.flatMap(vocabulary.findings(ofWord:)),
            to: first...second)
    }

    private mutating func add(_ findings: [Finding], to span: ClosedRange<Int>) {
        for index in span where terms[index].role == .word { terms[index].findings += findings }
    }

    /// A "Private room in condo" is no answer to "condo", unless a room was asked for or there is no whole one.
    private mutating func demoteRooms() throws {
        guard !terms.contains(where: { $0.role == .word && $0.phrase.contains { $0.starts(with: "room".utf8) } }) else {
            return
        }
        let kinds = terms.indices.filter { index in
            terms[index].role == .word && terms[index].findings.contains { $0.field == .category && $0.isWhole }
                && (terms[index].wish == nil || Lexicon.kinds.has(Wishes.singular(terms[index].phrase.last ?? [])))
                && !["private", "shared", "bed", "guesthouse", "guest"].contains {
                    $0.utf8.elementsEqual(terms[index].phrase[0])
                }
        }
        guard !kinds.isEmpty else { return }
        let rooms = try vocabulary.findings(ofPair: Array("roomin".utf8)).filter { $0.field == .category }
        for index in kinds {
            let (kind, loose) = (
                terms[index].findings.filter { $0.isWhole || $0.field != .category },
                terms[index].findings.filter { !$0.isWhole && $0.field == .category }
            )
            let entire = kind.map { finding in
                var entire = finding
                if !finding.field.isPlace { entire.exceptRows += rooms.filter { $0.part == finding.part }.map(\.rows) }
                return entire
            }
            guard try rooms.isEmpty || matches(of: [entire.filter { $0.field == .category }]).count > 0 else {
                terms[index].findings = kind + loose
                continue
            }
            // Beside words of its own, it may be part of some room's title.
            let mayBeTitle = terms.indices.contains {
                $0 != index && terms[$0].role == .word && terms[$0].wish == nil && !terms[$0].isMostlyPlace
            }
            terms[index].findings = entire + kind.filter { mayBeTitle && $0.field == .title }.map { $0.faintly }
        }
    }

    /// The listings that have one of each of these.
    func matches(of findings: [[Finding]]) throws -> Matches {
        let wording = Wording(needing: findings, listingCount: vocabulary.listingCount)
        return try Matches(Criteria(), in: vocabulary.context, exactly: WeighedWording(wording))
    }

    private func mendingsOfUnknownWords() throws -> [Mending] {
        let dictionaries = lexicon.dictionaries
        let typos = terms.indices.filter { index in
            let term = terms[index]
            return term.isUnknown && !term.isUnspaced
                && !dictionaries.hasWord(term.typing.accented.map { Array($0.utf8) } ?? term.text)
        }
        guard !typos.isEmpty else { return [] }
        let mender = WordMender(vocabulary, beside: try matches(of: terms.map(\.findings).filter { !$0.isEmpty }))
        let places = terms.namedAfterIn(by: dictionaries)
        return try typos.compactMap { index in
            let word = terms[index].text
            return try mender.mend(
                word, isLast: index == terms.count - 1, isPlace: places.contains(index) || dictionaries.hasName(word)
            )
            .map { Mending(place: index, meant: $0) }
        }
    }

    private mutating func apply(_ mendings: [Mending]) {
        terms = terms.enumerated().flatMap { index, term in
            guard let meant = mendings.first(where: { $0.place == index })?.meant else { return [term] }
            corrections.append(
                CorrectedWord(
                    typed: Folding.composed(term.text), meant: meant.map(Folding.composed).joined(separator: " ")))
            let typing = TextQuery.Typing(isCapitalised: term.typing.isCapitalised)
            return meant.map { Term(phrase: [$0], typing: typing, isStopWord: lexicon.isStopWord($0), typo: term.text) }
        }
    }

    private func words(at indices: [Int]) -> [Wording.Word] {
        let places = terms.places(by: lexicon.dictionaries)
        return indices.map { index in
            let term = terms[index]
            func count(in isWanted: (SearchedField) -> Bool) -> Int {
                term.findings.reduce(0) { $1.isWhole && isWanted($1.field) ? $0 + $1.count : $0 }
            }
            let least = max(Self.leastForName.listings, Self.leastForName.perTitle * count { $0 == .title })
            let isName =
                term.typing.isCapitalised || term.isUnspaced || term.wish != nil
                || Lexicon.kinds.has(Wishes.singular(term.text))
            // A word that a few amenities happen to have is still praise.
            let isFact = count(in: \.isFact) > (term.wish == nil ? count { $0 == .title } / 4 : 0)
            let standing: Wording.Standing =
                term.role == .filler
                ? .filler
                : places.contains(index)
                    ? .place : term.isLandmark ? .landmark : isFact ? .fact : isName ? .name : .praise
            return Wording.Word(
                text: term.text, findings: term.findings, standing: standing,
                isName: count { $0 != .title && $0 != .text } >= least)
        }
    }

    private func chatterInTitles() throws -> [[Finding]] {
        var all: [[Finding]] = []
        for term in terms where term.role == .filler && !term.isStopWord {
            all.append(try vocabulary.findings(ofWord: term.text).filter { $0.field == .title })
            if all[all.count - 1].isEmpty { return [] }
        }
        return all
    }

    /// A query of one or two words names a kind of stay, and not one stay.
    private func titlesByLength(from fewest: Int, to most: Int) throws -> [[Finding]] {
        guard most > 2, fewest > 1 else { return [] }
        return try [fewest...most, most + 1...most + 1].map {
            try $0.compactMap(TextIndex.length).flatMap(vocabulary.findings(ofPair:))
        }
    }

    private func pairs(of kept: [Int]) throws -> [Wording.Pair] {
        try terms.indices.dropFirst().compactMap { second in
            let first = second - 1
            let words = [first, second].compactMap(kept.firstIndex)
            guard !words.isEmpty, terms[first].role != .refused, terms[second].role != .refused else { return nil }
            let isMixed = kept.count == 1 || terms[first].isMostlyPlace != terms[second].isMostlyPlace
            let findings = try terms[first].forms.flatMap { left in
                try terms[second].forms.compactMap { Folding.joining(left, $0) }.flatMap { joined in
                    try vocabulary.findings(ofPair: joined) + vocabulary.findings(ofWord: joined)
                }
            }
            // The "with" of "Kitchen with oven" names nothing.
            return Wording.Pair(
                words: words, findings: findings.filter { words.count == 2 || !$0.field.isFact }, isMixed: isMixed)
        }
    }
}
