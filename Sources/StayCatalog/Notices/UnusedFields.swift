import StayRules

/// Names the fields that look as if they bear on a price or on whether a stay is offered, but do not.
struct UnusedFields {
    private static let moneyWords = Set(
        FieldName.list(
            """
            fee fees charge charges surcharge surcharges supplement deposit bond tax taxes vat gst levy commission \
            discount discounts markup price prices pricing rate rates tariff cost costs cents amount rent cleaning \
            precio prix preis prezzo preco limpieza fianza caution kaution endreinigung kurtaxe
            """))
    private static let offerWords = Set(
        FieldName.list(
            """
            available availability availabilities unavailable bookable booked booking bookings reserved reservation \
            reservations blocked blocks blackout calendar calendars closed sold vacancy season seasons seasonal \
            deleted archived draft published hidden disabled approved expired expires status nights stay notice \
            guests capacity occupancy sleeps persons people adults pax pets pet
            """))
    private static let currencyWords = Set(FieldName.list("currency ccy"))
    /// These make a name about something else: `response_rate`, `tax_id`, `booking_url`.
    private static let harmlessWords = Set(FieldName.list("response acceptance id url link description"))
    private static let bookingWords = Set(
        FieldName.list(
            """
            status state cancel cancelled canceled cancellation refund refunded deleted archived void voided active \
            confirmed approved expired expires blocked available
            """))

    private let shapes: FieldShapes
    private let mapsCalendar: Bool
    private let mapsBookings: Bool
    /// Of an object that is wholly unused, only the outermost name that says something.
    private var paths: [String] = []
    private let partlyUsed: [String]

    init(fields: FieldMap, shapes: FieldShapes) {
        self.shapes = shapes
        let standard = fields.sourceFields.filter { $0.supplied.contains { $0.tag < Schema.firstDeclaredTag } }
        mapsCalendar = standard.contains { $0.supplied.contains(.calendar) }
        mapsBookings = standard.contains { $0.supplied.contains(.bookings) }
        partlyUsed = standard.filter { $0.hasHadMisfit && $0.supplied.contains(where: Self.isOfConsequence) }.map(
            \.path)
        let empty = fields.sourceFields.filter {
            !$0.hasHadValue && $0.roles.contains { $0.meaning.tag < Schema.firstDeclaredTag }
        }
        let judged = fields.sourceFields.filter { $0.visibility != nil && !$0.path.contains(".") }
        let used = Set((standard + empty + judged).map(\.path))
        var settled = used.union(used.flatMap(Self.holders))
        var covered = used
        for path in fields.sourceFields.map(\.path) + shapes.paths where settled.insert(path).inserted {
            guard !Self.holders(of: path).contains(where: covered.contains), Self.isNoteworthy(path) else { continue }
            covered.insert(path)
            paths.append(path)
        }
    }

    var notices: [String] {
        var notices: [String] = []
        var money: [String] = []
        var others: [String] = []
        for path in paths {
            if case .entries(let haveRules)? = shapes[path],
                haveRules ? !mapsCalendar : !mapsBookings && !CalendarField.mayListOpenDays(path)
            {
                notices.append(
                    "\(quoted(path)) blocks no dates and sets no price. If it holds \(haveRules ? "calendar entries" : "bookings"), "
                        + "put in a config file: \(ConfigLine.field(haveRules ? "calendar" : "bookings", from: path))")
            } else if Self.looksLikeMoney(path), !FieldName.mentions(path, Self.currencyWords) {
                money.append(path)
            } else {
                others.append(path)
            }
        }
        let lists = [
            ("These look like money, but are in no quote and so are not charged", money),
            ("These may bear on whether a stay is offered or on what it costs, but are not used", others),
            ("These are not used in the rows where their value does not fit", partlyUsed),
        ]
        return notices
            + lists.filter { !$0.1.isEmpty }.flatMap { heading, names in
                stride(from: 0, to: min(names.count, 100), by: 20).map { start in
                    "\(heading): \(listed(start == 80 ? names[start...] : names[start...].prefix(20)))."
                }
            }
    }

    /// Whether a member of a booking might say that it no longer holds.
    static func mayEndBooking(_ name: String) -> Bool { FieldName.mentions(name, bookingWords) }

    /// Whether a table might hold prices or taken nights.
    static func mayHoldTerms(_ name: String) -> Bool {
        looksLikeMoney(name)
            || FieldName.mentions(name, offerWords.subtracting(["guests", "people", "persons", "pets", "status"]))
    }

    private static func isNoteworthy(_ path: String) -> Bool {
        !FieldName.mentions(path, harmlessWords)
            && (looksLikeMoney(path) || FieldName.mentions(path, offerWords) || FieldName.mentions(path, currencyWords))
    }

    private static func looksLikeMoney(_ name: String) -> Bool {
        FieldName.words(name).contains { word in
            // PostgreSQL folds linenFee to one word.
            moneyWords.contains(word)
                || (["fee", "price", "deposit", "tax"].contains(where: word.hasSuffix) && !word.hasSuffix("offee"))
        }
    }

    private static func isOfConsequence(_ meaning: Meaning) -> Bool {
        meaning == .currency || meaning == .bookings
            || (meaning.tag < Schema.standard.count && !Schema.standard[meaning.tag].uses.contains(.descriptive))
    }

    private static func holders(of path: String) -> [String] {
        path.indices.filter { path[$0] == "." }.map { String(path[..<$0]) }
    }
}
