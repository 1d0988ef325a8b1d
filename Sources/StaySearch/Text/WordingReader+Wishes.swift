import StayIndex
import StayRules
import StaySupport

/// What a query says besides its words: filler, wishes and alternatives.
extension WordingReader {
    /// Makes one term of each wish, the longest first.
    mutating func joinWishes() {
        var start = 0
        while start < terms.count {
            defer { start += 1 }
            guard lexicon.wishes.mayBegin(with: terms[start].phrase[0]) else { continue }
            let reach = (start + 1..<min(terms.count, start + Limits.maxWishWords)).prefix {
                !terms[$0].typing.startsClause
            }
            for end in (start...start + reach.count).reversed() {
                guard let wish = lexicon.wishes[Wishes.key(terms[start...end].flatMap(\.phrase))] else { continue }
                // A children's hospital is no wish for children.
                guard end + 1 == terms.count || !terms[end + 1].spells("s") else { break }
                join(start..<end + 1)
                (terms[start].wish, terms[start].isStopWord) = (wish, false)
                break
            }
        }
    }

    mutating func join(_ span: Range<Int>) {
        guard span.count > 1 else { return }
        terms[span.lowerBound].phrase = terms[span].flatMap(\.phrase)
        terms[span.lowerBound].typo = nil
        terms.removeSubrange(span.dropFirst())
    }

    mutating func markFiller() throws {
        for index in terms.indices {
            let term = terms[index]
            let isFiller =
                try term.wish == nil
                && (term.isStopWord || isCount(at: index) || Lexicon.negations.has(term.text)
                    || ((lexicon.isChatter(term.text) || Lexicon.refusals.has(term.text)) && !isInAName(at: index)))
            terms[index].role = isFiller ? .filler : .word
        }
    }

    /// The 10 of "10 minutes" and of "under 10", but not of "for 2 bedrooms".
    private func isCount(at index: Int) -> Bool {
        guard terms[index].isNumber else { return false }
        let next = terms.dropFirst(index + 1).first.flatMap { $0.typing.startsClause ? nil : $0 }
        if next?.isOne(of: Lexicon.units) == true { return true }
        return index > 0 && terms[index - 1].isOne(of: Lexicon.bounds) && next?.isStopWord != false
    }

    /// "Back Bay", "a flat in Nice", "Sleeping Giant Inn".
    private func isInAName(at index: Int) throws -> Bool {
        let term = terms[index]
        if term.typing.isCapitalised, !term.typing.startsClause,
            [index - 1, index + 1].contains(where: {
                terms.indices.contains($0) && terms[$0].typing.isCapitalised && !lexicon.isChatter(terms[$0].text)
            })
        {
            return true
        }
        for (first, second) in [(index - 1, index), (index, index + 1)] where first >= 0 && second < terms.count {
            guard !terms[first].isStopWord, !terms[second].isStopWord, !terms[second].typing.startsClause else {
                continue
            }
            let pair = (terms[first].phrase.last ?? []) + terms[second].phrase[0]
            if try vocabulary.findings(ofPair: pair).contains(where: { $0.field.isPlace || $0.field == .category }) {
                return true
            }
        }
        guard
            terms.count == 1 || term.typing.isCapitalised
                || (index > 0 && terms[index - 1].spells("in") && terms.dropFirst(index + 1).first?.isStopWord != false)
        else { return false }
        return try vocabulary.findings(ofWord: term.text).contains(where: \.field.isPlace)
    }

    /// Of the labels that have any of these phrases, with the phrases that were found.
    func findings(serving phrases: [Wishes.Key]) throws -> (findings: [Finding], found: [Wishes.Key]) {
        let each = try phrases.map { try vocabulary.findings(ofPair: TextIndex.serving($0)) }
        return (Array(each.joined()), zip(phrases, each).filter { !$0.1.isEmpty }.map(\.0))
    }

    /// Amenities answer a wish as wholes: a pool table is no pool.
    mutating func serveWish(at index: Int) throws {
        guard let wish = terms[index].wish else { return }
        var (served, found) = try findings(serving: wish.serving)
        if served.isEmpty { (served, found) = try findings(serving: wish.lesser) }
        let key = Wishes.key(terms[index].phrase)
        var others = terms[index].findings.filter { $0.field != .amenities }
        if served.isEmpty, terms[index].phrase.count > 1, wish.serving.contains(key) {
            others += try vocabulary.findings(ofWords: terms[index].phrase, in: .title).map(\.faintly)
        }
        if !served.isEmpty, !wish.serving.contains(key) {
            // A title with "work" or "baby" in it seldom means what the guest did.
            others = others.map { $0.field.isPlace ? $0 : $0.faintly }
        }
        terms[index].serving = found.contains(key) ? [] : found
        terms[index].findings = served + others
    }

    /// "A cabin or a cottage" is one word, which a listing has if it has either.
    mutating func joinAlternatives() throws {
        var index = 1
        while index + 1 < terms.count {
            defer { index += 1 }
            guard terms[index].spells("or"), terms[index - 1].role == .word,
                !exclusions.contains(where: { $0.terms.upperBound > index }),
                let next = (index + 1..<terms.count).first(where: { !terms[$0].isStopWord }), terms[next].role == .word
            else { continue }
            let (left, right) = (try name(endingAt: index - 1), try name(startingAt: next))
            let either = try findings(ofName: left) + findings(ofName: right)
            join(left.lowerBound..<right.upperBound)
            index = left.lowerBound
            (terms[index].findings, terms[index].forms, terms[index].serving) = (either, [], [])
        }
    }

    /// The terms from this one on that are a phrase of some listing's: "East Boston", "security cameras".
    func name(startingAt start: Int) throws -> Range<Int> {
        start..<start + 1 + (try (start + 1..<terms.count).prefix(while: continuesName).count)
    }

    func name(endingAt end: Int) throws -> Range<Int> {
        (try (0...end).reversed().first { try $0 == 0 || !continuesName(at: $0) } ?? 0)..<end + 1
    }

    private func continuesName(at index: Int) throws -> Bool {
        let (first, second) = (terms[index - 1], terms[index])
        guard first.role == .word, second.role == .word, !second.typing.startsClause, first.wish == nil else {
            return false
        }
        return try vocabulary.findings(ofPhrase: first.phrase.suffix(1) + second.phrase.prefix(1)).contains {
            $0.isOfName
        }
            || first.isOne(of: Lexicon.modifiers) || second.spells("fee") || second.spells("fees")
    }

    func findings(ofName span: Range<Int>) throws -> [Finding] {
        span.count == 1 ? terms[span.lowerBound].findings : try findings(ofPhrase: terms[span].flatMap(\.phrase))
    }
}
