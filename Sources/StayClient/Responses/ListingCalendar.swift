/// A listing's prices and rules, day by day.
public struct ListingCalendar: Hashable, Codable, Sendable {
    public struct Day: Hashable, Codable, Sendable {
        public let date: CalendarDay
        /// For the night that starts on this day. Nil if it has no rate, or an open question bears on the listing.
        public let price: Amount?
        public let available: Bool
        /// For a stay that starts on this day.
        public let minNights: Int
        public let maxNights: Int?
        /// For any stay that includes this night.
        public let minNightsThrough: Int?
        public let noCheckIn: Bool
        public let noCheckOut: Bool
        /// Of a listing that counts its rooms: those of all types.
        public let roomsLeft: Int?
    }

    public let id: ListingID
    public let currency: String
    public let days: [Day]
    /// As in `Page`.
    public let staleSeconds: Int?
}
