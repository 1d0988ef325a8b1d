import StayIndex
import StayModel
import StayPricing
import StayRules
import StaySearch
import StaySupport

/// Writes quotes in the guest's currency. Each line is converted by itself, and two take what makes the lines add up.
final class QuoteView {
    private struct Line: BitwiseCopyable {
        enum Kind { case promotion, fee, tax }

        let kind: Kind
        /// Of the room that first has it, and of its rule among that room's.
        let room, place: Int
        var amount: Int128
        let isIncluded: Bool

        @inline(__always)
        func name(in rooms: Span<QuotedOffer>) -> String {
            switch kind {
            case .promotion: rooms[room].charges.rules.promotions[place].name
            case .fee: rooms[room].charges.rules.fees[place].name
            case .tax: rooms[room].charges.rules.taxes[place].name
            }
        }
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
    private var lines = GrowingColumn<Line>()

    /// Writes the quotes of some rooms, added line by line, or nothing if they have none.
    /// - Parameter nightly: Each night's price of all the rooms, in the listing's own currency.
    func write(
        _ name: StaticString, of rooms: [QuotedOffer], by conversion: Conversion, nightly: [Money]? = nil,
        to json: inout JSONWriter
    ) {
        let rooms = rooms.span
        guard !rooms.isEmpty, let first = rooms[0].pricedStay else { return }
        var sums = Sums()
        lines.removeAll()
        for index in rooms.indices { add(room: index, of: rooms, to: &sums, by: conversion) }
        let (stay, hasDays) = (first.bill.stay, first.bill.hasDays)
        let totalBeforeTaxes = sums.total - sums.taxes
        let charges = sums.extraGuestFee + sums.petFee + sums.cleaningFee + sums.serviceFee + sums.fees
        let isPromoted = has(.promotion)
        json.key(name)
        json.object { json in
            json.field("checkIn", hasDays ? stay.checkIn : nil)
            json.field("checkOut", hasDays ? stay.checkOut : nil)
            json.field("nights", stay.nights)
            json.field("guests", sums.guests)
            let accommodation = totalBeforeTaxes - charges + sums.discount + sums.promotions
            json.field("accommodation", conversion.decimal(accommodation))
            if let nightly { write(nightly, from: stay.checkIn, addingUpTo: accommodation, by: conversion, to: &json) }
            json.field("discount", conversion.decimal(sums.discount))
            if isPromoted { write("promotions", .promotion, of: rooms, by: conversion, to: &json) }
            json.field("extraGuestFee", conversion.decimal(sums.extraGuestFee))
            json.field("petFee", conversion.decimal(sums.petFee))
            json.field("cleaningFee", conversion.decimal(sums.cleaningFee))
            if has(.fee) { write("fees", .fee, of: rooms, by: conversion, to: &json) }
            json.field("serviceFee", conversion.decimal(sums.serviceFee))
            json.field("totalBeforeTaxes", conversion.decimal(totalBeforeTaxes))
            write("taxes", .tax, of: rooms, by: conversion, to: &json)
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

    /// Lines of one name become one, where the first was.
    @inline(__always)
    private func add(room: Int, of rooms: Span<QuotedOffer>, to sums: inout Sums, by conversion: Conversion) {
        guard var bill = rooms[room].pricedStay?.bill else { return }
        let (charges, party) = (rooms[room].charges, rooms[room].party)
        func add(_ kind: Line.Kind, _ place: Int, _ amount: Money) -> Int128 {
            let isIncluded = kind == .tax && charges.rules.taxes[place].isIncluded
            let line = Line(
                kind: kind, room: room, place: place, amount: conversion.convert(amount), isIncluded: isIncluded)
            if rooms.count > 1,
                let same = lines.all.readOnly.firstIndex(where: {
                    $0.kind == kind && $0.isIncluded == isIncluded && $0.name(in: rooms) == line.name(in: rooms)
                })
            {
                lines.all[same].amount += line.amount
            } else {
                lines.append(line)
            }
            return isIncluded ? 0 : line.amount
        }
        sums.guests += party.guests
        sums.discount += conversion.convert(bill.discount)
        sums.extraGuestFee += conversion.convert(bill.extraGuestFee)
        sums.petFee += conversion.convert(bill.petFee)
        sums.cleaningFee += conversion.convert(bill.cleaningFee)
        sums.serviceFee += conversion.convert(bill.serviceFee)
        sums.total += conversion.convert(bill.total)
        sums.charged += bill.total
        let promotion = bill.promotionIndex
        if let promotion { sums.promotions += add(.promotion, promotion, bill.promotion) }
        sums.regularTotal += conversion.convert(
            promotion == nil ? bill.total : charges.regularTotal(of: bill, for: party))
        charges.add(to: &bill, for: party) { place, amount, isTax in
            if isTax { sums.taxes += add(.tax, place, amount) } else { sums.fees += add(.fee, place, amount) }
        }
    }

    /// The nights share what converting them one by one leaves over.
    private func write(
        _ nightly: [Money], from checkIn: CalendarDay, addingUpTo sum: Int128, by conversion: Conversion,
        to json: inout JSONWriter
    ) {
        let converted = nightly.map { conversion.convert($0) }
        let (each, odd) = (sum - converted.reduce(0, +)).quotientAndRemainder(dividingBy: Int128(nightly.count))
        json.key("nightly")
        json.array(of: converted.enumerated()) { json, night in
            json.object { json in
                json.field("date", checkIn.advanced(by: night.offset))
                json.field(
                    "amount",
                    conversion.decimal(night.element + each + (night.offset < odd.magnitude ? odd.signum() : 0)))
            }
        }
    }

    private func has(_ kind: Line.Kind) -> Bool { lines.all.readOnly.contains { $0.kind == kind } }

    private func write(
        _ name: StaticString, _ kind: Line.Kind, of rooms: Span<QuotedOffer>, by conversion: Conversion,
        to json: inout JSONWriter
    ) {
        json.key(name)
        json.array { json in
            for line in lines.all.readOnly where line.kind == kind {
                json.object { json in
                    json.field("name", line.name(in: rooms))
                    json.field("amount", conversion.decimal(line.amount))
                    json.field("included", line.isIncluded ? true : nil)
                }
            }
        }
    }
}
