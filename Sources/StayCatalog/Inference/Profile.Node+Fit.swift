import StayRules

/// Whether what a path holds is what a field needs.
extension Profile.Node {
    /// Those that a source may well have a field of its own for under the very name.
    private static let sharedNames = Words.set(
        """
        fees taxes promotions childPrices roomTypes ratePlans bookings closures reviews geometry coordinates city region country \
        children priceUnit checkInDays checkOutDays description imageURL imageURLs listingURL
        """)
    private static let sharedRowNames = Words.set(
        "range nights url order cover per currency available blocked guests total unit")

    /// Whether its name could be this field of a dated row.
    func isNamed(as field: RowField) -> Bool { RowNames.dated.claim(to: field, of: Name(path)) != nil }

    func fits(_ claim: Claim, in kind: PartKind) -> Bool {
        let needsFit =
            !claim.standing.isSure
            || (kind.hasListingFields ? Self.sharedNames : Self.sharedRowNames).contains(claim.field)
        guard needsFit else { return true }
        guard kind.hasListingFields else {
            if kind.isDated, claim.field == "per" {
                return !texts.isEmpty && texts.allSatisfy { [.night, .week].contains(PriceUnit($0)) }
                    && texts.contains { PriceUnit($0) == .week }
            }
            return RowField(stringValue: claim.field).map { fits($0, isSure: claim.standing.isSure) } == true
        }
        if let part = ListingPart(stringValue: claim.field) {
            return fits(part, in: kind, isSure: claim.standing.isSure)
        }
        guard let field = Schema.standard.first(where: { $0.name == claim.field }) else { return false }
        guard hasEvidence else { return claim.field != "imageURLs" || claim.order < 300 }
        switch (field.name, field.type) {
        case ("imageURLs", _): return has(.urls) || (mostly(.url) && (claim.order < 300 || claim.standing.isSure))
        case ("imageURL", _), ("listingURL", _): return mostly(.url) || (claim.standing.isSure && mostly(.text))
        case ("title", _): return mostly(.text) || mostly(.translations) || mostly(.wholeNumber)
        case (_, .labels), (_, .texts): return mostly(.labels) || mostly(.flags) || (mostly(.text) && !mostly(.flag))
        case (_, .text), (_, .label): return has(.text) && !mostly(.flag)
        case (_, .boolean): return claim.units.contains(.count) ? mostly(.number) : mostly(.flag)
        case (_, .time): return texts.contains { $0.contains(":") } || mostly(.wholeNumber)
        case (_, .date): return mostly(.date)
        case (_, .number(.count)): return mostly(.number) && !has(.fraction)
        case (_, .number): return mostly(.number)
        }
    }

    private func fits(_ part: ListingPart, in kind: PartKind, isSure: Bool) -> Bool {
        switch part {
        case .id: isUnique && !has(.list)
        case .currency: hasEvidence ? mostly(.currency) : true
        case .geometry: has(.point)
        case .coordinates: has(.pair)
        case .city, .region, .country: !hasEvidence || (has(.text) && !mostly(.flag))
        case .bookings, .closures:
            has(.dates) || (isSure ? has(.list) || has(.object) || !hasEvidence : mostly(.text) && !mostly(.flag))
        case .roomTypes where kind == .ratePlans: true
        case .reviews, .roomTypes, .ratePlans, .fees, .taxes, .promotions, .childPrices: has(.records)
        case .children: hasEvidence && mostly(.wholeNumber)
        case .priceUnit: texts.contains { PriceUnit($0) != nil }
        case .checkInDays, .checkOutDays: mostly(.weekdays)
        case .units: has(.list)
        case .partOf, .promoCode: !has(.list) && !has(.object)
        case .calendar, .openDates, .listingId, .weeklyPrice, .monthlyPrice: false
        }
    }

    private func fits(_ field: RowField, isSure: Bool) -> Bool {
        guard hasEvidence else { return field != .range && (field != .per || isSure) }
        return switch field {
        case .startDate, .endDate, .date, .lastNight, .expiresAt: mostly(.date)
        case .guests: mostly(.wholeNumber)
        case .range: mostly(.range)
        case .weekdays: mostly(.weekdays)
        case .status:
            texts.contains(where: BookingStatuses.isKnown)
                || (mostly(.text) && Name(path).has(["status", "state", "estado", "statut", "stato"]))
        case .cancelled: mostly(.flag) || mostly(.date) || has(.object)
        // Past one, a number counts rooms.
        case .blocked, .available: always(.flag) || (isSure && !mostly(.wholeNumber))
        case .noCheckIn, .noCheckOut, .checkInAllowed, .checkOutAllowed, .cover, .included, .yearly: mostly(.flag)
        case .url: mostly(.url)
        case .name: mostly(.text)
        case .currency: isSure || mostly(.currency)
        case .per: texts.contains { Charge.Basis(written: $0) != nil }
        case .paid: true
        // That is what a price is for, and no room.
        case .unit
        where texts.allSatisfy({
            PriceUnit($0) != nil && !$0.contains(where: \.isNumber) && !Name($0).has(Words.roomNouns)
        }): false
        case .listingId, .roomType, .ratePlan, .code, .unit: !has(.list) && !has(.object)
        default: mostly(.number)
        }
    }
}
