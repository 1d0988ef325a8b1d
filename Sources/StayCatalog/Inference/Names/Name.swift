import StayRules

/// The name of a field or a table as words, each in the one spelling that `Words` and `WordPattern` use.
struct Name {
    /// The letters and digits of the whole path, without a currency or a minor unit.
    let key: String
    /// The words of its last step, and those of the objects that hold it.
    private(set) var words: [String]
    private(set) var holders: [[String]]
    /// The key of its last step.
    let leafKey: String
    /// As in `price_eur` and `Price (€)`.
    let currency: CurrencyMark?
    let isInCents: Bool
    /// As in `price incl. VAT` and `price excl. VAT`.
    let includesTax, excludesTax: Bool

    /// - Parameter prefix: A word that most names of the source start with, and so says nothing.
    init(_ path: String, dropping prefix: String? = nil) {
        var steps = Self.steps(of: String(path.prefix(200))).map { FieldName.words($0).flatMap(Self.split) }
        if steps[0].count > 1, steps[0].first == prefix { steps[0].removeFirst() }
        var leaf = steps.removeLast()
        let beforeTax =
            leaf.count > 2 && Words.taxes.contains(Self.singular(leaf[leaf.count - 1])) ? leaf[leaf.count - 2] : ""
        includesTax = ["incl", "inc", "including", "inkl", "with"].contains(beforeTax)
        excludesTax = ["excl", "ex", "excluding", "exkl", "without", "before", "plus", "zzgl"].contains(beforeTax)
        if includesTax || excludesTax { leaf.removeLast(2) }
        isInCents = Self.takeCents(from: &leaf)
        let symbol = path.unicodeScalars.dropFirst(path.dropFirst().first?.isLetter == true ? 1 : 0).last {
            $0.properties.generalCategory == .currencySymbol
        }
        currency = Self.takeCurrency(from: &leaf, isHeld: !steps.isEmpty) ?? symbol.flatMap { CurrencyMark(String($0)) }
        leafKey = leaf.joined()
        key = steps.joined().joined() + leafKey
        words = Self.plain(leaf) + (path.contains("%") ? ["percent"] : [])
        holders = steps.map(Self.plain)
    }

    var all: [String] { holders.joined() + words }

    func has(_ wanted: Set<String>) -> Bool { all.contains(where: wanted.contains) }

    /// Whether it says when something was done to a row, rather than which day the row is about.
    var isTimestamp: Bool {
        words.last == "at" || has(Self.stampWords)
            || words.contains { $0.hasSuffix("ed") && $0.count > 4 && !Words.closures.contains($0) }
    }

    private static let stampWords = Words.set("create creation update upd add extra insert change sync stamp timestamp")

    /// The word that says what its thing is: `booking` in `tbl_room_booking_details`.
    var head: String {
        words.last { !Words.tableFillers.contains($0) && !$0.allSatisfy(\.isNumber) } ?? words.last ?? ""
    }

    /// As `head`, but `tax` in `tax_rates` and `discount` in `discount_tiers`.
    var subject: String {
        guard ["rate", "rule", "tier", "schedule", "setting", "config"].contains(head) else { return head }
        return words.last { [Words.taxes, Words.fees, Words.discounts].joined().contains($0) } ?? head
    }

    /// The dot of `No. of guests` steps into nothing.
    private static func steps(of path: String) -> [String] {
        let steps = path.split(separator: ".", omittingEmptySubsequences: false)
        return steps.dropFirst().contains { $0.first?.isWhitespace != false } ? [path] : steps.map(String.init)
    }

    private static func takeCents(from words: inout [String]) -> Bool {
        guard let index = words.lastIndex(where: Words.minorUnits.contains), index == 0 || words[index - 1] != "per"
        else {
            return false
        }
        let fillers: Set = ["in", "unit", "units"]
        // Elsewhere than at the end, a minor is a child.
        guard words[index] != "minor" || words[(index + 1)...].allSatisfy(fillers.contains) else { return false }
        let first = index > 0 && words[index - 1] == "in" ? index - 1 : index
        words = words[..<first] + words[(index + 1)...].filter { !fillers.contains($0) }
        words.removeAll(where: Words.minorUnits.contains)
        return true
    }

    private static func takeCurrency(from words: inout [String], isHeld: Bool) -> CurrencyMark? {
        guard words.count > 1 || isHeld, let code = words.last?.uppercased(), CurrencyMark.codes.contains(code) else {
            return nil
        }
        words.removeLast(words.dropLast().last == "in" ? 2 : 1)
        return CurrencyMark(code)
    }

    private static func plain(_ written: [String]) -> [String] {
        var words: [String] = []
        for (index, word) in written.enumerated() {
            if word == "in" || word == "out", words.last == "check" {
                words[words.count - 1] += word
            } else if word == "longer", written[..<index].last == "no" {
                words[words.count - 1] = "not"
            } else if word == "cent", written[..<index].last == "per" {
                words.append("percent")
            } else if ["number", "no", "nr", "num"].contains(word), index > 0, index == written.count - 1,
                !written[index - 1].hasSuffix("s")
            {
                // A room's number counts no rooms.
                words.append("number")
            } else if !Words.fillers.contains(word) {
                words += usualSpelling(of: word)
            }
        }
        return words
    }

    /// A bound goes by its stem, which languages share and run together with a noun: `mínimas`, `Mindestnächte`.
    private static func usualSpelling(of word: String) -> [String] {
        let plural = word.hasSuffix("s") ? Glossary.words[String(word.dropLast())] : nil
        if let same = Glossary.words[word] ?? Glossary.words[singular(word)] ?? plural { return same }
        guard let (stem, bound) = Glossary.boundStems.first(where: { word.hasPrefix($0.key) }) else {
            return [singular(word)]
        }
        let noun = word.dropFirst(stem.count).trimmingPrefix("um").trimmingPrefix("al")
        return noun.count <= 3 ? [bound] : [bound] + usualSpelling(of: String(noun))
    }

    private static func singular(_ word: String) -> String {
        guard word.utf8.count > 3, word.hasSuffix("s"), !["ss", "us", "is"].contains(where: word.hasSuffix) else {
            return word
        }
        if word.hasSuffix("ies") { return word.dropLast(3) + "y" }
        return String(
            word.dropLast(
                ["xes", "sses", "uses", "ches"].contains(where: word.hasSuffix) && !word.hasSuffix("ouses") ? 2 : 1))
    }

    /// PostgreSQL and Django run the words of `linenFee` together. A word is split only if all its pieces are known.
    private static func split(_ word: String) -> [String] {
        let letters = Array(word.utf8)
        guard (6...40).contains(letters.count), !Words.listingNouns.contains(singular(word)) else { return [word] }
        var best: [[String]?] = [[]] + Array(repeating: nil, count: letters.count)
        for start in letters.indices {
            guard let before = best[start] else { continue }
            for end in (start + 1)...min(letters.count, start + 13) where best[end]?.count ?? .max > before.count + 1 {
                let piece = String(decoding: letters[start..<end], as: UTF8.self)
                if Words.pieces.contains(piece) || (piece.hasSuffix("s") && Words.pieces.contains(singular(piece))) {
                    best[end] = before + [piece]
                }
            }
        }
        return best[letters.count] ?? [word]
    }
}
