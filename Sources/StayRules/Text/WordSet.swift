import StaySupport

/// Some words, kept as their hashes, which is quicker to make and to ask than a `Set`.
package struct WordSet: Sendable {
    private let hashes: [UInt64]

    /// - Parameter list: With spaces or line breaks between the words.
    package init(_ list: String) { self = list.withBytes(WordSet.init) }

    init(_ list: Bytes) {
        var hashes: [UInt64] = []
        list.forEachPiece(between: "\n") { line in
            line.forEachPiece(between: " ") { if !$0.isEmpty { hashes.append(Hashing.hash($0)) } }
        }
        self.hashes = hashes.sorted()
    }

    package func has(_ word: [UInt8]) -> Bool {
        let hash = Hashing.hash(word)
        let place = hashes.indices.partitionPoint { hashes[$0] >= hash }
        return place < hashes.count && hashes[place] == hash
    }
}
