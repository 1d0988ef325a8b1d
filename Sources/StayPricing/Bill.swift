import StayModel
import StayRules

/// The lines of a quote, in the listing's own currency. Fees and taxes are here as sums, which `Charges` itemises.
package struct Bill: Equatable, BitwiseCopyable, Sendable {
    package var stay: DateRange
    /// False where only the stay's length is known.
    package var hasDays = true
    package var accommodation: Money
    package var discount: Money = 0
    package var promotion: Money = 0
    /// Which of its `Charges`' promotions that is, if it takes anything.
    package var promotionIndex: Int?
    package var fees: Money = 0
    package var extraGuestFee: Money = 0
    package var petFee: Money = 0
    package var cleaningFee: Money = 0
    package var serviceFee: Money = 0
    /// The taxes that are not already in the prices.
    package var addedTaxes: Money = 0

    package var rent: Money { accommodation - discount - promotion }
    package var subtotal: Money { rent + fees + extraGuestFee + petFee + cleaningFee }
    package var totalBeforeTaxes: Money { subtotal + serviceFee }
    package var total: Money { totalBeforeTaxes + addedTaxes }
}

/// What an offer answers to a `StayRequest`.
package struct PricedStay: BitwiseCopyable, Sendable {
    package let bill: Bill
    package let pricePerNight: Money
    package let freeCancellationUntil: CalendarDay?
    package let rooms: RoomsLeft
}

/// The fewest on any night of a stay.
package struct RoomsLeft: BitwiseCopyable, Sendable {
    package static var none: RoomsLeft { RoomsLeft(ofType: 0) }

    /// Under all plans together.
    package let ofType: Int32
    /// Those of them that the offer's plan may sell.
    package let ofPlan: Int32

    package init(ofType: Int, allotted: Int = .max) {
        self.ofType = Int32(truncatingIfNeeded: max(0, ofType))
        ofPlan = Int32(truncatingIfNeeded: max(0, min(ofType, allotted)))
    }
}
