import StayIndex
import StayRules
import StaySupport

/// The rows that have a query's words, and what each earns by where it has them.
extension FilterPlan {
    /// Of what a forgiving text can earn, where it has words that can stand side by side.
    private static let percentForPairs = 30

    mutating func addExactText(_ text: TextQuery) throws {
        guard !text.tokens.isEmpty else { return }
        let units = measures.part.scores.scoring.titleWordBonus(wordCount: text.tokens.count)
        var bonuses: [Bonus] = []
        for (position, token) in text.tokens.enumerated() {
            let inTitle = emptyBitmap()
            let anywhere = emptyBitmap()
            let isPrefix = text.endsInPrefix && position == text.tokens.count - 1
            try segment.text.forEachEntry(matching: token, asPrefix: isPrefix) { entry in
                try deadline.check()
                if text.searches(entry) { (entry.field == .title ? inTitle : anywhere).insert(entry.rows, in: tiles) }
            }
            if TextIndex.isApproximate(token) {
                try confirm(token, in: inTitle) { $0 == .title }
                try confirm(token, in: anywhere) {
                    $0 != .title && $0.isSearchedExactly && text.fields?.contains($0) ?? true
                }
            }
            anywhere.formUnion(inTitle.readOnly, in: tiles)
            bonuses.append(Bonus(rows: inTitle.readOnly, units: units))
            require(anywhere.readOnly)
        }
        measures.textBonuses = bonuses
    }

    mutating func addText(_ text: WeighedWording, ofPart number: Int) throws {
        let weights = text.weights.map(Int.init)
        let pairs = text.wording.pairs.filter { $0.words.allSatisfy { weights[$0] > 0 } }
        let most = measures.part.scores.scoring.mostRelevance
        let forPairs = pairs.isEmpty ? 0 : most * Self.percentForPairs / 100
        let totalWeight = weights.reduce(0, +)
        measures.textBonuses = []
        // The rarest first, since it leaves the fewest tiles.
        for index in weights.indices.sorted(by: { weights[$0] > weights[$1] }) where weights[index] > 0 {
            let findings = text.wording.words[index].findings.filter { $0.part == number }
            try addWord(findings, worth: (most - forPairs) * weights[index] / totalWeight)
        }
        for pair in pairs {
            let rows = emptyBitmap()
            for finding in pair.findings where finding.part == number {
                rows.insert(finding, in: tiles, newBitmap: emptyBitmap)
            }
            measures.textBonuses?.append(Bonus(rows: rows.readOnly, units: forPairs / pairs.count))
        }
    }

    /// A row earns by its best field alone, so each level's bitmap holds the better ones' rows and adds only the step.
    private mutating func addWord(_ findings: [Finding], worth units: Int) throws {
        var rows = emptyBitmap()
        for (index, finding) in findings.enumerated() {
            try deadline.check()
            rows.insert(finding, in: tiles, newBitmap: emptyBitmap)
            let next = index + 1 < findings.count ? findings[index + 1].percent : 0
            guard next < finding.percent else { continue }
            let step = units * finding.percent / 100 - units * next / 100
            measures.textBonuses?.append(Bonus(rows: rows.readOnly, units: step))
            guard next > 0 else { break }
            let wider = emptyBitmap()
            wider.formUnion(rows.readOnly, in: tiles)
            rows = wider
        }
        require(rows.readOnly)
    }

    /// Takes out the rows that have only the start of a long unspaced token in these fields.
    private func confirm(_ token: Folding.Token, in rows: MutableBitmap, fields: (SearchedField) -> Bool) throws {
        let sought = TextQuery(tokens: [token])
        let attributes = segment.settings.schema.searchedAttributes
        for word in tiles.lazy.flatMap(\.words) {
            try rows[word].forEachBit { bit in
                try deadline.check()
                var isFound = false
                segment.record(atRow: word * 64 + bit).forEachSearchedText(attributes: attributes) { text, field in
                    isFound = isFound || (fields(field) && sought.isFound(in: text))
                }
                if !isFound { rows.remove(row: word * 64 + bit) }
            }
        }
    }
}
