/// A wording, with how much each word and pair counts in one search.
///
/// That follows from the whole catalog, so a cursor keeps it: otherwise one new listing could move every score.
struct WeighedWording {
    struct PairUse: OptionSet {
        let rawValue: UInt8
        static let isFound = PairUse(rawValue: 1)
        /// As a place, a category or an amenity.
        static let isName = PairUse(rawValue: 2)
        static let isMixed = PairUse(rawValue: 4)
    }

    /// Above any weight.
    private static let nameBit: UInt8 = 0x80

    let wording: Wording
    /// Zero for a word that is left out.
    var weights: [UInt8]
    private var areNames: [Bool]
    private var pairUses: [PairUse]

    init(_ wording: Wording) {
        self.wording = wording
        weights = wording.rarities
        areNames = wording.words.map(\.isName)
        pairUses = wording.pairs.map { pair in
            let counted = pair.findings.filter { !pair.isMixed || $0.field.isPlace }
            let use: PairUse =
                counted.isEmpty ? [] : counted.contains(where: \.isOfName) ? [.isFound, .isName] : .isFound
            return pair.isMixed ? use.union(.isMixed) : use
        }
    }

    /// Nil if the words are no longer those that were weighed.
    init?(_ wording: Wording, encoded: [UInt8]) {
        guard encoded.count == wording.words.count + wording.pairs.count else { return nil }
        self.wording = wording
        weights = encoded.prefix(wording.words.count).map { $0 & ~Self.nameBit }
        areNames = encoded.prefix(wording.words.count).map { $0 >= Self.nameBit }
        pairUses = encoded.dropFirst(wording.words.count).map(PairUse.init)
    }

    var encoded: [UInt8] { zip(weights, areNames).map { $1 ? $0 | Self.nameBit : $0 } + pairUses.map(\.rawValue) }

    /// Those that count, of words that are kept.
    var pairs: [(findings: [Finding], isName: Bool)] {
        zip(wording.pairs, pairUses).compactMap { pair, use in
            guard use.contains(.isFound), pair.words.allSatisfy({ weights[$0] > 0 }) else { return nil }
            return (pair.findings.filter { !use.contains(.isMixed) || $0.field.isPlace }, use.contains(.isName))
        }
    }

    /// The weightiest first.
    func findings(ofWord word: Int, inPart part: Int) -> [Finding] {
        var findings = wording.words[word].findings.filter { $0.part == part }
        for index in findings.indices { findings[index].isMention = areNames[word] && findings[index].field == .title }
        return findings.sorted { $0.percent > $1.percent }
    }
}
