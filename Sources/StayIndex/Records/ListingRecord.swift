import StayModel
import StayRules
import StaySupport

/// One listing's stored bytes, which `RecordEncoder` wrote. They hold all of the listing and nothing of its segment,
/// so segments merge by copying records. A record is valid while its segment is alive.
package struct ListingRecord {
    /// Names that a response may compute. A source's field of such a name is kept apart, to be left out then.
    package enum ComputedField: String, CaseIterable {
        case quote, score, scoreParts, distanceKm, unavailable, currency
    }

    /// The whole record.
    let bytes: Bytes
    /// Of everything but `position`.
    let contentHash: UInt64
    package let position: Int
    package let terms: Terms
    package let guests: Int
    let bedrooms: Int?
    package let rating: Rating?
    package let reviewCount: Int?
    package let location: Location?
    /// An index into `TaxRegions`.
    let taxRegion: Int
    /// JSON values, empty when absent.
    package let idJSON, titleJSON, placeJSON, categoryJSON, amenitiesJSON: Bytes
    /// The other JSON members, but for `pricePerNight` and the replaceable ones.
    package let detailsJSON: Bytes
    private let replaceable: Bytes
    private let calendar: Bytes

    /// Reads the record that `storage` starts with.
    init(startOf storage: Bytes) {
        var reader = ByteReader(storage)
        contentHash = reader.take(8).load(UInt64.self)
        position = reader.number()
        var terms = Terms(pricePerNight: reader.number())
        terms.weekendPrice = reader.optionalNumber()
        terms.cleaningFee = reader.optionalNumber()
        terms.petFee = reader.optionalNumber()
        terms.guestsIncluded = reader.optionalNumber()
        terms.extraGuestFee = reader.optionalNumber()
        terms.weeklyDiscount = reader.optionalNumber().map(Percent.init(millionths:))
        terms.monthlyDiscount = reader.optionalNumber().map(Percent.init(millionths:))
        terms.petsAllowed = reader.optionalNumber().map { $0 != 0 }
        terms.minNights = reader.optionalNumber()
        terms.maxNights = reader.optionalNumber()
        terms.bookableFrom = reader.optionalNumber().map(CalendarDay.init(number:))
        terms.bookableUntil = reader.optionalNumber().map(CalendarDay.init(number:))
        terms.advanceNoticeDays = reader.optionalNumber()
        self.terms = terms
        guests = reader.number()
        bedrooms = reader.optionalNumber()
        rating = reader.optionalNumber().map(Rating.init(millionths:))
        reviewCount = reader.optionalNumber()
        location = reader.optionalNumber().map {
            Location(latitude: $0 &- 90_000_000, longitude: reader.number() &- 180_000_000)
        }
        taxRegion = reader.number()
        calendar = reader.run()
        idJSON = reader.run()
        titleJSON = reader.run()
        placeJSON = reader.run()
        categoryJSON = reader.run()
        amenitiesJSON = reader.run()
        detailsJSON = reader.run()
        replaceable = reader.run()
        bytes = Bytes(rebasing: storage[..<reader.position])
    }

    package var id: ListingID {
        idJSON.first == UInt8(ascii: "\"")
            ? .string(StoredText.first(in: idJSON) ?? "")
            : .integer(Int64(String(decoding: idJSON, as: UTF8.self)) ?? 0)
    }

    package var title: String { StoredText.first(in: titleJSON) ?? "" }
    package var place: String? { StoredText.first(in: placeJSON) }
    package var category: String? { StoredText.first(in: categoryJSON) }
    package var amenities: [String] { Array(StoredText(json: amenitiesJSON)) }

    /// What `name` sorts by, in byte order. A listing with no title comes last, since UTF-8 never holds 0xFF.
    package var nameKey: [UInt8] { Self.nameKey(of: title) }

    static func nameKey(of title: String) -> [UInt8] {
        title.isEmpty ? [0xFF] : Array(Folding.fold(title).prefix(Limits.nameSortBytes))
    }

    var spans: SpanReader { SpanReader(calendar) }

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

    /// Gives each of the source's fields that has a computed field's name, with its JSON value.
    package func forEachReplaceableField(_ body: (ComputedField, Bytes) -> Void) {
        var reader = ByteReader(replaceable)
        while !reader.isAtEnd {
            let name = reader.string()
            let json = reader.run()
            if let field = ComputedField(rawValue: name) { body(field, json) }
        }
    }
}
