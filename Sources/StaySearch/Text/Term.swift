import StaySupport

/// One token of a forgiving query.
struct Term {
    var token: Folding.Token
    /// With its umlauts spelled out, if it has any.
    var spelledOut: [UInt8]?
    var isStopWord = false
    var isCapitalised = false
    /// Whether it is either half of "without stairs".
    var isInNegation = false
    /// The tokens that mean the same by themselves.
    var forms: [[UInt8]] = []
    var findings: [Finding] = []

    var isUnknown: Bool { !isStopWord && !isInNegation && findings.isEmpty }
    var isInAPlacesName: Bool { findings.contains { $0.field.isPlace && $0.isWhole } }

    /// Whether more listings are in it than merely mention it.
    var isMostlyPlace: Bool {
        findings.reduce(0) { $1.isWhole ? $0 + ($1.field.isPlace ? $1.count : -$1.count) : $0 } > 0
    }
}

/// Which words of a query say where.
extension [Term] {
    private static let times = Set(
        """
        january february march april may june july august september october november december \
        spring summer autumn fall winter total town
        """.split(separator: " ").map { [UInt8]($0.utf8) })

    /// "Cabin in Reykjavik" asks for a place, though no listing is there. "In good condition" does not.
    var namedAfterIn: [Int] {
        indices.filter { self[$0].token.bytes.elementsEqual("in".utf8) }.flatMap { start in
            let run = (start + 1..<count).prefix { !self[$0].isStopWord && !Self.times.contains(self[$0].token.bytes) }
            let named = run.prefix {
                self[$0].isInAPlacesName || (self[$0].isCapitalised && !self[start].isCapitalised)
            }
            return run.count == 1 ? run : named
        }
    }

    /// Once a query has said where, the "sea" of "in Porto near the sea" is a wish, though some listing is in Sea Point.
    var places: [Int] {
        let named = namedAfterIn
        let known = indices.filter { self[$0].isInAPlacesName && !isFaced(at: $0) }
        if let first = named.first(where: known.contains) {
            return named + known.filter { $0 < first && self[$0].isMostlyPlace }
        }
        let sure = known.filter { self[$0].isMostlyPlace }
        return named + known.filter { index in sure.isEmpty || sure.contains { abs($0 - index) <= 1 } }
    }

    /// "West facing" is an outlook, though some listing is in the West End.
    private func isFaced(at index: Int) -> Bool {
        index + 1 < count && self[index + 1].token.bytes.elementsEqual("facing".utf8)
    }
}
