/// How a query's text is matched. It is not an enum, so that it can gain values.
public struct TextMatch: RawRepresentable, Hashable, Codable, Sendable {
    public let rawValue: String

    public init(rawValue: String) {
        self.rawValue = rawValue
    }

    /// Every word as it is written, in the title, the place or a `text` attribute.
    public static let exact = TextMatch(rawValue: "exact")
    /// Also stems, synonyms and typos, in more fields, and with as many of the words as any listing has.
    public static let forgiving = TextMatch(rawValue: "forgiving")
}

/// A word that no listing has, and what was searched for in its place.
public struct CorrectedWord: Hashable, Codable, Sendable {
    public let typed: String
    public let meant: String

    package init(typed: String, meant: String) {
        self.typed = typed
        self.meant = meant
    }
}
