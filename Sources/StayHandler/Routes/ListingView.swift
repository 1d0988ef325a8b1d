import StayIndex
import StayModel
import StayRules
import StaySupport

/// A listing as a response shows it: its stored JSON, with what the query makes of it.
struct ListingView {
    let record: ListingRecord
    private let conversion: Conversion
    private let meters: Int?
    var pricedStay: PricedStay?
    var score: Int?
    var scoreParts: ScoreParts?
    var obstacles: [Obstacle]?
    /// For a listing that is not on a page, which would give the currency.
    var showsCurrency = false

    init(_ record: ListingRecord, conversion: Conversion, origin: Coordinate?) {
        self.record = record
        self.conversion = conversion
        meters = origin.flatMap { record.terms.location?.meters(from: $0) }
    }

    func writeMembers(to json: inout JSONWriter) {
        let own = record.terms.pricePerNight
        let price = conversion.convert(price: pricedStay?.pricePerNight ?? own, ofListingAt: own)
        record.writeMembers(to: &json, price: price, conversion: conversion, isComputed: computes)
        writeComputedMembers(to: &json)
    }

    private func computes(_ field: ComputedField) -> Bool {
        switch field {
        case .quote, .unavailable: pricedStay != nil || obstacles != nil
        case .score: score != nil
        case .scoreParts: scoreParts != nil
        case .distanceKm: meters != nil
        // The source's own would mislabel converted amounts.
        case .currency: showsCurrency || conversion.changesAmounts
        }
    }

    private func writeComputedMembers(to json: inout JSONWriter) {
        func points(_ units: Int?) -> FixedPoint? {
            units.map { FixedPoint($0, fractionDigits: Scoring.fractionDigits) }
        }
        json.field("distanceKm", meters.map { FixedPoint($0, fractionDigits: 3) })
        json.field("score", points(score))
        if let scoreParts {
            json.key("scoreParts")
            json.object { json in
                json.field("rating", points(scoreParts.rating))
                json.field("popularity", points(scoreParts.popularity))
                json.field("value", points(scoreParts.value))
                json.field("proximity", points(scoreParts.proximity))
                json.field("text", points(scoreParts.text))
            }
        }
        if let pricedStay {
            json.key("quote")
            json.object(QuoteView(pricedStay, conversion: conversion).writeMembers)
        }
        if let obstacles {
            json.key("unavailable")
            json.array(of: obstacles) { json, obstacle in json.value(obstacle.rawValue) }
        }
        if computes(.currency) { json.field("currency", conversion.target.code) }
    }
}

extension JSONWriter {
    /// Writes the member only if some were ignored.
    mutating func field(ignoredParameters names: [String]) {
        guard !names.isEmpty else { return }
        key("ignoredParameters")
        array(of: names) { json, name in json.value(name) }
    }
}
