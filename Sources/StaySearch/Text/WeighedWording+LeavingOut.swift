import StayIndex

extension WeighedWording {
    /// This wording with as few words left out as it takes to match one of `others`, or nil if that cannot be done
    /// without leaving out a place or every word. It keeps a landmark if it can. Of equally few others, it
    /// keeps facts, then rarer words, then earlier ones.
    func leavingOutFewest(toMatch others: Matches) throws -> WeighedWording? {
        let hasLandmark = wording.words.contains { $0.standing == .landmark }
        return try (hasLandmark ? leavingOutFewest(below: .landmark, toMatch: others) : nil)
            ?? leavingOutFewest(below: .place, toMatch: others)
    }

    private func leavingOutFewest(below firm: Wording.Standing, toMatch others: Matches) throws -> WeighedWording? {
        var search = FewestLeftOut(self, below: firm)
        for (index, part) in others.parts.enumerated() where part.rows.count > 0 {
            let tiles = part.rows.tiles
            func newBitmap() -> MutableBitmap {
                MutableBitmap(emptyIn: tiles, of: part.part.segment.shape, scratch: part.measures.scratch)
            }
            let bitmaps = try wording.words.map { word in
                let rows = newBitmap()
                for finding in word.findings where finding.part == index {
                    try others.context.deadline.check()
                    rows.insert(finding, in: tiles, newBitmap: newBitmap)
                }
                return rows.readOnly
            }
            for tile in tiles {
                try others.context.deadline.check()
                for word in tile.words { search.consider(part.rows.words[word]) { bitmaps[$0][word] } }
            }
        }
        guard let kept = search.best else { return nil }
        var fewer = self
        for index in weights.indices where !kept[index] && !areOptional[index] { fewer.weights[index] = 0 }
        return fewer
    }
}

/// Looks through rows, 64 at a time, for the best set of words that one of them has.
private struct FewestLeftOut {
    /// Whether each word is kept.
    private(set) var best: [Bool]?
    /// How much it is worth to keep each.
    private let weights: [Int]
    private let places, optional: [Int]
    /// How many words `best` leaves out, or until there is one, how many may be.
    private var most: Int
    /// For each number up to `most`, the rows at hand that lack no more words than that.
    private var lacking: [UInt64]

    init(_ text: WeighedWording, below firm: Wording.Standing) {
        let words = text.wording.words
        let needed = words.indices.filter { !text.areOptional[$0] }
        weights = words.indices.map { index in
            let standing = words[index].standing
            return text.areOptional[index]
                ? 0 : (standing >= .landmark ? 1 << 30 : standing == .fact ? 1 << 20 : 0) + Int(text.weights[index])
        }
        places = needed.filter { words[$0].standing >= firm }
        optional = needed.filter { words[$0].standing < firm }
        most = places.isEmpty && text.exclusions.isEmpty ? max(0, optional.count - 1) : optional.count
        lacking = Array(repeating: 0, count: most + 1)
    }

    /// - Parameter having: Gives those of the 64 rows that have a word.
    mutating func consider(_ rows: UInt64, having: (_ word: Int) -> UInt64) {
        let placed = places.reduce(rows) { $0 & having($1) }
        guard placed != 0 else { return }
        for count in 0...most { lacking[count] = placed }
        for word in optional {
            let lanes = having(word)
            for count in (0...most).reversed() {
                lacking[count] = lacking[count] & lanes | (count > 0 ? lacking[count - 1] : 0)
            }
        }
        guard let fewest = (0...most).first(where: { lacking[$0] != 0 }) else { return }
        func rowsWithAll(of kept: [Bool]) -> UInt64 { kept.indices.reduce(~0) { kept[$1] ? $0 & having($1) : $0 } }
        if fewest < most { best = nil }
        most = fewest
        var open = lacking[fewest] & ~(best.map(rowsWithAll) ?? 0)
        while open != 0 {
            let lane = open & (0 &- open)
            let kept = weights.indices.map { having($0) & lane != 0 }
            if best.map({ isBetter(kept, than: $0) }) ?? true { best = kept }
            open &= ~rowsWithAll(of: kept)
        }
    }

    private func isBetter(_ one: [Bool], than other: [Bool]) -> Bool {
        func weight(_ kept: [Bool]) -> Int { zip(kept, weights).reduce(0) { $1.0 ? $0 + $1.1 : $0 } }
        return weight(one) != weight(other)
            ? weight(one) > weight(other) : zip(one, other).first { $0 != $1 }?.0 == true
    }
}
