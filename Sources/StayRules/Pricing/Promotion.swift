import StayModel
import StaySupport

/// Something off the price of the stays that keep within its limits.
package struct Promotion: Equatable, Sendable {
    package enum Reduction: Equatable, Sendable {
        case percent(Percent)
        case amount(Money)
        /// The prices of this many of the cheapest nights.
        case freeNights(Int)
    }

    package var name: String
    package var reduction: Reduction
    package var minNights: Int?
    package var maxNights: Int?
    /// From today to check-in.
    package var minDaysAhead: Int?
    package var maxDaysAhead: Int?
    /// Check-in is from the one and before the other.
    package var startDate: CalendarDay?
    package var endDate: CalendarDay?
    package var code: PromoCode?
    /// As `Surcharge.currency`.
    package var currency: Currency?

    package init(name: String, reduction: Reduction) {
        self.name = name
        self.reduction = reduction
    }
}

/// A code, which compares as a label does. It has no description, so that none slips into a message.
package struct PromoCode: Hashable, Sendable {
    package let label: [UInt8]

    /// Nil if `text` has no letter or digit.
    package init?(_ text: String) {
        label = Folding.label(text)
        guard !label.isEmpty else { return nil }
    }

    /// Above zero.
    package var number: Int { Int(Hashing.hash(label) >> 2 | 1) }

    package init(label: [UInt8]) {
        self.label = label
    }
}
