import StayModel
import StayRules
import StaySupport
import StaySystem

/// Writes listings as `ListingRecord` reads them. Listings that mean the same get the same bytes.
package struct RecordEncoder: ~Copyable {
    private typealias Part = ListingRecord.Part

    private let settings: CatalogSettings
    private let regions: TaxRegions
    private let variedTag: Int?
    /// By tag.
    private let fields: [Field]
    private var members = ByteBuffer()
    /// One member, until its length is known.
    private var member = ByteBuffer()
    private var numbers = GrowingColumn<(tag: Int, number: Int)>()
    private var schedule = Schedule()
    /// JSON members that are yet to be stored.
    private var piece = JSONWriter()

    package init(settings: CatalogSettings) {
        self.settings = settings
        regions = TaxRegions(settings)
        variedTag = settings.varyBy.flatMap(settings.schema.field(named:))?.tag
        let unused = repeatElement(Schema.standard[0], count: Schema.firstDeclaredTag - Schema.standard.count)
        fields = Schema.standard + unused + settings.schema.declared
    }

    package mutating func append(_ listing: Listing, to records: inout ByteBuffer) {
        let region = regions.index(of: listing[text: .taxRegion])
        encodeMembers(of: listing, taxRegion: region, currency: listing.currency ?? settings.currency)
        members.withBytes { records.append(recordOf: $0, at: listing.position) }
    }

    /// Leaves them in `members`.
    /// - Parameter taxRegion: Nil for a room type or a rate plan.
    private mutating func encodeMembers(of listing: Listing, taxRegion: Int?, currency: Currency) {
        let isHotel = taxRegion != nil && (listing.hasLayers || listing.isAdjusted)
        let hotel = isHotel || taxRegion == nil ? hotelMembers(of: listing, currency: currency) : []

        members.removeAll()
        appendTerms(of: listing, taxRegion: taxRegion)
        if taxRegion != nil, let market = listing.marketKey(in: settings) {
            members.append(tag: Part.market, text: market)
        }
        if !listing.rules.isEmpty { members.append(tag: Part.rules, nesting: listing.rules.append) }
        if isHotel || !hotel.isEmpty { hotel.withBytes { members.append(tag: Part.hotel, run: $0) } }
        if listing.hasBook || listing.hasUnratedNights {
            member.removeAll()
            member.append(bookOf: listing, isRoomType: taxRegion == nil)
            if member.count > 0 { member.withBytes { members.append(tag: Part.book, run: $0) } }
        }
        members.append(questions: listing.questions)
        encode(calendar: listing.questions.isEmpty ? listing.calendar : listing.calendar + [.blockedForever])
        member.withBytes { members.append(tag: Part.calendar, run: $0) }
        appendJSON(of: listing, isHotel: isHotel, currency: currency)
        appendExtras(of: listing, isListing: taxRegion != nil)
        appendTexts(of: listing)
        for index in listing.entries.indices where listing.entries[index].tag >= Schema.firstDeclaredTag {
            members.append(tag: listing.entries[index].tag, number: listing.entries[index].value.scalar)
        }
        members.append(tag: Part.group, number: variedTag.flatMap { listing[tag: $0]?.groupHash })
    }

    private mutating func appendTerms(of listing: Listing, taxRegion: Int?) {
        numbers.removeAll()
        listing.addTerms(to: &numbers)
        if let taxRegion { numbers.append((Part.terms, taxRegion)) }
        member.removeAll()
        Terms.write(numbers.all.readOnly, to: &member)
        member.withBytes { members.append(tag: Part.terms, run: $0) }
    }

    /// Leaves it in `member`.
    private mutating func encode(calendar: [CalendarEntry]) {
        schedule.settle(calendar)
        member.removeAll()
        member.append(spans: schedule.spans)
    }

    private mutating func appendTexts(of listing: Listing) {
        func append(_ translations: [Listing.Translation], to texts: inout ByteBuffer) {
            for translation in translations {
                texts.append(tag: 0, text: translation.language)
                texts.append(tag: 1, text: translation.text)
            }
        }
        if !listing.titles.isEmpty || !listing.amenityNames.isEmpty {
            members.append(tag: Part.titles) { all in
                append(listing.titles, to: &all)
                for (usual, names) in listing.amenityNames.sorted(by: { $0.key < $1.key }) {
                    all.append(tag: RecordPieces.amenityTag) { texts in
                        texts.append(tag: 1, text: usual)
                        append(names, to: &texts)
                    }
                }
            }
        }
        guard !listing.areas.isEmpty else { return }
        members.append(tag: Part.areas) { texts in
            for (area, text) in listing.sortedAreas { texts.append(tag: Int(area.rawValue), text: text) }
        }
    }

    /// It overwrites every buffer, so it comes before the listing's own members.
    private mutating func hotelMembers(of listing: Listing, currency: Currency) -> [UInt8] {
        typealias Tag = HotelMembers.Tag
        var hotel = ByteBuffer(capacity: 0)
        listing.coveredRooms?.map(UInt8.init).withBytes { hotel.append(tag: Tag.coveredRooms.rawValue, run: $0) }
        if !listing.planCalendars.isEmpty {
            hotel.append(tag: Tag.planCalendars.rawValue) { calendars in
                for (plan, entries) in listing.planCalendars.sorted(by: { $0.key < $1.key }) {
                    encode(calendar: entries)
                    member.withBytes { calendars.append(tag: plan, run: $0) }
                }
            }
        }
        func append(_ layers: [Listing], as tag: Tag) {
            for layer in layers {
                encodeMembers(of: layer, taxRegion: nil, currency: currency)
                members.withBytes { hotel.append(tag: tag.rawValue, run: $0) }
            }
        }
        append(listing.ratePlans, as: .ratePlan)
        append(listing.roomTypes, as: .roomType)
        return hotel.bytes
    }

    private mutating func appendJSON(of listing: Listing, isHotel: Bool, currency: Currency) {
        piece.field(storedID: listing.id)
        storePiece(as: Part.id)
        if isHotel, listing[.pricePerNight] == nil { storePiece(as: Part.price) }
        let converts = settings.exchangeRates != nil
        for entry in listing.entries {
            let field = fields[entry.tag]
            if entry.tag == StandardField.pricePerNight.tag {
                storeShown()
                storePiece(as: Part.price)
            } else if isHotel, entry.tag == StandardField.guests.tag {
                storeShown()
                storePiece(as: Part.guests)
            } else if converts, field.type.isAmount {
                storeShown()
                withBytes(of: UInt8(entry.tag)) { members.append(tag: Part.amount, run: $0) }
            } else if case .scalar = entry.value {
                field.write(entry.value, to: &piece, currency: currency)
            } else if field.isPublished {
                storeShown()
                field.write(entry.value, to: &piece, currency: currency)
                storePiece(as: entry.tag)
            }
        }
        if !listing.rules.childPrices.isEmpty {
            storeShown()
            storePiece(as: Part.childPrices)
        }
    }

    private mutating func appendExtras(of listing: Listing, isListing: Bool) {
        guard !listing.extras.isEmpty else { return storeShown() }
        var extras = listing.extras
        if isListing, !settings.boosts.isEmpty { extras.removeAll { $0.name == "boosts" } }
        if listing.hasLayers { extras.removeAll { $0.name == "offers" } }
        // A source's order of fields is no part of its data.
        extras.sort { $0.name < $1.name }
        for extra in extras where !extra.isReplaceable { piece.field(extra) }
        storeShown()
        for extra in extras where extra.isReplaceable {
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

extension ByteBuffer {
    /// The hash leaves out the position, which depends on how the listing was loaded.
    mutating func append(recordOf members: Bytes, at position: Int) {
        append(value: Hashing.hash(members))
        append(number: position)
        append(run: members)
    }

    /// Writes nothing for none.
    mutating func append(questions: [String]) {
        guard !questions.isEmpty else { return }
        append(tag: ListingRecord.Part.questions) { texts in
            for subject in Set(questions).sorted() { texts.append(tag: 0, text: subject) }
        }
    }
}

extension Listing {
    fileprivate var isAdjusted: Bool { self[.adjustPercent] ?? 0 != 0 || self[.adjustPerNight] ?? 0 != 0 }

    /// As `ListingRecord.marketKey`.
    fileprivate func marketKey(in settings: CatalogSettings) -> String? {
        let code = currency == settings.currency ? nil : currency?.code
        let zone = self[text: .timeZone].flatMap { $0 == settings.timeZone?.name ? nil : $0 }
        return code == nil && zone == nil ? nil : "\(code ?? "") \(zone ?? "")"
    }

    fileprivate var sortedAreas: [(key: SearchedField, value: String)] {
        areas.sorted { $0.key.rawValue < $1.key.rawValue }
    }
}

extension FieldValue {
    /// Above zero, and equal for values that a filter takes as equal. Nil for a blank.
    fileprivate var groupHash: Int? {
        let key: [UInt8] =
            switch self {
            case .scalar(let number): Array(String(number).utf8)
            case .text(let text): Folding.label(text)
            case .list: []
            }
        return key.isEmpty ? nil : Int(Hashing.hash(key) >> 2 | 1)
    }
}

extension Listing.Extra {
    fileprivate var isReplaceable: Bool { ComputedField(rawValue: name) != nil }
}
