import StaySupport

/// One entry of a `Schema`: all that any module needs to know of a listing's field.
///
/// It is a class, since loops over a schema would otherwise copy all of it for each value of each listing.
package final class Field: Sendable {
    /// What stands for the field in records and section names.
    package let tag: Int
    /// As responses, filters and config files write it.
    package let name: String
    /// Its name as a JSON member starts.
    private let key: [UInt8]
    package let type: FieldType
    package let uses: Uses
    /// What a listing that does not say has.
    package let fallback: FieldValue?
    /// Words that a source may write in place of a number, each with that number or with nil for "none".
    package let words: [(word: StaticString, number: Int?)]
    /// For OpenAPI.
    package let summary: String?

    package struct Uses: OptionSet, Sendable {
        package let rawValue: Int

        package init(rawValue: Int) {
            self.rawValue = rawValue
        }

        /// `filter`, and `sort` and `facets` where its type has them.
        package static let attribute = Uses(rawValue: 1)

        /// In every response, by its `fallback` if need be.
        package static let alwaysShown = Uses(rawValue: 4)
        /// Forms and spreadsheets write 0 for "not set", and 0 can mean nothing else here.
        package static let unsetByZero = Uses(rawValue: 8)
        /// It can change no price and no booking, so a value that cannot be read costs only itself.
        package static let descriptive = Uses(rawValue: 16)
        /// An owner's attribute may have its name, and then takes its place.
        package static let yieldsName = Uses(rawValue: 64)
    }

    init(
        _ type: FieldType, _ uses: Uses = [], fallback: FieldValue? = nil,
        words: [(word: StaticString, number: Int?)] = [],
        summary: String? = nil
    ) {
        tag = 0
        name = ""
        key = []
        self.type = type
        self.uses = uses
        self.fallback = fallback
        self.words = words
        self.summary = summary
    }

    /// `entry` in its place in a schema.
    init(_ entry: Field, tag: Int, name: String) {
        self.tag = tag
        self.name = name
        key = JSONWriter.bytes { $0.key(text: name) }
        type = entry.type
        uses = entry.uses
        fallback = entry.fallback
        words = entry.words
        summary = entry.summary
    }

    /// As a member of the object that is open.
    package func write(_ value: FieldValue, to json: inout JSONWriter, currency: Currency) {
        key.withBytes { json.key(written: $0) }
        type.write(value, to: &json, currency: currency)
    }

    /// Whether the owner declared it, rather than its being a `StandardField`.
    package var isDeclared: Bool { tag >= Schema.firstDeclaredTag }

    /// False for the field that only `varyBy` names, which no response shows.
    package var isPublished: Bool { !isDeclared || uses.contains(.attribute) }

    /// Whether the offers of one listing can differ in it.
    package var variesByOffer: Bool {
        StandardField(rawValue: tag).map { $0 != .title && !StandardField.listingsAlone.contains($0) } ?? true
    }

    package var isSortable: Bool { uses.contains(.attribute) && type.isScalar }
    package var hasFacet: Bool { uses.contains(.attribute) && type != .text }

    /// The `fallback` of a number, a Boolean or a day.
    package var fallbackNumber: Int? { fallback?.scalar }
}
