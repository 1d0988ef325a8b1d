/// How a forgiving search took one word or phrase of its text.
public struct TakenWord: Hashable, Codable, Sendable {
    /// It is not an enum, so that it can gain values.
    public struct Way: RawRepresentable, Hashable, Codable, Sendable {
        public let rawValue: String

        public init(rawValue: String) {
            self.rawValue = rawValue
        }

        /// Every match has it.
        public static let word = Way(rawValue: "word")
        /// A place to be in, or a landmark to be near.
        public static let place = Way(rawValue: "place")
        /// It narrows nothing.
        public static let filler = Way(rawValue: "filler")
        /// It stands for the amenities in `meanings`.
        public static let wish = Way(rawValue: "wish")
        /// The listings that have it are left out.
        public static let excluded = Way(rawValue: "excluded")
        /// A typo for the word in `meanings`.
        public static let mended = Way(rawValue: "mended")
        /// Too few listings have it, so it only ranks them first.
        public static let preferred = Way(rawValue: "preferred")
        public static let leftOut = Way(rawValue: "leftOut")

        package static let all = [word, place, filler, wish, excluded, mended, preferred, leftOut]
    }

    private enum CodingKeys: String, CodingKey {
        case text, taken
        case meanings = "as"
    }

    /// In lower case, and without accents.
    public let text: String
    public let taken: Way
    public let meanings: [String]?

    package init(_ text: String, taken: Way, as meanings: [String]? = nil) {
        self.text = text
        self.taken = taken
        self.meanings = meanings
    }
}
