import StayIndex
import StayModel
import StayPricing
import StayRecords
import StayRules
import StaySearch
import StaySupport

/// Writes listings as a response shows them: their stored JSON, with what the query makes of it.
final class ListingView {
    /// What a route knows of a listing beside its offers.
    struct Remarks {
        /// Of a hotel that has no offers for the party.
        var lowestPrice: Money?
        var boosts: [String] = []
        var score: Int?
        var scoreParts: ScoreParts?
        var obstacles: [Obstacle]?
        /// For a listing that is not on a page, which would give the currency.
        var showsCurrency = false
    }

    private let presentation: Presentation
    private let origin: Coordinate?
    private let showsShortestStay, showsParties: Bool
    /// With their quotes and colons. Empty for all.
    private let wantedKeys: [[UInt8]]
    private let quotes = QuoteView()
    /// Those of the listing at hand, one for each room. Empty for a hotel that has none for the party.
    private var offers: [QuotedOffer] = []

    init(for filter: Filter, presentation: Presentation) {
        self.presentation = presentation
        origin = filter.near
        showsShortestStay = presentation.hasHeadline && filter.dateRange == nil
        showsParties = filter.rooms != nil
        // A paid position is always labelled.
        let names =
            presentation.fields.isEmpty && presentation.looseFields.isEmpty ? [] : presentation.fields + ["boosts"]
        wantedKeys = names.map { name in JSONWriter.bytes { $0.key(text: name) } }
    }

    func writeMembers(of hit: Hit, _ remarks: Remarks, to json: inout JSONWriter) throws {
        offers.removeAll(keepingCapacity: true)
        let record = hit.record
        try hit.forEachOffer(of: record) { offers.append($0) }
        writeWantedMembers(of: hit.listing, record, by: hit.conversion, remarks, to: &json)
    }

    func writeMembers(
        of listing: StoredListing, offers: [QuotedOffer], by conversion: Conversion, _ remarks: Remarks,
        to json: inout JSONWriter
    ) {
        self.offers = offers
        writeWantedMembers(of: listing, listing.record, by: conversion, remarks, to: &json)
    }

    func writeMembers(of offer: QuotedOffer, by conversion: Conversion, to json: inout JSONWriter) {
        func write(_ name: StaticString, _ layer: ListingRecord?) {
            guard let layer else { return }
            let price = conversion.convert(price: layer.terms.pricePerNight, ofListingAt: layer.terms.pricePerNight)
            json.key(name)
            json.object {
                layer.writeMembers(to: &$0, price: price, conversion: conversion, language: presentation.language) {
                    $0 == .currency
                }
            }
        }
        write("roomType", offer.offer.roomType)
        write("ratePlan", offer.offer.ratePlan)
        if showsParties { json.fields(of: offer.party) }
        json.field("roomsLeft", offer.pricedStay.map { Int($0.rooms.ofPlan) })
        quotes.write("quote", of: [offer], by: conversion, to: &json)
    }

    private func writeWantedMembers(
        of listing: StoredListing, _ record: ListingRecord, by conversion: Conversion, _ remarks: Remarks,
        to json: inout JSONWriter
    ) {
        guard !wantedKeys.isEmpty else {
            return writeAllMembers(of: listing, record, by: conversion, remarks, to: &json)
        }
        JSONWriter.bytes(capacity: 2_048) { writeAllMembers(of: listing, record, by: conversion, remarks, to: &$0) }
            .withBytes {
                all in
                Presentation.forEachMember(of: all) { member in
                    if wantedKeys.contains(where: member.starts) || presentation.looselyNames(member) {
                        json.raw(member)
                    }
                }
            }
    }

    private func writeAllMembers(
        of listing: StoredListing, _ record: ListingRecord, by conversion: Conversion, _ remarks: Remarks,
        to json: inout JSONWriter
    ) {
        let meters = origin.flatMap { record.terms.location?.meters(from: $0) }
        // The source's own would mislabel converted amounts.
        let showsCurrency = remarks.showsCurrency || conversion.changesAmounts
        var price = remarks.lowestPrice.map { conversion.convert(price: $0, ofListingAt: $0) } ?? 0
        var guests = 0
        let offers = offers
        let rooms = offers.span
        for index in rooms.indices {
            price += rooms[index].price(by: conversion)
            guests += rooms[index].offer.terms.guests
        }
        record.writeMembers(
            to: &json, price: price, guests: offers.isEmpty ? nil : guests, conversion: conversion,
            language: presentation.language
        ) { field in
            switch field {
            case .quote, .unavailable: offers.first?.pricedStay != nil || remarks.obstacles != nil
            case .score: remarks.score != nil
            case .scoreParts: remarks.scoreParts != nil
            case .distanceKm: meters != nil
            case .currency: showsCurrency
            }
        }
        if record.isHotel, offers.first?.offer.key != Offer.Key() {
            json.key("offers")
            let start = json.buffer.count
            json.array(of: offers) { json, offer in
                // Any answer that shows these is then refused.
                guard json.buffer.count - start <= AnswerLimit.bytes else { return }
                json.object { writeMembers(of: offer, by: conversion, to: &$0) }
            }
        }
        json.field("distanceKm", meters.map { FixedPoint($0, fractionDigits: 3) })
        json.field("score", remarks.score.map(ScoreParts.points))
        if remarks.scoreParts != nil { remarks.scoreParts?.write(to: &json) }
        json.field("boosts", rules: remarks.boosts) { json, name in json.value(name) }
        if showsShortestStay {
            quotes.write(
                "shortestStay", of: listing.shortestStays(of: offers), by: conversion, to: &json)
        }
        quotes.write("quote", of: offers, by: conversion, to: &json)
        json.field(unavailable: remarks.obstacles)
        if showsCurrency { json.field("currency", conversion.target.code) }
    }
}

extension ScoreParts {
    fileprivate static func points(_ units: Int) -> FixedPoint {
        FixedPoint(units, fractionDigits: Scoring.fractionDigits)
    }

    fileprivate func write(to json: inout JSONWriter) {
        json.key("scoreParts")
        json.object { json in
            json.field("rating", Self.points(rating))
            json.field("popularity", Self.points(popularity))
            json.field("value", Self.points(value))
            json.field("proximity", proximity.map(Self.points))
            json.field("text", text.map(Self.points))
            for boost in boosts {
                json.key(text: "boost:" + boost.name)
                json.value(Self.points(boost.units))
            }
        }
    }
}

extension JSONWriter {
    /// Who sleeps in one room.
    mutating func fields(of party: Party) {
        field("occupancy", party.occupancy?.description)
        field("adults", party.adults)
        field("children", party.children)
    }

    mutating func field(unavailable obstacles: [Obstacle]?) {
        guard let obstacles else { return }
        key("unavailable")
        array(of: obstacles) { json, obstacle in json.value(obstacle.rawValue) }
    }

    /// Writes the member only if some were ignored.
    mutating func field(ignoredParameters names: [String]) {
        guard !names.isEmpty else { return }
        key("ignoredParameters")
        array(of: names) { json, name in json.value(name) }
    }
}
