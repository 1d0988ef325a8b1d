import StayFormats
import StayModel
import StayRules

/// A listing's own rules and charges, and what its price is for.
extension ListingDecoder {

    private static let ruleLists = PartKind.rules.compactMap { kind in
        ListingPart(listing: kind).map { (kind, Meaning($0)) }
    }

    func addPriceRules(to listing: inout Listing, in market: MarketReader)
        throws(FieldFault)
    {
        for (kind, meaning) in Self.ruleLists where fields.has(meaning) {
            var reader = RuleReader(
                fields: lists.fields(of: kind), worker: lists.worker, notation: market.notation, ends: lists.worker.ends
            )
            for list in fields.all(meaning) {
                reader.listPath = list.source.path
                try list.read { value throws(ValueFault) in
                    try reader.add(list: value, to: &listing.rules, parser: parser)
                }
            }
        }
        try fields.forEachOther { match throws(FieldFault) in
            guard case .charge(let charge) = match.source.binding.use, match.value.isHeld else { return }
            try match.read { _ throws(ValueFault) in try add(charge, of: match, to: &listing, by: market.notation) }
        }
        try addLongStayPrices(to: &listing, by: market.notation)
    }

    private func add(_ charge: Charge, of match: FieldMap.Match, to listing: inout Listing, by notation: Notation)
        throws(ValueFault)
    {
        let amount = try notation.charge(match, as: charge.basis)
        let rule = Surcharge(
            name: charge.name, charge: amount, adultsOnly: charge.adultsOnly, petsOnly: charge.petsOnly)
        switch (charge.kind, amount) {
        case (.fee, _): listing.rules.fees.append(rule)
        case (.tax, _): listing.rules.taxes.append(rule)
        case (.discount, .percent(let percent)):
            listing.rules.promotions.append(Promotion(name: charge.name, reduction: .percent(percent)))
        case (.discount, .perNight(let amount)):
            listing[.adjustPerNight] = max(-Limits.maxAmount, (listing[.adjustPerNight] ?? 0) - amount)
        case (.discount, _):
            listing.rules.promotions.append(
                Promotion(name: charge.name, reduction: .amount(try notation.amount(match))))
        }
        try listing.rules.checkLimits()
    }

    /// Whether a week's is the only price that it has.
    var isLetByTheWeek: Bool {
        fields[ListingPart.weeklyPrice]?.value.isHeld == true && fields[.pricePerNight]?.value.isHeld != true
    }

    private func addLongStayPrices(to listing: inout Listing, by notation: Notation) throws(FieldFault) {
        guard fields.has(Meaning(ListingPart.weeklyPrice)) || fields.has(Meaning(ListingPart.monthlyPrice)) else {
            return
        }
        if isLetByTheWeek, let match = fields[ListingPart.weeklyPrice] {
            listing[.pricePerNight] = try match.read { _ throws(ValueFault) in max(1, try notation.amount(match)) }
            listing[.minNights] = max(7, listing[.minNights] ?? 0)
        }
        for (part, nights, field) in [
            (ListingPart.weeklyPrice, 7, StandardField.weeklyDiscountPercent),
            (.monthlyPrice, 30, .monthlyDiscountPercent),
        ] {
            guard let match = fields[part], match.value.isHeld, !(isLetByTheWeek && nights == 7),
                let usual = listing[.pricePerNight].map({ max(1, $0 * nights / (isLetByTheWeek ? 7 : 1)) })
            else { continue }
            listing[field] = try match.read { _ throws(ValueFault) in
                // Nobody pays more for a long stay than for its parts.
                let price = min(usual, try notation.amount(match))
                return ((usual - price) * 2_000_000 + usual) / (2 * usual)
            }
        }
    }

    /// Restates rate columns, a price for a guest or for a week, and days of arrival, in the terms that every listing has.
    func applyUnitsAndDays(to listing: inout Listing, calendar: inout DraftCalendar, by notation: Notation)
        throws(FieldFault)
    {
        var always = CalendarEntry.blockedForever
        for part in [ListingPart.checkInDays, .checkOutDays] {
            guard let match = fields[part], match.value.holdsSomething else { continue }
            always.weekdays = Weekdays.all.subtracting(try match.read(weekdays.weekdays))
            always.rules = DayRules(noCheckIn: part == .checkInDays, noCheckOut: part == .checkOutDays)
            if !always.weekdays.isEmpty { calendar.entries.append(always, for: nil) }
        }
        (always.weekdays, always.rules) = (.all, DayRules())
        for (entry, use) in fields.hasRateColumns ? try fields.rates(on: always, by: notation) : [] {
            calendar.entries.append(entry, for: use == .rules ? nil : EntryTarget(use: use))
            lists.worker.hasUndatedRates = true
        }
        guard case let unit = try priceUnit(), unit != .night else { return }
        guard listing[.weekendPrice] == nil, !calendar.hasPrices else {
            throw FieldFault(
                field: fields[.pricePerNight]?.source.path,
                detail: "a price for a guest or for a week cannot be combined with other prices")
        }
        guard let price = listing[.pricePerNight] else { return }
        guard unit == .week else {
            (listing[.guestsIncluded], listing[.extraGuestFee]) = (1, price)
            return
        }
        listing[.pricePerNight] = max(1, (price + 3) / 7)
        for entry in price.isMultiple(of: 7) || price < 7 ? [] : always.priced(byTheWeek: price) {
            calendar.entries.append(entry, for: nil)
        }
    }

    private func priceUnit() throws(FieldFault) -> PriceUnit {
        if isLetByTheWeek { return .week }
        guard let match = fields[.priceUnit], !match.value.isAbsent else {
            guard let units = fields[.pricePerNight]?.source.binding.units, !units.isEmpty else { return .night }
            return units.contains(.perWeek) ? .week : units.contains(.perGuest) ? .guestNight : .night
        }
        if let known = priceUnits[match.value.text] { return known }
        guard match.value.text.count < 64, let unit = PriceUnit(match.value.text.string), unit != .other else {
            throw FieldFault(
                field: match.source.path, detail: ValueFault(match.value, "is not a night, a person or a week").detail)
        }
        if priceUnits.count < 1000 { priceUnits.insert(unit, for: match.value.text) }
        return unit
    }

    /// No amount of the settings is converted, since a total would then move with the rates.
    func checkSettings(suit listing: Listing, in market: MarketReader) throws(FieldFault) {
        func check(_ currency: Currency?, _ setting: String, _ name: String) throws(FieldFault) {
            guard case let own = currency ?? settings.currency, own != market.currency else { return }
            throw FieldFault(
                field: fields[ListingPart.currency]?.source.path ?? "currency",
                detail:
                    "it is in \(market.currency.code), but \(quoted(name)) in the setting \(setting) is an amount in \(own.code)"
            )
        }
        if settings.exchangeRates != nil || hasForeignTaxes {
            for rule in settings.taxRules(in: listing[text: .taxRegion]) where rule.isFlat {
                try check(rule.currency, "taxes", rule.name)
            }
        }
        for rule in settings.fees where rule.isFlat { try check(rule.currency, "fees", rule.name) }
        for rule in settings.promotions {
            if case .amount = rule.reduction { try check(rule.currency, "promotions", rule.name) }
        }
    }
}
