import StayIndex
import StayModel
import StayPricing
import StayRules
import StaySearch
import StaySupport

/// Writes quotes in the guest's currency. Each line is converted by itself, and two take what makes the lines add up.
final class QuoteView {
    private struct Line {
        enum Kind { case promotion, fee, tax }

        let kind: Kind
        let name: String
        var amount: Int128
        var isIncluded = false
    }

    private struct Sums {
        var guests = 0
        var discount, extraGuestFee, petFee, cleaningFee, serviceFee, total, regularTotal: Int128
        /// Of the lines that are not already in the prices.
        var promotions, fees, taxes: Int128
        /// The total in the listing's own currency.
        var charged: Money = 0

        init() {
            (discount, extraGuestFee, petFee, cleaningFee, serviceFee, total, regularTotal) = (0, 0, 0, 0, 0, 0, 0)
            (promotions, fees, taxes) = (0, 0, 0)
        }
    }

    /// Those of the quote at hand, kept for their memory.
    private var lines: [Line] = []

    /// Writes the quotes of some rooms, added line by line, or nothing if they have none.
    /// - Parameter hasDays: False where only the stay's length is known.
    func write(
        _ name: StaticString, of rooms: [QuotedOffer], by conversion: Conversion, hasDays: Bool = true,
        to json: inout JSONWriter
    ) {
        guard !rooms.isEmpty, let first = rooms[0].pricedStay else { return }
        var sums = Sums()
        lines.removeAll(keepingCapacity: true)
        for index in rooms.indices { add(rooms[index], to: &sums, by: conversion, merges: rooms.count > 1) }
        let stay = first.bill.stay
        let totalBeforeTaxes = sums.total - sums.taxes
        let charges = sums.extraGuestFee + sums.petFee + sums.cleaningFee + sums.serviceFee + sums.fees
        let isPromoted = has(.promotion)
        json.key(name)
        json.object { json in
            json.field("checkIn", hasDays ? stay.checkIn : nil)
            json.field("checkOut", hasDays ? stay.checkOut : nil)
            json.field("nights", stay.nights)
            json.field("guests", sums.guests)
            json.field(
                "accommodation", conversion.decimal(totalBeforeTaxes - charges + sums.discount + sums.promotions))
            json.field("discount", conversion.decimal(sums.discount))
            if isPromoted { write("promotions", .promotion, by: conversion, to: &json) }
            json.field("extraGuestFee", conversion.decimal(sums.extraGuestFee))
            json.field("petFee", conversion.decimal(sums.petFee))
            json.field("cleaningFee", conversion.decimal(sums.cleaningFee))
            if has(.fee) { write("fees", .fee, by: conversion, to: &json) }
            json.field("serviceFee", conversion.decimal(sums.serviceFee))
            json.field("totalBeforeTaxes", conversion.decimal(totalBeforeTaxes))
            write("taxes", .tax, by: conversion, to: &json)
            json.field("total", conversion.decimal(sums.total))
            json.field("regularTotal", isPromoted ? conversion.decimal(sums.regularTotal) : nil)
            if conversion.changesAmounts {
                json.key("charged")
                json.object { json in
                    json.field("currency", conversion.source.code)
                    json.field("total", conversion.source.decimal(sums.charged))
                }
            }
            json.field("freeCancellationUntil", rooms.count == 1 ? first.freeCancellationUntil : nil)
        }
    }

    /// - Parameter merges: Whether lines of one name become one, where the first was.
    @inline(__always)
    private func add(_ room: QuotedOffer, to sums: inout Sums, by conversion: Conversion, merges: Bool) {
        guard var bill = room.pricedStay?.bill else { return }
        func add(_ kind: Line.Kind, _ name: String, _ amount: Money, isIncluded: Bool = false) -> Int128 {
            let line = Line(kind: kind, name: name, amount: conversion.convert(amount), isIncluded: isIncluded)
            if merges,
                let same = lines.firstIndex(where: { ($0.kind, $0.name, $0.isIncluded) == (kind, name, isIncluded) })
            {
                lines[same].amount += line.amount
            } else {
                lines.append(line)
            }
            return isIncluded ? 0 : line.amount
        }
        sums.guests += room.party.guests
        sums.discount += conversion.convert(bill.discount)
        sums.extraGuestFee += conversion.convert(bill.extraGuestFee)
        sums.petFee += conversion.convert(bill.petFee)
        sums.cleaningFee += conversion.convert(bill.cleaningFee)
        sums.serviceFee += conversion.convert(bill.serviceFee)
        sums.total += conversion.convert(bill.total)
        sums.charged += bill.total
        let promotion = bill.promotionIndex
        if let promotion {
            sums.promotions += add(.promotion, room.charges.rules.promotions[promotion].name, bill.promotion)
        }
        sums.regularTotal += conversion.convert(
            promotion == nil ? bill.total : room.charges.regularTotal(of: bill, for: room.party))
        room.charges.add(to: &bill, for: room.party) { rule, amount, isTax in
            let added = add(isTax ? .tax : .fee, rule.name, amount, isIncluded: rule.isIncluded)
            if isTax { sums.taxes += added } else { sums.fees += added }
        }
    }

    private func has(_ kind: Line.Kind) -> Bool { lines.indices.contains { lines[$0].kind == kind } }

    private func write(_ name: StaticString, _ kind: Line.Kind, by conversion: Conversion, to json: inout JSONWriter) {
        json.key(name)
        json.array { json in
            for index in lines.indices where lines[index].kind == kind {
                json.object { json in
                    json.field("name", lines[index].name)
                    json.field("amount", conversion.decimal(lines[index].amount))
                    json.field("included", lines[index].isIncluded ? true : nil)
                }
            }
        }
    }
}
