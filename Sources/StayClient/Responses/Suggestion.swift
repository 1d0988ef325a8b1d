/// A place or a title that completes what was typed.
public struct Suggestion: Hashable, Codable, Sendable {
    public let text: String
    /// For a place: the number of listings there.
    public let count: Int?
    /// For a title: its listing.
    public let id: ListingID?
}
