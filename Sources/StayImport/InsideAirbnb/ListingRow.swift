import StayFormats
import StayModel
import StayRules
import StaySupport
import StayWriting

/// Makes a listing of the current row of an export's listings file.
///
/// What bears on a price or on who can book must be readable, or the row is skipped. Any other cell that is not is
/// left out.
struct ListingRow {
    /// All that is ever read. Of the host that is only the id, which is not kept. Free text often names them too.
    enum Column: String, CaseIterable {
        case id, name, price, amenities, accommodates, bedrooms, beds, bathrooms, latitude, longitude, city
        case neighbourhood
        case cleansedNeighbourhood = "neighbourhood_cleansed"
        case district = "neighbourhood_group"
        case cleansedDistrict = "neighbourhood_group_cleansed"
        case roomType = "room_type"
        case propertyType = "property_type"
        case bathroomsText = "bathrooms_text"
        case cleaningFee = "cleaning_fee"
        case securityDeposit = "security_deposit"
        case guestsIncluded = "guests_included"
        case extraGuestFee = "extra_people"
        case minNights = "minimum_nights"
        case maxNights = "maximum_nights"
        case reviewCount = "number_of_reviews"
        case rating = "review_scores_rating"
        case isAvailable = "has_availability"
        case instantBook = "instant_bookable"
        case imageURL = "picture_url"
        case listingURL = "listing_url"
        case hostID = "host_id"
    }

    typealias File = ExportFile<Column>

    static let extraFields = [ExtraField("securityDeposit", .number)]

    let file: File
    let currency: Currency
    let amenities: AmenityNames
    /// Added to each place.
    let city: String?
    /// What was mended, in the report's words.
    private(set) var repairs: [String] = []

    init(file: File, currency: Currency, amenities: AmenityNames, city: String?) {
        self.city = city
        self.file = file
        self.currency = currency
        self.amenities = amenities
    }

    /// Nil if neither the row nor its calendar has a price.
    mutating func listing(id: String, days: [CalendarEntry]) throws(File.Unreadable) -> Listing? {
        let ownPrice = try file.amount(.price, in: currency).flatMap { $0 > 0 ? $0 : nil }
        guard let price = ownPrice ?? days.usualPrice else { return nil }
        if ownPrice == nil { repairs.append("the price is empty or zero: took the calendar's usual price") }

        var listing = Listing(id: .string(id), pricePerNight: price)
        listing[.cleaningFee] = try file.amount(.cleaningFee, in: currency)
        listing[.extraGuestFee] = try file.amount(.extraGuestFee, in: currency)
        listing[.guestsIncluded] = try file.count(.guestsIncluded, upTo: Limits.maxGuests).map { max(1, $0) }
        listing[.minNights] = try file.nights(.minNights)
        listing[.maxNights] = try file.nights(.maxNights)
        let guests = try file.count(.accommodates, upTo: Limits.maxGuests)
        if file.has(.accommodates), guests ?? 0 == 0 { repairs.append("accommodates is empty or zero: took 1") }
        listing[.guests] = max(1, guests ?? 1)
        describe(&listing)
        attributes().add(to: &listing)
        addDeposit(to: &listing)
        return listing
    }

    private mutating func describe(_ listing: inout Listing) {
        listing[text: .place] = place
        listing[text: .category] = file.string(.roomType)
        if file[.name] == nil { repairs.append("the name is empty: named it by its kind and place") }
        listing[text: .title] =
            file.string(.name) ?? (listing[text: .category] ?? "Stay")
            + (listing[text: .place].map { " in \($0)" } ?? "")
        listing[text: .imageURL] = file.string(.imageURL)
        listing[text: .listingURL] = file.string(.listingURL)
        listing[.bedrooms] = optional(.bedrooms) { try $0.count(.bedrooms, upTo: Limits.maxGuests) }
        listing[.reviewCount] = optional(.reviewCount) { try $0.count(.reviewCount) }
        listing[.rating] = optional(.rating) { try $0.decimal(.rating).map { try required(Rating($0)).millionths } }
        if listing[.rating] == 0 {
            listing[.rating] = nil
            repairs.append("the rating is 0, which no guest can give: left it out")
        }
        listing.location = optional(.latitude) { file in
            guard let latitude = try file.decimal(.latitude), let longitude = try file.decimal(.longitude) else {
                return nil
            }
            return try required(Location(latitude: latitude, longitude: longitude))
        }
        let names = amenities
        listing.amenities = optional(.amenities) { try $0[.amenities].map { try required(names.list(in: $0)) } } ?? []
        if file.has(.amenities) { listing[flag: .petsAllowed] = listing.amenities.contains("Pets allowed") }
    }

    /// Detailed files have a cleansed neighbourhood, and their plain one is whatever the host typed.
    private var neighbourhood: String? {
        file.string(file.has(.cleansedNeighbourhood) ? .cleansedNeighbourhood : .neighbourhood)
    }

    private var place: String? {
        let area = file.string(.cleansedDistrict) ?? file.string(.district) ?? file.string(.city)
        var parts = [neighbourhood, area == neighbourhood ? nil : area].compactMap { $0 }
        if let city, !parts.contains(where: { Folding.label($0) == Folding.label(city) }) { parts.append(city) }
        return parts.isEmpty ? nil : parts.joined(separator: ", ")
    }

    private mutating func attributes() -> UsualAttributes {
        func label(_ text: String?) -> String? {
            text.flatMap { $0.utf8.count > Limits.maxLabelBytes || Folding.label($0).isEmpty ? nil : $0 }
        }
        let bathrooms = optional(.bathrooms) { try $0.decimal(.bathrooms) } ?? bathroomsInText
        let tenths = bathrooms?.scaled(fractionDigits: 1).flatMap { $0.magnitude <= Limits.maxCount ? Int($0) : nil }
        return UsualAttributes(
            bathrooms: tenths.map { $0 * 100_000 }, beds: optional(.beds) { try $0.count(.beds) },
            instantBook: optional(.instantBook) { $0[.instantBook] == nil ? nil : try $0.flag(.instantBook) },
            neighbourhood: label(neighbourhood), propertyType: label(file.string(.propertyType)))
    }

    private mutating func addDeposit(to listing: inout Listing) {
        let currency = currency
        guard let deposit = optional(.securityDeposit, { try $0.amount(.securityDeposit, in: currency) }) else {
            return
        }
        let json = JSONWriter.bytes { $0.value(currency.decimal(deposit)) }
        listing.extras.append(Listing.Extra(name: "securityDeposit", json: json))
    }

    /// From "1.5 shared baths" or "Private half-bath".
    private var bathroomsInText: DecimalNumber? {
        guard let words = file.string(.bathroomsText)?.lowercased().split(separator: " ") else { return nil }
        return DecimalNumber(words.contains("half-bath") ? "0.5".utf8 : String(words.first ?? "").utf8)
    }

    private mutating func optional<Value>(_ column: Column, _ read: (File) throws -> Value?) -> Value? {
        do {
            return try read(file)
        } catch {
            repairs.append(
                "\((error as? File.Unreadable)?.column.rawValue ?? column.rawValue) cannot be read: left it out")
            return nil
        }
    }
}

private struct OutOfRange: Error {}

private func required<Value>(_ value: Value?) throws(OutOfRange) -> Value {
    guard let value else { throw OutOfRange() }
    return value
}
