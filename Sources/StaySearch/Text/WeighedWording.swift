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
    private static let optionalBit: UInt8 = 0x40

    let wording: Wording
    /// Zero for a word that is left out.
    var weights: [UInt8]
    /// Whether each word only ranks.
    private(set) var areOptional: [Bool]
    var exclusions: [Wording.Exclusion]
    private var areNames: [Bool]
    private var pairUses: [PairUse]

    init(_ wording: Wording) {
        self.wording = wording
        weights = wording.rarities
        areNames = wording.words.map(\.isName)
        areOptional = wording.words.map { $0.standing == .filler }
        exclusions = wording.exclusions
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
        weights = encoded.prefix(wording.words.count).map { $0 & ~(Self.nameBit | Self.optionalBit) }
        areOptional = encoded.prefix(wording.words.count).map { $0 & Self.optionalBit != 0 }
        exclusions = wording.exclusions
        areNames = encoded.prefix(wording.words.count).map { $0 >= Self.nameBit }
        pairUses = encoded.dropFirst(wording.words.count).map(PairUse.init)
    }

    var encoded: [UInt8] {
        weights.indices.map {
            weights[$0] | (areNames[$0] ? Self.nameBit : 0) | (areOptional[$0] ? Self.optionalBit : 0)
        }
            + pairUses.map(\.rawValue)
    }

    /// Fewer matches than this are too few to hold praise against the others.
    var thinPage: Int { wording.listingCount < Wording.smallCatalog || withOptionalPraise == nil ? 0 : 10 }

    var mayLeaveOut: Bool { weights.count + exclusions.count > 1 && !weights.isEmpty }

    /// With nothing but its exclusions.
    var withoutWords: WeighedWording {
        var bare = self
        bare.weights = weights.map { _ in 0 }
        return bare
    }

    /// The same with praise that only ranks. Nil if it has none, or if that is all that the guest typed.
    var withOptionalPraise: WeighedWording? {
        let standings = wording.words.map(\.standing)
        guard standings.contains(.praise),
            wording.isSentence || !exclusions.isEmpty || standings.contains(where: { $0 > .praise })
        else { return nil }
        var looser = self
        looser.areOptional = standings.map { $0 <= .praise }
        return looser
    }

    /// It matches the listings whose titles are the words that are kept, or nearly. Nil for a short query.
    var asTitle: WeighedWording? {
        guard !wording.titlesByLength.isEmpty else { return nil }
        let inTitles = zip(wording.words, weights).filter { $1 > 0 }.map { $0.0.findings.filter { $0.field == .title } }
        return WeighedWording(
            Wording(needing: inTitles + [Array(wording.titlesByLength.joined())], listingCount: wording.listingCount))
    }

    /// Whether a search does without a word that it was given to find.
    func spares(_ word: Int) -> Bool {
        (weights[word] == 0 || areOptional[word]) && wording.words[word].standing != .filler
    }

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
