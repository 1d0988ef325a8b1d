/// The fields that every catalog has, in the order in which a response shows them.
///
/// A case's raw value is its tag in stored records, so a new one goes last. Reading, `check`, records, responses,
/// database columns and OpenAPI all follow from `entry`; so do filters, sorts and facets if it is an `.attribute`.
@usableFromInline
package enum StandardField: Int, CaseIterable, CodingKey, Sendable {
    case title, pricePerNight, place, category, amenities, guests, bedrooms, rating, reviewCount, latitude, longitude
    case weekendPrice, cleaningFee, petFee, guestsIncluded, extraGuestFee, weeklyDiscountPercent, monthlyDiscountPercent
    case petsAllowed, minNights, maxNights, bookableFrom, bookableUntil, advanceNoticeDays, taxRegion, active

    var entry: Field {
        switch self {
        case .title:
            Field(
                .text, [.searched, .alwaysShown], fallback: .text(""),
                synonyms: "name listingName listingTitle propertyName hotelName", hints: "headline")
        case .pricePerNight:
            Field(
                .number(.money), .alwaysShown,
                synonyms: """
                    price nightlyPrice nightlyRate nightPrice priceNight priceNightly ratePerNight costPerNight \
                    perNight basePrice baseRate dailyRate dailyPrice pricePerDay roomRate roomPrice price.amount \
                    price.value pricePerNight.amount
                    """, hints: "rate cost nightly weekdayPrice weekdayRate",
                summary: "With dates, the stay's average: whole if the listing's own price is.")
        case .place:
            Field(
                .text, .searched,
                hints: """
                    location city town destination neighbourhoodCleansed neighbourhood neighborhood place.name \
                    place.city location.name location.city address.city address.market
                    """)
        case .category: Field(.label, .attribute, hints: "propertyType roomType accommodationType category.name")
        case .amenities:
            Field(.labels, [.attribute, .alwaysShown], fallback: .list([]), synonyms: "facilities amenityList")
        case .guests:
            Field(
                .number(.count(1...Limits.maxGuests, of: "guest")), [.attribute, .alwaysShown], fallback: .scalar(1),
                synonyms: """
                    maxGuests accommodates sleeps capacity maximumGuests guestCapacity personCapacity maxOccupancy \
                    maxPersons maxPeople guestCount numberOfGuests numGuests guests.max
                    """, hints: "persons")
        case .bedrooms:
            Field(
                .number(.count(0...Limits.maxGuests, of: "bedroom")), .attribute,
                synonyms: "bedroomCount numberOfBedrooms numBedrooms", words: [("studio", 0)])
        case .rating:
            Field(
                .number(.rating), .attribute,
                synonyms: """
                    guestRating reviewScoresRating averageRating avgRating reviewScore reviewRating ratingValue \
                    rating.average rating.score rating.overall reviews.rating reviews.average \
                    reviewScores.reviewScoresRating
                    """, words: [("new", nil)], summary: "On the catalog's own scale.")
        case .reviewCount:
            Field(
                .count(of: "review"), .attribute,
                synonyms: "numberOfReviews reviewsCount numReviews totalReviews ratingCount ratingsCount",
                hints: "reviews")
        case .latitude: Field(.number(.degrees(limit: 90)), synonyms: Self.coordinateNames("lat latitude"))
        case .longitude: Field(.number(.degrees(limit: 180)), synonyms: Self.coordinateNames("lng lon long longitude"))
        case .weekendPrice:
            Field(
                .number(.money), .unsetByZero, synonyms: "weekendRate priceWeekend",
                summary: "For Friday and Saturday nights.")
        case .cleaningFee: Field(.number(.money), synonyms: "cleaningPrice fees.cleaning")
        case .petFee: Field(.number(.money), synonyms: "petsFee fees.pet")
        case .guestsIncluded: Field(.number(.count(0...Limits.maxGuests, of: "guest")), synonyms: "includedGuests")
        case .extraGuestFee:
            Field(
                .number(.money), synonyms: "extraPeople extraPersonFee additionalGuestFee",
                summary: "For each night and each guest above `guestsIncluded`.")
        case .weeklyDiscountPercent: Field(.number(.percent), hints: "weeklyDiscount")
        case .monthlyDiscountPercent: Field(.number(.percent), hints: "monthlyDiscount")
        case .petsAllowed:
            Field(
                .boolean, .attribute, fallback: .scalar(0), synonyms: "allowsPets allowPets petFriendly isPetFriendly",
                hints: "pets")
        case .minNights: Field(.count(of: "night"), .unsetByZero, synonyms: "minimumNights minStay minimumStay")
        case .maxNights: Field(.count(of: "night"), .unsetByZero, synonyms: "maximumNights maxStay maximumStay")
        case .bookableFrom: Field(.date, hints: "availableFrom")
        case .bookableUntil: Field(.date, hints: "availableUntil availableTo")
        case .advanceNoticeDays: Field(.count(of: "day"))
        case .taxRegion: Field(.text)
        case .active: Field(.boolean, synonyms: "isActive")
        }
    }

    @inlinable package var tag: Int { rawValue }
    package var field: Field { Schema.standard[tag] }

    private static func coordinateNames(_ names: String) -> String {
        [
            "", "location.", "coordinates.", "coordinate.", "coords.", "geo.", "geoloc.", "geolocation.", "position.",
            "address.",
        ]
        .flatMap { holder in names.split(separator: " ").map { holder + $0 } }.joined(separator: " ")
    }
}

extension FieldType {
    fileprivate static func count(of noun: String) -> FieldType { .number(.count(0...Limits.maxCount, of: noun)) }
}
