/// Finds what a mistyped name was meant to be.
package enum Spelling {
    /// The candidate with the fewest edits from `typed`, whatever their case, dashes and underscores, and that number.
    /// One that starts the other counts as one edit away.
    package static func nearest(to typed: String, among candidates: [String]) -> (name: String, edits: Int)? {
        let typed = Array(Folding.label(String(typed.unicodeScalars.prefix(longest))))
        let scored = candidates.map { candidate in
            let known = Array(Folding.label(candidate).prefix(longest))
            let overlaps = !typed.isEmpty && (known.starts(with: typed) || typed.starts(with: known))
            return (name: candidate, edits: min(overlaps ? 1 : .max, distance(typed, known)))
        }
        return scored.min { $0.edits < $1.edits }
    }

    /// " Did you mean '…'?" for the nearest candidate, or nothing when none is close.
    package static func hint(for typed: String, among candidates: [String]) -> String {
        guard let best = nearest(to: typed, among: candidates), best.edits <= (Folding.label(typed).count > 3 ? 2 : 1)
        else { return "" }
        return " Did you mean '\(best.name)'?"
    }

    /// Bounds the work, which grows with the product of two lengths.
    private static let longest = 64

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
