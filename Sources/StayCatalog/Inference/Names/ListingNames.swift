import StayRules

/// What sources call the fields of listings, room types and rate plans.
enum ListingNames {
    static let listings = NameTable(own + shared, nouns: Words.listingNouns)
    static let roomTypes = NameTable(
        layer(ids: "roomTypeId roomId", titles: "type roomType typeName category roomNumber roomNo number") + [
            ("units", Spellings(hints: "roomNumbers unitNames")), ("ratePlans", Spellings(hints: "plans")),
            (
                "roomCount",
                Spellings(
                    synonyms: "quantity numberOfRooms noOfRooms numRooms totalRooms roomsCount roomQuantity unitCount",
                    hints: "count rooms inventory qty stock available",
                    words:
                        "count|total|quantity room|unit ?available; quantity|inventory ?total|available; total count; available room|unit"
                )
            ),
        ], nouns: ["roomtype", "room", "type", "unit"])
    static let ratePlans = NameTable(
        layer(ids: "ratePlanId planId", titles: "ratePlan") + [
            ("roomTypes", Spellings(synonyms: "roomTypeIds roomTypeId")), ("roomCount", Spellings()),
            ("adjustPercent", Spellings(inUnits: [.off: "percent discount|off"])),
            ("promoCode", Spellings(words: "promo|promotion|coupon|access|corporate|discount|voucher|unlock code")),
            ("bookableFrom", Spellings(words: "valid|effective|stay|travel from|start ?date|valid; start date")),
            ("bookableUntil", Spellings(words: "valid|effective|stay|travel to|until|till|end ?date|valid; end date")),
        ], nouns: ["rateplan", "plan"])

    /// Their words can mean nothing else, whatever object holds them.
    static let atAnyDepth = Words.set(
        """
        minNights maxNights cleaningFee petFee extraGuestFee guestsIncluded weekendPrice weeklyDiscountPercent \
        monthlyDiscountPercent advanceNoticeDays turnoverNights bedrooms petsAllowed
        """)
    /// Even a hint of these may have a noun before it: `property_city`.
    static let followsNoun = Words.set("id place imageURL imageURLs listingURL description pricePerNight")

    private static let amount = "price|rate|cost|fee|charge|amount"

    private static func layer(ids: String, titles: String) -> [(String, Spellings)] {
        [
            ("id", Spellings(synonyms: ids, hints: "code")),
            ("title", Spellings(synonyms: "name", hints: titles, guesses: "nom nombre nome naam titre titulo")),
            ("guests", Spellings(synonyms: "sleepsCount occupancy")),
        ] + shared
    }

    private static func coordinate(_ names: String, guesses: String) -> Spellings {
        let holders = [
            "", "location.", "coordinates.", "coordinate.", "coords.", "geo.", "geoloc.", "geolocation.", "position.",
            "address.",
        ]
        let leaves = names.split(separator: " ")
        return Spellings(
            synonyms: holders.flatMap { holder in leaves.map { holder + $0 } }.joined(separator: " "), guesses: guesses,
            words:
                "\(leaves.joined(separator: "|")) ?geo|gps|map|location|coordinate|coord|position|point|code|geocode|center"
        )
    }

    private static let own: [(String, Spellings)] = [
        (
            "id",
            Spellings(synonyms: "listingId propertyId hotelId rentalId objectId uuid", guesses: "stayId pk uid guid")
        ),
        (
            "title",
            Spellings(
                synonyms: "name listingName listingTitle propertyName hotelName", hints: "headline title.rendered",
                guesses:
                    "titulo titre titel titolo nombre nom nome naam displayName publicName postTitle bezeichnung libelle roomNumber roomNo"
            )
        ),
        (
            "place",
            Spellings(
                hints: """
                    location city town destination neighbourhoodCleansed neighbourhood neighborhood place.name place.city \
                    location.name location.city address.city address.market
                    """,
                guesses: "cityName locality village ort municipio localidad commune localita plaats localidade resort",
                words: "city|town|locality ?name",
                inUnits: [.town: "address ?full|formatted"])
        ),
        (
            "city",
            Spellings(
                hints: "town village locality municipality",
                words: "city|town|locality ?name")
        ),
        (
            "region",
            Spellings(
                hints: "state province county canton prefecture island provincia regione bundesland",
                words: "region|state|province|county ?name")
        ),
        ("country", Spellings(words: "country ?name")),
        (
            "category",
            Spellings(hints: "propertyType roomType accommodationType category.name", words: "type|category ?name")
        ),
        (
            "rating",
            Spellings(
                synonyms: """
                    guestRating reviewScoresRating averageRating avgRating reviewScore reviewRating ratingValue rating.average \
                    rating.score rating.overall reviews.rating reviews.average reviewScores.reviewScoresRating
                    """,
                words:
                    "rating ?review|guest|booking|average|overall|user|customer|score|value|mean; review average|score ?overall"
            )
        ),
        (
            "reviewCount",
            Spellings(
                synonyms: "numberOfReviews reviewsCount numReviews totalReviews ratingCount ratingsCount",
                hints: "reviews",
                words: "review|rating count|total|quantity|number")
        ),
        ("reviews", Spellings(hints: "ratings")),
        ("latitude", coordinate("lat latitude", guesses: "latitud latitudine breitengrad")),
        ("longitude", coordinate("lng lon long longitude", guesses: "longitud longitudine langengrad")),
        (
            "geometry",
            Spellings(hints: "location geo geolocation position address.location", guesses: "point loc coordinates")
        ),
        ("coordinates", Spellings(guesses: "coords latLng latLon latLong gps geolocation coordenadas koordinaten")),
        ("listingURL", Spellings(hints: "url link permalink pageUrl publicUrl detailUrl detailsUrl canonicalUrl")),
        ("taxRegion", Spellings()),
        ("partOf", Spellings(synonyms: "partOfId", words: "part|whole id|listing ?id")),
        ("timeZone", Spellings(guesses: "timeZoneName tz address.timeZone location.timeZone")),
        ("roomCount", Spellings(hints: "quantity", guesses: "numberOfUnits unitCount")),
        ("roomTypes", Spellings(hints: "rooms", guesses: "units")), ("ratePlans", Spellings()),
    ]

    private static let shared: [(String, Spellings)] = describing + pricing + limiting

    private static let describing: [(String, Spellings)] = [
        (
            "amenities",
            Spellings(
                synonyms: "facilities amenityList", guesses: "features services caracteristicas servicios",
                words: "amenity|facility ?list|name")
        ),
        (
            "bedrooms",
            Spellings(
                synonyms: "bedroomCount numberOfBedrooms numBedrooms",
                words: "bedroom ?count|number|total")
        ),
        (
            "description",
            Spellings(
                hints: "summary about desc", guesses: "descripcion beschreibung descrizione descricao",
                words: "description ?long|full|short|public|summary|text")
        ),
        (
            "imageURL",
            Spellings(
                hints: "pictureUrl photoUrl image photo picture imageSrc",
                guesses: "thumbnail thumbnailUrl cover coverUrl preview banner",
                words:
                    "image ?url|src|path|link|main|cover|primary|featured|hero|title|file|name|original|large|1; image|cover thumbnail|thumb|regular|medium|small ?url"
            )
        ),
        (
            "imageURLs",
            Spellings(
                hints: "images photos pictures gallery photoUrls media", words: "image ?url|src|path|link|list|gallery")
        ),
    ]

    private static let pricing: [(String, Spellings)] = [
        (
            "pricePerNight",
            Spellings(
                synonyms: """
                    price nightlyPrice nightlyRate nightPrice priceNight priceNightly ratePerNight costPerNight perNight \
                    basePrice baseRate dailyRate dailyPrice pricePerDay roomRate roomPrice price.amount price.value \
                    pricePerNight.amount
                    """, hints: "rate cost nightly weekdayPrice weekdayRate", guesses: "valorDiaria valorNoite",
                words: """
                    price|pricing|rate|cost|rent|tariff|fare night|day|weekday ?base|standard|default|regular|amount|value|one|1;\
                    price|pricing|rate|rent|tariff base|standard|default|regular|normal|current|override|custom ?amount|value;\
                    price|rent|tariff|fare ?amount|value; night amount; rack rate|price; midweek|weekday ?night|price|rate
                    """,
                inUnits: [.perGuest: "price|rate|cost|tariff guest night|day ?base|amount"])
        ),
        (
            "weekendPrice",
            Spellings(
                synonyms: "weekendRate priceWeekend",
                guesses: "weekendPerNight weekendNightly",
                words: "weekend price|pricing|rate|cost|tariff ?night|day|base|amount")
        ),
        (
            "cleaningFee",
            Spellings(
                synonyms: "cleaningPrice fees.cleaning",
                words: "cleaning ?price|cost|fee|charge|amount|final|finale|finali|stay|booking|value")
        ),
        (
            "petFee",
            Spellings(
                synonyms: "petsFee fees.pet",
                words: "pet|dog \(amount)|surcharge|supplement ?stay|booking|if|any|bringing|optional|flat")
        ),
        (
            "guestsIncluded",
            Spellings(
                synonyms: "includedGuests",
                words: "guest|occupancy included|include|cover|base|standard ?count|price|rate|regular|fee")
        ),
        (
            "extraGuestFee",
            Spellings(
                synonyms: "extraPeople extraPersonFee additionalGuestFee",
                words: "extra guest \(amount)|surcharge|supplement|night|day")
        ),
        ("weeklyDiscountPercent", discount("week", hint: "weeklyDiscount")),
        ("monthlyDiscountPercent", discount("month", hint: "monthlyDiscount")),
        ("fewerGuestsDiscount", Spellings()), ("adjustPercent", Spellings()), ("adjustPerNight", Spellings()),
        ("fees", Spellings(guesses: "charges surcharges extraFees additionalFees mandatoryFees")),
        ("taxes", Spellings()), ("promotions", Spellings()), ("childPrices", Spellings()),
        (
            "priceUnit",
            Spellings(
                guesses: "pricePer per",
                words: "price|pricing|rate|rent unit|type|kind|basis|period|model|mode|frequency|interval ?base|default"
            )
        ),
        (
            "currency",
            Spellings(
                hints: "currencyCode price.currency pricePerNight.currency",
                guesses: "ccy moneda moeda devise wahrung valuta",
                words: "currency ?code|iso|price|rate|rent|base|default|night|pricing")
        ),
    ]

    private static func discount(_ period: String, hint: String) -> Spellings {
        Spellings(
            hints: hint, words: "\(period) discount ?percent|rate|stay",
            inUnits: [.factor: "\(period) factor|multiplier ?price|rate|discount"])
    }

    private static let limiting: [(String, Spellings)] = [
        (
            "guests",
            Spellings(
                synonyms: """
                    maxGuests accommodates sleeps capacity maximumGuests guestCapacity personCapacity maxOccupancy maxPersons \
                    maxPeople guestCount numberOfGuests numGuests guests.max
                    """, hints: "persons",
                guesses:
                    "plazas places berths schlafplatze postiLetto",
                words:
                    "guest|capacity|occupancy|sleep|accommodate|berth ?count|number|max|limit|allowed|total|up|to|can")
        ),
        ("maxAdults", Spellings(words: "adult ?count|number|max|limit|allowed|capacity|occupancy")),
        ("maxChildren", Spellings(words: "child max|limit ?count|number|allowed|capacity|occupancy")),
        ("children", Spellings(words: "child ?count|number|capacity|occupancy")),
        ("sameDayCutoff", Spellings(words: "same day cutoff|until|deadline ?time|hour|booking; cutoff time ?booking")),
        ("onlyPricedNights", Spellings()),
        (
            "petsAllowed",
            Spellings(
                synonyms: "allowsPets allowPets petFriendly isPetFriendly", hints: "pets",
                words: "pet|dog allow|allowed|friendly|welcome|accept|accepted|permitted|ok ?are|se",
                inUnits: [.count: "pet|dog max|limit|capacity ?count|allowed"])
        ),
        (
            "minNights",
            nights(
                "min",
                synonyms: "minimumNights minStay minimumStay minBookingLength mindestaufenthalt minimumverblijf")
        ),
        ("maxNights", nights("max", synonyms: "maximumNights maxStay maximumStay maxBookingLength")),
        (
            "bookableFrom",
            Spellings(
                hints: "availableFrom", words: "available|availability|bookable|open from|start ?date; season open")
        ),
        (
            "bookableUntil",
            Spellings(
                hints: "availableUntil availableTo",
                words: "available|availability|bookable|open until|to|till|end ?date; season close")
        ),
        ("advanceNoticeDays", Spellings(words: "notice|lead day ?advance|min|booking|time; min advance day ?booking")),
        ("maxAdvanceDays", Spellings(words: "max advance day ?booking; booking window day")),
        ("turnoverNights", Spellings(words: "turnover|preparation|buffer night|day ?time")),
        ("checkInDays", Spellings(words: "checkin|arrival|changeover day|weekday ?allowed")),
        ("checkOutDays", Spellings(words: "checkout|departure day|weekday ?allowed")),
        ("freeCancellationDays", Spellings()), ("active", Spellings(synonyms: "isActive")),
        ("calendar", Spellings()), ("bookings", Spellings(synonyms: "reservations", hints: "bookedDates")),
        ("closures", Spellings(hints: "blockedDates unavailableDates")),
    ]

    static func nights(_ bound: String, synonyms: String) -> Spellings {
        Spellings(
            synonyms: synonyms,
            words:
                "\(bound) night|stay|los|day|duration ?at|length|len|booking|count|required|default|allowed|period|arrival|override"
        )
    }
}
