import StayModel
import StayRules

/// The parameters that decide what a stay costs, beside its dates.
extension Arguments {
    /// Reads who is coming.
    mutating func party(into filter: inout Filter) {
        let count = ValueKind.whole(0...SearchLimits.maxGuests)
        let guests = value(.minGuests, as: count) ?? value(.guests, as: count)
        let children = value(.children, as: count)
        let adults = guests == nil ? value(.adults, as: count) : nil
        filter.children = children ?? 0
        filter.minGuests = max(1, guests ?? adults.map { $0 + filter.children } ?? 1)
        if filter.minGuests > SearchLimits.maxGuests {
            refuse(.adults, .outOfRange, "adults and children may be \(SearchLimits.maxGuests) together.")
        }
        filter.pets = value(.pets, as: count) ?? 0
        filter.occupancy = repeatedValues(.occupancy, of: .occupancy, atMost: SearchLimits.maxRooms)
        if filter.occupancy.reduce(0, { $0 + $1.guests }) > SearchLimits.maxGuests {
            refuse(.occupancy, .outOfRange, "occupancy may name \(SearchLimits.maxGuests) guests in all.")
        } else if !filter.occupancy.isEmpty, guests ?? children ?? adults != nil {
            refuse(.occupancy, .contradictory, "occupancy stands for minGuests and children; give it or them.")
        } else if filter.children > filter.minGuests,
            ![Parameter.minGuests, .guests, .adults].contains(where: { hasRefused($0.rawValue) })
        {
            refuse(.children, .contradictory, "children are some of minGuests, so there cannot be more of them.")
        }
    }

    /// The currency that is asked for. A catalog without exchange rates leaves the parameter unread.
    mutating func currency(in settings: CatalogSettings) -> Currency? {
        guard let rates = settings.exchangeRates, let currency = value(.currency, as: .currency) else { return nil }
        guard rates.rates[currency] == nil else { return currency }
        refuse(.currency, .outOfRange, "There is no rate for \(currency.code); /api/schema lists the currencies.")
        return nil
    }

    /// No message quotes it.
    mutating func promoCode() -> String? {
        guard let code = value(.promoCode, as: .text) else { return nil }
        guard code.utf8.count > SearchLimits.maxPromoCodeBytes else { return code }
        refuse(.promoCode, .tooMany, "promoCode may have \(SearchLimits.maxPromoCodeBytes) bytes.")
        return nil
    }
}

extension ValueKind<Occupancy> {
    fileprivate static var occupancy: Self {
        Self("the number of adults, at least 1, then any children's ages from 0 to 17, as in 2 or 2-4,11") {
            text throws(ValueFault) in
            guard let room = Occupancy(text) else { throw .malformed }
            guard room.adults >= 1, room.childAges.allSatisfy(Occupancy.childAges.contains) else { throw .outOfRange }
            return room
        }
    }
}

extension ValueKind<Currency> {
    fileprivate static var currency: Self {
        Self("a three-letter ISO 4217 code, such as EUR") { text throws(ValueFault) in
            guard let currency = Currency(code: text) else { throw .malformed }
            return currency
        }
    }
}
