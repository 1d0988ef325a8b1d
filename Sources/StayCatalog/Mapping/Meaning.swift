import StayRules

/// What a value of a source is read as: a field of the schema, a `ListingPart` or a `RowField`.
struct Meaning: Hashable {
    /// One past the last tag.
    static let count = firstPartTag + ListingPart.allCases.count
    private static let firstPartTag = Schema.firstDeclaredTag + Limits.maxAttributes + 1

    let tag: Int

    init(_ field: Field) { tag = field.tag }
    init(_ field: StandardField) { tag = field.tag }
    init(_ part: ListingPart) { tag = Self.firstPartTag + part.rawValue }
    init(_ field: RowField) { tag = field.rawValue }

    /// By the names that a mapping gives them. A declared attribute takes its name from a standard field.
    static func all(in kind: PartKind, schema: Schema) -> [String: Meaning] {
        guard kind.hasListingFields else {
            return Dictionary(kind.rowFields.map { ($0.stringValue, Meaning($0)) }) { $1 }
        }
        let own = ListingPart.allCases.map { ($0.stringValue, Meaning($0)) }
        return Dictionary(own + schema.fields.map { ($0.name, Meaning($0)) }) { $1 }
    }
}

/// What a source gives of a listing, a room type or a rate plan, besides the fields of its schema.
enum ListingPart: Int, CaseIterable, CodingKey {
    case id, listingId, currency, geometry, coordinates, city, region, country
    case calendar, bookings, closures, openDates, reviews, roomTypes, ratePlans, fees, taxes, promotions, childPrices
    /// Those beyond `maxAdults`, where `guests` is not given.
    case children
    case priceUnit, weeklyPrice, monthlyPrice, checkInDays, checkOutDays
    case units, partOf, promoCode

    /// The field that holds a list of this kind.
    init?(listing kind: PartKind) {
        switch kind {
        case .calendar: self = .calendar
        case .bookings: self = .bookings
        case .closures: self = .closures
        case .openDates: self = .openDates
        case .reviews: self = .reviews
        case .roomTypes: self = .roomTypes
        case .ratePlans: self = .ratePlans
        case .fees: self = .fees
        case .taxes: self = .taxes
        case .promotions: self = .promotions
        case .childPrices: self = .childPrices
        case .listings, .amenities, .photos, .rooms, .unsettled: return nil
        }
    }
}

/// A field of any other row: a calendar entry, a booking, a rule, a photo.
enum RowField: Int, CaseIterable, CodingKey {
    case listingId, roomType, ratePlan, currency
    case startDate, endDate, date, lastNight, nights, range, weekdays, yearly
    case cancelled, rooms, unit, expiresAt, paid, guests
    /// What a calendar entry can change.
    case status, blocked, available, price, weekendPrice, weeklyPrice, minNights, maxNights, minNightsThrough
    case noCheckIn, noCheckOut, checkInAllowed, checkOutAllowed, total, adjustPercent, roomsLeft, roomsAvailable,
        roomsBooked
    case name, url, order, cover, score
    case percent, perStay, perNight, perGuest, perGuestNight, amount, per, included, adultsOnly, petsOnly, fromAge
    case exemptFromNights, freeNights, minDaysAhead, maxDaysAhead, code, maxAge, isPercent

    static let changes = allCases.filter { (status.rawValue...roomsBooked.rawValue).contains($0.rawValue) }
    static let dates: [RowField] = [.startDate, .endDate, .date, .lastNight, .nights, .range]
    static let bases: [RowField] = [.percent, .perStay, .perNight, .perGuest, .perGuestNight]
}

extension PartKind {
    var rowFields: [RowField] {
        let surcharge: [RowField] =
            RowField.bases + [
                .name, .currency, .amount, .per, .isPercent, .adultsOnly, .petsOnly, .fromAge, .maxNights,
                .exemptFromNights,
                .startDate, .endDate,
            ]
        let own: [RowField] =
            switch self {
            case .listings, .roomTypes, .ratePlans, .rooms, .unsettled: []
            case .calendar:
                RowField.dates + RowField.changes + [.weekdays, .yearly, .ratePlan, .currency, .guests, .unit, .per]
            case .bookings: RowField.dates + [.status, .cancelled, .rooms, .ratePlan, .unit, .expiresAt, .paid]
            case .closures: RowField.dates + [.weekdays, .yearly, .ratePlan, .status, .cancelled, .unit]
            case .openDates: RowField.dates
            case .amenities: [.name]
            case .photos: [.url, .order, .cover]
            case .reviews: [.score]
            case .fees: surcharge
            case .taxes: surcharge + [.included]
            case .promotions:
                [
                    .name, .currency, .percent, .amount, .freeNights, .minNights, .maxNights, .minDaysAhead,
                    .maxDaysAhead, .startDate, .endDate, .code,
                ]
            case .childPrices: [.name, .currency, .maxAge, .perNight]
            }
        return [.listingId, .roomType] + own
    }
}
