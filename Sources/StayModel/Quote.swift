/// What one stay costs, line by line. The lines add up exactly.
public struct Quote: Hashable, Codable, Sendable {
    public struct Tax: Hashable, Codable, Sendable {
        public let name: String
        public let amount: Amount
        private let included: Bool?

        /// Whether the prices already hold this tax, as with VAT, so that it is not added to the total.
        public var isIncluded: Bool { included ?? false }
    }

    /// A fee or a promotion.
    public struct Line: Hashable, Codable, Sendable {
        public let name: String
        public let amount: Amount
    }

    public struct Night: Hashable, Codable, Sendable {
        public let date: CalendarDay
        public let amount: Amount
    }

    /// What the guest is billed, in the listing's own currency.
    public struct Charged: Hashable, Codable, Sendable {
        public let currency: String
        public let total: Amount
    }

    private enum CodingKeys: String, CodingKey {
        case checkIn, checkOut, nights, guests, accommodation, discount, extraGuestFee, petFee, cleaningFee, serviceFee
        case totalBeforeTaxes, taxes, total, regularTotal, charged, freeCancellationUntil, nightly
        case givenFees = "fees"
        case givenPromotions = "promotions"
    }

    public let checkIn: CalendarDay
    public let checkOut: CalendarDay
    public let nights: Int
    public let guests: Int
    /// The sum of the nightly prices.
    public let accommodation: Amount
    /// In a `CheckoutQuote`. They add up to `accommodation`.
    public let nightly: [Night]?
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
    /// The total without the promotion, if there is one.
    public let regularTotal: Amount?
    /// Present when the quote has been converted.
    public let charged: Charged?
    /// The last day on which the stay can be cancelled for free.
    public let freeCancellationUntil: CalendarDay?
    private let givenFees, givenPromotions: [Line]?

    public var fees: [Line] { givenFees ?? [] }
    /// Taken off `accommodation`, after `discount`.
    public var promotions: [Line] { givenPromotions ?? [] }
}

/// What a listing's minimum stay costs at its usual nightly price, with every fee that a guest must pay.
public struct ShortestStay: Hashable, Codable, Sendable {
    public let nights: Int
    public let guests: Int
    public let totalBeforeTaxes: Amount
    public let total: Amount
}
