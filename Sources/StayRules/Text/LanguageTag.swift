/// A tag such as `de` or `pt-BR`, as titles, the `languages` setting and the `language` parameter write it.
package struct LanguageTag: Equatable, Sendable {
    /// In lower case, with hyphens.
    package let text: String

    package init?(_ written: String) {
        guard written.utf8.count <= 35 else { return nil }
        let parts = written.lowercased().split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "_" }
        guard (2...3).contains(parts[0].count), parts[0].allSatisfy(\.isLetter),
            parts.allSatisfy({ !$0.isEmpty && $0.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber) } })
        else { return nil }
        text = parts.joined(separator: "-")
    }

    /// Without its region or script.
    package var language: String { Self.language(of: text) }

    /// The text under this very tag, or else the first in its language.
    package func choose(among titles: [Listing.Translation]) -> String? {
        (titles.first { $0.language == text } ?? titles.first { Self.language(of: $0.language) == language })?.text
    }

    private static func language(of tag: String) -> String { String(tag.prefix { $0 != "-" }) }
}
