import StayIndex
import StaySupport
import StaySystem

/// Finds what a guest meant by a word that no listing has.
struct WordMender {
    private struct Candidate {
        let cost: Int
        /// The listings that have it, and those of them that have the query's known words too.
        var count = 0
        var countBeside = 0

        /// Less is better.
        var rank: (Int, Int, Int, Int) { (countBeside > 0 ? 0 : 1, cost, -countBeside, -count) }
    }

    // The change is made unasked, so these are stricter than for `didYouMean`.
    private static let oneTypoFrom = 4
    private static let twoTyposFrom = 8
    private static let endingsFrom = 6
    private static let shortestHalf = 2
    private static let longestSplit = 64

    private let vocabulary: Vocabulary
    /// The listings with all the known words.
    private let beside: Matches

    init(_ vocabulary: Vocabulary, beside: Matches) {
        self.vocabulary = vocabulary
        self.beside = beside
    }

    /// A word one or two typos away, or two words that were run together. A number is never mended.
    /// - Parameter isPlace: A short one then becomes only a place, or Rome would be "home".
    func mend(_ word: [UInt8], isLast: Bool, isPlace: Bool) throws -> [[UInt8]]? {
        guard !word.allSatisfy(\.isDigit) else { return nil }
        let nearest = try nearest(to: word, isLast: isLast, isPlace: isPlace)
        if let nearest, nearest.value.cost <= 2, nearest.value.countBeside > 0 { return [nearest.key] }
        return try halves(of: word) ?? nearest.map { [$0.key] }
    }

    private func nearest(to word: [UInt8], isLast: Bool, isPlace: Bool) throws -> (key: [UInt8], value: Candidate)? {
        let length = word.count { !UTF8.isContinuation($0) }
        guard length >= Self.oneTypoFrom,
            var typos = TypoCounter(
                word, allowsEndings: isLast && length >= Self.endingsFrom, twoTyposFrom: Self.twoTyposFrom)
        else { return nil }
        var found: [[UInt8]: Candidate] = [:]
        for (index, part) in beside.parts.enumerated() {
            try part.part.segment.text.forEachEntry { entry in
                try vocabulary.context.deadline.check()
                guard !isPlace || length >= Self.endingsFrom || entry.field.isPlace,
                    let cost = typos.cost(of: entry.token),
                    case let count = vocabulary.count(of: entry, inPart: index),
                    count > 0, entry.token.filter(\.isDigit) == word.filter(\.isDigit)
                else { return }
                found[entry.token.array, default: Candidate(cost: cost)].count += count
                found[entry.token.array]?.countBeside += part.rows.count(in: entry.rows)
            }
        }
        return found.min {
            $0.value.rank != $1.value.rank ? $0.value.rank < $1.value.rank : $0.key.lexicographicallyPrecedes($1.key)
        }
    }

    /// The split whose rarer half is commonest.
    private func halves(of word: [UInt8]) throws -> [[UInt8]]? {
        guard (2 * Self.shortestHalf + 1...Self.longestSplit).contains(word.count) else { return nil }
        func count(_ half: [UInt8]) throws -> Int {
            // Many short tokens are codes and abbreviations, which nobody runs into a word.
            guard half.count > Self.shortestHalf || vocabulary.lexicon.isStopWord(half) else { return 0 }
            return try vocabulary.forms(of: half).flatMap(vocabulary.findings(ofWord:)).reduce(0) { $0 + $1.count }
        }
        var best: (halves: [[UInt8]], count: Int)?
        for cut in Self.shortestHalf...word.count - Self.shortestHalf where !UTF8.isContinuation(word[cut]) {
            let halves = [Array(word[..<cut]), Array(word[cut...])]
            guard !halves.allSatisfy(vocabulary.lexicon.isStopWord) else { continue }
            let rarer = try min(count(halves[0]), count(halves[1]))
            if rarer > best?.count ?? 0 { best = (halves, rarer) }
        }
        return best?.halves
    }
}
