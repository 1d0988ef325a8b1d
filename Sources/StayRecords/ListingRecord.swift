import StayModel
import StayRules
import StaySupport

/// One listing's stored bytes, which `RecordEncoder` wrote. They hold all of the listing and nothing of its segment,
/// so segments merge, and indexes are rebuilt, by copying records. A record is valid while its segment is alive.
///
/// It is a hash, a position, and then a run of tagged members: what pricing needs, up to the calendar; the listing's
/// JSON in pieces, of which a field of text is one; and the owner's numbers. Its room types and rate plans are such runs too, inside its own.
package struct ListingRecord {
    /// The tags of the members that are no field of the schema. They are stored, so none may change.
    enum Part {
        /// A `StoredBook`, if it has one. Among its `Terms`, this tag stands for the number of its code.
        static var book: Int { Schema.firstPartTag - 1 }
        /// Its `Terms`, among which this tag stands for an index into `TaxRegions`.
        static var terms: Int { Schema.firstPartTag }
        static var calendar: Int { Schema.firstPartTag + 1 }
        static var id: Int { Schema.firstPartTag + 2 }
        /// JSON members that are only ever copied into a response.
        static var shown: Int { Schema.firstPartTag + 3 }
        /// Empty: where a response puts `pricePerNight`, which depends on the dates.
        static var price: Int { Schema.firstPartTag + 4 }
        /// A JSON member that has the name of a `ComputedField`.
        static var replaceable: Int { Schema.firstPartTag + 5 }
        /// Its `marketKey`, unless that is empty.
        static var market: Int { Schema.firstPartTag + 6 }
        /// `ListedRules`, if it has any.
        static var rules: Int { Schema.firstPartTag + 7 }
        /// The tag of an amount that a response may have to convert, as one byte.
        static var amount: Int { Schema.firstPartTag + 8 }
        /// Empty: where a response puts `childPrices`.
        static var childPrices: Int { Schema.firstPartTag + 9 }
        /// `HotelMembers`, if it has any.
        static var hotel: Int { Schema.firstPartTag + 10 }
        /// Empty: where a response puts a hotel's `guests`, which are those of its offers.
        static var guests: Int { Schema.firstPartTag + 11 }
        /// For each language, its tag and then its title, as texts. Then, under `RecordPieces.amenityTag`, each amenity
        /// that is given by language: its usual name, and then its names in the same way.
        static var titles: Int { Schema.firstPartTag + 12 }
        /// Texts, tagged by their `SearchedField`.
        static var areas: Int { Schema.firstPartTag + 13 }
        /// A hash of its value for `varyBy`.
        static var group: Int { Schema.firstPartTag + 14 }
        /// The subjects of its open questions, as texts. They come last before the calendar.
        static var questions: Int { Schema.firstPartTag + 15 }
    }

    /// The whole record.
    package private(set) var bytes = Bytes.empty
    /// Of its members. These add up to `catalogVersion`.
    package private(set) var contentHash: UInt64 = 0
    package private(set) var position = 0
    package private(set) var terms = Terms()
    /// Its currency's code, a space and its zone's name, each left out if it is the catalog's. Empty if both are.
    package private(set) var marketKey = Bytes.empty
    package private(set) var hasQuestions = false
    /// Whether it is searched offer by offer. Any other listing is its own single offer.
    package private(set) var isHotel = false
    package private(set) var lists: StoredLists
    package let pieces: RecordPieces
    let members: TaggedMembers

    /// Reads the record that `storage` starts with.
    package init(startOf storage: Bytes) {
        var reader = ByteReader(storage)
        let contentHash = reader.take(8).load(UInt64.self)
        let position = reader.number()
        self.init(members: reader.run())
        self.contentHash = contentHash
        self.position = position
        bytes = storage.part(0..<reader.position)
    }

    /// A room type or a rate plan.
    @inline(__always)
    init(members run: Bytes) {
        members = TaggedMembers(run)
        var rest = members
        terms = Terms(stored: rest.next()?.run ?? .empty)
        lists = StoredLists(among: run)
        while let member = rest.next(), let run = member.run {
            switch member.tag {
            case Part.market: marketKey = run
            case Part.questions: hasQuestions = true
            default: lists.note(member.tag, count: run.count, end: rest.reader.position)
            }
            if member.tag == Part.calendar { break }
            if member.tag == Part.hotel { isHotel = true }
        }
        pieces = RecordPieces(members: rest)
    }

    package var id: ListingID { pieces.id }

    /// Gives its value for each field of the schema, and some other members.
    @inline(__always)
    package func forEachField(_ body: (TaggedMember) -> Void) {
        terms.forEachNumber { body(TaggedMember(tag: $0, number: $1, run: nil)) }
        for member in pieces.members { body(member) }
    }

    /// The subjects of the open questions that bear on it, in order.
    package var questions: [String] {
        TaggedMembers(members.first { $0.tag == Part.questions }?.run ?? .empty).map(\.text)
    }

    /// Whether it, a room type or a rate plan has a title by language.
    package var hasTranslations: Bool {
        pieces.hasTranslations
            || (isHotel
                && (lists.hotel.layers(.roomType) + lists.hotel.layers(.ratePlan)).contains(
                    where: \.pieces.hasTranslations))
    }

    /// Equal for listings with the same value for `varyBy`, and zero for those with none.
    package var group: Int { pieces.members.first { $0.tag == Part.group }?.number ?? 0 }

    /// Gives each text that `q` searches. A hotel has the amenities of all its room types.
    /// - Parameter attributes: The schema's `searchedAttributes`.
    /// - Parameter translated: Also gets each other name of an amenity, with its usual one.
    package func forEachSearchedText(
        attributes: [Int: SearchedField], translated: (String, String) -> Void = { _, _ in },
        _ body: (Bytes, SearchedField) -> Void
    ) {
        for member in pieces.members {
            guard let run = member.run else { break }
            let field: SearchedField
            switch member.tag {
            case StandardField.title.tag: field = .title
            case StandardField.place.tag: field = .place
            case StandardField.category.tag: field = .category
            case StandardField.amenities.tag: field = .amenities
            case Part.titles:
                for title in pieces.translations { title.text.withBytes { body($0, .title) } }
                for (usual, names) in pieces.amenityNames {
                    for name in names where name.text != usual {
                        translated(name.text, usual)
                        name.text.withBytes { body($0, .amenities) }
                    }
                }
                continue
            case Part.areas:
                for area in TaggedMembers(run) {
                    area.text.withBytes { body($0, SearchedField(rawValue: UInt8(clamping: area.tag)) ?? .city) }
                }
                continue
            default:
                guard member.tag >= Schema.firstDeclaredTag, let searched = attributes[member.tag] else { continue }
                field = searched
            }
            StoredText(member: run).forEachText { body($0, field) }
        }
        if terms.allowsPets { body(Bytes(literal: "Pets allowed"), .amenities) }
        guard isHotel else { return }
        // Text does not choose the offer, so it may only find what every offer has.
        for layers in [lists.hotel.layers(.roomType), lists.hotel.layers(.ratePlan)] {
            let amenities = layers.map { Array($0.texts(tag: StandardField.amenities.tag)) }
            let shared = amenities.dropFirst().reduce(Set(amenities.first ?? [])) { $0.intersection($1) }
            for amenity in shared.sorted() { amenity.withBytes { body($0, .amenities) } }
        }
    }

    /// The text, the label or the labels that it has for a field.
    package func texts(tag: Int) -> StoredText { pieces.texts(tag: tag) }

    package var spans: SpanReader { SpanReader(lists.calendar) }
    /// Writes the published fields as members of the object that is open.
    /// - Parameter price: Already converted.
    /// - Parameter guests: Those of a hotel's offers.
    /// - Parameter isComputed: Whether the caller will write a field of this name, in place of the source's.
    package func writeMembers(
        to json: inout JSONWriter, price: Int128, guests: Int? = nil, conversion: Conversion,
        language: LanguageTag? = nil,
        isComputed: (ComputedField) -> Bool
    ) {
        for member in pieces.members {
            guard let piece = member.run else { return }
            switch member.tag {
            case Part.id:
                pieces.write(id: piece, to: &json)
            case Part.price:
                json.field("pricePerNight", conversion.decimal(price))
            case StandardField.title.tag where language != nil && pieces.hasTranslations:
                json.field("title", pieces.title(in: language))
            case StandardField.amenities.tag where language != nil && pieces.hasTranslations:
                let names = Dictionary(pieces.amenityNames.map { ($0.usual, $0.names) }) { $1 }
                json.key("amenities")
                json.array(of: StoredText(member: piece)) {
                    $0.value(names[$1].flatMap { language?.choose(among: $0) } ?? $1)
                }
            case Part.titles, Part.areas:
                continue
            case Part.guests:
                json.field("guests", guests ?? terms.guests)
            case Part.amount:
                guard let field = StandardField(rawValue: Int(piece[0])), let amount = terms[field] else { continue }
                json.key(text: field.name)
                json.value(conversion.decimal(converting: amount))
            case Part.childPrices:
                json.field("childPrices", rules: ListedRules(stored: lists.rules).childPrices) { json, band in
                    band.write(to: &json, amount: conversion.decimal(converting:))
                }
            case Part.replaceable
            where ComputedField(rawValue: StoredText(json: piece).first ?? "").map(isComputed) == true:
                continue
            default:
                json.raw(piece)
            }
        }
    }
}
