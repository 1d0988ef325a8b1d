import StayIndex
import StayModel
import StayRules
import StaySupport

/// A quote in the guest's currency. Each line is converted by itself, and two take what makes the lines add up.
struct QuoteView {
    private let stay: PricedStay
    private let conversion: Conversion

    init(_ stay: PricedStay, conversion: Conversion) {
        self.stay = stay
        self.conversion = conversion
    }

    func writeMembers(to json: inout JSONWriter) {
        let bill = stay.bill
        let shown = conversion.decimal(converting:)
        let (accommodation, totalBeforeTaxes) = balancingLines
        json.field("checkIn", bill.stay.checkIn)
        json.field("checkOut", bill.stay.checkOut)
        json.field("nights", bill.stay.nights)
        json.field("guests", stay.party.guests)
        json.field("accommodation", conversion.decimal(accommodation))
        json.field("discount", shown(bill.discount))
        if let promotion = stay.promotion {
            json.key("promotions")
            json.array { writeLine(promotion.name, bill.promotion, to: &$0) }
        }
        json.field("extraGuestFee", shown(bill.extraGuestFee))
        json.field("petFee", shown(bill.petFee))
        json.field("cleaningFee", shown(bill.cleaningFee))
        if stay.fees.contains(where: { amount(of: $0, on: bill.rent) != nil }) {
            json.key("fees")
            writeLines(stay.fees, on: bill.rent, to: &json)
        }
        json.field("serviceFee", shown(bill.serviceFee))
        json.field("totalBeforeTaxes", conversion.decimal(totalBeforeTaxes))
        json.key("taxes")
        writeLines(stay.taxes, on: bill.subtotal, to: &json)
        json.field("total", shown(bill.total))
        json.field("regularTotal", stay.promotion.map { shown($0.regularTotal) })
        if conversion.changesAmounts {
            json.key("charged")
            json.object { json in
                json.field("currency", conversion.source.code)
                json.field("total", conversion.source.decimal(bill.total))
            }
        }
        json.field("freeCancellationUntil", stay.freeCancellationUntil)
    }

    private var balancingLines: (accommodation: Int128, totalBeforeTaxes: Int128) {
        let bill = stay.bill
        guard conversion.changesAmounts else { return (Int128(bill.accommodation), Int128(bill.totalBeforeTaxes)) }
        func sum(_ amounts: Money...) -> Int128 { amounts.reduce(0) { $0 + conversion.convert($1) } }
        func sum(_ rules: [Surcharge], on base: Money) -> Int128 {
            rules.reduce(0) { $0 + ($1.isIncluded ? 0 : conversion.convert(amount(of: $1, on: base) ?? 0)) }
        }
        let beforeTaxes = sum(bill.total) - sum(stay.taxes, on: bill.subtotal)
        let added =
            sum(bill.extraGuestFee, bill.petFee, bill.cleaningFee, bill.serviceFee) + sum(stay.fees, on: bill.rent)
        return (beforeTaxes - added + sum(bill.discount, bill.promotion), beforeTaxes)
    }

    private func amount(of rule: Surcharge, on base: Money) -> Money? {
        rule.amount(on: base, nights: stay.bill.stay.nights, party: stay.party)
    }

    private func writeLines(_ rules: [Surcharge], on base: Money, to json: inout JSONWriter) {
        json.array(of: rules) { json, rule in
            if let amount = amount(of: rule, on: base) {
                writeLine(rule.name, amount, isIncluded: rule.isIncluded, to: &json)
            }
        }
    }

    private func writeLine(_ name: String, _ amount: Money, isIncluded: Bool = false, to json: inout JSONWriter) {
        json.object { json in
            json.field("name", name)
            json.field("amount", conversion.decimal(converting: amount))
            json.field("included", isIncluded ? true : nil)
        }
    }
}
