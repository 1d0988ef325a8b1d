import StayIndex
import StayModel
import StayRules
import StaySupport

/// A listing as a response shows it: its stored JSON, with what the query makes of it.
struct ListingView {
    let record: ListingRecord
    private let currency: Currency
    private let meters: Int?
    var pricedStay: PricedStay?
    var score: Int?
    var scoreParts: ScoreParts?
    var obstacles: [Obstacle]?
    /// For a listing that is not on a page, which would give the currency.
    var showsCurrency = false

    init(_ record: ListingRecord, currency: Currency, origin: Coordinate?) {
        self.record = record
        self.currency = currency
        meters = origin.flatMap { record.terms.location?.meters(from: $0) }
    }

    func writeMembers(to json: inout JSONWriter) {
        let price = pricedStay?.pricePerNight ?? record.terms.pricePerNight
        record.writeMembers(to: &json, price: currency.decimal(price), isComputed: computes)
        writeComputedMembers(to: &json)
    }

    private func computes(_ field: ComputedField) -> Bool {
        switch field {
        case .quote, .unavailable: pricedStay != nil || obstacles != nil
        case .score: score != nil
        case .scoreParts: scoreParts != nil
        case .distanceKm: meters != nil
        case .currency: showsCurrency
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
            json.object { write(pricedStay, to: &$0) }
        }
        if let obstacles {
            json.key("unavailable")
            json.array(of: obstacles) { json, obstacle in json.value(obstacle.rawValue) }
        }
        if showsCurrency { json.field("currency", currency.code) }
    }

    private func write(_ pricedStay: PricedStay, to json: inout JSONWriter) {
        let bill = pricedStay.bill
        let party = pricedStay.party
        json.field("checkIn", bill.stay.checkIn)
        json.field("checkOut", bill.stay.checkOut)
        json.field("nights", bill.stay.nights)
        json.field("guests", party.guests)
        json.field("accommodation", currency.decimal(bill.accommodation))
        json.field("discount", currency.decimal(bill.discount))
        json.field("extraGuestFee", currency.decimal(bill.extraGuestFee))
        json.field("petFee", currency.decimal(bill.petFee))
        json.field("cleaningFee", currency.decimal(bill.cleaningFee))
        json.field("serviceFee", currency.decimal(bill.serviceFee))
        json.field("totalBeforeTaxes", currency.decimal(bill.totalBeforeTaxes))
        json.key("taxes")
        json.array(of: pricedStay.taxes) { json, rule in
            guard let amount = rule.amount(subtotal: bill.subtotal, nights: bill.stay.nights, party: party) else {
                return
            }
            json.object { json in
                json.field("name", rule.name)
                json.field("amount", currency.decimal(amount))
                json.field("included", rule.isIncluded ? true : nil)
            }
        }
        json.field("total", currency.decimal(bill.total))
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
