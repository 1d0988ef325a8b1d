import StayRules

/// The lists of rules that an offer is sold under. Most offers share those of their tax region.
package final class Charges: Sendable {
    package static let none = Charges(CatalogSettings(), taxes: [])

    /// The catalog's or the region's, and then the offer's own.
    package let rules: ListedRules
    /// Whether two stays that are as long, and have the same accommodation, always have the same total.
    package let areAlikeOnAllDates: Bool
    private let serviceFee: Percent

    /// - Parameter taxes: Those of a region.
    package init(_ settings: CatalogSettings, taxes: [Surcharge]) {
        var rules = ListedRules()
        (rules.fees, rules.taxes, rules.promotions) = (settings.fees, taxes, settings.promotions)
        self.rules = rules
        areAlikeOnAllDates = rules.promotions.isEmpty && !rules.hasDatedCharges
        serviceFee = settings.serviceFee
    }

    package init(_ common: Charges, adding own: ListedRules) {
        var rules = own
        if !common.rules.fees.isEmpty { rules.fees = common.rules.fees + own.fees }
        rules.taxes = own.taxes.isEmpty ? common.rules.taxes : common.rules.taxes + own.taxes
        if !common.rules.promotions.isEmpty { rules.promotions = common.rules.promotions + own.promotions }
        self.rules = rules
        areAlikeOnAllDates = common.areAlikeOnAllDates && own.promotions.isEmpty && !own.hasDatedCharges
        serviceFee = common.serviceFee
    }

    /// For a night. Nil if no band holds the age.
    func childPrice(at age: Int) -> Money? { rules.childPrices.first { age <= $0.maxAge }?.perNight }

    /// Works out the fees, the service fee and the taxes of a bill that has all else.
    /// - Parameter line: Gets each fee and each tax that the stay owes, by its place among `rules`' own.
    @inline(__always)
    package func add(
        to bill: inout Bill, for party: Party, line: (_ place: Int, Money, _ isTax: Bool) -> Void = { _, _, _ in }
    ) {
        let (checkIn, nights, hasDays) = (bill.stay.checkIn, bill.stay.nights, bill.hasDays)
        @inline(__always)
        func sum(of charges: [Surcharge], on base: Money, areTaxes: Bool) -> Money {
            var sum = 0
            let charges = charges.span
            for index in charges.indices where hasDays || !charges[index].hasDates {
                let counted = charges[index].counting.count(from: checkIn, nights: nights)
                guard let amount = charges[index].amount(on: base, counting: counted, of: nights, party: party) else {
                    continue
                }
                line(index, amount, areTaxes)
                if !charges[index].isIncluded { sum += amount }
            }
            return sum
        }
        bill.fees = sum(of: rules.fees, on: bill.rent, areTaxes: false)
        bill.serviceFee = serviceFee.of(bill.subtotal)
        bill.addedTaxes = sum(of: rules.taxes, on: bill.subtotal, areTaxes: true)
    }

    /// What it would come to without its promotion.
    package func regularTotal(of bill: Bill, for party: Party) -> Money {
        var regular = bill
        regular.promotion = 0
        add(to: &regular, for: party)
        return regular.total
    }
}
