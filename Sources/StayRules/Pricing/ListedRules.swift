/// The price rules of one listing that come as lists.
@usableFromInline
package struct ListedRules: Equatable, Sendable {
    package var fees: [Surcharge] = []
    /// They come after those of its region.
    @usableFromInline package var taxes: [Surcharge] = []
    package var promotions: [Promotion] = []
    /// The first that holds a child's age applies.
    package var childPrices: [ChildPrice] = []

    package init() {}

    package var isEmpty: Bool { fees.isEmpty && taxes.isEmpty && promotions.isEmpty && childPrices.isEmpty }
    package var hasDatedCharges: Bool { fees.contains(where: \.hasDates) || taxes.contains(where: \.hasDates) }
}

/// What a child pays in place of `extraGuestFee`.
package struct ChildPrice: Equatable, Sendable {
    package var maxAge: Int
    package var perNight: Money

    package init(maxAge: Int, perNight: Money) {
        self.maxAge = maxAge
        self.perNight = perNight
    }
}
