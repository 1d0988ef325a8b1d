import StayModel
import StayRules

/// Joins a listing to its room types, its rate plans and their calendars.
extension Reading {
    /// Whether the row that `fields` holds has a list of either.
    var listsLayers: Bool { fields.has(Meaning(ListingPart.roomTypes)) || fields.has(Meaning(ListingPart.ratePlans)) }

    /// Returns the layers that it has added.
    func addLayers(to listing: inout Listing, rest: RelatedRows.Rest?, in market: MarketReader) throws(FieldFault)
        -> DraftHotel
    {
        var hotel = rest?.hotel ?? DraftHotel()
        for (kind, part) in [(PartKind.roomTypes, ListingPart.roomTypes), (.ratePlans, .ratePlans)] where listsLayers {
            guard let list = fields[part] else { continue }
            hotel[kind] = try layerReader(kind).layers(in: list, market: market) + hotel[kind]
        }
        describe(&listing, by: rest?.described[nil], countsRooms: related.countsRooms && !plan.parts.hasRoomTypeTable)
        guard !hotel.isEmpty else { return hotel }
        for place in hotel.roomTypes.indices {
            let rows = rest?.described[hotel.roomTypes[place].listing.id]
            describe(&hotel.roomTypes[place].listing, by: rows, countsRooms: related.countsRooms)
        }
        hotel.liftPlans()
        try hotel.join(to: &listing)
        // A hotel with no photo of its own shows that of a room.
        if listing[text: .imageURL] == nil {
            listing[text: .imageURL] = listing.roomTypes.lazy.compactMap { $0[text: .imageURL] }.first
        }
        return hotel
    }

    private func describe(_ listing: inout Listing, by rows: RelatedRows.Rest.Described?, countsRooms: Bool) {
        if countsRooms, listing[.roomCount] == nil {
            listing[.roomCount] = min(rows?.roomCount ?? 0, Limits.maxRoomCount)
        }
        guard let rows else { return }
        // A stated count may still have the rooms that are out of order.
        if countsRooms, let count = listing[.roomCount], rows.hiddenRoomCount > 0 {
            listing[.roomCount] = min(count, max(rows.roomCount, count - rows.hiddenRoomCount))
        }
        if !rows.amenities.isEmpty { listing.amenities += rows.amenities.prefix(CatalogLimits.amenities) }
        rows.photos.add(to: &listing, schema: plan.settings.schema)
    }

    /// Its own entries and those of other tables.
    func calendar(of listing: inout Listing, rest: RelatedRows.Rest?, in market: MarketReader) -> DraftCalendar {
        var own = lists.calendar(in: fields, notation: market.notation)
        related.claim(for: &listing, calendar: &own, rest: rest)
        return own
    }

    /// Returns whether it has anything to sell.
    /// - Parameter omitted: Gains the offers that have no price.
    func settlePrices(of listing: inout Listing, hotel: DraftHotel, omitted: inout [FieldFault]) throws(FieldFault)
        -> Bool
    {
        if plan.hasDailyRates, !hotel.ratePlans.isEmpty, listing[.onlyPricedNights] == nil,
            listing.offers.contains(where: { listing[.pricePerNight, of: $0] != nil }),
            listing.hasRatesForEachPlanAndDay
        {
            listing[flag: .onlyPricedNights] = true
            findings.notice(.dailyRates)
        }
        guard case let unsold = listing.standInForMissingPrices(), !unsold.isEmpty else { return true }
        guard !plan.isPricedByCalendar, !hotel.isEmpty || !plan.parts.hasRoomTypeTable else { return !hotel.isEmpty }
        guard !hotel.isEmpty else {
            throw FieldFault(field: fields[.pricePerNight]?.source.path ?? "pricePerNight", detail: "there is no price")
        }
        let faults = unsold.prefix(EntryFault.mostReported).map { hotel.fault("there is no price", of: $0) }
        guard listing.isActive else { throw faults[0] }
        omitted += faults
        return true
    }

    /// Adds the listing's entries and those of its layers. Returns the faults of those that have closed nights.
    func add(_ own: inout DraftCalendar, to listing: inout Listing, hotel: DraftHotel, in market: MarketReader)
        throws(FieldFault)
        -> [EntryFault]
    {
        // Each listing may show otherwise than the first rows did.
        let showsOtherEnds =
            worker.ends.isWatched ? SeasonEnds.lookInclusive : plan.infersInclusiveEnds ? SeasonEnds.met : nil
        if let showsOtherEnds, ([own] + hotel.all.map(\.calendar)).contains(where: { showsOtherEnds($0.entries.all) }) {
            worker.inquiry.raise(.inclusiveEnds, about: "inclusiveEndDates")
            if !selection.isAll { findings.report.fullLoadReason = "some seasons end otherwise than the rest" }
        }
        // It may as well be the rooms of a flat, which one booking takes together.
        if hotel.isEmpty, !own.bookings.all.isEmpty, !own.countsRooms, listing[.roomCount] ?? 0 > 1 {
            fields.forEachOther {
                if $0.source.binding.doubt == .roomCount {
                    worker.inquiry.raise(.roomCount, about: $0.source.binding, in: fields.part)
                }
            }
        }
        try decoder.applyUnitsAndDays(to: &listing, calendar: &own, by: market.notation)
        worker.settlePrecedence(in: &own.entries)
        if worker.hasUndatedRates, case let subject = "prices with no dates", !worker.ignores(subject),
            ([own] + hotel.all.map(\.calendar)).hasUndatedRival(of: [listing] + hotel.all.map(\.listing))
        {
            worker.inquiry.raise(.undatedRivals, about: subject)
        }
        var placer = CalendarPlacer(hotel)
        for (place, layer) in hotel.roomTypes.enumerated() {
            if layer.listing[.roomCount] == nil, listing[.roomCount] == nil, plan.parts.hasInventory {
                listing.roomTypes[place].countRoomsOnlyWhereStated()
            }
            placer.add(layer.calendar, to: &listing, of: .roomType(place))
        }
        for (place, layer) in hotel.ratePlans.enumerated() {
            placer.add(layer.calendar, to: &listing, of: .ratePlan(place))
        }
        placer.add(own, to: &listing, of: .listing)
        try listing.checkCalendarsOfOffers()
        placer.finish(&listing)
        if let (part, binding) = plan.netCountSuspects.first, let doubt = binding.doubt, listing.countsFallWithBookings
        {
            worker.inquiry.raise(doubt, about: binding, in: part)
        }
        return placer.faults
    }
}
