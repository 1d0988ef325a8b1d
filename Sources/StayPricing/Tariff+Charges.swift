import StayModel
import StayRules

/// The steps from the accommodation to the total. The index's `AllPriceRules` bounds the same steps, in this order.
extension Tariff {
    /// Nil if the stay has no rate.
    /// - Parameter hasDays: False leaves out all that depends on a date.
    package func bill(for stay: DateRange, _ request: StayRequest, hasDays: Bool = true) -> Bill? {
        let party = request.party
        guard let nights = nights(of: stay, party: party) else { return nil }
        var bill = Bill(stay: stay, hasDays: hasDays, accommodation: nights.sum)
        if stay.nights >= LongStay.week, !nights.isByLength {
            bill.discount = LongStay.discount(under: terms, nights: stay.nights).of(bill.accommodation)
        }
        if hasDays, !charges.rules.promotions.isEmpty { takeBestPromotion(off: &bill, for: request) }
        bill.extraGuestFee = extraGuestFee(for: party) * (stay.nights - nights.byHeads)
        if nights.byHeads > 0 {
            bill.extraGuestFee += party.childAges.compactMap(charges.childPrice).reduce(0, +) * nights.byHeads
        }
        bill.cleaningFee = terms[.cleaningFee] ?? 0
        bill.petFee = party.hasPets ? terms[.petFee] ?? 0 : 0
        charges.add(to: &bill, for: party)
        return bill
    }

    /// Of those that take as much, the first.
    private func takeBestPromotion(off bill: inout Bill, for request: StayRequest) {
        let stay = bill.stay
        let base = bill.rent
        for (index, promotion) in charges.rules.promotions.enumerated()
        where promotion.applies(to: stay, today: today, code: request.promoCode) {
            let amount =
                switch promotion.reduction {
                case .percent(let percent): percent.of(base)
                case .amount(let amount): amount
                case .freeNights(let count):
                    nightlyPrices(of: stay, party: request.party)?.sorted().prefix(count).reduce(0, +) ?? 0
                }
            guard min(amount, base) > bill.promotion else { continue }
            bill.promotion = min(amount, base)
            bill.promotionIndex = index
        }
    }

    /// For one night. The oldest take the included places.
    private func extraGuestFee(for party: Party) -> Money {
        let fee = terms[.extraGuestFee] ?? 0
        let extra = max(0, party.guests - (terms[.guestsIncluded] ?? 1))
        var night = extra * fee
        guard !party.childAges.isEmpty else { return night }
        for age in party.childAges.suffix(extra) {
            if let price = charges.childPrice(at: age) { night += price - fee }
        }
        return night
    }
}

extension Promotion {
    fileprivate func applies(to stay: DateRange, today: Today, code given: PromoCode?) -> Bool {
        guard code == nil || code == given, stay.nights >= minNights ?? 1, stay.nights <= maxNights ?? .max,
            stay.checkIn >= startDate ?? stay.checkIn, stay.checkIn < endDate ?? stay.checkOut
        else { return false }
        return minDaysAhead.map { stay.checkIn >= today.first(daysAhead: $0) } ?? true
            && maxDaysAhead.map { stay.checkIn <= today.last(daysAhead: $0) } ?? true
    }
}
