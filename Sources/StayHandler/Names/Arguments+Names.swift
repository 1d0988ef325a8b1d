import StayModel
import StayRules

/// A name that was meant to narrow a search is never ignored, since the answer would hold what was to be left out.
extension Arguments {
    private enum Meaning {
        case parameters([Parameter])
        case attribute(String)
        case otherField(String)
    }

    /// What other APIs call these parameters, and the fields that they test.
    private static let otherNames: [([Parameter], String)] = [
        ([.checkIn], "arrival arrive start begin"), ([.checkOut], "departure depart end until"),
        ([.checkIn, .checkOut], "date dates available availability"), ([.nights], "duration lengthOfStay los"),
        ([.minGuests], "people persons pax sleeps capacity travelers travellers partySize"),
        ([.children], "kids child"), ([.occupancy], "childAges"), ([.rooms], "roomCount numberOfRooms"),
        ([.pets], "petsAllowed petFriendly dogs"),
        ([.minPrice, .maxPrice], "price pricePerNight nightlyPrice budget"),
        ([.minTotal, .maxTotal], "total totalPrice"),
        ([.requiredAmenities], "amenities amenity features facilities"), ([.category], "categories type propertyType"),
        ([.minRating], "rating guestRating stars"), ([.minBedrooms], "bedrooms"), ([.ids], "id listingId"),
        ([.q], "query search text keyword title name place city country destination location"),
        ([.near], "lat lng lon latitude longitude coordinates center"), ([.radiusKm], "radius distance"),
        ([.bbox], "bounds boundingBox viewport"), ([.promoCode], "promo coupon couponCode discountCode"),
        ([.currency], "currencyCode"), ([.sort], "order ordering sortOrder"), ([.limit], "size take"),
        ([.offset], "skip"), ([.cursor], "nextCursor after"), ([.language], "lang"),
    ]

    private static let usualMeanings: [(key: [UInt8], meaning: Meaning)] =
        Parameter.allCases.map { (LooseName.key(of: $0.name), .parameters([$0])) }
        + otherNames.flatMap { parameters, names in
            names.split(separator: " ").map { (LooseName.key(of: String($0)), .parameters(parameters)) }
        }

    mutating func refuseMistakenNames() {
        var meanings: [(key: [UInt8], meaning: Meaning)]?
        var seen: Set<String> = []
        for item in items where !item.isBlank && faults.count < Self.maxNamesReported {
            guard item.parameter.map(route.entry.parameters.has) != true, seen.insert(item.name).inserted else {
                continue
            }
            let name = item.name.shortened
            if let parameter = item.parameter {
                guard [.stay, .filter, .ownFilter].contains(parameter.descriptor.role) || parameter == .cursor
                else { continue }
                let detail = "\(route.label) does not take \(name). \(advice(for: parameter))"
                refuse(name, .unknownParameter, detail)
                continue
            }
            if meanings == nil { meanings = allMeanings() }
            guard let meaning = LooseName(item.name).likeliest(of: meanings ?? []) else { continue }
            let detail = "There is no parameter \(name). \(advice(for: meaning))"
            refuse(name, .unknownParameter, detail)
        }
    }

    /// The owner's own attributes come first, since `city` may be one.
    private func allMeanings() -> [(key: [UInt8], meaning: Meaning)] {
        func meaning(of field: Field) -> ([UInt8], Meaning) {
            (
                LooseName.key(of: field.name),
                field.uses.contains(.attribute) ? .attribute(field.name) : .otherField(field.name)
            )
        }
        let schema = settings.schema
        return schema.declaredAttributes.map(meaning) + Self.usualMeanings + Schema.standard.map(meaning)
            + context.memberNames(sampling: 8).map { (LooseName.key(of: $0), .otherField($0)) }
    }

    private func advice(for meaning: Meaning) -> String {
        switch meaning {
        case .parameters(let meant) where route.entry.parameters.has(meant[0]):
            "Use \(meant.map(\.name).joined(separator: " and "))."
        case .parameters(let meant): "\(route.label) does not take \(meant[0].name) either. \(advice(for: meant[0]))"
        case .attribute(let name) where route.entry.parameters.has(.filter):
            "\(name) is an attribute: test it with filter, as in filter=\(name) = VALUE."
        case .attribute(let name): "\(name) is an attribute, which filter tests on \(RouteKind.listings.label)."
        case .otherField(let name): "\(name) is a field that cannot be filtered; /api/schema lists those that can."
        }
    }

    /// For one that this route does not take.
    private func advice(for parameter: Parameter) -> String {
        let counterpart: Parameter =
            switch parameter {
            case .from: .checkIn
            case .to: .checkOut
            case .checkIn: .from
            case .checkOut: .to
            case .cursor: .page
            default: HotelsRoute.amenity(of: parameter) == nil ? parameter : .requiredAmenities
            }
        guard !route.entry.parameters.has(counterpart) else { return "Use \(counterpart.name)." }
        return RouteKind.allCases.first { $0.entry.parameters.has(parameter) }.map { "\($0.label) does." } ?? ""
    }
}
