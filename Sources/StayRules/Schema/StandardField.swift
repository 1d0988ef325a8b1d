/// The fields that every catalog has, in the order in which a response shows them.
///
/// A case's raw value is its tag in stored records, so a new one goes last. Reading, `check`, records, responses,
/// database columns and OpenAPI all follow from `entry`; so do filters, sorts and facets if it is an `.attribute`.
@usableFromInline
package enum StandardField: Int, CaseIterable, CodingKey, Sendable {
    case title, pricePerNight, place, category, amenities, guests, bedrooms, rating, reviewCount, latitude, longitude
    case weekendPrice, cleaningFee, petFee, guestsIncluded, extraGuestFee, weeklyDiscountPercent, monthlyDiscountPercent
    case petsAllowed, minNights, maxNights, bookableFrom, bookableUntil, advanceNoticeDays, taxRegion, active
    case maxAdults, fewerGuestsDiscount, turnoverNights, maxAdvanceDays, freeCancellationDays, timeZone
    case roomCount, adjustPercent, adjustPerNight
    case descriptionText, imageURL, imageURLs, listingURL
    case maxChildren, sameDayCutoff, onlyPricedNights

    var entry: Field {
        switch self {
        case .title: Field(.text, [.alwaysShown, .descriptive], fallback: .text(""))
        case .pricePerNight:
            Field(
                .number(.money), .alwaysShown,
                summary: "With dates, the stay's average: whole if the listing's own price is.")
        case .place: Field(.text, .descriptive)
        case .category: Field(.label, [.attribute, .descriptive])
        case .amenities: Field(.labels, [.attribute, .alwaysShown, .descriptive], fallback: .list([]))
        case .guests:
            Field(.number(.count(1...Limits.maxGuests, of: "guest")), [.attribute, .alwaysShown], fallback: .scalar(1))
        case .bedrooms:
            Field(
                .number(.count(0...Limits.maxGuests, of: "bedroom")), [.attribute, .descriptive], words: [("studio", 0)]
            )
        case .rating:
            Field(
                .number(.rating), [.attribute, .descriptive],
                words: [("new", nil), ("no rating", nil), ("not rated", nil), ("unrated", nil), ("no reviews", nil)],
                summary: "On the catalog's own scale.")
        case .reviewCount: Field(.count(of: "review"), [.attribute, .descriptive])
        case .latitude: Field(.number(.degrees(limit: 90)), .descriptive)
        case .longitude: Field(.number(.degrees(limit: 180)), .descriptive)
        case .weekendPrice: Field(.number(.money), .unsetByZero, summary: "For Friday and Saturday nights.")
        case .cleaningFee: Field(.number(.money))
        case .petFee: Field(.number(.money))
        case .guestsIncluded: Field(.number(.count(0...Limits.maxGuests, of: "guest")))
        case .extraGuestFee: Field(.number(.money), summary: "For each night and each guest above `guestsIncluded`.")
        case .weeklyDiscountPercent: Field(.number(.percent))
        case .monthlyDiscountPercent: Field(.number(.percent))
        case .petsAllowed: Field(.boolean, .attribute, fallback: .scalar(0))
        case .minNights: Field(.count(of: "night"), .unsetByZero)
        case .maxNights: Field(.count(of: "night"), .unsetByZero)
        case .bookableFrom: Field(.date)
        case .bookableUntil: Field(.date)
        case .advanceNoticeDays: Field(.count(of: "day"))
        case .taxRegion: Field(.text)
        case .active: Field(.boolean)
        case .maxAdults: Field(.number(.count(0...Limits.maxGuests, of: "adult")), .unsetByZero)
        case .fewerGuestsDiscount:
            Field(.number(.money), summary: "Off each night, for each included place that nobody takes.")
        case .turnoverNights:
            Field(
                .number(.count(0...Limits.maxTurnoverNights, of: "night")),
                summary: "The nights that must be free before and after a stay.")
        case .maxAdvanceDays: Field(.count(of: "day"), summary: "The latest check-in, counted from today.")
        case .freeCancellationDays:
            Field(.count(of: "day"), summary: "Free to cancel until this many days before check-in.")
        case .timeZone: Field(.text, summary: "Where its today is, in place of the catalog's.")
        case .roomCount:
            Field(.number(.count(0...Limits.maxRoomCount, of: "room")), summary: "How many rooms are alike.")
        case .adjustPercent: Field(.number(.percentChange), summary: "Changes each night's price.")
        case .adjustPerNight:
            Field(.number(.moneyChange), summary: "Is added to each night's price, after `adjustPercent`.")
        case .descriptionText: Field(.text, [.descriptive, .yieldsName], summary: "`q` does not search it.")
        case .imageURL: Field(.text, [.descriptive, .yieldsName], summary: "The main photo.")
        case .imageURLs: Field(.texts, [.descriptive, .yieldsName], summary: "Its photos, in order.")
        case .listingURL: Field(.text, [.descriptive, .yieldsName], summary: "Its own page.")
        case .maxChildren: Field(.number(.count(0...Limits.maxGuests, of: "child")), .yieldsName)
        case .sameDayCutoff: Field(.time, .yieldsName, summary: "The local time after which tonight cannot be booked.")
        case .onlyPricedNights:
            Field(.boolean, .yieldsName, summary: "Only the nights that its calendar prices are sold.")
        }
    }

    @inlinable package var tag: Int { rawValue }
    /// `CodingKey` gives it without reflection, which would slow every CGI start, but has a `description` of its own.
    package var name: String { self == .descriptionText ? "description" : stringValue }
    package var field: Field { Schema.standard[tag] }

    /// No room type or rate plan can have these. Their `title` is their own, and replaces nothing.
    package static let listingsAlone: Set<StandardField> = [
        .place, .category, .rating, .reviewCount, .latitude, .longitude, .taxRegion, .timeZone,
    ]
}

extension FieldType {
    fileprivate static func count(of noun: String) -> FieldType { .number(.count(0...Limits.maxCount, of: noun)) }
}
