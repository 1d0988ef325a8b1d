/// Columns of yes and no that stand for an amenity, such as `pool` and `has_pool`.
enum AmenityFlags {
    /// Each amenity with its other names.
    private static let spellings: KeyValuePairs = [
        "Pool": "swimmingPool piscina piscine", "WiFi": "freeWifi wlan", "Parking": "freeParking",
        "Breakfast": "breakfastIncluded freeBreakfast", "Air conditioning": "ac aircon airConditioner",
        "Hot tub": "jacuzzi", "Gym": "fitnessCenter fitnessCentre", "Elevator": "lift", "Washer": "washingMachine",
        "TV": "television", "BBQ": "barbecue", "EV charger": "evCharging", "Airport shuttle": "", "Kitchen": "",
        "Spa": "", "Sauna": "", "Dryer": "", "Dishwasher": "", "Heating": "", "Fireplace": "", "Balcony": "",
        "Terrace": "", "Garden": "", "Restaurant": "", "Bar": "", "Laundry": "", "Wheelchair accessible": "",
    ]
    private static let byKey = spellings.reduce(into: [String: String]()) { byKey, entry in
        for key in [FieldName.key(entry.key)] + FieldName.list(entry.value) { byKey[key] = entry.key }
    }

    static func amenity(forKey key: String) -> String? {
        byKey[key] ?? (key.hasPrefix("has") ? byKey[String(key.dropFirst(3))] : nil)
    }
}
