import StayModel
import StayRules
import StaySupport

/// Writes listings as `ListingRecord` reads them. Listings that mean the same get the same bytes.
struct RecordEncoder: ~Copyable {
    private let currency: Currency
    private let regions: TaxRegions
    private var content = ByteBuffer()
    private var piece = JSONWriter()

    init(currency: Currency, regions: TaxRegions) {
        self.currency = currency
        self.regions = regions
    }

    mutating func append(_ listing: Listing, to records: inout ByteBuffer) {
        content.removeAll()
        appendNumbers(of: listing)
        appendRun { $0.buffer.append(Schedule(listing.calendar)) }
        appendText(of: listing)
        content.withBytes { content in
            withBytes(of: Hashing.hash(content)) { records.append(contentsOf: $0) }
            records.append(number: listing.position)
            records.append(contentsOf: content)
        }
    }

    private mutating func appendNumbers(of listing: Listing) {
        let terms = listing.terms
        content.append(number: terms.pricePerNight)
        content.append(optionalNumber: terms.weekendPrice)
        content.append(optionalNumber: terms.cleaningFee)
        content.append(optionalNumber: terms.petFee)
        content.append(optionalNumber: terms.guestsIncluded)
        content.append(optionalNumber: terms.extraGuestFee)
        content.append(optionalNumber: terms.weeklyDiscount?.millionths)
        content.append(optionalNumber: terms.monthlyDiscount?.millionths)
        content.append(optionalNumber: terms.petsAllowed.map { $0 ? 1 : 0 })
        content.append(optionalNumber: terms.minNights)
        content.append(optionalNumber: terms.maxNights)
        content.append(optionalNumber: terms.bookableFrom.map { max(0, $0.number) })
        content.append(optionalNumber: terms.bookableUntil.map { max(0, $0.number) })
        content.append(optionalNumber: terms.advanceNoticeDays)
        content.append(number: listing.guests)
        content.append(optionalNumber: listing.bedrooms)
        content.append(optionalNumber: listing.rating?.millionths)
        content.append(optionalNumber: listing.reviewCount)
        content.append(optionalNumber: listing.location.map { $0.latitude + 90_000_000 })
        if let location = listing.location { content.append(number: location.longitude + 180_000_000) }
        content.append(number: regions.index(of: listing.taxRegion))
    }

    private mutating func appendText(of listing: Listing) {
        // A source's order of fields is no part of its data.
        let extras = listing.extras.sorted { $0.name < $1.name }
        func isReplaceable(_ extra: Listing.Extra) -> Bool { ListingRecord.ComputedField(rawValue: extra.name) != nil }

        appendRun { $0.value(listing.id) }
        appendRun { $0.value(listing.title) }
        appendRun { if let place = listing.place { $0.value(place) } }
        appendRun { if let category = listing.category { $0.value(category) } }
        appendRun { $0.array(of: listing.amenities) { json, amenity in json.value(amenity) } }
        appendRun { [currency] json in
            listing.writeDetails(to: &json, currency: currency)
            for extra in extras where !isReplaceable(extra) {
                json.key(text: extra.name)
                json.raw(extra.json)
            }
        }
        appendRun { json in
            for extra in extras where isReplaceable(extra) {
                json.buffer.append(string: extra.name)
                extra.json.withBytes { json.buffer.append(run: $0) }
            }
        }
    }

    private mutating func appendRun(_ write: (inout JSONWriter) -> Void) {
        piece.reset()
        write(&piece)
        content.append(number: piece.buffer.count)
        content.append(contentsOf: piece.buffer)
    }
}
