import StayIndex
import StayRecords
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
        let pairs = text.pairs
        let most = measures.part.scores.scoring.mostRelevance
        let forPairs = pairs.isEmpty ? 0 : most * Self.percentForPairs / 100
        let totalWeight = weights.reduce(0, +)
        measures.textBonuses = []
        // The rarest first, since it leaves the fewest tiles.
        for index in weights.indices.sorted(by: { weights[$0] > weights[$1] }) where weights[index] > 0 {
            let findings = text.findings(ofWord: index, inPart: number)
            let rows = try addWord(findings, worth: (most - forPairs) * weights[index] / totalWeight)
            if !text.areOptional[index] { require(rows.readOnly) }
        }
        for exclusion in text.exclusions {
            let kept = try rows(of: exclusion.having, inPart: number)
            for word in tiles.lazy.flatMap(\.words) { kept[word] = ~kept[word] }
            require(kept.readOnly)
            let preferred = try rows(of: exclusion.preferred, inPart: number)
            measures.textBonuses?.append(Bonus(rows: preferred.readOnly, units: most / text.exclusions.count))
        }
        let having = try pairs.map { try rows(of: $0.findings, inPart: number) }
        measures.textBonuses? += having.map { Bonus(rows: $0.readOnly, units: forPairs / pairs.count) }
        if having.count > 1 {
            measures.textBonuses?.append(Bonus(rows: intersection(having).readOnly, units: most / 2))
        }

        // "Private room" and "Back Bay" are names, and a listing that merely has both words is another thing.
        let names = pairs.filter(\.isName).map { $0.findings.filter(\.isOfName) }
        for name in names {
            let named = try rows(of: name, inPart: number)
            measures.textBonuses?.append(Bonus(rows: named.readOnly, units: most / names.count))
        }
        if !weights.contains(0) { try addNamesakes(of: text.wording, inPart: number, worth: most) }
    }

    /// Whoever types a whole title wants that stay, however few reviews it has.
    private mutating func addNamesakes(of wording: Wording, inPart number: Int, worth units: Int) throws {
        guard !wording.words.isEmpty, !wording.titlesByLength.isEmpty || !wording.chatter.isEmpty else { return }
        let inTitles = wording.words.map { $0.findings.filter { $0.field == .title } } + wording.chatter
        let titled = try intersection(inTitles.map { try rows(of: $0, inPart: number) })
        if !wording.chatter.isEmpty { measures.textBonuses?.append(Bonus(rows: titled.readOnly, units: units / 2)) }
        for (extraWords, titles) in wording.titlesByLength.enumerated() {
            let namesakes = try intersection([titled, rows(of: titles, inPart: number)])
            measures.textBonuses?.append(Bonus(rows: namesakes.readOnly, units: units / (1 + extraWords)))
        }
    }

    private func rows(of findings: [Finding], inPart number: Int) throws -> MutableBitmap {
        let rows = emptyBitmap()
        for finding in findings where finding.part == number {
            try deadline.check()
            rows.insert(finding, in: tiles, newBitmap: emptyBitmap)
        }
        return rows
    }

    private func intersection(_ bitmaps: [MutableBitmap]) -> MutableBitmap {
        let shared = emptyBitmap()
        shared.formUnion(bitmaps[0].readOnly, in: tiles)
        for bitmap in bitmaps.dropFirst() { shared.formIntersection(bitmap.readOnly, in: tiles) }
        return shared
    }

    /// A row earns by its best field alone, so each level's bitmap holds the better ones' rows and adds only the step.
    private mutating func addWord(_ findings: [Finding], worth units: Int) throws -> MutableBitmap {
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
        return rows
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
                    isFound = isFound || (fields(field) && sought.isFound(in: text.string))
                }
                if !isFound { rows.remove(row: word * 64 + bit) }
            }
        }
    }
}
