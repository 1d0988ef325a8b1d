import StayRules
import StaySupport

/// The hashes that add up to `catalogVersion`.
///
/// The same catalog has the same version in every release, so what is hashed is fixed: it is the layout of the first
/// snapshot format, whatever is stored today. Any further field is covered, as part of the listing's other JSON.
package struct ContentDigest: ~Copyable {
    /// The numbers that open that layout, in its order.
    package static let numbers: [StandardField] = [
        .pricePerNight, .weekendPrice, .cleaningFee, .petFee, .guestsIncluded, .extraGuestFee, .weeklyDiscountPercent,
        .monthlyDiscountPercent, .petsAllowed, .minNights, .maxNights, .bookableFrom, .bookableUntil,
        .advanceNoticeDays, .guests, .bedrooms, .rating, .reviewCount,
    ]
    /// The fields that then have a run each.
    private static let texts: [StandardField] = [.title, .place, .category, .amenities]

    private let settings: CatalogSettings
    private var content = ByteBuffer()
    private var json = JSONWriter()

    init(settings: CatalogSettings) {
        self.settings = settings
    }

    /// - Precondition: The extras are in the order of their names.
    mutating func hash(of listing: Listing, taxRegion: Int, calendar: Bytes) -> UInt64 {
        content.removeAll()
        appendNumbers(of: listing)
        content.append(number: taxRegion)
        content.append(run: calendar)
        appendRun { $0.value(listing.id) }
        let settings = settings
        for field in Self.texts {
            appendRun { json in
                if let value = listing[tag: field.tag] {
                    FieldType.text.write(value, to: &json, currency: settings.currency)
                }
            }
        }
        appendRun { json in
            for entry in listing.entries where entry.tag > StandardField.amenities.tag {
                json.field(entry, schema: settings.schema, currency: listing.currency ?? settings.currency)
            }
            for extra in listing.extras where !extra.isReplaceable { json.field(extra) }
        }
        appendRun { json in
            for extra in listing.extras where extra.isReplaceable {
                json.buffer.append(string: extra.name)
                extra.json.withBytes { json.buffer.append(run: $0) }
            }
        }
        return content.withBytes { Hashing.hash($0) }
    }

    private mutating func appendNumbers(of listing: Listing) {
        let terms = listing.terms
        for field in Self.numbers {
            let number = terms[field].map { max(0, $0) }
            if field == .pricePerNight || field == .guests {
                content.append(number: number ?? 0)
            } else {
                content.append(optionalNumber: number)
            }
        }
        content.append(optionalNumber: terms.location.map { $0.latitude + 90_000_000 })
        if let location = terms.location { content.append(number: location.longitude + 180_000_000) }
    }

    private mutating func appendRun(_ write: (inout JSONWriter) -> Void) {
        json.reset()
        write(&json)
        json.buffer.withBytes { content.append(run: $0) }
    }

    /// Without the exchange rates, which a snapshot adds.
    static func hash(of settings: CatalogSettings) -> UInt64 {
        var buffer = ByteBuffer()
        buffer.append(string: settings.currency.code)
        buffer.append(string: settings.timeZone?.name ?? "")
        buffer.append(number: settings.serviceFee.millionths)
        buffer.append(optionalNumber: settings.ratingScale?.millionths)
        buffer.append(number: settings.blurMeters)
        for (_, part) in RankingWeights.parts { buffer.append(varint: settings.ranking[keyPath: part].bitPattern) }
        for (region, rules) in settings.taxes.sorted(by: { $0.key < $1.key }) {
            buffer.append(string: region)
            buffer.append(number: rules.count)
            for rule in rules {
                buffer.append(string: rule.name)
                buffer.append(number: rule.charge.stored.kind)
                buffer.append(number: rule.charge.stored.amount)
                buffer.append(optionalNumber: rule.maxNights)
                buffer.append(rule.adultsOnly ? 1 : 0)
                buffer.append(optionalNumber: rule.exemptFromNights)
                if rule.fromAge != nil || rule.currency != nil { rule.append(to: &buffer) }
            }
        }
        for field in settings.schema.declaredAttributes { buffer.append(string: "\(field.name):\(field.type.name)") }
        buffer.append(contentsOf: settings.encodedRules + settings.encodedSearchRules)
        if settings.statesFormat2, !settings.needsFormat2 { buffer.append(number: 2) }
        return buffer.withBytes { Hashing.hash($0) }
    }
}
