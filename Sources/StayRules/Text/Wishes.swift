import StaySupport

/// What a guest may ask for in other words than the catalog's, and which labels serve it.
package struct Wishes: Sendable {
    /// Folded words in the singular, with spaces between.
    package typealias Key = [UInt8]

    package struct Wish: Sendable {
        package fileprivate(set) var serving: [Key] = []
        /// These serve where no listing has the others.
        package fileprivate(set) var lesser: [Key] = []
        /// These suit a guest who refuses it.
        package fileprivate(set) var instead: [Key] = []
    }

    package static let usual = Wishes()
    private static let falseFriends = Set(keys(in: UsualWishes.falseFriends[...].utf8))
    private static let distant = WordSet(UsualWishes.distant)

    private var byKey: [Key: Wish] = [:]
    /// The first words of those keys, which spares most words any further look.
    private var openings: Set<[UInt8]> = []
    private var servers: Set<Key> = []

    private init() {
        for line in UsualWishes.table.utf8.split(separator: UInt8(ascii: "\n")) {
            func cut(_ text: Substring.UTF8View, at mark: Unicode.Scalar) -> (Substring.UTF8View, [Key]?) {
                guard let index = text.firstIndex(of: UInt8(ascii: mark)) else { return (text, nil) }
                return (text[..<index], Self.keys(in: text[index...].dropFirst()))
            }
            let (wanted, instead) = cut(line, at: "!")
            let (first, lesser) = cut(wanted, at: "|")
            let (asked, serving) = cut(first, at: ">")
            let keys = Self.keys(in: asked)
            add(Wish(serving: serving ?? keys, lesser: lesser ?? [], instead: instead ?? []), for: keys)
        }
    }

    /// - Parameter own: Each a wish, and then what serves it.
    init(adding own: [[String]]) {
        self = .usual
        for group in own {
            let keys = group.map { Self.key(Folding.tokens($0, loosely: true).map(\.bytes)) }
            var wish = byKey[keys[0]] ?? Wish()
            wish.serving = keys.dropFirst() + wish.serving.filter { !keys.dropFirst().contains($0) }
            add(wish, for: [keys[0]])
        }
    }

    package static func key(_ words: some Sequence<[UInt8]>) -> Key {
        Array(words.map(singular).joined(separator: [UInt8(ascii: " ")]))
    }

    /// It need only make a word and its plural alike.
    package static func singular(_ word: [UInt8]) -> [UInt8] {
        func ends(in ending: String) -> Bool { word.suffix(ending.utf8.count).elementsEqual(ending.utf8) }
        guard word.count > 2, word.last == UInt8(ascii: "s"), !ends(in: "ss"), !ends(in: "rens") else { return word }
        if word.count > 4, ends(in: "ies"), !ends(in: "ovies"), !ends(in: "ollies") {
            return word.dropLast(3) + "y".utf8
        }
        return word.dropLast(ends(in: "ches") || ends(in: "shes") || ends(in: "sses") ? 2 : 1)
    }

    package func mayBegin(with word: [UInt8]) -> Bool { openings.contains(Self.singular(word)) }

    package subscript(key: Key) -> Wish? { byKey[key] }

    /// Those of the phrases that serve some wish which an amenity or a category has, and does not deny.
    package func servers(in label: [[UInt8]]) -> [Key] {
        let end = Lexicon.isDenial(label) ? 0 : min(label.firstIndex(where: Lexicon.negations.has) ?? label.count, 32)
        let phrases = (0..<end).flatMap { start in
            (start..<min(end, start + Limits.maxWishWords)).map { (span: start...$0, key: Self.key(label[start...$0])) }
        }
        let misleading = phrases.filter { Self.falseFriends.contains($0.key) }.map(\.span)
        return phrases.filter { span, key in
            let next = label.dropFirst(span.upperBound + 1).first.map(Self.singular) ?? []
            let isLacked = next.elementsEqual("free".utf8) && ["pet", "stair"].contains { $0.utf8.elementsEqual(key) }
            return servers.contains(key) && !Self.distant.has(next) && !isLacked
                && !misleading.contains { $0 != span && $0.clamped(to: span) == span && $0.overlaps(span) }
        }.map(\.key)
    }

    private static func keys(in list: Substring.UTF8View) -> [Key] {
        list.split(separator: UInt8(ascii: ",")).map { key($0.split(separator: UInt8(ascii: " ")).map(Array.init)) }
    }

    private mutating func add(_ wish: Wish, for keys: [Key]) {
        for key in keys {
            byKey[key] = wish
            openings.insert(Array(key.prefix { $0 != UInt8(ascii: " ") }))
        }
        servers.formUnion(wish.serving + wish.lesser + wish.instead)
    }
}
