import StayRules

extension Listing {
    /// Each offer is indexed with the calendars of its hotel, its room type and its plan, so a few of each multiply.
    func checkCalendarsOfOffers() throws(FieldFault) {
        guard hasLayers || hasBook else { return }
        for book in ([self] + roomTypes + ratePlans).lazy.filter(\.hasBook).map(\.book) {
            for rates in [book.rates] + book.planRates.values where RateCalendar.Grid.isPastLimit(rates) {
                throw FieldFault(
                    field: "calendar",
                    detail: "its lengths and head counts, times the days on which any of them starts or ends, are past "
                        + "the limit of \(Limits.maxRates); leave out past dates")
            }
        }
        func entries(in layers: [Listing], forEachOf offers: Int, underOnePlan planOffers: Int) -> Int {
            layers.reduce(0) { sum, layer in
                let book = layer.book
                let own = layer.planCalendars.values.joined().count + book.planRates.values.joined().count
                return sum + (layer.calendar.count + book.rates.count) * offers + own * planOffers
            }
        }
        let (rooms, plans) = (max(1, roomTypes.count), max(1, ratePlans.count))
        let count =
            entries(in: [self], forEachOf: rooms * plans, underOnePlan: rooms)
            + entries(in: roomTypes, forEachOf: plans, underOnePlan: 1)
            + entries(in: ratePlans, forEachOf: rooms, underOnePlan: rooms)
        guard count > Limits.maxOfferEntries else { return }
        throw FieldFault(
            field: "calendar",
            detail: "counted for each offer that they hold for, its entries and bookings are \(count), which is past "
                + "the limit of \(Limits.maxOfferEntries); leave out past dates, or join equal days into ranges")
    }
}
