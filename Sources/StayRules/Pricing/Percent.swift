import StayModel
import StaySupport

/// From 0 to 100, with up to four decimals.
@usableFromInline
package struct Percent: Hashable, Sendable {
    /// Millionths of the whole: 8.875% is 88,750.
    @usableFromInline package let millionths: Int

    package static let zero = Percent(millionths: 0)

    @inlinable
    package init(millionths: Int) {
        self.millionths = millionths
    }

    /// Nil outside 0 to 100.
    package init?(_ number: DecimalNumber) {
        guard let millionths = number.scaled(fractionDigits: 4), (0...1_000_000).contains(millionths) else {
            return nil
        }
        self.init(millionths: Int(millionths))
    }

    /// This share of `amount`, rounded half up.
    @usableFromInline
    package func of(_ amount: Money) -> Money {
        share(of: amount, outOf: 1_000_000)
    }

    /// The part of `amount` that is this percent on top of the rest, as VAT is, rounded half up.
    @usableFromInline
    package func included(in amount: Money) -> Money {
        share(of: amount, outOf: 1_000_000 + millionths)
    }

    package var decimal: FixedPoint { FixedPoint(millionths, fractionDigits: 4) }

    @inline(__always)
    private func share(of amount: Money, outOf whole: Int) -> Money {
        // The whole multiples are taken out first, so that no product can overflow.
        let (multiples, rest) = amount.quotientAndRemainder(dividingBy: whole)
        return multiples * millionths + (2 * rest * millionths + whole) / (2 * whole)
    }
}
