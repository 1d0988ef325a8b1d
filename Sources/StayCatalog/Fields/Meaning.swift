import StayRules

/// What a field of a source can stand for: a field of the schema, or a `ListingPart`.
struct Meaning: Hashable {
    let tag: Int

    init(_ field: Field) { tag = field.tag }
    init(_ field: StandardField) { tag = field.tag }
    init(_ part: ListingPart) { tag = Schema.firstPartTag + part.rawValue }

    static var id: Meaning { Meaning(ListingPart.id) }
    static var title: Meaning { Meaning(StandardField.title) }
    static var pricePerNight: Meaning { Meaning(StandardField.pricePerNight) }
    static var amenities: Meaning { Meaning(StandardField.amenities) }
    static var calendar: Meaning { Meaning(ListingPart.calendar) }
    static var bookings: Meaning { Meaning(ListingPart.bookings) }
    static var coordinates: Meaning { Meaning(ListingPart.coordinates) }
    static var currency: Meaning { Meaning(ListingPart.currency) }

    /// Whether it came with format 2, so that an older catalog may mean something else by its name.
    static func isNewer(tag: Int) -> Bool { tag < UInt64.bitWidth && newerTags >> UInt64(tag) & 1 != 0 }

    private static let newerTags: UInt64 =
        (Schema.standard.filter { $0.uses.contains(.sinceFormat2) }.map(Meaning.init)
        + RuleList.allCases.map { Meaning($0.part) } + LayerKind.allCases.map { Meaning($0.part) })
        .reduce(0) { $0 | 1 << UInt64($1.tag) }

    /// A meaning with the names that it goes by.
    struct Named {
        let meaning: Meaning
        /// As responses and config files write it.
        let name: String
        var spellings: Spellings
        /// Nil for a part.
        let type: FieldType?

        init(_ field: Field) {
            meaning = Meaning(field)
            name = field.name
            spellings = field.spellings
            type = field.type
        }

        init(_ part: ListingPart) {
            meaning = Meaning(part)
            name = part.stringValue
            spellings = part.spellings
            type = nil
        }

        /// Those of every catalog, the id first.
        static let standard =
            [Named(ListingPart.id)] + Schema.standard.map(Named.init) + ListingPart.allCases.dropFirst().map(Named.init)
    }
}

/// What a source gives of a listing besides the fields of its schema.
enum ListingPart: Int, CaseIterable, CodingKey {
    case id, calendar, bookings, geometry, currency, breakfast, parking, airportShuttle, wifiIncluded, coordinates
    case fees, promotions, childPrices, roomTypes, ratePlans

    var spellings: Spellings {
        switch self {
        case .id: Spellings(synonyms: "listingId propertyId hotelId rentalId objectId uuid", guesses: "stayId pk")
        case .bookings: Spellings(synonyms: "reservations", hints: "blockedDates bookedDates unavailableDates")
        case .geometry: Spellings(hints: "location geo geolocation position address.location")
        case .currency:
            Spellings(
                hints: "currencyCode price.currency pricePerNight.currency",
                guesses:
                    "price.currencyCode rateCurrency currency.code currencyIso ccy moneda moeda devise wahrung valuta")
        case .coordinates: Spellings(guesses: "coords latLng latLon latLong gps geolocation coordenadas koordinaten")
        case .roomTypes: Spellings(hints: "rooms")
        default: Spellings()
        }
    }

    /// For a flag that stands for an amenity.
    var amenity: String? {
        switch self {
        case .breakfast: "Breakfast"
        case .parking: "Parking"
        case .airportShuttle: "Airport shuttle"
        case .wifiIncluded: "WiFi"
        default: nil
        }
    }
}
