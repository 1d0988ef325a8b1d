/// Something in a source that only its owner can tell the meaning of, with the config that answers it either way.
package struct OpenQuestion: Equatable, Sendable, CustomStringConvertible {
    package struct Answer: Equatable, Sendable {
        package let meaning: String
        /// A whole config file, which may also be appended to one.
        package let line: String
    }

    /// A path, a table or a setting.
    package let subject: String
    package let cause: String
    package let answers: [Answer]
    /// Nil if the listings that it bears on are kept from being offered for dates.
    let narrowEffect: String?
    package internal(set) var listingCount = 0

    package var closesListings: Bool { narrowEffect == nil }
    var isAboutEnds: Bool { answers.contains { $0.line.hasPrefix(#"{"inclusiveEndDates""#) } }

    package var heading: String {
        let listings = listingCount == 1 ? "1 listing is" : "\(listingCount) listings are"
        let effect = narrowEffect ?? "\(listings) not offered for dates"
        return "\(printable(subject)): \(cause) Until a config file says, \(effect)."
    }

    package var description: String {
        ([heading] + answers.map { "  \($0.meaning): \($0.line)" }).joined(separator: "\n")
    }
}
