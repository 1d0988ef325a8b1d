import StayModel
import StaySupport

/// A rating on the catalog's own scale, kept to six decimals.
@usableFromInline
package struct Rating: Hashable, Comparable, Sendable {
    @usableFromInline package let millionths: Int

    @inlinable
    package init(millionths: Int) {
        self.millionths = millionths
    }

    /// Nil outside 0 to `Limits.maxRating`.
    package init?(_ number: DecimalNumber) {
        guard let millionths = number.scaled(fractionDigits: 6), millionths >= 0,
            millionths <= Limits.maxRating * 1_000_000
        else { return nil }
        self.init(millionths: Int(millionths))
    }

    package var decimal: FixedPoint { FixedPoint(millionths, fractionDigits: 6) }

    @inlinable
    package static func < (left: Rating, right: Rating) -> Bool { left.millionths < right.millionths }
}
