extension OpenAPI {
    /// What a catalog of one loft answers to the parameters' examples.
    enum Example {
        static var page: Node {
            [
                "listings": [listing.with(["score": 71.5])],
                "page": 1, "limit": 10, "totalCount": 1, "totalPages": 1, "hasNextPage": false,
                "hasPreviousPage": false,
                "nextCursor": .null, "currency": "EUR", "catalogVersion": catalogVersion,
                "facets": ["category": [["value": "Loft", "count": 1]]],
            ]
        }

        static var detail: Node { listing.with(["currency": "EUR"]) }

        static var offers: Node {
            let offer: Node = [
                "pricePerNight": 120, "guests": 2, "roomType": ["id": "double", "title": "Double"],
                "ratePlan": ["id": "saver"],
                "roomsLeft": 11, "quote": quote,
            ]
            return ["id": "a1", "currency": "EUR", "rooms": [["guests": 2, "offers": [offer]]]]
        }

        static var checkout: Node {
            let nights: Node = [["date": "2027-08-02", "amount": 120], ["date": "2027-08-03", "amount": 120]]
            return [
                "id": "a1", "offers": [], "quote": quote.with(["nightly": nights]), "currency": "EUR",
                "catalogVersion": catalogVersion,
            ]
        }

        static var calendar: Node {
            let day: Node = [
                "date": "2027-08-02", "price": 120, "available": true, "minNights": 1, "maxNights": .null,
                "noCheckIn": false, "noCheckOut": false,
            ]
            return ["id": "a1", "from": "2027-08-02", "to": "2027-08-03", "currency": "EUR", "days": [day]]
        }

        static var dates: Node {
            [
                "from": "2027-08-02", "to": "2027-08-03", "nights": 2, "currency": "EUR",
                "days": [["checkIn": "2027-08-02", "totalCount": 1, "minTotal": 303.6]],
            ]
        }

        static var map: Node {
            let cluster: Node = [
                "type": "Feature", "bbox": [4.89, 52.38, 4.89, 52.38],
                "geometry": ["type": "Point", "coordinates": [4.89, 52.38]],
                "properties": ["count": 1, "minPrice": 120, "id": "a1", "title": "Canal loft"],
            ]
            return [
                "type": "FeatureCollection", "features": [cluster], "totalCount": 1, "unlocatedCount": 0,
                "currency": "EUR", "catalogVersion": catalogVersion,
            ]
        }

        static var suggestions: Node {
            let place: Node = ["type": "place", "text": "Canal Ring, Amsterdam", "count": 1]
            return ["suggestions": [place, ["type": "title", "text": "Canal loft", "id": "a1"]]]
        }

        static var hotel: Node {
            [
                "id": "a1", "name": "Canal loft", "price": 120, "guestRating": 4.9,
                "breakfast": false, "parking": false, "airportShuttle": false, "wifiIncluded": true,
            ]
        }

        static var schema: Node {
            [
                "attributes": [["name": "bedrooms", "type": "number"]], "sorts": ["recommended", "bedrooms:desc"],
                "facets": ["price", "bedrooms"], "currencies": ["EUR"],
            ]
        }

        static var readiness: Node {
            [
                "status": "ready", "catalogVersion": catalogVersion, "listings": 1, "ageSeconds": 0.2,
                "lastReloadError": .null, "listingsWithOpenQuestions": 0, "openQuestions": [],
            ]
        }

        private static let catalogVersion: Node = "9f2c41d07be3a655"

        private static var listing: Node {
            [
                "id": "a1", "title": "Canal loft", "pricePerNight": 120, "place": "Canal Ring, Amsterdam",
                "category": "Loft", "amenities": ["WiFi", "Kitchen"], "guests": 4, "bedrooms": 2, "rating": 4.9,
                "reviewCount": 200, "latitude": 52.38, "longitude": 4.89, "distanceKm": 1.112, "quote": quote,
            ]
        }

        private static var quote: Node {
            [
                "checkIn": "2027-08-02", "checkOut": "2027-08-04", "nights": 2, "guests": 2, "accommodation": 240,
                "discount": 0, "extraGuestFee": 0, "petFee": 0, "cleaningFee": 0, "serviceFee": 33.6,
                "totalBeforeTaxes": 273.6, "taxes": [["name": "City tax", "amount": 30]], "total": 303.6,
            ]
        }
    }
}
