import StayModel
import StayRules
import StaySupport

/// Writes listings as `ListingRecord` reads them. Listings that mean the same get the same bytes.
struct RecordEncoder: ~Copyable {
    private typealias Part = ListingRecord.Part

    private let settings: CatalogSettings
    private let regions: TaxRegions
    private var digest: ContentDigest
    private var members = ByteBuffer()
    private var calendar = ByteBuffer()
    /// The members that only some listings have, which come before the calendar.
    private var extensions = ByteBuffer()
    /// JSON members that are yet to be stored.
    private var piece = JSONWriter()

    init(settings: CatalogSettings) {
        self.settings = settings
        regions = TaxRegions(settings)
        digest = ContentDigest(settings: settings)
    }

    mutating func append(_ listing: Listing, to records: inout ByteBuffer) {
        var listing = listing
        // A source's order of fields is no part of its data.
        listing.extras.sort { $0.name < $1.name }
        let region = regions.index(of: listing[text: .taxRegion])
        calendar.removeAll()
        calendar.append(Schedule(listing.calendar))

        extensions.removeAll()
        if case let market = Market.key(of: listing, in: settings), !market.isEmpty {
            extensions.append(tag: Part.market, text: market)
        }
        if !listing.rules.isEmpty { extensions.append(tag: Part.rules, nesting: listing.rules.append) }

        members.removeAll()
        appendScalars(of: listing, tags: 0..<Schema.firstPartTag)
        members.append(tag: Part.taxRegion, number: region)
        extensions.withBytes { members.append(contentsOf: $0) }
        calendar.withBytes { members.append(tag: Part.calendar, run: $0) }
        appendJSON(of: listing)
        appendScalars(of: listing, tags: Schema.firstDeclaredTag..<settings.schema.tagCount)

        var hash = calendar.withBytes { digest.hash(of: listing, taxRegion: region, calendar: $0) }
        if extensions.count > 0 { hash = extensions.withBytes { Hashing.hash($0, seed: hash) } }
        withBytes(of: hash) { records.append(contentsOf: $0) }
        records.append(number: listing.position)
        members.withBytes { records.append(run: $0) }
    }

    private mutating func appendScalars(of listing: Listing, tags: Range<Int>) {
        for entry in listing.entries where tags.contains(entry.tag) {
            if case .scalar(let number) = entry.value { members.append(tag: entry.tag, number: number) }
        }
    }

    private mutating func appendJSON(of listing: Listing) {
        let currency = listing.currency ?? settings.currency
        piece.field("id", listing.id)
        storePiece(as: Part.id)
        for entry in listing.entries {
            if entry.tag == StandardField.pricePerNight.tag {
                storeShown()
                storePiece(as: Part.price)
            } else if settings.exchangeRates != nil, settings.schema[tag: entry.tag].type == .number(.money) {
                storeShown()
                [UInt8(entry.tag)].withBytes { members.append(tag: Part.amount, run: $0) }
            } else if case .scalar = entry.value {
                piece.field(entry, schema: settings.schema, currency: currency)
            } else {
                storeShown()
                piece.field(entry, schema: settings.schema, currency: currency)
                storePiece(as: entry.tag)
            }
        }
        if !listing.rules.childPrices.isEmpty {
            storeShown()
            storePiece(as: Part.childPrices)
        }
        for extra in listing.extras where !extra.isReplaceable { piece.field(extra) }
        storeShown()
        for extra in listing.extras where extra.isReplaceable {
            piece.field(extra)
            storePiece(as: Part.replaceable)
        }
    }

    private mutating func storeShown() {
        if piece.buffer.count > 0 { storePiece(as: Part.shown) }
    }

    private mutating func storePiece(as tag: Int) {
        piece.buffer.withBytes { members.append(tag: tag, run: $0) }
        piece.reset()
    }
}

extension Listing.Extra {
    var isReplaceable: Bool { ComputedField(rawValue: name) != nil }
}
