/// Where in a listing a word of `q` can be found, the weightiest first. Raw values are stored.
package enum SearchedField: UInt8, CaseIterable, Sendable {
    case title, place, city, region, country, category, amenities
    /// Any `text` attribute.
    case text

    /// Whether `match=exact` looks here too.
    package var isSearchedExactly: Bool { self == .title || self == .place || self == .text }

    package var isPlace: Bool { self == .place || self == .city || self == .region || self == .country }

    /// Whether it says what a listing is or has, rather than praising it.
    package var isFact: Bool { self == .category || self == .amenities }

    /// What a whole word earns here, in percent of what it would in the title.
    package var percent: Int {
        switch self {
        case .title: 100
        case .place: 86
        case .city: 82
        case .region: 79
        case .country: 76
        case .category: 72
        case .amenities: 68
        case .text: 60
        }
    }

    /// The city, region or country that a source's field is, by the letters of its name in lower case.
    package init?(areaKey key: String) {
        switch key {
        case "city", "cityname", "town", "village", "locality", "municipality", "addresscity", "addresslocality",
            "ciudad", "ville", "stadt", "citta", "cidade":
            self = .city
        case "region", "regionname", "state", "statename", "province", "county", "canton", "prefecture", "island",
            "addressregion", "addressstate", "provincia", "regione", "bundesland":
            self = .region
        case "country", "countryname", "addresscountry", "pais", "pays", "paese":
            self = .country
        default: return nil
        }
    }
}
