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

    /// Of as much of `amount` as some of its nights are, rounded half up once.
    /// - Parameter isIncluded: Takes the part that is this percent on top of the rest, as VAT is.
    @inlinable @inline(__always)
    package func of(_ amount: Money, for counted: Int, of nights: Int, isIncluded: Bool) -> Money {
        counted < nights || isIncluded ? part(of: amount, for: counted, of: nights, isIncluded: isIncluded) : of(amount)
    }

    @usableFromInline
    func part(of amount: Money, for counted: Int, of nights: Int, isIncluded: Bool) -> Money {
        guard counted < nights else { return share(of: amount, outOf: 1_000_000 + millionths) }
        let whole = Int128(nights * (1_000_000 + (isIncluded ? millionths : 0)))
        return Money((2 * Int128(amount) * Int128(counted * millionths) + whole) / (2 * whole))
    }

    package var decimal: FixedPoint { FixedPoint(millionths, fractionDigits: 4) }

    @inline(__always)
    private func share(of amount: Money, outOf whole: Int) -> Money {
        // The whole multiples are taken out first, so that no product can overflow.
        let (multiples, rest) = amount.quotientAndRemainder(dividingBy: whole)
        return multiples * millionths + (2 * rest * millionths + whole) / (2 * whole)
    }
}
