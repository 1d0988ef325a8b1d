import StayFormats
import StayModel
import StayRules
import StaySystem

/// Turns the record that a `FieldMap` holds into a listing, without its calendar and its other fields.
struct ListingDecoder {
    let fields: FieldMap
    let notation: Notation
    let settings: CatalogSettings
    let amenities = AmenityDecoder()

    func listing(id: ListingID, position: Int) throws(FieldFault) -> Listing {
        var listing = Listing(id: id, position: position, pricePerNight: 1)
        listing.terms = try terms()
        listing.active = try read(.active) { value throws(ValueFault) in try value.flag() }
        listing.title = try text(.title) ?? ""
        listing.place = try place()
        listing.category = try text(.category)
        listing.guests = try count(.guests, in: 1...Limits.maxGuests, of: "guest") ?? 1
        listing.bedrooms =
            fields[.bedrooms]?.value.text.trimmed.spells("studio") == true
            ? 0 : try count(.bedrooms, in: 0...Limits.maxGuests, of: "bedroom")
        listing.rating = fields[.rating]?.value.text.trimmed.spells("new") == true ? nil : try read(.rating, rating)
        listing.reviewCount = try count(.reviewCount, in: 0...Limits.maxCount, of: "review")
        listing.location = try location()
        listing.taxRegion = try taxRegion()
        listing.amenities = try read(.amenities, amenities.amenities) ?? []
        return listing
    }

    /// The amenities that the hotel flags stand for.
    func addFlaggedAmenities(to listing: inout Listing) {
        for (field, amenity) in ListingField.amenityFlags where fields[field]?.value.truth == true {
            AmenityDecoder.include(amenity, in: &listing.amenities)
        }
    }

    private func terms() throws(FieldFault) -> Terms {
        _ = try read(.currency) { value throws(ValueFault) in
            try notation.check(unit: value.text.trimmed.string, of: value)
        }
        guard let price = try amount(.pricePerNight, notation.price) else {
            throw FieldFault(field: fields[.pricePerNight]?.source.path ?? "pricePerNight", detail: "there is no price")
        }
        var terms = Terms(pricePerNight: price)
        // Forms and spreadsheets write 0 for "not set", and 0 can mean nothing else for these three.
        terms.weekendPrice = try amount(.weekendPrice, notation.amount).flatMap { $0 == 0 ? nil : $0 }
        terms.minNights = try count(.minNights, in: 0...Limits.maxCount, of: "night").flatMap { $0 == 0 ? nil : $0 }
        terms.maxNights = try count(.maxNights, in: 0...Limits.maxCount, of: "night").flatMap { $0 == 0 ? nil : $0 }
        terms.cleaningFee = try amount(.cleaningFee, notation.amount)
        terms.petFee = try amount(.petFee, notation.amount)
        terms.extraGuestFee = try amount(.extraGuestFee, notation.amount)
        terms.guestsIncluded = try count(.guestsIncluded, in: 0...Limits.maxGuests, of: "guest")
        terms.weeklyDiscount = try read(.weeklyDiscountPercent, notation.percent)
        terms.monthlyDiscount = try read(.monthlyDiscountPercent, notation.percent)
        terms.petsAllowed = try read(.petsAllowed) { value throws(ValueFault) in try value.flag() }
        terms.bookableFrom = try read(.bookableFrom, notation.day)?.clamped()
        terms.bookableUntil = try read(.bookableUntil, notation.day)?.clamped()
        terms.advanceNoticeDays = try count(.advanceNoticeDays, in: 0...Limits.maxCount, of: "day")
        return terms
    }

    private func rating(_ value: Value) throws(ValueFault) -> Rating {
        let scale = settings.ratingScale ?? Rating(millionths: 100_000_000)
        guard let rating = Rating(try notation.small(value)), rating <= scale else {
            throw ValueFault(value, "is not from 0 to \(scale.decimal)")
        }
        return rating
    }

    private func place() throws(FieldFault) -> String? {
        guard let place = try text(.place) else { return nil }
        return settings.blurMeters > 0 && place.withBytes(CoordinatePair.appears) ? nil : place
    }

    private func taxRegion() throws(FieldFault) -> String? {
        guard let region = try text(.taxRegion), !region.isEmpty else { return nil }
        guard settings.taxes.isEmpty || settings.taxes[region] != nil || region == CatalogSettings.defaultTaxRegion
        else {
            if FieldName.key(region) == CatalogSettings.defaultTaxRegion { return CatalogSettings.defaultTaxRegion }
            throw FieldFault(
                field: fields[.taxRegion]?.source.path,
                detail: "\(quoted(region)) is not one of the regions in taxes: \(listed(settings.taxes.keys.sorted()))")
        }
        return region
    }

    private func location() throws(FieldFault) -> Location? {
        let latitude = try read(.latitude) { value throws(ValueFault) in try degrees(value, limit: 90) }
        let longitude = try read(.longitude) { value throws(ValueFault) in try degrees(value, limit: 180) }
        if let latitude, let longitude { return Location(latitude: latitude, longitude: longitude) }
        guard latitude == nil, longitude == nil else {
            let (missing, given): (ListingField, ListingField) =
                latitude == nil ? (.latitude, .longitude) : (.longitude, .latitude)
            throw FieldFault(
                field: fields[missing]?.source.path ?? "\(missing)", detail: "it is missing, but \(given) is given")
        }
        return try read(.geometry) { point throws(ValueFault) in
            guard let pair = point["coordinates"].map({ Array($0.children.prefix(2)) }), pair.count == 2 else {
                throw ValueFault("the point has no coordinates")
            }
            return Location(latitude: try degrees(pair[1], limit: 90), longitude: try degrees(pair[0], limit: 180))
        }
    }

    private func degrees(_ value: Value, limit: Int) throws(ValueFault) -> Int {
        guard let units = try notation.small(value, unit: "°").scaled(fractionDigits: 6),
            units.magnitude <= limit * Location.unitsPerDegree
        else { throw ValueFault(value, "is not from -\(limit) to \(limit)") }
        return Int(units)
    }

    private func amount(_ field: ListingField, _ decode: (Value) throws(ValueFault) -> Money) throws(FieldFault)
        -> Money?
    {
        try read(field) { value throws(ValueFault) in
            if let mark = fields[field]?.source.currency { try notation.check(unit: mark.text, of: value) }
            return try decode(value)
        }
    }

    private func count(_ field: ListingField, in range: ClosedRange<Int>, of noun: String) throws(FieldFault) -> Int? {
        try read(field) { value throws(ValueFault) in try notation.count(value, in: range, of: noun) }
    }

    /// Unlike a number, text may well read "None" or be empty.
    private func text(_ field: ListingField) throws(FieldFault) -> String? {
        guard let match = fields[field], match.value.kind != .null else { return nil }
        do { return try match.value.string() } catch {
            throw FieldFault(field: match.source.path, detail: error.detail)
        }
    }

    private func read<Result>(_ field: ListingField, _ decode: (Value) throws(ValueFault) -> Result) throws(FieldFault)
        -> Result?
    {
        guard let match = fields[field], !match.value.isAbsent else { return nil }
        do { return try decode(match.value) } catch { throw FieldFault(field: match.source.path, detail: error.detail) }
    }
}
