import StayIndex
import StayModel
import StayPricing
import StayRules
import StaySupport
import Synchronization

extension Listing {
    /// A listing at `price` whole units of a two-digit currency, with whatever else `configure` sets.
    package init(
        _ id: ListingID, _ title: String = "", price: Int = 100, _ configure: (inout Listing) -> Void = { _ in }
    ) {
        self.init(id: id, pricePerNight: price * 100)
        self.title = title
        configure(&self)
    }

    package var title: String {
        get { self[text: .title] ?? "" }
        set { self[text: .title] = newValue }
    }

    package var rating: Rating? {
        get { terms.rating }
        set { self[.rating] = newValue?.millionths }
    }

    /// A field by its name, for the owner's attributes.
    package subscript(name: String, in schema: Schema) -> FieldValue? {
        get { schema.field(named: name).flatMap { self[tag: $0.tag] } }
        set {
            guard let field = schema.field(named: name) else { preconditionFailure("\(name) is not a field") }
            self[tag: field.tag] = newValue
        }
    }
}

extension CalendarEntry {
    package init(_ start: String, _ end: String, _ rules: DayRules) {
        self.init(start: day(start), end: day(end), rules: rules)
    }
}

/// The day that a test wrote as `YYYY-MM-DD`.
package func day(_ text: String) -> CalendarDay {
    guard let day = CalendarDay(text) else { preconditionFailure("\(text) is not a day") }
    return day
}

extension Currency {
    package init(_ code: String) {
        guard let currency = Currency(code: code) else { preconditionFailure("\(code) is not a currency") }
        self = currency
    }
}

extension Listing {
    private static let storedTerms = Mutex(ByteArena())

    /// Their bytes are never freed.
    package var terms: Terms {
        var buffer = ByteBuffer()
        let numbers = entries.filter { $0.tag < Schema.firstPartTag }.compactMap { entry in
            entry.value.scalar.map { (tag: entry.tag, number: $0) }
        }
        numbers.withBytes { Terms.write(Column($0), to: &buffer) }
        let bytes = buffer.bytes
        return Terms(stored: Self.storedTerms.withLock { arena in bytes.withBytes(arena.copy) })
    }
}

extension DayTable {
    package init(_ entries: [CalendarEntry], during days: ClosedRange<CalendarDay>) {
        self.init()
        reset(to: days)
        for entry in entries { add(entry) }
    }
}

extension Tariff {
    /// Straight from a listing, with no record between. It has no days.
    package init(_ listing: Listing, settings: CatalogSettings = CatalogSettings(), now: Int? = nil) {
        self.init()
        let zone = listing[text: .timeZone].flatMap(TimeZoneRules.init(named:)) ?? settings.timeZone
        terms = listing.terms
        charges = Charges(
            Charges(settings, taxes: settings.taxRules(in: listing[text: .taxRegion])), adding: listing.rules)
        wholeUnit = (listing.currency ?? settings.currency).wholeUnit
        today = settings.now { now ?? 0 }.today(in: zone)
    }

    package func with(_ calendar: [CalendarEntry], during window: DateRange) -> Tariff {
        var tariff = self
        let turnover = terms[.turnoverNights] ?? 0
        tariff.days = DayTable(
            calendar, during: window.checkIn.advanced(by: -turnover)...window.checkOut.advanced(by: turnover))
        return tariff
    }
}
