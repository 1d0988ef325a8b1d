import StayModel
import StayRules

/// Joins a listing to its room types, its rate plans and their calendars.
extension Reading {
    /// Whether the row that `fields` holds has a list of either.
    var listsLayers: Bool { LayerKind.allCases.contains { fields[Meaning($0.part)] != nil } }

    /// Returns the layers that it has added.
    /// - Parameter tabled: What other tables have for it.
    func addLayers(to listing: inout Listing, tabled: Result<DraftHotel, FieldFault>?, in market: MarketReader)
        throws(FieldFault) -> DraftHotel
    {
        guard tabled != nil || listsLayers else { return DraftHotel() }
        let hasOwnPrice = listing[.pricePerNight] != nil
        // A home that has a price may list its rooms as `rooms` too.
        if hasOwnPrice, fields[Meaning(ListingPart.roomTypes)]?.role.standing.isSure == false {
            fields.release(Meaning(ListingPart.roomTypes))
        }
        do throws(FieldFault) {
            var hotel = try tabled?.get() ?? DraftHotel()
            for kind in LayerKind.allCases {
                guard let list = fields[Meaning(kind.part)] else { continue }
                hotel[kind] = try layerReader(kind).layers(in: list, market: market) + hotel[kind]
            }
            if hasOwnPrice, !newer.areStrict, let layer = hotel.all.first(where: { !$0.hasOwnID }) {
                throw FieldFault(field: layer.place, detail: "it has no id")
            }
            guard hasOwnPrice || !hotel.isEmpty else {
                throw FieldFault(field: "pricePerNight", detail: "there is no price")
            }
            if hotel.isEmpty, !newer.areStrict {
                for kind in LayerKind.allCases { fields.release(Meaning(kind.part)) }
            }
            try hotel.join(to: &listing)
            return hotel
        } catch {
            // An older catalog served it at its own price, with these lists as other fields.
            guard hasOwnPrice else { throw error }
            try newer.passOver(error, in: listing.id)
            for kind in LayerKind.allCases { fields.release(Meaning(kind.part)) }
            return DraftHotel()
        }
    }

    /// Adds the listing's own entries, those of other tables and those of its layers. Returns the fault that has made
    /// it unbookable, if any has.
    func addCalendars(to listing: inout Listing, hotel: DraftHotel) -> FieldFault? {
        var own = DraftCalendar()
        var fault = hotel.all.lazy.compactMap(\.calendarFault).first
        do { try calendars.appendLists(of: fields, to: &own) } catch {
            fault = error
            own = DraftCalendar()
        }
        related.claim(for: &listing, calendar: &own)
        if !newer.areStrict, hotel.isEmpty { releaseRoomCount(of: &listing, unlessUsedBy: own) }
        let (id, hasOwnPrice) = (listing.id, listing[.pricePerNight] != nil)
        func unknown(_ fault: FieldFault) throws(FieldFault) {
            // An older catalog offered such a listing, and took these names to mean nothing.
            guard hasOwnPrice else { throw fault }
            try newer.passOver(fault, in: id)
        }
        do throws(FieldFault) {
            for (place, layer) in hotel.roomTypes.enumerated() {
                try layer.calendar.add(
                    to: &listing, of: .roomType(place), unknown: { fault throws(FieldFault) in throw fault })
            }
            for (place, layer) in hotel.ratePlans.enumerated() {
                try layer.calendar.add(
                    to: &listing, of: .ratePlan(place), unknown: { fault throws(FieldFault) in throw fault })
            }
            try own.add(to: &listing, of: .listing, unknown: unknown)
        } catch {
            fault = fault ?? error
        }
        if fault != nil { listing.calendar.insert(.blockedForever, at: 0) }
        return fault
    }

    /// Before format 2, a `roomCount` was as likely the rooms of a flat; and a `quantity` of one says nothing new.
    private func releaseRoomCount(of listing: inout Listing, unlessUsedBy calendar: DraftCalendar) {
        let meaning = Meaning(StandardField.roomCount)
        guard let match = fields[meaning], !calendar.countsRooms,
            match.role.standing == .ownName || (match.role.standing == .hint && listing[.roomCount] == 1)
        else { return }
        listing[.roomCount] = nil
        fields.release(meaning)
    }
}
