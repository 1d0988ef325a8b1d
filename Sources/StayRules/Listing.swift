import StayModel

/// One place to stay, as its catalog gives it, within `Limits`. A field with no value is absent in responses too.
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

    private static let alwaysShown = Schema.standard.filter { $0.uses.contains(.alwaysShown) }.compactMap { field in
        field.fallback.map { Entry(tag: field.tag, value: $0) }
    }

    package init(id: ListingID, position: Int = 0, pricePerNight: Money) {
        self.id = id
        self.position = position
        entries.reserveCapacity(24)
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
            if index < entries.count, entries[index].tag == tag { entries.remove(at: index) }
            if let newValue { entries.insert(Entry(tag: tag, value: newValue), at: index) }
        }
    }

    private func place(of tag: Int) -> Int { entries.indices.partitionPoint { entries[$0].tag >= tag } }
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

    package var location: Location? {
        get { Location(latitude: self[.latitude], longitude: self[.longitude]) }
        set {
            self[.latitude] = newValue?.latitude
            self[.longitude] = newValue?.longitude
        }
    }

    package var isActive: Bool { self[flag: .active] ?? true }

    package var terms: Terms {
        var terms = Terms()
        for entry in entries where entry.tag < Schema.firstPartTag {
            if case .scalar(let number) = entry.value { terms.set(number, forTag: entry.tag) }
        }
        return terms
    }
}
