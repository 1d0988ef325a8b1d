import StayIndex
import StayRules
import StaySupport

/// "No kitchen", "anywhere but the centre", "smoke-free".
extension WordingReader {
    /// A title that says "no kitchen" does not have a kitchen.
    mutating func exceptDenials(from index: Int) throws {
        guard terms[index].findings.contains(where: { !$0.field.isPlace }) else { return }
        for denial in try denials(of: terms[index]) {
            for (place, finding) in terms[index].findings.enumerated()
            where (finding.part, finding.field) == (denial.part, denial.field) {
                terms[index].findings[place].exceptRows.append(denial.rows)
            }
        }
    }

    private func denials(of term: Term) throws -> [Finding] {
        try (term.phrase.count == 1 ? term.forms : [term.phrase[0]]).flatMap {
            try vocabulary.findings(ofPair: TextIndex.denying($0))
        }
    }

    mutating func takeRefusals() throws {
        var index = 0
        while index < terms.count {
            if isLacked(at: index) {
                try refuse(index..<index + 1, saidIn: index..<index + 2)
            } else if isRefusal(at: index), let names = try names(refusedAt: index) {
                let end = names[names.count - 1].upperBound
                if isIndifferent(index..<end) {
                    for place in names.joined() { (terms[place].role, terms[place].findings) = (.filler, []) }
                } else {
                    let first = terms[index].spells("t") ? index - 1 : index
                    for (place, name) in names.enumerated() {
                        try refuse(name, saidIn: (place == 0 ? first : names[place - 1].upperBound)..<name.upperBound)
                    }
                }
                // "No pets in the house" asks for no house.
                if terms.dropFirst(end).starts(with: ["in", "the"], by: { $0.spells($1) }), end + 2 < terms.count,
                    Lexicon.kinds.has(terms[end + 2].text) || terms[end + 2].spells("room")
                {
                    (terms[end + 2].role, terms[end + 2].findings) = (.filler, [])
                }
                index = end - 1
            }
            index += 1
        }
    }

    /// The "pet" of "pet-free", but not the "pool" of "pool, free parking".
    private func isLacked(at index: Int) -> Bool {
        guard index + 1 < terms.count, terms[index].role == .word, terms[index].wish != nil,
            case let next = terms[index + 1]
        else { return false }
        return !next.typing.startsClause && (next.spells("free") || next.spells("allergy") || next.spells("allergies"))
            && ["smoke", "smoking", "pet", "dog", "cat", "animal", "child", "kid", "camera"].contains {
                $0.utf8.elementsEqual(Wishes.singular(terms[index].text))
            }
    }

    private func isRefusal(at index: Int) -> Bool {
        let term = terms[index]
        guard term.role == .filler else { return false }
        let before = index > 0 ? terms[index - 1].text : []
        if term.spells("t") { return before.last == UInt8(ascii: "n") && lexicon.isChatter(before) }
        if term.spells("but") { return before.starts(with: "any".utf8) || before.starts(with: "every".utf8) }
        if term.spells("than") { return before.elementsEqual("other".utf8) || before.elementsEqual("rather".utf8) }
        if term.spells("from") {
            return ["away", "apart"].contains { $0.utf8.elementsEqual(before) }
                && !terms.prefix(index).suffix(3).contains { $0.isOne(of: Lexicon.nearness) }
        }
        return term.isOne(of: Lexicon.negations) || term.isOne(of: Lexicon.refusals)
    }

    /// Each thing that a refusal names: "no pets or smoking".
    private func names(refusedAt index: Int) throws -> [Range<Int>]? {
        var names: [Range<Int>] = []
        var next = index + 1
        while next < terms.count, !terms[next].typing.startsClause {
            let term = terms[next]
            guard term.role == .word else {
                guard
                    term.isOne(of: Lexicon.links) || term.isOne(of: Lexicon.indifference) || term.spells("for")
                        || term.spells("about")
                else { break }
                next += 1
                continue
            }
            // "No. 5" is a number, and in Portuguese "no Porto" is in Porto.
            let mayBeOther =
                terms[index].spells("no")
                && (terms[index].isStopWord
                    ? term.wish == nil
                    : term.isMostlyPlace && index > 0 && terms[index - 1].role == .word
                        && !terms[index].typing.startsClause)
            guard !term.isNumber, !mayBeOther else { break }
            names.append(try name(startingAt: next))
            next = names[names.count - 1].upperBound
            guard next < terms.count, terms[next].spells("or") || terms[next].spells("nor") else { break }
            next += 1
        }
        return names.isEmpty ? nil : names
    }

    private func isIndifferent(_ span: Range<Int>) -> Bool {
        let after = terms.dropFirst(span.upperBound).prefix(2).prefix { !$0.typing.startsClause && $0.role == .filler }
        return terms[span].contains { $0.isOne(of: Lexicon.indifference) }
            || after.contains { term in ["needed", "necessary", "required"].contains(where: term.spells) }
    }

    private mutating func refuse(_ name: Range<Int>, saidIn span: Range<Int>) throws {
        let term = terms[name.lowerBound]
        var having = try findings(ofName: name).filter(\.isWhole)
        var preferred = try denials(of: term)
        if let wish = term.wish, name.count == 1 {
            having += try findings(serving: wish.serving.contains(Wishes.key(term.phrase)) ? wish.lesser : []).findings
            // Few catalogs have stairs among their amenities, so titles must tell.
            for phrase in wish.instead.isEmpty ? [] : wish.serving {
                terms.append(Term(phrase: phrase.split(separator: UInt8(ascii: " ")).map(Array.init)))
                try lookUpByItself(terms.count - 1)
                try exceptDenials(from: terms.count - 1)
                having += terms.removeLast().findings.filter { !$0.isOfName }
            }
            preferred += try findings(serving: wish.instead).findings
        } else if name.count > 1 {
            for place in having.indices {
                having[place].exceptRows += preferred.filter {
                    ($0.part, $0.field) == (having[place].part, having[place].field)
                }.map(\.rows)
            }
        }
        // A title may mention a place without being there, and a place may be named after a garden without having one.
        let isPlace = having.reduce(0) { $0 + ($1.field.isPlace ? $1.count : -$1.count) } > 0 && term.wish == nil
        let text = terms[span].reduce("") {
            $0 + ($0.isEmpty ? "" : $1.spells("t") ? "'" : " ") + Folding.composed($1.text)
        }
        exclusions.append(
            (
                span,
                Wording.Exclusion(
                    text: text, having: having.filter { $0.field.isPlace == isPlace }, preferred: preferred)
            ))
        for index in span { (terms[index].role, terms[index].findings) = (.refused, []) }
    }
}
