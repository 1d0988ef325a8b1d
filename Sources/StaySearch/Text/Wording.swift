import StayIndex
import StayModel
import StayRules
import StaySupport

/// The words of a forgiving query, each with the rows that have it. It depends on the scope, but on no filter.
final class Wording {
    struct Word {
        /// Folded, and mended if need be.
        let text: [UInt8]
        let findings: [Finding]
        let standing: Standing
        /// Whether most listings have it as their place or an amenity, so that a title with it may only be near one.
        let isName: Bool
    }

    /// How readily a search does without a word, the readiest first.
    enum Standing: Comparable {
        /// It only ranks.
        case filler
        /// It only ranks, if too few listings have it.
        case praise
        /// A name or a kind of stay that only titles and prose have.
        case name
        /// An amenity or a category, which a listing has or lacks.
        case fact
        case landmark
        /// It is never left out.
        case place
    }

    /// Something that the guest refuses. It is never left out.
    struct Exclusion {
        let text: String
        let having: [Finding]
        /// Those that say they have not, or have what suits in its place.
        let preferred: [Finding]
    }

    /// Two neighbouring words of the query, and the rows that have them side by side.
    struct Pair {
        /// Places in `words`. A stop word has none.
        let words: [Int]
        let findings: [Finding]
        /// A place beside another word is a phrase only in a place's name: any loft in Lisbon is a "loft Lisbon".
        let isMixed: Bool
    }

    /// With fewer listings, a guest can look through all that have a word, and a search guesses at nothing more.
    static let smallCatalog = 100

    /// Without the filler, unless there is nothing else.
    let words: [Word]
    var exclusions: [Exclusion] = []
    var pairs: [Pair] = []
    /// The titles that are no longer than the query, and those that have one word more. Empty for a short query.
    var titlesByLength: [[Finding]] = []
    /// For each word of filler but the stop words, the titles that have it. Empty if one is in none.
    var chatter: [[Finding]] = []
    var corrections: [CorrectedWord] = []
    var mendings: [Mending] = []
    /// Each word or phrase as it was first taken, with its place in `words` if it has one.
    var report: [(word: TakenWord, place: Int?)] = []
    /// Whether it has enough filler to be talk, and not only some words to find.
    var isSentence = false
    /// Owns the rows of the findings that no index holds.
    var scratch: Scratch?
    /// Of the listings that the request can see.
    let listingCount: Int
    /// For each word, from 1 if nearly every listing has it, and 2 more for each halving.
    let rarities: [UInt8]

    /// It matches the listings that have one of each of these.
    convenience init(needing findings: [[Finding]], listingCount: Int) {
        self.init(
            words: findings.map { Word(text: [], findings: $0, standing: .name, isName: false) },
            listingCount: listingCount)
    }

    init(words: [Word], listingCount: Int) {
        self.words = words
        self.listingCount = listingCount
        rarities = words.map { word in
            let count = max(1, word.findings.reduce(0) { $0 + $1.count })
            let tenths = 10 * listingCount / count
            return UInt8((Int.bitWidth - (tenths * tenths / 100).leadingZeroBitCount).clamped(to: 1...63))
        }
    }
}

extension MutableBitmap {
    /// - Parameter newBitmap: Gives one that is empty within `tiles`.
    func insert(_ finding: Finding, in tiles: [Tile], newBitmap: () -> MutableBitmap) {
        guard !finding.furtherRows.isEmpty || !finding.exceptRows.isEmpty else {
            return insert(finding.rows, in: tiles)
        }
        let shared = newBitmap()
        shared.insert(finding.rows, in: tiles)
        for rows in finding.furtherRows {
            let further = newBitmap()
            further.insert(rows, in: tiles)
            shared.formIntersection(further.readOnly, in: tiles)
        }
        for rows in finding.exceptRows {
            let excepted = newBitmap()
            excepted.insert(rows, in: tiles)
            for word in tiles.lazy.flatMap(\.words) { shared[word] &= ~excepted[word] }
        }
        formUnion(shared.readOnly, in: tiles)
    }
}
