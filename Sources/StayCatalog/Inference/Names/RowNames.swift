/// What sources call the fields of calendar entries, bookings, rules, amenities, photos and reviews.
enum RowNames {
    private static let periodNouns = Words.stays.union(Words.closures).union(
        Words.set("season period event available valid effective"))

    static let dated = NameTable(
        links + dates + [
            (
                "weekdays",
                Spellings(
                    hints: "daysOfWeek dayOfWeek days",
                    words: "weekday|dow|day|night ?type|kind|week|name|applicable|apply|on; apply|applicable on|to")
            ),
            (
                "status",
                Spellings(
                    hints: "bookingStatus reservationStatus state bookingState estado statut stato orderStatus type",
                    words: "state|status aasm|workflow|current|lifecycle|res; status ?code|name|label")
            ),
            (
                "cancelled",
                Spellings(
                    guesses: "storniert cancelada cxl cxlYn cxlFlag canc cancYn cancFlag",
                    words:
                        "cancelled|deleted|void|voided|rejected|declined|discarded|released ?at|on|date|flag; cancel|cancellation at|date|flag"
                )
            ),
            (
                "rooms",
                Spellings(
                    synonyms:
                        "roomCount numberOfRooms noOfRooms numRooms nbRooms roomsCount roomQuantity roomQty quantity qty",
                    guesses: "roomsBooked units",
                    words: "room|unit booked|reserved|requested|count|quantity|total ?count|number")
            ),
            (
                "blocked",
                Spellings(
                    synonyms: "isBlocked booked isBooked reserved unavailable closed",
                    words:
                        "blocked|booked|reserved|unavailable|closed|blackout|occupied ?date|day|flag; stop sell|sale; sold out"
                )
            ),
            (
                "available",
                Spellings(
                    synonyms: "isAvailable", hints: "availability", words: "available|open|bookable|free ?day|flag|sale"
                )
            ),
            (
                "roomsAvailable",
                Spellings(
                    hints: "availability available inventory allotment allotted allocation allocated quantity stock",
                    words:
                        "available|avail|availability|remaining|left|free room|unit|count|quantity|inventory; room|unit to sell; total room|inventory|unit|count"
                )
            ),
            (
                "roomsBooked",
                Spellings(hints: "booked reserved sold", words: "booked|reserved|sold room|unit|count|total|quantity")
            ),
            (
                "price",
                Spellings(
                    synonyms: "pricePerNight nightlyPrice nightlyRate rate",
                    hints: "amount cost nightly perNight night", guesses: "totalPerNight",
                    words:
                        "price|rate|cost|rent|tariff ?night|day|weekday|midweek|base|amount|value|seasonal|special|custom|override|manual|new|room; night amount",
                    inUnits: [.perGuest: "price|rate|cost|tariff guest night|day ?amount|sharing"]
                )
            ),
            (
                "total",
                Spellings(
                    words:
                        "total ?price|amount|cost|rate|stay; stay|package|break price|cost|rate|amount ?total|whole|full"
                )
            ),
            (
                "guests",
                Spellings(words: "guest|occupancy|adult ?count|number|max|up|to; party|group size ?max")
            ),
            (
                "adjustPercent",
                Spellings(
                    words:
                        "percent; percent adjust|adjustment|change|increase|markup|modifier|uplift|surcharge ?price|rate",
                    inUnits: [
                        .factor: "multiplier|factor ?price|rate", .off: "percent discount|off|decrease ?price|rate",
                    ])
            ),
            ("unit", Spellings(hints: "unitName unitNumber roomNumber roomNo")),
            (
                "expiresAt",
                Spellings(
                    words:
                        "expire|expiry|expiration ?at|on|date|time|payment|option|lock; held|locked|hold|option until|till"
                )
            ),
            (
                "paid",
                Spellings(
                    words:
                        "paid|confirmed|approved|captured ?at|on|date|amount|deposit|total; payment|charge|transaction ?status|state|id|reference|ref|received|stripe"
                )
            ),
            (
                "yearly",
                Spellings(
                    words:
                        "yearly|annual|annually ?repeat|recur|recurring; year repeat|recur|recurring|every|each ?every|each"
                )
            ),
            ("per", Spellings(hints: "unit", words: "price|rate|pricing unit|type|basis|period; period|basis|apply")),
            ("roomsLeft", Spellings()),
            ("weekendPrice", Spellings(words: "weekend price|rate|cost|tariff ?night|day|amount")),
            ("weeklyPrice", Spellings(words: "week price|rate|cost|rent|tariff ?amount")),
            ("minNights", ListingNames.nights("min", synonyms: "minimumNights minStay")),
            ("maxNights", ListingNames.nights("max", synonyms: "maximumNights maxStay")),
            ("minNightsThrough", Spellings(words: "min night|stay|los through")),
            ("noCheckIn", Spellings(synonyms: "closedToArrival cta", words: "closed|count arrival|checkin ?to|on")),
            (
                "noCheckOut",
                Spellings(synonyms: "closedToDeparture ctd", words: "closed|count departure|checkout ?to|on")
            ),
            ("checkInAllowed", Spellings(words: "arrival|checkin allow|allowed|available|open|can ?to")),
            ("checkOutAllowed", Spellings(words: "departure|checkout allow|allowed|available|open|can ?to")),
            ("currency", Spellings(hints: "currencyCode price.currency")),
        ], nouns: periodNouns.subtracting(["available"]))

    static let descriptive = NameTable(
        links + [
            (
                "name",
                Spellings(
                    synonyms: "amenity amenityName facility facilityName",
                    hints: "label title value feature tag nombre", guesses: "code slug description")
            ),
            (
                "url",
                Spellings(
                    hints: "imageUrl original large secureUrl src link path image photo file filename",
                    words:
                        "url|src|link|path|image|file|filename ?name|storage|original|large|public|media|data; thumbnail|medium|small|regular ?url"
                )
            ),
            ("order", Spellings(words: "order|position|sort|sequence|rank|index|ordering ?display|image")),
            ("cover", Spellings(words: "cover|main|primary|featured|default|hero|thumbnail|preview ?image")),
            (
                "score",
                Spellings(
                    synonyms: "rating stars",
                    words: "rating|star|score|rate|grade|nota|note ?overall|review|average|total|value|count|guest")
            ),
        ], nouns: [])

    static let surcharges = NameTable(
        links + rule + validity + [
            ("percent", Spellings(words: "percent ?fee|tax|rate")),
            ("perStay", Spellings(words: "stay|booking ?amount|price|fee|tax")),
            ("perNight", Spellings(words: "night ?amount|price|fee|tax|rate|extra")),
            ("perGuest", Spellings(words: "guest ?amount|price|fee|tax")),
            ("perGuestNight", Spellings(words: "guest night ?amount|price|fee|tax|rate")),
            ("amount", Spellings(hints: "price value cost fee rate", words: "amount ?fee|tax")),
            (
                "per",
                Spellings(
                    hints: "unit units basis frequency type quantifier",
                    words: "unit|basis|frequency|type|method|mode ?fee|tax|charge|calculation|price|amount")
            ),
            ("isPercent", Spellings(synonyms: "isPercentage")),
            ("included", Spellings(hints: "isIncluded inclusive", words: "included|inclusive ?in|price|rate")),
            ("adultsOnly", Spellings()),
            ("petsOnly", Spellings()),
            ("fromAge", Spellings()), ("maxNights", Spellings()), ("exemptFromNights", Spellings()),
            ("maxAge", Spellings()),
        ], nouns: ["valid", "effective"])

    static let promotions = NameTable(
        links + rule + validity + [
            ("percent", Spellings(words: "percent ?discount|off")),
            ("amount", Spellings(words: "amount ?discount|off")),
            ("code", Spellings(synonyms: "promoCode couponCode coupon voucher voucherCode discountCode")),
            ("minNights", ListingNames.nights("min|from", synonyms: "")),
            ("maxNights", ListingNames.nights("max|to", synonyms: "")),
            ("freeNights", Spellings()), ("minDaysAhead", Spellings()), ("maxDaysAhead", Spellings()),
        ], nouns: ["valid"])

    private static let rule: [(String, Spellings)] = [
        ("name", Spellings(hints: "title label feeName taxName", guesses: "type feeType taxType description reason")),
        ("currency", Spellings()),
    ]

    /// A table's own links are found by its keys. These are for lists, and for knowing a header.
    private static let links: [(String, Spellings)] = [
        (
            "listingId",
            Spellings(
                synonyms:
                    "propertyId hotelId rentalId listing property accommodationId apartmentId homeId houseId villaId cabinId cottageId unitId roomId"
            )
        ),
        ("roomType", Spellings(synonyms: "roomTypeId roomTypeCode", guesses: "roomId room")),
        ("ratePlan", Spellings(synonyms: "ratePlanId ratePlanCode")),
    ]

    private static let validity =
        dates.prefix(2) + [
            ("startDate", Spellings(words: "apply|applicable from")),
            ("endDate", Spellings(words: "expire|expiry|expiration ?date|on|at; apply|applicable until|to")),
        ]

    private static let moment = "date|data|at|on|day|time|datetime|available|local|localized|range"

    private static let dates: [(String, Spellings)] = [
        (
            "startDate",
            Spellings(
                synonyms: "start from dateFrom fromDate checkIn checkInDate arrival arrivalDate",
                guesses: "dateIn inDate firstNight firstDay firstDate firstArrival dtstart anreise von dal",
                words:
                    "start|begin|from|open|effective|checkin|arrival|arrive|entrada|inicio|llegada|debut|arrivee|desde|ingreso|inizio|arrivo|aankomst|van|von ?\(moment); week commencing|beginning|starting|start ?date"
            )
        ),
        (
            "endDate",
            Spellings(
                synonyms: "end to until dateTo toDate checkOut checkOutDate departure departureDate",
                guesses: "dateOut outDate dtend abreise bis al",
                words:
                    "end|finish|to|until|till|close|checkout|departure|depart|dep|leave|salida|saida|fin|fim|hasta|fine|partenza|vertrek|tot|bis|eind|ende ?\(moment)"
            )
        ),
        ("date", Spellings(synonyms: "day night", words: "date|night ?calendar|available|availability|rate|price")),
        ("lastNight", Spellings()),
        (
            "nights",
            Spellings(
                words:
                    "night|day|duration count|total|length ?stay|in; duration|los|length ?stay|night|day|in; stay night|day; day"
            )
        ),
        ("range", Spellings(hints: "during period dates stay dateRange", words: "range|period|during ?date")),
    ]
}
