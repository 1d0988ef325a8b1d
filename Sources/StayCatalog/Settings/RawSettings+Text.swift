import StayFormats
import StayRules
import StaySupport

/// The settings of a forgiving search.
extension RawSettings {
    /// A list of codes, or codes between commas.
    static func languages(_ value: Value) throws(ValueFault) -> [String] {
        var languages: [String] = []
        for code in try phrases(in: value) {
            guard let language = LanguageTag(code)?.language else {
                throw ValueFault("\(quoted(code)) is not a language's code, such as en or de")
            }
            if !languages.contains(language) { languages.append(language) }
            guard languages.count <= Limits.maxLanguages else {
                throw ValueFault("it is past the limit of \(Limits.maxLanguages) languages")
            }
        }
        return languages
    }

    static func synonyms(_ value: Value) throws(ValueFault) -> [[String]] {
        let shape = #"is not a list of phrases that mean the same, such as [["nyc", "new york"]]"#
        return try groups(in: value, mostWords: Limits.maxSynonymWords, else: shape)
    }

    static func wishes(_ value: Value) throws(ValueFault) -> [[String]] {
        let shape = #"is not a wish with the amenities that serve it, such as {"surfing": ["Board storage"]}"#
        return try groups(in: value, mostWords: Limits.maxWishWords, else: shape)
    }

    /// A list of groups, or an object of each group's first phrase and its others.
    private static func groups(in value: Value, mostWords: Int, else shape: String) throws(ValueFault) -> [[String]] {
        guard value.isContainer else { throw ValueFault(value, shape) }
        var groups: [[String]] = []
        for entry in value.children {
            let group = (value.kind == .object ? [entry.key.string] : []) + (try phrases(in: entry))
            guard group.count > 1 else { throw ValueFault(entry, shape) }
            guard group.count <= Limits.maxSynonymsInGroup, groups.count < Limits.maxSynonymGroups else {
                throw ValueFault(
                    "it is past the limit of \(Limits.maxSynonymGroups) groups of \(Limits.maxSynonymsInGroup) phrases")
            }
            for phrase in group {
                guard phrase.utf8.count <= Limits.maxRuleNameBytes,
                    (1...mostWords).contains(Folding.tokens(phrase, loosely: true).count)
                else { throw ValueFault("\(quoted(phrase)) is not a phrase of 1 to \(mostWords) words") }
            }
            groups.append(group)
        }
        return groups
    }

    private static func phrases(in value: Value) throws(ValueFault) -> [String] {
        guard value.kind == .array else {
            return try value.string().split(separator: ",").map { String($0).withBytes { $0.trimmed.string } }
        }
        return try value.children.map { element throws(ValueFault) in try element.string() }
    }
}
