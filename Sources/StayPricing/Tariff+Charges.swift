import StayModel
import StayRules

/// The steps from the accommodation to the total. The index's `AllPriceRules` bounds the same steps, in this order.
extension Tariff {
    package func bill(for stay: DateRange, _ request: StayRequest, isPromoted: Bool = true) -> Bill {
        let party = request.party
        var bill = Bill(stay: stay, accommodation: accommodation(for: stay, party: party))
        if stay.nights >= LongStay.week {
            bill.discount = LongStay.discount(under: terms, nights: stay.nights).of(bill.accommodation)
        }
        if isPromoted, !charges.rules.promotions.isEmpty { takeBestPromotion(off: &bill, for: request) }
        bill.extraGuestFee = extraGuestFee(for: party) * stay.nights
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
                    (stay.checkIn..<stay.checkOut).map { price(on: $0, by: nightPrices(for: request.party)) }
                        .sorted().prefix(count).reduce(0, +)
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
            if let band = charges.rules.childPrices.first(where: { age <= $0.maxAge }) { night += band.perNight - fee }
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
