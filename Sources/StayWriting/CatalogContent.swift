import StayRules
import StaySupport

/// A catalog that is ready to be written. Its listings are read once, in order, so they can be made on demand.
package struct CatalogContent {
    package var settings: CatalogSettings
    /// Every name that the listings' `extras` use. A database needs them before its first row.
    package var extraFields: [ExtraField]
    /// Whether any listing may have a currency, lists of rules or the rarer rule fields, which need columns.
    package var hasPriceRules: Bool
    /// Whether any may have prices by head count or by length, or the fields that go with them.
    package var hasRates: Bool
    /// Whether any may have room types or rate plans, which it needs tables for.
    package var hasHotels: Bool
    package var listings: AnySequence<Listing>

    package init(
        settings: CatalogSettings, extraFields: [ExtraField] = [], hasPriceRules: Bool = false, hasRates: Bool = false,
        hasHotels: Bool = false,
        listings: some Sequence<Listing>
    ) {
        self.settings = settings
        self.extraFields = extraFields
        self.hasPriceRules = hasPriceRules
        self.hasRates = hasRates
        self.hasHotels = hasHotels
        self.listings = AnySequence(listings)
    }

    /// Its settings with their JSON values, and those by which it reads back as it is: end dates are exclusive, and
    /// the extras are returned.
    var settingEntries: [(name: String, json: [UInt8])] {
        let published = JSONWriter.bytes { json in json.array(of: extraFields) { $0.value($1.name) } }
        return [("stayedgeFormat", Array("2".utf8)), ("inclusiveEndDates", Array("false".utf8))] + settings.entries
            + (extraFields.isEmpty ? [] : [("publish", published)])
    }

    /// The same catalog, which calls `body` with the number of listings taken so far.
    package func counting(_ body: @escaping (Int) -> Void) -> CatalogContent {
        let counted = listings.enumerated().lazy.map { offset, listing in
            body(offset + 1)
            return listing
        }
        var content = self
        content.listings = AnySequence(counted)
        return content
    }
}

/// A published field that stayedge does not interpret.
package struct ExtraField: Sendable {
    package enum Kind: Sendable {
        case text, number
    }

    package let name: String
    package let kind: Kind

    package init(_ name: String, _ kind: Kind) {
        self.name = name
        self.kind = kind
    }
}
