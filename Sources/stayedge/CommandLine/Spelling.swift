/// Suggestions for mistyped commands and options.
enum Spelling {
    /// " Did you mean '…'?" for the closest candidate, or nothing when none is close.
    static func hint(for word: String, among candidates: [String]) -> String {
        let typed = Array(word.lowercased().utf8.drop { $0 == UInt8(ascii: "-") })
        let scored = candidates.map { candidate in
            let known = Array(candidate.utf8.drop { $0 == UInt8(ascii: "-") })
            let overlaps = !typed.isEmpty && (known.starts(with: typed) || typed.starts(with: known))
            return (candidate: candidate, distance: min(overlaps ? 1 : .max, distance(typed, known)))
        }
        guard let best = scored.min(by: { $0.distance < $1.distance }), best.distance <= (typed.count > 3 ? 2 : 1)
        else { return "" }
        return " Did you mean '\(best.candidate)'?"
    }

    /// The Levenshtein distance.
    private static func distance(_ first: [UInt8], _ second: [UInt8]) -> Int {
        var previous = Array(0...second.count)
        for (row, letter) in first.enumerated() {
            var current = [row + 1]
            for (column, other) in second.enumerated() {
                let replace = previous[column] + (letter == other ? 0 : 1)
                current.append(min(replace, previous[column + 1] + 1, current[column] + 1))
            }
            previous = current
        }
        return previous[second.count]
    }
}
