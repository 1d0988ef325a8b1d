import StayModel

/// One place to stay, as its catalog gives it, within `Limits`. A field with no value is absent in responses too.
///
/// A room type and a rate plan have the same form, with only the fields that they replace or extend.
package struct Listing: Equatable, Sendable {
    package struct Entry: Equatable, Sendable {
        package let tag: Int
        package let value: FieldValue
    }

    /// A published field that stayedge does not interpret.
    package struct Extra: Equatable, Sendable {
        package var name: String
        /// One valid JSON value.
        package var json: [UInt8]

        package init(name: String, json: [UInt8]) {
            self.name = name
            self.json = json
        }
    }

    package struct Translation: Equatable, Sendable {
        /// A language tag in lower case, such as `pt-br`.
        package let language: String
        package let text: String

        package init(language: String, text: String) {
            self.language = language
            self.text = text
        }
    }

    package var id: ListingID
    /// Grows with the source's order, which `/api/hotels` keeps. It may have gaps; equal positions go by id.
    package var position: Int
    /// Its values for the fields of its catalog's schema, in the order of their tags.
    package private(set) var entries: [Entry] = []
    /// In the source's order, since later entries win.
    package var calendar: [CalendarEntry] = []
    package var rules = ListedRules()
    /// That of all its amounts. Nil is the catalog's.
    package var currency: Currency?
    /// Each name once, and none that the schema has.
    package var extras: [Extra] = []
    /// Its title in each language, in the order of their tags. Empty if it has only one.
    package var titles: [Translation] = []
    /// For each amenity that is given by language, its name in each.
    package var amenityNames: [String: [Translation]] = [:]
    /// Its city, region and country, for a forgiving search. They are not published by being here.
    package var areas: [SearchedField: String] = [:]
    /// The subjects, such as `cityTax`, of the open questions that bear on it. With any, it is never priced for a stay.
    package var questions: [String] = []
    package var roomTypes: [Listing] = []
    package var ratePlans: [Listing] = []
    /// The entries that hold under one rate plan only, by its place in the listing's `ratePlans`. None counts rooms.
    package var planCalendars: [Int: [CalendarEntry]] = [:]
    /// Of a rate plan: the places in `roomTypes` of those that it covers, ascending. Nil is all.
    package var coveredRooms: [Int]?
    private var storedBook: RateBook?

    private static let alwaysShown = Schema.standard.filter { $0.uses.contains(.alwaysShown) }.compactMap { field in
        field.fallback.map { Entry(tag: field.tag, value: $0) }
    }

    /// A room type or a rate plan.
    package init(layer id: ListingID) {
        self.id = id
        position = 0
    }

    /// - Parameter pricePerNight: Nil if only its offers have one.
    package init(id: ListingID, position: Int = 0, pricePerNight: Money?) {
        self.id = id
        self.position = position
        entries.reserveCapacity(28)
        entries += Self.alwaysShown
        self[.pricePerNight] = pricePerNight
    }

    package subscript(tag tag: Int) -> FieldValue? {
        get {
            let index = place(of: tag)
            return index < entries.count && entries[index].tag == tag ? entries[index].value : nil
        }
        set {
            let index = place(of: tag)
            if index < entries.count, entries[index].tag == tag {
                if let newValue { entries[index] = Entry(tag: tag, value: newValue) } else { entries.remove(at: index) }
            } else if let newValue {
                // It nearly always belongs at the end or close to it, and `insert` is slow to find that out.
                entries.append(Entry(tag: tag, value: newValue))
                for later in (index..<entries.count - 1).reversed() { entries.swapAt(later, later + 1) }
            }
        }
    }

    private func place(of tag: Int) -> Int {
        if entries.isEmpty || entries[entries.count - 1].tag < tag { return entries.count }
        return entries.indices.partitionPoint { entries[$0].tag >= tag }
    }
}

/// The standard fields in their Swift types.
extension Listing {
    /// A number, in its unit's smallest step.
    package subscript(field: StandardField) -> Int? {
        get { if case .scalar(let number) = self[tag: field.tag] { number } else { nil } }
        set { self[tag: field.tag] = newValue.map(FieldValue.scalar) }
    }

    package subscript(flag field: StandardField) -> Bool? {
        get { self[field].map { $0 != 0 } }
        set { self[field] = newValue.map { $0 ? 1 : 0 } }
    }

    package subscript(day field: StandardField) -> CalendarDay? {
        get { self[field].map(CalendarDay.init(number:)) }
        set { self[field] = newValue?.number }
    }

    package subscript(text field: StandardField) -> String? {
        get { if case .text(let text) = self[tag: field.tag] { text } else { nil } }
        set { self[tag: field.tag] = newValue.map(FieldValue.text) }
    }

    /// As written, in order.
    package var amenities: [String] {
        get { if case .list(let labels) = self[tag: StandardField.amenities.tag] { labels } else { [] } }
        set { self[tag: StandardField.amenities.tag] = .list(newValue) }
    }

    package var imageURLs: [String] {
        get { if case .list(let urls) = self[tag: StandardField.imageURLs.tag] { urls } else { [] } }
        set { self[tag: StandardField.imageURLs.tag] = newValue.isEmpty ? nil : .list(newValue) }
    }

    package var location: Location? {
        get { Location(latitude: self[.latitude], longitude: self[.longitude]) }
        set {
            self[.latitude] = newValue?.latitude
            self[.longitude] = newValue?.longitude
        }
    }

    package var hasBook: Bool { storedBook != nil }

    package var book: RateBook {
        get { storedBook ?? RateBook() }
        _modify {
            var book = storedBook.take() ?? RateBook()
            defer { storedBook = book }
            yield &book
        }
    }

    package var hasLayers: Bool { !roomTypes.isEmpty || !ratePlans.isEmpty }

    /// Whether any route shows it.
    package var isActive: Bool {
        guard self[flag: .active] ?? true else { return false }
        return !hasLayers || offers.contains(where: isForSale)
    }

    /// Places in `roomTypes` and `ratePlans`.
    package typealias OfferPlaces = (room: Int?, plan: Int?)

    /// Each room type under each plan that covers it, in order.
    package var offers: some Sequence<OfferPlaces> {
        let rooms: [Int?] = roomTypes.isEmpty ? [nil] : Array(roomTypes.indices)
        let plans: [Int?] = ratePlans.isEmpty ? [nil] : Array(ratePlans.indices)
        let covered = ratePlans.map(\.coveredRooms)
        return rooms.lazy.flatMap { room in
            plans.lazy.filter { $0.flatMap { covered[$0] }?.contains(room ?? 0) ?? true }.map { (room: room, plan: $0) }
        }
    }

    /// Its plan's, or else its room type's, or else the listing's.
    package subscript(field: StandardField, of offer: OfferPlaces) -> Int? {
        offer.plan.flatMap { ratePlans[$0][field] } ?? offer.room.flatMap { roomTypes[$0][field] } ?? self[field]
    }

    package func isForSale(_ offer: OfferPlaces) -> Bool {
        let book = offer.room.map { roomTypes[$0].storedBook } ?? storedBook
        return self[.active, of: offer] != 0 && offer.plan.flatMap { book?.offerPrices[$0] } != .unpriced
    }
}
