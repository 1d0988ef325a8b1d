/// Where a source keeps what. Inference makes one, a config file is one written down, and reading needs nothing else.
struct Mapping {
    var listings = Part(.listings)
    /// The lists inside listings, one for each kind, and then the other tables.
    var parts: [Part] = []
    /// Tables, and paths, that are not read. A path of another part than the listings starts with that part's label.
    var ignored: [String] = []
    /// Whether it is the owner's whole word, so that nothing is inferred but what `open` lists.
    var isComplete = false
    var open: [String] = []

    /// The rows of one table, or the elements of one kind of list.
    struct Part: Equatable {
        var kind: PartKind
        /// A table, a SELECT, a sheet, a file or a path in one. Nil for lists, and for a file that is just listings.
        /// Empty for the rows of such a file, where they are something else as well.
        var table: String?
        var joins: [Join] = []
        var bindings: [Binding] = []
        /// The fields that nothing may be read as.
        var unset: [String] = []
        /// Whether the owner gave it as `calendar`, and so has taken on a calendar's ends.
        var isGivenAsCalendar = false

        init(_ kind: PartKind, table: String? = nil) {
            self.kind = kind
            self.table = table
        }

        init(_ kind: PartKind, forAllIn table: String) {
            self.init(kind, table: table)
            unset = [RowField.listingId.stringValue]
        }

        var isSelect: Bool { table?.lowercased().split(whereSeparator: \.isWhitespace).contains("select") == true }

        /// What stands before its paths in `ignored` and in questions.
        var label: String? {
            kind == .listings ? nil : isSelect ? kind.rawValue : table == "" ? "rows" : table ?? kind.rawValue
        }

        var namesEndsAsOurs: Bool { paths(of: "endDate").allSatisfy { FieldName.key($0) == "enddate" } }

        /// Whether its rows name no listing, and hold for every one.
        var isForAll: Bool { table != nil && unset.contains(RowField.listingId.stringValue) }

        var hasRateColumns: Bool { bindings.contains { $0.rate != nil } }

        /// Whether its prices go by something else than dates.
        var hasUndatedRates: Bool {
            hasRates
                && (hasRateColumns || [RowField.guests, .weekdays, .nights].contains(where: has)
                    || bindings.contains { if case .priceForLength = $0.doubt { true } else { false } })
        }

        /// Whether it says what some nights or stays cost.
        var hasRates: Bool {
            hasRateColumns || kind == .calendar && [RowField.price, .weeklyPrice, .total].contains(where: has)
        }

        /// Whether these are an application's own seasons, which nothing binds to end as a calendar's entries do.
        var hasOwnEnds: Bool { kind == .calendar && label != PartKind.calendar.rawValue && !isGivenAsCalendar }

        func subject(_ path: String) -> String { label.map { "\($0).\(path)" } ?? path }

        /// Those that it reads a field from, the best first.
        func paths(of field: String) -> [String] {
            bindings.filter { $0.field == field }.sorted { $0.rank < $1.rank }.map(\.path)
        }

        func has(_ field: some CodingKey) -> Bool { bindings.contains { $0.field == field.stringValue } }
    }

    /// Adds the columns of another table to each row, as `alias.column`.
    struct Join: Equatable {
        let alias: String
        /// A column of the part's own table, or of an earlier join.
        let path: String
        let table: String
        let column: String

        func column(in path: String) -> String? {
            path.hasPrefix(alias + ".") ? String(path.dropFirst(alias.count + 1)) : nil
        }
    }
}

/// What the rows of a table, or the elements of a list, are.
enum PartKind: String, CaseIterable {
    case listings, roomTypes, ratePlans
    /// Each entry says what it changes.
    case calendar
    /// Each takes a home or a room unless it was cancelled. Its other fields, such as a price, are the guest's.
    case bookings
    case closures
    /// The only nights that are for sale.
    case openDates
    case amenities, photos, reviews
    /// The rooms themselves, which are counted.
    case rooms
    case fees, taxes, promotions, childPrices
    /// What they are is an open question.
    case unsettled

    static let dated: [PartKind] = [.calendar, .closures, .openDates, .bookings]
    static let layers: [PartKind] = [.roomTypes, .ratePlans]
    static let rules: [PartKind] = [.fees, .taxes, .promotions, .childPrices]

    var isDated: Bool { Self.dated.contains(self) }
    /// Whether its rows have a listing's fields, rather than `RowField`s.
    var hasListingFields: Bool { self == .listings || Self.layers.contains(self) }
    /// Whether leaving a row out can change no price and sell no night.
    var isDescriptive: Bool { self == .amenities || self == .photos || self == .reviews }
}

extension PartKind {
    /// One row, in a message.
    var noun: String {
        switch self {
        case .roomTypes: "room type"
        case .ratePlans: "rate plan"
        case .taxes: "tax rule"
        case .childPrices: "child price"
        default: String(rawValue.dropLast())
        }
    }
}
