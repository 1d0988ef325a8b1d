import StayModel
import StayRules

/// Offers that only their calendars price.
extension Listing {
    /// Gives each offer that has no price the least of its calendars, and lets it sell only the nights that those price.
    /// - Returns: The offers that have none there either, and so are not for sale.
    mutating func standInForMissingPrices() -> [OfferPlaces] {
        guard hasLayers || self[.pricePerNight] == nil else { return [] }
        let unpriced = offers.filter { self[.pricePerNight, of: $0] == nil && isForSale($0) }
        guard !unpriced.isEmpty else { return [] }
        let (own, rooms, plans) = (LeastPrices(self), roomTypes.map(LeastPrices.init), ratePlans.map(LeastPrices.init))
        var unsold: [OfferPlaces] = []
        for offer in unpriced {
            let layers = [own, offer.room.map { rooms[$0] }, offer.plan.map { plans[$0] }].compactMap(\.self)
            let least = layers.flatMap { layer in [layer.common, offer.plan.flatMap { layer.byPlan[$0] }] }.compactMap(
                \.self
            ).min()
            if least == nil { unsold.append(offer) }
            change(offer.room.map { .roomType($0) } ?? .listing) { layer in
                if let plan = offer.plan {
                    layer.book.offerPrices[plan] = least.map { .standIn($0) } ?? .unpriced
                } else if let least {
                    (layer[.pricePerNight], layer[flag: .onlyPricedNights]) = (least, true)
                } else {
                    layer[flag: .active] = false
                }
            }
        }
        return unsold
    }

    /// Whether most of its offers have prices of their own for one night after another, as a channel manager sends them.
    var hasRatesForEachPlanAndDay: Bool {
        let sold = offers.filter(isForSale)
        let daily = sold.count { offer in
            guard let plan = offer.plan else { return false }
            let layer = offer.room.map { roomTypes[$0] } ?? self
            let plain = (layer.planCalendars[plan] ?? []).filter { $0.rules.price != nil }.map { ($0.start, $0.end) }
            let byHeads = (layer.book.planRates[plan] ?? []).filter { $0.rate.kind == .price }.map {
                ($0.start, $0.end)
            }
            let nights = Set((plain + byHeads).lazy.filter { $0.distance(to: $1) == 1 }.map(\.0))
            guard let first = nights.min(), let last = nights.max() else { return false }
            return nights.count > 1 && nights.count * 2 > first.distance(to: last)
        }
        return daily > 0 && daily * 2 >= sold.count
    }
}

/// Of a night, above zero, in the calendars of one listing, room type or plan.
private struct LeastPrices {
    let common: Money?
    let byPlan: [Int: Money]

    init(_ layer: Listing) {
        func least(_ entries: [CalendarEntry]?, _ rates: [RateEntry]?) -> Money? {
            let plain = entries?.lazy.compactMap(\.rules.price).filter { $0 > 0 }.min()
            return [plain, rates?.lazy.compactMap(\.rate.nightlyPrice).min()].compactMap(\.self).min()
        }
        let book = layer.book
        common = least(layer.calendar, book.rates)
        byPlan = Set(layer.planCalendars.keys).union(book.planRates.keys).reduce(into: [:]) {
            $0[$1] = least(layer.planCalendars[$1], book.planRates[$1])
        }
    }
}
