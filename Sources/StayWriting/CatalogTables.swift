import StayModel
import StayRules
import StaySupport

/// A catalog as the tables of a database, in terms that suit any of them.
package struct CatalogTables {
    package enum ColumnType {
        /// A listing's id: an integer or text.
        case id
        case text, integer, decimal, boolean, date, json
    }

    package enum Value {
        case text(String)
        case integer(Int)
        /// Exact, in JSON's notation.
        case decimal(String)
        case boolean(Bool)
    }

    package struct Column<Row> {
        package let name: String
        package let type: ColumnType
        /// Nil is NULL.
        package let value: (Row) -> Value?
    }

    package struct CalendarRow {
        let id: ListingID
        let currency: Currency?
        let room: ListingID?
        let written: WrittenEntry

        var entry: CalendarEntry { written.entry }
    }

    package typealias LayerRow = (listing: Listing, layer: Listing)

    package struct LayerTable {
        package let name: String
        package let columns: [Column<LayerRow>]
        package let layers: KeyPath<Listing, [Listing]>
    }

    package let listings: [Column<Listing>]
    package let calendar: [Column<CalendarRow>]
    /// Empty if there are no hotels.
    package let layers: [LayerTable]
    /// The rows of `settings`, with JSON values.
    package let settings: [(name: String, value: String)]

    /// The fields that get a column only in a catalog with price rules.
    private static let ruleTags = StandardField.maxAdults.tag...StandardField.adjustPerNight.tag
    private static let rateTags = StandardField.maxChildren.tag...StandardField.onlyPricedNights.tag

    package init(for catalog: CatalogContent) {
        let currency = catalog.settings.currency
        let fields = catalog.settings.schema.fields.filter {
            (catalog.hasPriceRules || !Self.ruleTags.contains($0.tag))
                && (catalog.hasRates || !Self.rateTags.contains($0.tag))
        }
        listings =
            [.id("id") { $0.id }] + fields.map { Self.column(for: $0, in: currency) }
            + (catalog.hasPriceRules ? Self.ruleColumns(in: currency) : []) + catalog.extraFields.map(Self.column)
        calendar =
            Self.calendarColumns(in: currency) + (catalog.hasPriceRules ? Self.ruleCalendarColumns : [])
            + (catalog.hasRates ? Self.rateColumns(in: currency) : [])
            + (catalog.hasHotels ? Self.hotelCalendarColumns : [])
        layers = catalog.hasHotels ? Self.layerTables(fields: fields, in: currency) : []
        settings = catalog.settingEntries.map { ($0.name, Self.text($0.json)) }
    }

    /// The entries of a listing and of its room types.
    /// - Precondition: No plan has a calendar of its own, for which the table has no place.
    package static func calendarRows(of listing: Listing) -> [CalendarRow] {
        precondition(listing.ratePlans.allSatisfy(\.calendar.isEmpty))
        func rows(of layer: Listing, room: ListingID?) -> [CalendarRow] {
            layer.calendarEntries(of: listing).map {
                CalendarRow(id: listing.id, currency: listing.currency, room: room, written: $0)
            }
        }
        return rows(of: listing, room: nil) + listing.roomTypes.flatMap { rows(of: $0, room: $0.id) }
    }

    private static func layerTables(fields: [Field], in currency: Currency) -> [LayerTable] {
        let own =
            fields.filter { $0.variesByOffer || $0.tag == StandardField.title.tag }.map {
                column(for: $0, in: currency)
            }
            + ruleColumns(in: currency).dropFirst()
        let columns: [Column<LayerRow>] =
            [.id("listing_id") { $0.listing.id }, .text("id") { $0.layer.id.description }]
            + own.map { column in
                Column(name: column.name, type: column.type) { row in
                    var layer = row.layer
                    layer.currency = row.listing.currency
                    return column.value(layer)
                }
            }
        let covered = Column<LayerRow>(name: "room_types", type: .json) { row in
            row.layer.coveredRooms.map { .text(array($0.map { row.listing.roomTypes[$0].id.description })) }
        }
        return [
            LayerTable(name: "room_types", columns: columns, layers: \.roomTypes),
            LayerTable(name: "rate_plans", columns: columns + [covered], layers: \.ratePlans),
        ]
    }

    private static var hotelCalendarColumns: [Column<CalendarRow>] {
        [
            .text("room_type") { $0.room?.description },
            .text("rate_plan") { $0.written.plan?.description },
            .integer("rooms_available") { $0.entry.rules.roomsAvailable.map { Int($0) } },
            .integer("rooms_booked") { $0.entry.rules.roomsBooked > 0 ? Int($0.entry.rules.roomsBooked) : nil },
        ]
    }

    private static func column(for field: Field, in currency: Currency) -> Column<Listing> {
        let name = zip("_" + field.name, field.name).map { before, letter in
            (letter.isUppercase && before.isLowercase ? "_" : "") + letter.lowercased()
        }.joined()
        func scalar(_ listing: Listing) -> Int? {
            if case .scalar(let number) = listing[tag: field.tag] { number } else { nil }
        }
        return switch field.type {
        case .number(.count): .integer(name, scalar)
        case .number(let unit):
            .decimal(name) { listing in
                scalar(listing).map {
                    FixedPoint($0, fractionDigits: unit.fractionDigits(in: listing.currency ?? currency))
                }
            }
        case .boolean: .boolean(name) { scalar($0).map { $0 != 0 } }
        case .date: .date(name) { scalar($0).map(CalendarDay.init(number:)) }
        case .time: .text(name) { scalar($0).map(FieldType.time) }
        case .label, .text: .text(name) { if case .text(let text) = $0[tag: field.tag] { text } else { nil } }
        case .labels, .texts:
            Column(name: name, type: .json) {
                if case .list(let labels) = $0[tag: field.tag] { .text(array(labels)) } else { nil }
            }
        }
    }

    private static func calendarColumns(in currency: Currency) -> [Column<CalendarRow>] {
        [
            .id("listing_id") { $0.id },
            .date("start_date") { $0.entry.start },
            .date("end_date") { $0.entry.end },
            .boolean("blocked") { $0.entry.rules.blocked },
            .decimal("price") { $0.entry.rules.price.map(($0.currency ?? currency).decimal) },
            .integer("min_nights") { $0.entry.rules.minNights },
            .integer("max_nights") { $0.entry.rules.maxNights },
            .boolean("no_check_in") { $0.entry.rules.noCheckIn },
            .boolean("no_check_out") { $0.entry.rules.noCheckOut },
        ]
    }

    private static var ruleCalendarColumns: [Column<CalendarRow>] {
        [
            .text("weekdays") { $0.entry.weekdays == .all ? nil : $0.entry.weekdays.names.joined(separator: ",") },
            .integer("min_nights_through") { $0.entry.rules.minNightsThrough },
        ]
    }

    private static func rateColumns(in currency: Currency) -> [Column<CalendarRow>] {
        [
            .integer("guests") { $0.written.guests },
            .integer("nights") { $0.written.nights },
            .decimal("total") { $0.written.total.map(($0.currency ?? currency).decimal) },
            .decimal("adjust_percent") { $0.written.adjustPercent },
        ]
    }

    private static func ruleColumns(in usual: Currency) -> [Column<Listing>] {
        func list<Rule>(
            _ name: String, _ rules: KeyPath<ListedRules, [Rule]>,
            _ write: @escaping (Rule, inout JSONWriter, Currency) -> Void
        ) -> Column<Listing> {
            Column(name: name, type: .json) { listing in
                guard case let rules = listing.rules[keyPath: rules], !rules.isEmpty else { return nil }
                return .text(
                    text(JSONWriter.bytes { $0.array(of: rules) { write($1, &$0, listing.currency ?? usual) } }))
            }
        }
        return [
            .text("currency") { $0.currency?.code },
            list("child_prices", \.childPrices) { $0.write(to: &$1, amount: $2.decimal) },
            list("fees", \.fees) { $0.write(to: &$1, currency: $2) },
            list("taxes", \.taxes) { $0.write(to: &$1, currency: $2) },
            list("promotions", \.promotions) { $0.write(to: &$1, currency: $2) },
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

    fileprivate static func boolean(_ name: String, _ value: @escaping (Row) -> Bool?) -> Self {
        Self(name: name, type: .boolean) { value($0).map { .boolean($0) } }
    }

    fileprivate static func date(_ name: String, _ value: @escaping (Row) -> CalendarDay?) -> Self {
        Self(name: name, type: .date) { value($0).map { .text($0.description) } }
    }
}
