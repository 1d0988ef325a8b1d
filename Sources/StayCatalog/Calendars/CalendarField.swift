import StayFormats

/// What a field of a calendar entry or of a booking can mean.
enum CalendarField: Int, CaseIterable {
    case listingID, start, end, date, blocked, available, status, price, minNights, maxNights, noCheckIn, noCheckOut

    private static let byName = Dictionary(
        uniqueKeysWithValues: allCases.flatMap { field in
            FieldName.list(field.names).enumerated().map { ($1, (field: field, rank: $0)) }
        })

    /// The field that `name` means, and how good a name it is for it: lower is better.
    static func meaning(of name: String) -> (field: CalendarField, rank: Int)? { byName[FieldName.key(name)] }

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
        guard [.blocked, .available, .noCheckIn, .noCheckOut].contains(self) else { return nil }
        // A flag that leaves the night open gives way to one that closes it or cannot be read.
        let open = self == .available
        return (value.truth == open) == (other.truth == open) ? nil : other.truth == open
    }

    private var names: String {
        switch self {
        case .listingID: "listingId propertyId hotelId rentalId listing property"
        case .start: "startDate start from dateFrom fromDate checkIn checkInDate arrival arrivalDate"
        case .end: "endDate end to until dateTo toDate checkOut checkOutDate departure departureDate"
        case .date: "date day night"
        case .blocked: "blocked isBlocked booked isBooked reserved unavailable closed"
        case .available: "available isAvailable"
        case .status: "status"
        case .price: "price pricePerNight nightlyPrice nightlyRate rate"
        case .minNights: "minNights minimumNights minStay"
        case .maxNights: "maxNights maximumNights maxStay"
        case .noCheckIn: "noCheckIn closedToArrival"
        case .noCheckOut: "noCheckOut closedToDeparture"
        }
    }
}
