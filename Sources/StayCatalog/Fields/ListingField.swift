/// What a field of a source can mean, under the name that responses and config files use.
enum ListingField: Int, CaseIterable, CustomStringConvertible {
    case id, active, title, place, category, amenities, guests, bedrooms, rating, reviewCount, latitude, longitude
    case pricePerNight, weekendPrice, cleaningFee, petFee, guestsIncluded, extraGuestFee
    case weeklyDiscountPercent, monthlyDiscountPercent, petsAllowed, minNights, maxNights
    case bookableFrom, bookableUntil, advanceNoticeDays, taxRegion, calendar
    // These are read into the fields above.
    case bookings, geometry, currency, breakfast, parking, airportShuttle, wifiIncluded

    private static let names = """
        id active title place category amenities guests bedrooms rating reviewCount latitude longitude \
        pricePerNight weekendPrice cleaningFee petFee guestsIncluded extraGuestFee \
        weeklyDiscountPercent monthlyDiscountPercent petsAllowed minNights maxNights \
        bookableFrom bookableUntil advanceNoticeDays taxRegion calendar \
        bookings geometry currency breakfast parking airportShuttle wifiIncluded
        """.split(separator: " ").map(String.init)

    static let amounts: [ListingField] = [.pricePerNight, .weekendPrice, .cleaningFee, .petFee, .extraGuestFee]
    static let amenityFlags: [(field: ListingField, amenity: String)] = [
        (.breakfast, "Breakfast"), (.parking, "Parking"), (.airportShuttle, "Airport shuttle"), (.wifiIncluded, "WiFi"),
    ]

    var description: String { Self.names[rawValue] }

    /// Whether responses or catalogs have a member of this name, which no other field may then take.
    var isReserved: Bool { rawValue <= Self.calendar.rawValue }

    /// Other names for the same thing, best first. A dot is a step into an object.
    var synonyms: String {
        switch self {
        case .id: "listingId propertyId hotelId rentalId objectId uuid"
        case .active: "isActive"
        case .title: "name listingName listingTitle propertyName hotelName"
        case .amenities: "facilities amenityList"
        case .guests:
            """
            maxGuests accommodates sleeps capacity maximumGuests guestCapacity personCapacity maxOccupancy maxPersons \
            maxPeople guestCount numberOfGuests numGuests guests.max
            """
        case .bedrooms: "bedroomCount numberOfBedrooms numBedrooms"
        case .rating:
            """
            guestRating reviewScoresRating averageRating avgRating reviewScore reviewRating ratingValue rating.average \
            rating.score rating.overall reviews.rating reviews.average reviewScores.reviewScoresRating
            """
        case .reviewCount: "numberOfReviews reviewsCount numReviews totalReviews ratingCount ratingsCount"
        case .latitude: Self.coordinateNames("lat latitude")
        case .longitude: Self.coordinateNames("lng lon long longitude")
        case .pricePerNight:
            """
            price nightlyPrice nightlyRate nightPrice priceNight priceNightly ratePerNight costPerNight perNight \
            basePrice baseRate dailyRate dailyPrice pricePerDay roomRate roomPrice price.amount price.value \
            pricePerNight.amount
            """
        case .weekendPrice: "weekendRate priceWeekend"
        case .cleaningFee: "cleaningPrice fees.cleaning"
        case .petFee: "petsFee fees.pet"
        case .guestsIncluded: "includedGuests"
        case .extraGuestFee: "extraPeople extraPersonFee additionalGuestFee"
        case .petsAllowed: "allowsPets allowPets petFriendly isPetFriendly"
        case .minNights: "minimumNights minStay minimumStay"
        case .maxNights: "maximumNights maxStay maximumStay"
        case .bookings: "reservations"
        default: ""
        }
    }

    /// Names that often mean this, but not always. One is used only if its value fits, and is still an other field.
    var hints: String {
        switch self {
        case .title: "headline"
        case .place:
            """
            location city town destination neighbourhoodCleansed neighbourhood neighborhood place.name place.city \
            location.name location.city address.city address.market
            """
        case .category: "propertyType roomType accommodationType category.name"
        case .guests: "persons"
        case .reviewCount: "reviews"
        case .pricePerNight: "rate cost nightly weekdayPrice weekdayRate"
        case .weeklyDiscountPercent: "weeklyDiscount"
        case .monthlyDiscountPercent: "monthlyDiscount"
        case .petsAllowed: "pets"
        case .bookableFrom: "availableFrom"
        case .bookableUntil: "availableUntil availableTo"
        case .bookings: "blockedDates bookedDates unavailableDates"
        case .geometry: "location geo geolocation position address.location"
        case .currency: "currencyCode price.currency pricePerNight.currency"
        default: ""
        }
    }

    private static func coordinateNames(_ names: String) -> String {
        [
            "", "location.", "coordinates.", "coordinate.", "coords.", "geo.", "geoloc.", "geolocation.", "position.",
            "address.",
        ]
        .flatMap { holder in names.split(separator: " ").map { holder + $0 } }.joined(separator: " ")
    }
}
