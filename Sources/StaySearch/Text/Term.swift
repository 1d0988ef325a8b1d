import StayRules
import StaySupport

/// One token of a forgiving query, or several that are one phrase.
struct Term {
    enum Role {
        case word, filler
        /// It names what the guest refuses.
        case refused
    }

    var phrase: Lexicon.Phrase
    var isUnspaced = false
    var typing = TextQuery.Typing()
    var role = Role.word
    /// Whether it is filler even in a name.
    var isStopWord = false
    var wish: Wishes.Wish?
    /// The phrases of the wish that some listing has, unless it is asked for by that very name.
    var serving: [Wishes.Key] = []
    var isLandmark = false
    /// As it was typed, if it has been mended.
    var typo: [UInt8]?
    /// The tokens that mean the same by themselves.
    var forms: [[UInt8]] = []
    var findings: [Finding] = []

    var text: [UInt8] { phrase.count == 1 ? phrase[0] : Array(phrase.joined(separator: [UInt8(ascii: " ")])) }
    var isUnknown: Bool { role == .word && wish == nil && findings.isEmpty }
    var isNumber: Bool { phrase[0].allSatisfy(\.isDigit) }
    var isInAPlacesName: Bool { findings.contains { $0.field.isPlace && $0.isWhole } }

    /// Whether more listings are in it than merely mention it.
    var isMostlyPlace: Bool {
        findings.reduce(0) { $1.isWhole ? $0 + ($1.field.isPlace ? $1.count : -$1.count) : $0 } > 0
    }

    func spells(_ word: String) -> Bool { phrase.count == 1 && phrase[0].elementsEqual(word.utf8) }

    func isOne(of words: WordSet) -> Bool { phrase.count == 1 && words.has(phrase[0]) }
}

/// Which words of a query say where.
extension [Term] {
    private static let times = WordSet("spring summer autumn fall winter town")

    /// "Cabin in Reykjavik" asks for a place, though no listing is there. "In good condition" and "in hiking" do not.
    func namedAfterIn(by dictionaries: Dictionaries) -> [Int] {
        indices.filter { self[$0].spells("in") }.flatMap { start in
            let run = (start + 1..<count).prefix { self[$0].role == .word && !self[$0].isOne(of: Self.times) }
            let named = run.prefix { self[$0].isInAPlacesName || self[$0].typing.isCapitalised }
            guard run.count == 1, named.isEmpty, case let term = self[start + 1], term.wish == nil else { return named }
            return dictionaries.hasWord(term.text) && !dictionaries.hasName(term.text) ? named : run
        }
    }

    /// Once a query has said where, the "sea" of "in Porto near the sea" is a wish, though some listing is in Sea Point.
    func places(by dictionaries: Dictionaries) -> [Int] {
        let named = namedAfterIn(by: dictionaries)
        let known = indices.filter { self[$0].role == .word && self[$0].isInAPlacesName && !isFaced(at: $0) }
        if let first = named.first(where: known.contains) {
            return named + known.filter { $0 < first && self[$0].isMostlyPlace }
        }
        let sure = known.filter { self[$0].isMostlyPlace }
        return named
            + known.filter { index in sure.isEmpty ? self[index].wish == nil : sure.contains { abs($0 - index) <= 1 } }
    }

    /// "West facing" is an outlook, though some listing is in the West End.
    private func isFaced(at index: Int) -> Bool { index + 1 < count && self[index + 1].spells("facing") }
}
