import StayFormats

/// What a field of a calendar entry or of a booking can mean.
enum CalendarField: Int, CaseIterable {
    case listingID, start, end, date
    /// Read only in bookings.
    case bookingStatus, cancelled, roomsTaken
    case weekdays, roomType, ratePlan
    /// What an entry can change.
    case blocked, available, status, price, minorPrice, minNights, maxNights, noCheckIn, noCheckOut
    case minNightsThrough, weeklyPrice, roomsAvailable, roomsBooked

    /// Names for a row's listing that can mean nothing else.
    static let usualOwnerNames = "listingId propertyId hotelId rentalId listing property"

    private static let byName = Dictionary(
        uniqueKeysWithValues: allCases.flatMap { field in
            FieldName.list(field.names).enumerated().map { ($1, (field: field, rank: $0)) }
        })

    /// The field that `name` means, and how good a name it is for it: lower is better.
    static func meaning(of name: String) -> (field: CalendarField, rank: Int)? {
        if let known = byName[FieldName.key(name)] { return known }
        guard let price = MinorUnits.stem(of: name).flatMap({ byName[$0.joined()] }), price.field == .price else {
            return nil
        }
        return (.minorPrice, price.rank)
    }

    var isOnlyForBookings: Bool { self == .bookingStatus || self == .cancelled || self == .roomsTaken }

    static func hasDates(_ columns: [String]) -> Bool {
        let fields = columns.compactMap { meaning(of: $0)?.field }
        return fields.contains(.date) || (fields.contains(.start) && fields.contains(.end))
    }

    /// Whether rows with these columns say what they change, rather than each being a stay.
    static func isCalendar(named name: String, columns: [String]) -> Bool {
        let fields = Set(columns.compactMap { meaning(of: $0)?.field })
        if !fields.isDisjoint(with: [
            .blocked, .available, .minNights, .maxNights, .noCheckIn, .noCheckOut, .minNightsThrough, .roomsAvailable,
        ]) {
            return true
        }
        // A booking has a price and a status too.
        return FieldName.mentions(name, calendarWords)
            && !fields.isDisjoint(with: [.price, .minorPrice, .weeklyPrice, .status])
    }

    /// Whether bare dates under this name may be the open ones, which reading them as bookings would block.
    static func mayListOpenDays(_ name: String) -> Bool { FieldName.mentions(name, openWords) }

    private static let openWords = Set(FieldName.list("available availability availabilities open free season seasons"))
    private static let calendarWords = Set(
        FieldName.list(
            "calendar calendars availability availabilities season seasons seasonal rate rates price prices pricing"))

    /// Checks that a table has the columns that its rows need, and returns the one that names their listing.
    static func idColumn(among columns: [String]) throws(FormatError) -> Int {
        let meanings = columns.map(meaning)
        func has(_ field: CalendarField) -> Bool { meanings.contains { $0?.field == field } }
        let ranks = meanings.map { $0?.field == .listingID ? $0?.rank ?? .max : .max }
        guard has(.listingID), has(.start) && has(.end) || has(.date), let index = ranks.min().flatMap(ranks.firstIndex)
        else {
            throw FormatError("it needs the columns listing_id, start_date and end_date, but has: \(listed(columns))")
        }
        return index
    }

    /// Of two members that both mean this field, whether `value` outweighs `other`. Nil leaves it to their names.
    func prefers(_ value: Value, to other: Value) -> Bool? {
        if value.isAbsent != other.isAbsent { return other.isAbsent }
        if self == .cancelled { return value.isSet == true }
        guard [.blocked, .available, .noCheckIn, .noCheckOut].contains(self) else { return nil }
        // A flag that leaves the night open gives way to one that closes it or cannot be read.
        let open = self == .available
        return (value.truth == open) == (other.truth == open) ? nil : other.truth == open
    }

    private var names: String {
        switch self {
        case .listingID:
            Self.usualOwnerNames + " accommodationId apartmentId homeId houseId villaId cabinId cottageId unitId roomId"
        case .start: "startDate start from dateFrom fromDate checkIn checkInDate arrival arrivalDate"
        case .end: "endDate end to until dateTo toDate checkOut checkOutDate departure departureDate"
        case .date: "date day night"
        case .blocked: "blocked isBlocked booked isBooked reserved unavailable closed"
        case .available: "available isAvailable"
        case .status: "status"
        case .bookingStatus: "bookingStatus reservationStatus state bookingState estado statut stato"
        case .cancelled:
            """
            cancelled canceled isCancelled isCanceled cancelledAt canceledAt cancelledOn canceledOn cancelledDate \
            canceledDate dateCancelled dateCanceled deleted isDeleted deletedAt voided voidedAt storniert cancelada
            """
        case .minorPrice: ""
        case .price: "price pricePerNight nightlyPrice nightlyRate rate"
        case .minNights: "minNights minimumNights minStay"
        case .maxNights: "maxNights maximumNights maxStay"
        case .noCheckIn: "noCheckIn closedToArrival"
        case .noCheckOut: "noCheckOut closedToDeparture"
        case .weekdays: "weekdays"
        case .minNightsThrough: "minNightsThrough"
        case .weeklyPrice: "weeklyPrice"
        case .roomType: "roomType roomTypeId roomTypeCode"
        case .ratePlan: "ratePlan ratePlanId ratePlanCode"
        case .roomsAvailable: "roomsAvailable"
        case .roomsBooked: "roomsBooked"
        case .roomsTaken:
            "roomCount numberOfRooms noOfRooms numRooms nbRooms rooms roomsCount totalRooms roomQuantity roomQty quantity qty"
        }
    }
}
