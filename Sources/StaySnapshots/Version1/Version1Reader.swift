import StayFormats
import StayIndex
import StayModel
import StayRecords
import StayRules
import StaySupport

/// Reads the catalog out of a snapshot of format 1, whose records and settings are positional. Its index is not used.
///
/// What it reads was fixed by the first release, so nothing here follows the schema.
struct Version1Reader {
    /// The numbers that open a record, in order.
    private static let numbers: [StandardField] = [
        .pricePerNight, .weekendPrice, .cleaningFee, .petFee, .guestsIncluded, .extraGuestFee, .weeklyDiscountPercent,
        .monthlyDiscountPercent, .petsAllowed, .minNights, .maxNights, .bookableFrom, .bookableUntil,
        .advanceNoticeDays, .guests, .bedrooms, .rating, .reviewCount,
    ]
    /// The standard fields among a record's other JSON. The rest of that is the owner's.
    private static let details = Set(
        """
        guests bedrooms rating reviewCount latitude longitude weekendPrice cleaningFee petFee guestsIncluded \
        extraGuestFee weeklyDiscountPercent monthlyDiscountPercent petsAllowed minNights maxNights bookableFrom \
        bookableUntil advanceNoticeDays
        """.split(separator: " ").map(String.init))

    private let parser = JSONParser()

    /// - Precondition: The sections have been verified.
    static func segment(from sections: Sections) throws(SnapshotError.Cause) -> Segment {
        let builder = SegmentBuilder(settings: try settings(in: sections.bytes("settings")))
        let reader = Version1Reader()
        try sections.forEachRecord(startingAt: "occupied") { record throws(SnapshotError.Cause) in
            builder.add(try reader.listing(startOf: record))
        }
        return builder.finish()
    }

    private func listing(startOf storage: Bytes) throws(SnapshotError.Cause) -> Listing {
        var reader = ByteReader(storage)
        _ = reader.take(8)  // The hash, which is worked out again.
        var listing = Listing(id: 0, position: reader.number(), pricePerNight: 1)
        for field in Self.numbers {
            listing[field] = field == .pricePerNight || field == .guests ? reader.number() : reader.optionalNumber()
        }
        listing.location = reader.optionalNumber().map {
            Location(latitude: $0 &- 90_000_000, longitude: reader.number() &- 180_000_000)
        }
        _ = reader.number()  // The tax region's index. Its name is among the details.
        listing.calendar = Array(SpanReader(unmarked: reader.run()))
        let id = reader.run()
        listing.id = StoredText(json: id).first.map(ListingID.string) ?? .integer(Int64(id.string) ?? 0)
        for field in [StandardField.title, .place, .category] {
            listing[text: field] = StoredText(json: reader.run()).first
        }
        listing.amenities = Array(StoredText(json: reader.run()))
        try addDetails(reader.run(), to: &listing)
        var replaceable = ByteReader(reader.run())
        while !replaceable.isAtEnd {
            listing.extras.append(Listing.Extra(name: replaceable.string(), json: replaceable.run().array))
        }
        guard !reader.isOverrun else { throw .damaged("a record is unreadable") }
        return listing
    }

    private func addDetails(_ members: Bytes, to listing: inout Listing) throws(SnapshotError.Cause) {
        guard let object = try? (Array("{".utf8) + members + "}".utf8).withBytes(parser.parse) else {
            throw .damaged("a record is unreadable")
        }
        for member in object.children {
            switch member.key.string {
            case "taxRegion": listing[text: .taxRegion] = member.text.string
            case "active": listing[flag: .active] = member.kind == .true
            case let name where !Self.details.contains(name):
                listing.extras.append(Listing.Extra(name: name, json: member.json))
                if member.kind == .string,
                    let area = SearchedField(areaKey: String(decoding: Folding.label(name), as: UTF8.self))
                {
                    listing.areas[area] = member.text.string
                }
            default: break
            }
        }
    }

    private static func settings(in bytes: Bytes) throws(SnapshotError.Cause) -> CatalogSettings {
        var reader = ByteReader(bytes)
        var settings = CatalogSettings()
        settings.currency = try Currency(stored: reader.string())
        settings.timeZone = try TimeZoneRules.stored(reader.string())
        settings.serviceFee = Percent(millionths: reader.number())
        settings.ratingScale = reader.optionalNumber().map(Rating.init(millionths:))
        settings.blurMeters = reader.number()
        for (_, part) in RankingWeights.parts.prefix(5) {
            settings.ranking[keyPath: part] = Double(bitPattern: UInt64(truncatingIfNeeded: reader.number()))
        }
        while !reader.isAtEnd, !reader.isOverrun {
            let region = reader.string()
            settings.taxes[region] = (0..<reader.number().clamped(to: 0...Limits.maxTaxRules)).map { _ in
                Surcharge(
                    name: reader.string(), charge: Surcharge.Charge(kind: reader.number(), amount: reader.number()),
                    maxNights: reader.optionalNumber(), adultsOnly: reader.byte() != 0,
                    exemptFromNights: reader.optionalNumber())
            }
        }
        guard !reader.isOverrun else { throw .damaged("its settings are unreadable") }
        return settings
    }
}
