import StayModel
import StayRules
import StaySupport

/// The members of a `ListingRecord` after its calendar. They name the listing, and can be had without its numbers.
package struct RecordPieces {
    private typealias Part = ListingRecord.Part

    let members: TaggedMembers

    /// Empty if there is none.
    subscript(tag: Int) -> Bytes { members.first { $0.tag == tag }?.run ?? .empty }

    package var id: ListingID {
        let json = self[Part.id]
        let value = json.part(min(json.count, #""id":"#.utf8.count)..<json.count)
        guard value.first != UInt8(ascii: "\"") else { return .string(texts(tag: Part.id).first ?? "") }
        let magnitude = value.reduce(Int64.zero) { $1.isDigit ? $0 &* 10 &+ Int64($1 & 15) : $0 }
        return .integer(value.first == UInt8(ascii: "-") ? 0 &- magnitude : magnitude)
    }

    package var title: String { texts(tag: StandardField.title.tag).first ?? "" }

    /// Its usual title, if it has none in this language.
    package func title(in language: LanguageTag?) -> String { language?.choose(among: translations) ?? title }

    static var amenityTag: Int { 2 }

    var hasTranslations: Bool { !self[Part.titles].isEmpty }

    var translations: [Listing.Translation] {
        Self.translations(TaggedMembers(self[Part.titles]).filter { $0.tag != Self.amenityTag }.map(\.text)[...])
    }

    /// Of the amenities that are given by language.
    package var amenityNames: [(usual: String, names: [Listing.Translation])] {
        TaggedMembers(self[Part.titles]).filter { $0.tag == Self.amenityTag }.map { amenity in
            let texts = TaggedMembers(amenity.run ?? .empty).map(\.text)
            return (texts.first ?? "", Self.translations(texts.dropFirst()))
        }
    }

    private static func translations(_ texts: ArraySlice<String>) -> [Listing.Translation] {
        stride(from: texts.startIndex + 1, to: texts.endIndex, by: 2).map {
            Listing.Translation(language: texts[$0 - 1], text: texts[$0])
        }
    }

    /// What `name` sorts by, in byte order. A listing with no title comes last, since UTF-8 never holds 0xFF.
    package var nameKey: [UInt8] {
        var key: [UInt8] = []
        makeNameKey(in: &key)
        return key
    }

    /// Replaces what `key` holds.
    package func makeNameKey(in key: inout [UInt8]) {
        key.removeAll(keepingCapacity: true)
        var isTitled = false
        texts(tag: StandardField.title.tag).forEachText { title in
            // Folding drops accents, so more is folded than is kept, but never all of a huge title.
            Folding.fold(title.part(0..<min(title.count, 16 * NameOrder.comparedBytes)), into: &key)
            isTitled = !title.isEmpty
        }
        key = isTitled ? NameOrder.key(of: key) : [0xFF]
    }

    func texts(tag: Int) -> StoredText { StoredText(member: self[tag]) }

    /// - Parameter stored: Its own member. With fewer than 16 digits it cannot be a large integer.
    @inline(__always)
    func write(id stored: Bytes, to json: inout JSONWriter) {
        let mayBeLarge = stored.count >= #""id":"#.utf8.count + 16 && stored[stored.count - 1].isDigit
        if mayBeLarge { json.field("id", id) } else { json.raw(stored) }
    }

    package func writeIDAndTitle(to json: inout JSONWriter, language: LanguageTag?) {
        // The id is stored first, so one pass finds both.
        var rest = members
        write(id: rest.next()?.run ?? .empty, to: &json)
        let title = rest.first { $0.tag == StandardField.title.tag }?.run ?? .empty
        if title.isEmpty || (language != nil && hasTranslations) {
            json.field("title", self.title(in: language))
        } else {
            json.raw(title)
        }
    }
}

extension RecordPieces {
    /// Those of the record that `storage` starts with.
    package init(ofRecordAtStartOf storage: Bytes) {
        var reader = ByteReader(storage)
        _ = reader.take(8)
        _ = reader.number()
        var rest = TaggedMembers(reader.run())
        while let member = rest.next(), member.tag != Part.calendar {}
        members = rest
    }
}
