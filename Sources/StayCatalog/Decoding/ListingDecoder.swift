import StayFormats
import StayModel
import StayRules
import StaySupport
import StaySystem

/// Turns the record that a `FieldMap` holds into a listing, without its calendar and its other fields.
struct ListingDecoder {
    private static let plainFields = StandardField.allCases.filter {
        ![.pricePerNight, .place, .timeZone, .imageURLs].contains($0)
    }.map(\.field)

    let fields: FieldMap
    let lists: ListDecoders
    let settings: CatalogSettings
    let markets: MarketReaders
    let parser = JSONParser()
    let weekdays = WeekdaysDecoder()
    let priceUnits = ByteTable<PriceUnit>()
    let hasForeignTaxes: Bool
    private let standard: ValueDecoder
    private let attributes: ValueDecoder

    init(fields: FieldMap, lists: ListDecoders, markets: MarketReaders, plan: ReadingPlan) {
        self.fields = fields
        self.lists = lists
        self.markets = markets
        hasForeignTaxes = plan.settings.taxes.values.joined().contains { $0.currency != nil }
        settings = plan.settings
        standard = markets.usual.values
        attributes = ValueDecoder(notation: plan.attributeNotation, settings: plan.settings)
    }

    /// A field that cannot be read is a fault of the whole row if it could change a price or a booking.
    /// - Parameter needsPrice: Whether zero is a fault, rather than leaving the price to its offers or its calendar.
    /// - Parameter omitted: Gains the faults of the others.
    func listing(id: ListingID, position: Int, in market: MarketReader, needsPrice: Bool, omitted: inout [FieldFault])
        throws(FieldFault) -> Listing
    {
        var listing = Listing(
            id: id, position: position,
            pricePerNight: try price(by: market.values, isNeeded: needsPrice && !isLetByTheWeek))
        try addFields(to: &listing, in: market, omitted: &omitted)
        do throws(FieldFault) {
            try settleLocation(of: &listing)
            // What a form leaves there before it has looked the address up.
            if listing[.latitude] == 0, listing[.longitude] == 0 { listing.location = nil }
        } catch {
            listing.location = nil
            if !omitted.contains(where: { $0.field == error.field }) { omitted.append(error) }
        }
        addPlace(to: &listing, omitted: &omitted)
        listing[text: .timeZone] = try fields[.timeZone]?.read(markets.timeZone)?.name
        try settleTaxRegion(of: &listing)
        try addPriceRules(to: &listing, in: market)
        listing.currency = market.currency == settings.currency ? nil : market.currency
        try checkSettings(suit: listing, in: market)
        return listing
    }

    /// A room type or a rate plan, on the same terms.
    func layer(id: ListingID, in market: MarketReader, omitted: inout [FieldFault]) throws(FieldFault) -> Listing {
        var layer = Listing(layer: id)
        layer[.pricePerNight] = try price(by: market.values, isNeeded: false)
        try addFields(to: &layer, in: market, omitted: &omitted)
        // Zero is no rate, and must not leave it at the listing's price.
        if layer[.pricePerNight] == nil, fields[.pricePerNight]?.value.isAbsent == false {
            layer[flag: .onlyPricedNights] = true
        }
        try addPriceRules(to: &layer, in: market)
        return layer
    }

    private func addFields(to listing: inout Listing, in market: MarketReader, omitted: inout [FieldFault])
        throws(FieldFault)
    {
        let hasTitles = addTitles(to: &listing)
        for field in Self.plainFields
        where fields.has(Meaning(field)) && !(hasTitles && field.tag == StandardField.title.tag) {
            do {
                if let value = try value(of: field, by: market.values) { listing[tag: field.tag] = value }
            } catch {
                if field.tag == StandardField.amenities.tag, addAmenitiesByLanguage(to: &listing) { continue }
                guard field.uses.contains(.descriptive) else { throw error }
                omitted.append(error)
            }
        }
        // Where the source says how many sleep there, or of a plan, a limit on adults makes no room.
        if fields[StandardField.guests]?.value.isAbsent != false, let adults = listing[.maxAdults],
            fields.part.kind != .ratePlans,
            !fields.part.has(StandardField.guests) || fields.part.has(ListingPart.children)
        {
            let children = try fields[ListingPart.children].flatMap { $0.value.isAbsent ? nil : $0 }?.read {
                value throws(ValueFault) in
                try market.notation.count(value, in: 0...Limits.maxGuests)
            }
            listing[.guests] = min(Limits.maxGuests, adults + (children ?? listing[.maxChildren] ?? 0))
        }
        addLinksAndPhotos(to: &listing, omitted: &omitted)
    }

    /// An attribute that cannot be read costs only itself.
    func addAttributes(to listing: inout Listing, reporting report: (FieldFault) -> Void) {
        for field in settings.schema.declared {
            do { listing[tag: field.tag] = try value(of: field, by: attributes) } catch { report(error) }
        }
    }

    /// Those of further lists, and those that flags stand for.
    func addOtherAmenities(to listing: inout Listing) {
        for list in fields.hasNoRivals ? [] : fields.all(Meaning(StandardField.amenities)).dropFirst() {
            guard case .list(let names)? = try? standard.value(list.value, of: StandardField.amenities.field) else {
                continue
            }
            listing.amenities = Array((listing.amenities + names).withoutRepeats.prefix(CatalogLimits.amenities))
        }
        fields.forEachOther { match in
            guard case .amenity(let name) = match.source.binding.use, match.value.truth == true else { return }
            LabelsDecoder.include(name, in: &listing.amenities)
        }
    }

    private func value(of field: Field, by decoder: ValueDecoder) throws(FieldFault) -> FieldValue? {
        try read(Meaning(field)) { match throws(ValueFault) in
            try decoder.value(match.value, of: field, from: match.source)
        }
    }

    func price(by decoder: ValueDecoder, isNeeded: Bool) throws(FieldFault) -> Money? {
        guard let match = fields[.pricePerNight],
            case .scalar(let price) = try value(of: StandardField.pricePerNight.field, by: decoder)
        else { return nil }
        guard price > 0 else {
            guard isNeeded else { return nil }
            throw FieldFault(field: match.source.path, detail: ValueFault(match.value, "is not above zero").detail)
        }
        return price
    }

    private func settleTaxRegion(of listing: inout Listing) throws(FieldFault) {
        let usual = CatalogSettings.defaultTaxRegion
        guard let region = listing[text: .taxRegion] else { return }
        if region.isEmpty {
            listing[text: .taxRegion] = nil
        } else if !settings.taxes.isEmpty, settings.taxes[region] == nil {
            guard FieldName.key(region) == usual else {
                throw FieldFault(
                    field: fields[Meaning(StandardField.taxRegion)]?.source.path,
                    detail:
                        "\(quoted(region)) is not one of the regions in taxes: \(listed(settings.taxes.keys.sorted()))")
            }
            listing[text: .taxRegion] = usual
        }
    }

    /// It takes both coordinates or, with neither, a GeoJSON point or a pair in one text.
    private func settleLocation(of listing: inout Listing) throws(FieldFault) {
        let missing = [StandardField.latitude, .longitude].filter { listing[$0] == nil }
        guard !missing.isEmpty else { return }
        guard missing.count == 2 else {
            let given = missing[0] == .latitude ? "longitude" : "latitude"
            throw FieldFault(
                field: fields[Meaning(missing[0])]?.source.path ?? missing[0].stringValue,
                detail: "it is missing, but \(given) is given")
        }
        listing.location = try read(Meaning(ListingPart.geometry)) { point throws(ValueFault) in
            guard point.value.kind == .object else { return nil }
            guard let pair = point.value["coordinates"].map({ Array($0.children.prefix(2)) }), pair.count == 2 else {
                throw ValueFault("the point has no coordinates")
            }
            return Location(
                latitude: try standard.degrees(pair[1], limit: 90), longitude: try standard.degrees(pair[0], limit: 180)
            )
        }
        guard listing.location == nil else { return }
        listing.location = try read(Meaning(ListingPart.coordinates)) { text throws(ValueFault) in
            guard let pair = CoordinatePair.numbers(in: text.value.text) else { return nil }
            return Location(
                latitude: try standard.degrees(pair.latitude, in: text.value, limit: 90),
                longitude: try standard.degrees(pair.longitude, in: text.value, limit: 180))
        }
    }

    private func read<Result>(
        _ meaning: Meaning, _ decode: (FieldMap.Match) throws(ValueFault) -> Result?
    ) throws(FieldFault) -> Result? {
        guard let match = fields[meaning] else { return nil }
        do { return try decode(match) } catch { throw FieldFault(field: match.source.path, detail: error.detail) }
    }
}
