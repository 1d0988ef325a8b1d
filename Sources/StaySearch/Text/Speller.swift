import StayIndex
import StaySupport

/// Looks for a spelling of a query's tokens that has matches under its other filters.
struct Speller {
    /// The most searches to try, and the most spellings to try for one token.
    private static let maxSearches = 96
    private static let maxAlternatives = 8

    private let typed: [Folding.Token]
    /// The matches with no text, among which alternatives are counted.
    private let others: Matches
    private var alternatives: [Int: [Folding.Token]] = [:]
    private var searchesLeft = maxSearches

    /// The nearest spelling with matches, folded, or nil if there is none.
    static func correction(for matches: Matches) throws -> [Folding.Token]? {
        let typed = matches.criteria.text.tokens
        guard !typed.isEmpty,
            case let others = try matches.with({ $0.text = TextQuery(fields: $0.text.fields) }), others.count > 0
        else {
            return nil
        }
        var speller = Speller(typed: typed, others: others)
        return try speller.complete([])
    }

    private init(typed: [Folding.Token], others: Matches) {
        self.typed = typed
        self.others = others
    }

    /// Extends tokens that have matches by the next typed token or, failing that, by something like it.
    private mutating func complete(_ settled: [Folding.Token]) throws -> [Folding.Token]? {
        let position = settled.count
        guard position < typed.count else { return settled }
        if let whole = try attempt(settled + [typed[position]]) { return whole }
        if alternatives[position] == nil { alternatives[position] = try findAlternatives(at: position) }
        for token in alternatives[position] ?? [] {
            if let whole = try attempt(settled + [token]) { return whole }
        }
        return nil
    }

    private mutating func attempt(_ tokens: [Folding.Token]) throws -> [Folding.Token]? {
        guard searchesLeft > 0 else { return nil }
        searchesLeft -= 1
        let text = TextQuery(
            tokens: tokens, endsInPrefix: tokens.count == typed.count, fields: others.criteria.text.fields)
        return try others.with { $0.text = text }.count > 0 ? complete(tokens) : nil
    }

    /// The closest first, then the most common.
    private func findAlternatives(at position: Int) throws -> [Folding.Token] {
        let token = typed[position]
        guard !token.isUnspaced, var typos = TypoCounter(token.bytes, allowsEndings: position == typed.count - 1) else {
            return []
        }
        var found: [[UInt8]: (cost: Int, count: Int)] = [:]
        for part in others.parts where part.rows.count > 0 {
            try part.part.segment.text.forEachEntry { entry in
                try others.context.deadline.check()
                guard others.criteria.text.searches(entry), let cost = typos.cost(of: entry.token), cost > 0 else {
                    return
                }
                let count = part.rows.count(in: entry.rows)
                if count > 0 { found[entry.token.array, default: (cost, 0)].count += count }
            }
        }
        let ranked = found.sorted {
            let left = ($0.value.cost, -$0.value.count)
            let right = ($1.value.cost, -$1.value.count)
            return left != right ? left < right : $0.key.lexicographicallyPrecedes($1.key)
        }
        return ranked.prefix(Self.maxAlternatives).map { Folding.Token(bytes: $0.key, isUnspaced: false) }
    }
}

extension Matches {
    /// A spelling of the text that has matches, for when this one has none.
    package func didYouMean() throws -> String? {
        guard let tokens = try Speller.correction(for: self), tokens != criteria.text.tokens else { return nil }
        return tokens.map { String(decoding: $0.bytes, as: UTF8.self) }.joined(separator: " ")
    }
}
