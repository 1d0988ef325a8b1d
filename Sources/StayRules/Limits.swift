import StayModel

/// What a catalog may hold. Readers enforce these, so that no arithmetic on a listing can overflow.
package enum Limits {
    package static let maxAmount: Money = 100_000_000_000
    /// Also the most bedrooms, and the most guests that a price includes.
    package static let maxGuests = SearchLimits.maxGuests
    package static let maxRating = 1_000
    package static let maxAttributes = 100
    package static let maxAttributeNameBytes = 128
    /// The magnitude of an attribute's number.
    package static let maxDecimal = 1_000_000_000_000
    /// Of one label of an attribute.
    package static let maxLabelBytes = 1_024
    /// The most reviews, and the most days in a stay rule or a notice.
    package static let maxCount = Int(Int32.max)
    /// Of a region, and again of an offer's own.
    package static let maxTaxRules = 20
    /// Of a listing, and again of the settings. The `perGuestNight` fees of either add up to `maxAmount` at most.
    package static let maxFees = 20
    package static let maxPromotions = 50
    package static let maxChildPrices = 20
    /// Of the name of a fee, a promotion or a boost.
    package static let maxRuleNameBytes = 256
    package static let maxBoosts = 20
    package static let maxLanguages = 10
    /// Of one listing's title.
    package static let maxTranslations = 100
    package static let maxSynonymGroups = 2_000
    package static let maxSynonymsInGroup = 20
    package static let maxSynonymWords = 4
    package static let maxWishWords = 8
    package static let maxTurnoverNights = 365
    package static let maxRoomTypes = 200
    package static let maxRatePlans = 200
    /// A hotel's calendar entries and bookings, each counted for every offer that it holds for.
    package static let maxOfferEntries = 50_000_000
    /// Also the most rooms that one calendar entry can book or make available.
    package static let maxRoomCount = 1_000_000
    /// The named rooms of one room type.
    package static let maxUnits = 4_096
    /// Of one calendar: its lengths and head counts, times the days on which any starts or ends.
    package static let maxRates = 5_000_000
    /// A whole and all its parts.
    package static let maxFamily = 500
    package static let adjustPercents = -100...1_000
    package static let maxIDBytes = SearchLimits.maxIDBytes
    package static let maxBlurMeters = 100_000
}
