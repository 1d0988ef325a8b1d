import StaySystem

/// Measures how far tokens are from a typed one: by insertions, deletions, substitutions and swaps of neighbours.
struct TypoCounter {
    private let typed: [UInt32]
    private let maxTypos: Int
    private let allowsEndings: Bool
    /// Three rows of the usual table, reused in turn.
    private var table: [Int]

    /// Nil for a token so short that anything would be near it, or so long that nobody typed it.
    /// - Parameter allowsEndings: Whether the typed token may be the start of a longer one.
    /// - Parameter twoTyposFrom: The least length in which a second typo is allowed.
    init?(_ token: [UInt8], allowsEndings: Bool, twoTyposFrom: Int = 6) {
        typed = String(decoding: token, as: UTF8.self).unicodeScalars.map(\.value)
        guard (3...64).contains(typed.count) else { return nil }
        maxTypos = typed.count < twoTyposFrom ? 1 : 2
        self.allowsEndings = allowsEndings
        table = Array(repeating: 0, count: 3 * (typed.count + 1))
    }

    /// Two for each typo, and one more if only the start of `token` is that near; nil if it is too far.
    mutating func cost(of token: Bytes) -> Int? {
        guard token.count + maxTypos >= typed.count else { return nil }
        let width = typed.count + 1
        for column in 0..<width { table[column] = column }
        var bytes = token.makeIterator()
        var decoder = UTF8()
        var length = 0
        var previous = UInt32.max
        var nearestStart = Int.max
        while case .scalarValue(let scalar) = decoder.decode(&bytes) {
            length += 1
            let row = length % 3 * width
            let above = (length + 2) % 3 * width
            let twoAbove = (length + 1) % 3 * width
            table[row] = length
            var least = length
            for column in 1..<width {
                let substitution = table[above + column - 1] + (typed[column - 1] == scalar.value ? 0 : 1)
                var typos = min(substitution, table[above + column] + 1, table[row + column - 1] + 1)
                if column > 1, typed[column - 1] == previous, typed[column - 2] == scalar.value {
                    typos = min(typos, table[twoAbove + column - 2] + 1)
                }
                table[row + column] = typos
                least = min(least, typos)
            }
            if least > maxTypos { return costOfStart(nearestStart) }
            previous = scalar.value
            nearestStart = min(nearestStart, table[row + typed.count])
        }
        let whole = table[length % 3 * width + typed.count]
        return whole <= maxTypos ? min(2 * whole, costOfStart(nearestStart) ?? .max) : costOfStart(nearestStart)
    }

    private func costOfStart(_ typos: Int) -> Int? {
        allowsEndings && typos <= maxTypos ? 2 * typos + 1 : nil
    }
}
