/// What one stay costs, line by line. The lines add up exactly.
public struct Quote: Hashable, Codable, Sendable {
    public struct Tax: Hashable, Codable, Sendable {
        public let name: String
        public let amount: Amount
        private let included: Bool?

        /// Whether the prices already hold this tax, as with VAT, so that it is not added to the total.
        public var isIncluded: Bool { included ?? false }
    }

    public let checkIn: CalendarDay
    public let checkOut: CalendarDay
    public let nights: Int
    public let guests: Int
    /// The sum of the nightly prices.
    public let accommodation: Amount
    /// The weekly or monthly discount, taken off `accommodation`.
    public let discount: Amount
    public let extraGuestFee: Amount
    public let petFee: Amount
    public let cleaningFee: Amount
    public let serviceFee: Amount
    public let totalBeforeTaxes: Amount
    public let taxes: [Tax]
    /// What the guest pays.
    public let total: Amount
}
