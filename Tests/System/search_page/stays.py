"""The catalog that the page is tested with."""

MARKUP = '<script>document.title="run"</script><img src=x onerror="document.title=1">'
BY_PRICE = [f"Stay {number}" for number in range(1, 61)]
DATES = "checkIn=2040-08-02&checkOut=2040-08-04"

SETTINGS = {
    "stayedgeFormat": 2,
    "currency": "EUR",
    "timeZone": "UTC",
    "exchangeRates": {"GBP": 0.8, "JPY": 160},
    "serviceFeePercent": 10,
    "taxes": {"default": [{"name": "City tax", "perGuestNight": 2}]},
    "promotions": [{"name": "Friends", "percent": 10, "code": "A&B"}],
    "attributes": {
        "bathrooms": "number",
        "beachMeters": "number",
        "skiIn": "boolean",
        "region": "label",
        "views": "labels",
        "listedOn": "date",
        "description": "text",
        "meals": "label",
    },
    "ranking": {"boosts": [{"name": "Sponsored", "filter": "beachMeters = 3300", "points": 50}]},
}

# More common than a pool, and more of them than a facet lists unless it is asked to.
TRIFLES = [f"Hanger {number}" for number in range(60)]


def lisbon_stay(number):
    """They are priced in the order of their numbers. The first is taken from 1 to 10 August."""
    extras = {"Oven, gas": number % 2, "Pool": number % 12 == 0, "Crib": number in (3, 12)}
    return {
        "id": number,
        "title": f"Stay {number}",
        "place": "Alfama, Lisbon" if number <= 20 else "Belém, Lisbon",
        "category": "Loft" if number % 3 else "Villa",
        "amenities": ["WiFi", *TRIFLES, *[name for name, is_there in extras.items() if is_there]],
        "pricePerNight": 90 + 10 * number,
        "cleaningFee": 30,
        "minNights": 2,
        "guests": 4 if number > 50 else 2,
        "bedrooms": 2 if number > 40 else 1,
        "rating": 4.9 if number % 4 == 0 else 4.2,
        "reviewCount": 12,
        "freeCancellationDays": 3 if number % 10 == 0 else None,
        "latitude": 38.7 + number % 8 / 100,
        "longitude": -9.2 + number // 8 / 100,
        "calendar": [{"startDate": "2040-08-01", "endDate": "2040-08-10", "blocked": number == 1}],
        "bathrooms": 2 if number > 30 else 1,
        "beachMeters": 100 * number,
        "skiIn": number % 2 == 0,
        "region": ['The "old" town', "Coast", "Hills"][number % 3],
        "views": ["Sea"] * (number % 2 == 0) + ["Castle"] * (number % 5 == 0),
        "listedOn": f"2020-{number % 12 + 1:02}-01",
        "description": "Beside a windmill." if number == 7 else "Quiet.",
        "listingURL": f"https://stays.example/{number}",
    }


HOTEL = {
    "id": "aurora & co/1",
    "title": "Hotel Aurora",
    "place": "Porto",
    "category": "Hotel",
    "latitude": 41.15,
    "longitude": -8.61,
    "imageURL": "/stays/icon.svg?1",
    "imageURLs": ["/stays/icon.svg?2", "javascript:1", "/stays/icon.svg?3"],
    "roomTypes": [
        {"id": "double", "title": "Double", "roomCount": 1, "guests": 2, "pricePerNight": 100},
        {"id": "family&", "title": "Family", "roomCount": 5, "guests": 4, "pricePerNight": 180},
    ],
    "ratePlans": [
        {"id": "saver", "title": "Saver", "adjustPercent": -10},
        {"id": "flexible", "title": "Flexible", "freeCancellationDays": 2, "meals": "Breakfast"},
    ],
}

SAUNA = {"id": "sauna", "title": "Sauna cabin", "pricePerNight": 70, "latitude": 38.7, "longitude": -9.0}

ODD = {
    "id": "a/b,c",
    "title": f"Odd {MARKUP}",
    "place": f"Odd place {MARKUP}",
    "category": MARKUP,
    "amenities": [MARKUP],
    "description": MARKUP,
    "fees": [{"name": MARKUP, "perStay": 1}],
    "pricePerNight": 900,
    "latitude": 60,
    "longitude": 10,
    "imageURL": "javascript:1",
    "listingURL": "javascript:document.title=1",
}

LARGE_ID = {"id": 9007199254740993, "title": "Large id", "pricePerNight": 950}

LISTINGS = [*map(lisbon_stay, range(1, 61)), HOTEL, SAUNA, ODD, LARGE_ID]
EVERY_STAY = f"{len(LISTINGS)} stays"
