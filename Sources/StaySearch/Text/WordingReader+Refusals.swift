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
            } else if isRefusal(at: index), try !takeRefusal(ofWhatPrecedes: index),
                let names = try names(refusedAt: index)
            {
                let end = names[names.count - 1].upperBound
                try take(names, refusedAt: index)
                // "No pets in the house" asks for no house.
                if terms.dropFirst(end).starts(with: ["in", "the"], by: { $0.spells($1) }), end + 2 < terms.count,
                    Lexicon.kinds.has(terms[end + 2].text) || terms[end + 2].spells("room")
                {
                    ignore(end + 2..<end + 3)
                }
                index = end - 1
            }
            index += 1
        }
    }

    private mutating func take(_ names: [Range<Int>], refusedAt index: Int) throws {
        let earlier = filler(before: index)
        // "Can't live without", "why not".
        guard !earlier.contains(where: isRefusal), earlier.first.map({ terms[$0].spells("why") }) != true else {
            return
        }
        let end = names[names.count - 1].upperBound
        let isIndifferent =
            terms[index..<end].contains { $0.isOne(of: Lexicon.indifference) }
            || filler(from: end).prefix(2).contains { terms[$0].isOne(of: Lexicon.needless) }
            || earlier.lazy.map { [terms] in terms[$0] }.starts(with: ["or", "with"]) { $0.spells($1) }
        for (place, name) in names.enumerated() {
            guard !isIndifferent, !Lexicon.belongings.has(Wishes.singular(terms[name.lowerBound].text)) else {
                ignore(name)
                continue
            }
            let start = place > 0 ? names[place - 1].upperBound : terms[index].spells("t") ? index - 1 : index
            try refuse(name, saidIn: start..<name.upperBound)
        }
    }

    /// "Kitchen not required", "Soho is not an option". Returns whether it is of that kind.
    private mutating func takeRefusal(ofWhatPrecedes index: Int) throws -> Bool {
        let earlier = filler(before: index)
        guard earlier.count <= 2, case let end = index - earlier.count, end > 0, !terms[end].typing.startsClause,
            terms[end - 1].role == .word, !terms[index].spells("no"),
            let verdict = (index + 1..<terms.count).prefix(2).first(where: {
                terms[$0].isOne(of: Lexicon.needless) || terms[$0].isOne(of: Lexicon.permissions)
            })
        else { return false }
        let name = try name(endingAt: end - 1)
        if terms[verdict].isOne(of: Lexicon.needless) {
            ignore(name)
        } else {
            try refuse(name, saidIn: name.lowerBound..<verdict + 1)
        }
        return true
    }

    /// Within its clause, the nearest first.
    private func filler(before index: Int) -> [Int] {
        Array((0..<index).reversed().prefix { terms[$0].role == .filler && !terms[$0 + 1].typing.startsClause })
    }

    private func filler(from index: Int) -> [Int] {
        Array((index..<terms.count).prefix { terms[$0].role == .filler && !terms[$0].typing.startsClause })
    }

    private mutating func ignore(_ name: Range<Int>) {
        for place in name { (terms[place].role, terms[place].findings) = (.filler, []) }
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
        if term.spells("from"), terms.dropFirst(index + 1).first?.spells("home") != true {
            return ["away", "apart"].contains { $0.utf8.elementsEqual(before) }
                && !terms.prefix(index).suffix(3).contains { $0.isOne(of: Lexicon.nearness) }
        }
        return term.isOne(of: Lexicon.negations) || term.isOne(of: Lexicon.refusals)
    }

    /// Each thing that a refusal names: "no pets or smoking". Commas go on with it only in a list that ends in "or".
    private func names(refusedAt index: Int) throws -> [Range<Int>]? {
        var (names, sure) = ([Range<Int>](), 0)
        var (next, isAfterComma) = (index + 1, false)
        while next < terms.count, !terms[next].typing.startsClause || !names.isEmpty {
            let term = terms[next]
            guard term.role == .word else {
                let isLink = term.isOne(of: Lexicon.links) || term.isOne(of: Lexicon.indifference)
                guard !isAfterComma, isLink || term.spells("for") || term.spells("about") else { break }
                next += 1
                continue
            }
            guard !term.isNumber, !mayMeanIn(index, before: term) else { break }
            names.append(try name(startingAt: next))
            next = names[names.count - 1].upperBound
            if !isAfterComma { sure = names.count }
            guard next < terms.count else { break }
            isAfterComma = !terms[next].spells("or") && !terms[next].spells("nor")
            guard !isAfterComma || terms[next].typing.startsClause else { break }
            if !isAfterComma { next += 1 }
        }
        return sure == 0 ? nil : Array(names.prefix(sure))
    }

    /// In Portuguese, "apartamento no Porto" is in Porto.
    private func mayMeanIn(_ index: Int, before term: Term) -> Bool {
        guard terms[index].spells("no"), term.wish == nil else { return false }
        return terms[index].isStopWord
            || (term.isMostlyPlace && index > 0 && terms[index - 1].role == .word && !terms[index].typing.startsClause)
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
