import StayModel
import StayRules
import StaySupport

/// One listing's stored bytes, which `RecordEncoder` wrote. They hold all of the listing and nothing of its segment,
/// so segments merge, and indexes are rebuilt, by copying records. A record is valid while its segment is alive.
///
/// It is a hash, a position, and then a run of tagged members: what pricing needs, up to the calendar; the listing's
/// JSON in pieces, of which a field of text is one; and the owner's numbers.
package struct ListingRecord {
    /// The tags of the members that are no field of the schema. They are stored, so none may change.
    enum Part {
        /// An index into `TaxRegions`.
        static var taxRegion: Int { Schema.firstPartTag }
        static var calendar: Int { Schema.firstPartTag + 1 }
        static var id: Int { Schema.firstPartTag + 2 }
        /// JSON members that are only ever copied into a response.
        static var shown: Int { Schema.firstPartTag + 3 }
        /// Empty: where a response puts `pricePerNight`, which depends on the dates.
        static var price: Int { Schema.firstPartTag + 4 }
        /// A JSON member that has the name of a `ComputedField`.
        static var replaceable: Int { Schema.firstPartTag + 5 }
        /// A `Market.key`, unless that is the catalog's.
        static var market: Int { Schema.firstPartTag + 6 }
        /// `ListedRules`, if it has any.
        static var rules: Int { Schema.firstPartTag + 7 }
        /// The tag of an amount that a response may have to convert, as one byte.
        static var amount: Int { Schema.firstPartTag + 8 }
        /// Empty: where a response puts `childPrices`.
        static var childPrices: Int { Schema.firstPartTag + 9 }
    }

    /// The whole record.
    package let bytes: Bytes
    /// The listing's `ContentDigest`.
    let contentHash: UInt64
    package let position: Int
    package private(set) var terms = Terms()
    private(set) var taxRegion = 0
    private(set) var marketKey = Bytes.empty
    private var storedRules = Bytes.empty
    private var calendar = Bytes.empty
    /// Those after the calendar.
    private let pieces: TaggedMembers
    let members: TaggedMembers

    /// Reads the record that `storage` starts with.
    package init(startOf storage: Bytes) {
        var reader = ByteReader(storage)
        contentHash = reader.take(8).load(UInt64.self)
        position = reader.number()
        members = TaggedMembers(reader.run())
        bytes = storage.part(0..<reader.position)
        var rest = members
        while let member = rest.next() {
            if let run = member.run {
                if member.tag == Part.calendar {
                    calendar = run
                    break
                }
                if member.tag == Part.market { marketKey = run } else { storedRules = run }
            } else if member.tag == Part.taxRegion {
                taxRegion = member.number
            } else {
                terms.set(member.number, forTag: member.tag)
            }
        }
        pieces = rest
    }

    package var id: ListingID {
        let json = Bytes(rebasing: piece(Part.id).dropFirst(#""id":"#.utf8.count))
        guard json.first != UInt8(ascii: "\"") else { return .string(texts(tag: Part.id).first ?? "") }
        return .integer(Int64(json.string) ?? 0)
    }

    package var title: String { texts(tag: StandardField.title.tag).first ?? "" }

    /// The text, the label or the labels that it has for a field.
    package func texts(tag: Int) -> StoredText { StoredText(member: piece(tag)) }

    /// What `name` sorts by, in byte order. A listing with no title comes last, since UTF-8 never holds 0xFF.
    package var nameKey: [UInt8] {
        // Folding drops accents, so more is folded than is kept, but never all of a huge title.
        let title = title.prefix(bytes: 16 * Limits.nameSortBytes)
        return title.isEmpty ? [0xFF] : Array(Folding.fold(title).prefix(Limits.nameSortBytes))
    }

    var spans: SpanReader { SpanReader(calendar) }

    package var rules: ListedRules { storedRules.isEmpty ? ListedRules() : ListedRules(stored: storedRules) }

    /// Whether it has anything that a catalog of format 1 could not say.
    var needsFormat2: Bool {
        !marketKey.isEmpty || !storedRules.isEmpty || Self.format2Fields.contains { terms[$0] != nil }
            || spans.contains(where: \.needsFormat2)
    }

    /// The same for listings that are priced and booked alike.
    var tariffHash: UInt64 {
        let numbers = Self.tariffFields.reduce(UInt64(taxRegion)) { hash, field in
            (hash ^ hash >> 29 ^ UInt64(truncatingIfNeeded: terms[field] ?? .min)) &* 0x9E37_79B9_7F4A_7C15
        }
        return Hashing.hash(calendar, seed: Hashing.hash(storedRules, seed: numbers))
    }

    private static let format2Fields = StandardField.allCases.filter { $0.field.uses.contains(.sinceFormat2) }
    private static let tariffFields = StandardField.allCases.filter { !$0.field.uses.contains(.descriptive) }

    /// The part of the calendar that touches `days`.
    package func schedule(covering days: ClosedRange<CalendarDay>) -> Schedule {
        var covering: [CalendarEntry] = []
        for span in spans {
            guard span.start <= days.upperBound else { break }
            guard span.end > days.lowerBound else { continue }
            if covering.isEmpty { covering.reserveCapacity(8) }
            covering.append(span)
        }
        return Schedule(spans: covering)
    }

    /// Writes the published fields as members of the object that is open.
    /// - Parameter price: Already converted.
    /// - Parameter isComputed: Whether the caller will write a field of this name, in place of the source's.
    package func writeMembers(
        to json: inout JSONWriter, price: Int128, conversion: Conversion, isComputed: (ComputedField) -> Bool
    ) {
        for member in pieces {
            guard let piece = member.run else { return }
            switch member.tag {
            case Part.price:
                json.field("pricePerNight", conversion.decimal(price))
            case Part.amount:
                guard let field = StandardField(rawValue: Int(piece[0])), let amount = terms[field] else { continue }
                json.key(text: field.stringValue)
                json.value(conversion.decimal(converting: amount))
            case Part.childPrices:
                json.field("childPrices", rules: rules.childPrices) { json, band in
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

    private func piece(_ tag: Int) -> Bytes { pieces.first { $0.tag == tag }?.run ?? .empty }
}
