import StayModel
import StayRules
import StaySupport

/// A catalog as the three tables of a database, in terms that suit any of them.
struct CatalogTables {
    enum ColumnType {
        /// A listing's id: an integer or text.
        case id
        case text, integer, decimal, boolean, date, json
    }

    enum Value {
        case text(String)
        case integer(Int)
        /// Exact, in JSON's notation.
        case decimal(String)
        case boolean(Bool)
    }

    struct Column<Row> {
        let name: String
        let type: ColumnType
        /// Nil is NULL.
        let value: (Row) -> Value?
    }

    typealias CalendarRow = (id: ListingID, entry: CalendarEntry)

    let listings: [Column<Listing>]
    let calendar: [Column<CalendarRow>]
    /// The rows of `settings`, with JSON values.
    let settings: [(name: String, value: String)]

    init(for catalog: CatalogContent) {
        listings = Self.listingColumns(in: catalog.settings.currency) + catalog.extraFields.map(Self.column)
        calendar = Self.calendarColumns(in: catalog.settings.currency)
        var settings = [("stayedgeFormat", "1")] + catalog.settings.entries.map { ($0.name, Self.text($0.json)) }
        if !catalog.extraFields.isEmpty { settings.append(("publish", Self.array(catalog.extraFields.map(\.name)))) }
        self.settings = settings
    }

    private static func listingColumns(in currency: Currency) -> [Column<Listing>] {
        [
            .id("id") { $0.id },
            .text("title") { $0.title },
            .money("price_per_night", currency) { $0.terms.pricePerNight },
            .text("place") { $0.place },
            .text("category") { $0.category },
            Column(name: "amenities", type: .json) { .text(array($0.amenities)) },
            .integer("guests") { $0.guests },
            .integer("bedrooms") { $0.bedrooms },
            .decimal("rating") { $0.rating?.decimal },
            .integer("review_count") { $0.reviewCount },
            .decimal("latitude") { $0.location.map { FixedPoint($0.latitude, fractionDigits: 6) } },
            .decimal("longitude") { $0.location.map { FixedPoint($0.longitude, fractionDigits: 6) } },
            .money("weekend_price", currency) { $0.terms.weekendPrice },
            .money("cleaning_fee", currency) { $0.terms.cleaningFee },
            .money("pet_fee", currency) { $0.terms.petFee },
            .integer("guests_included") { $0.terms.guestsIncluded },
            .money("extra_guest_fee", currency) { $0.terms.extraGuestFee },
            .decimal("weekly_discount_percent") { $0.terms.weeklyDiscount?.decimal },
            .decimal("monthly_discount_percent") { $0.terms.monthlyDiscount?.decimal },
            .boolean("pets_allowed") { $0.terms.petsAllowed },
            .integer("min_nights") { $0.terms.minNights },
            .integer("max_nights") { $0.terms.maxNights },
            .date("bookable_from") { $0.terms.bookableFrom },
            .date("bookable_until") { $0.terms.bookableUntil },
            .integer("advance_notice_days") { $0.terms.advanceNoticeDays },
            .text("tax_region") { $0.taxRegion },
            .boolean("active") { $0.active },
        ]
    }

    private static func calendarColumns(in currency: Currency) -> [Column<CalendarRow>] {
        [
            .id("listing_id") { $0.id },
            .date("start_date") { $0.entry.start },
            .date("end_date") { $0.entry.end },
            .boolean("blocked") { $0.entry.rules.blocked },
            .money("price", currency) { $0.entry.rules.price },
            .integer("min_nights") { $0.entry.rules.minNights },
            .integer("max_nights") { $0.entry.rules.maxNights },
            .boolean("no_check_in") { $0.entry.rules.noCheckIn },
            .boolean("no_check_out") { $0.entry.rules.noCheckOut },
        ]
    }

    private static func column(for field: ExtraField) -> Column<Listing> {
        Column(name: field.name, type: field.kind == .text ? .text : .decimal) { listing in
            guard let json = listing.extras.first(where: { $0.name == field.name })?.json else { return nil }
            return field.kind == .text ? .text(unquoted(json)) : .decimal(text(json))
        }
    }

    private static func array(_ strings: [String]) -> String {
        text(JSONWriter.bytes { json in json.array(of: strings) { $0.value($1) } })
    }

    private static func text(_ bytes: some Collection<UInt8>) -> String { String(decoding: bytes, as: UTF8.self) }

    /// Undoes `JSONWriter`, whose only escapes are `\"`, `\\` and `\u00XX`.
    private static func unquoted(_ json: [UInt8]) -> String {
        var rest = json.dropFirst().dropLast()
        var bytes = [UInt8]()
        while let byte = rest.popFirst() {
            if byte != UInt8(ascii: "\\") {
                bytes.append(byte)
            } else if rest.first == UInt8(ascii: "u"), let code = UInt8(text(rest.prefix(5).dropFirst()), radix: 16) {
                bytes.append(code)
                rest = rest.dropFirst(5)
            } else if let escaped = rest.popFirst() {
                bytes.append(escaped)
            }
        }
        return text(bytes)
    }
}

extension CatalogTables.Column {
    fileprivate static func id(_ name: String, _ value: @escaping (Row) -> ListingID) -> Self {
        Self(name: name, type: .id) { row in
            switch value(row) {
            case .integer(let number): .integer(Int(number))
            case .string(let text): .text(text)
            }
        }
    }

    fileprivate static func text(_ name: String, _ value: @escaping (Row) -> String?) -> Self {
        Self(name: name, type: .text) { value($0).map { .text($0) } }
    }

    fileprivate static func integer(_ name: String, _ value: @escaping (Row) -> Int?) -> Self {
        Self(name: name, type: .integer) { value($0).map { .integer($0) } }
    }

    fileprivate static func decimal(_ name: String, _ value: @escaping (Row) -> FixedPoint?) -> Self {
        Self(name: name, type: .decimal) { value($0).map { .decimal($0.description) } }
    }

    fileprivate static func money(_ name: String, _ currency: Currency, _ value: @escaping (Row) -> Money?) -> Self {
        decimal(name) { value($0).map(currency.decimal) }
    }

    fileprivate static func boolean(_ name: String, _ value: @escaping (Row) -> Bool?) -> Self {
        Self(name: name, type: .boolean) { value($0).map { .boolean($0) } }
    }

    fileprivate static func date(_ name: String, _ value: @escaping (Row) -> CalendarDay?) -> Self {
        Self(name: name, type: .date) { value($0).map { .text($0.description) } }
    }
}
