import StayIndex
import StayModel
import StayPricing
import StayRecords
import StayRules
import StaySearch
import StaySupport

/// `GET /api/listings/{id}/calendar`: each day's price and rules, for a date picker.
enum CalendarRoute {
    static func respond(to request: Request, id: ListingID, in context: SearchContext) throws -> Response {
        var arguments = Arguments(request.queryString, for: .calendar, in: context)
        let code = arguments.query.promoCode.flatMap { PromoCode($0) }
        // A bad request is named before an unknown id is.
        let found = Result { [currency = arguments.currency] in try context.require(id, in: currency, code: code) }
        let today = (try? found.get()).map { context.now.day(in: $0.0.market.timeZone) } ?? context.today
        let days = arguments.days(from: today, atMost: SearchLimits.maxCalendarDays)
        try arguments.finish()
        guard let days else { throw Problem.badRequest(arguments.faults) }
        let (listing, conversion, offers) = try found.get()
        try context.requireDatesOnOffer()
        var summaries = [DaySummary](repeating: DaySummary(), count: days.nights)
        var showsRooms = listing.record.isHotel
        for offer in offers {
            try context.deadline.check()
            let tariff = listing.tariff(of: offer, during: days, now: context.now)
            showsRooms =
                showsRooms || offer.terms[.roomCount] != nil
                || tariff.days.rules.contains(where: \.countsRooms)
            for (index, day) in (days.checkIn..<days.checkOut).enumerated() {
                summaries[index].add(tariff, on: day, roomType: offer.key.room)
            }
        }

        return Response(cacheControl: Caching.never, capacity: 256 + 128 * days.nights) { json in
            json.object { json in
                json.field("id", listing.record.id)
                json.field("from", days.checkIn)
                json.field("to", days.checkOut)
                json.field("currency", conversion.target.code)
                json.key("days")
                json.array(of: zip(days.checkIn..<days.checkOut, summaries)) { json, entry in
                    json.object { json in
                        json.field("date", entry.0)
                        entry.1.writeMembers(to: &json, conversion: conversion, showsPrice: !listing.hasQuestions)
                        json.field("roomsLeft", showsRooms ? entry.1.roomsLeft : nil)
                    }
                }
                json.field(ignoredParameters: arguments.ignored)
            }
        }
    }
}

/// One day of a listing: the lowest price and the most lenient rules of the offers that are available, or of all if
/// none is.
private struct DaySummary {
    private(set) var roomsLeft = 0
    private var isAvailable = false
    private var price: Money?
    private var minNights = Int.max
    private var maxNights = 0
    private var minNightsThrough: Int? = .max
    private var noCheckIn = true
    private var noCheckOut = true
    /// A room type's rooms count once, however many plans sell them.
    private var last: (type: Int?, roomsLeft: Int) = (nil, 0)

    /// Takes the offers in order.
    mutating func add(_ tariff: Tariff, on day: CalendarDay, roomType: Int?) {
        let rules = tariff.days[day]
        let night = DateRange(checkIn: day, nights: 1)
        let rooms = rules.blocked ? .none : tariff.roomsLeft(on: day)
        let own = tariff.lowestPrice(on: day)
        let isOpen =
            rooms.ofPlan > 0 && (own != nil || tariff.mayBeInStayByLength(day)) && tariff.isWithinBookableDates(night)
            && !tariff.isTooSoon(day)
            && !tariff.isWithinTurnover(night)
        guard isOpen || !isAvailable else { return }
        if isOpen, !isAvailable { self = DaySummary() }
        isAvailable = isOpen
        price = [price, own].compactMap(\.self).min()
        minNights = min(minNights, rules.minNights ?? tariff.terms[.minNights] ?? 1)
        maxNights = max(maxNights, rules.maxNights ?? tariff.terms[.maxNights] ?? .max)
        minNightsThrough = minNightsThrough.flatMap { known in rules.minNightsThrough.map { min(known, $0) } }
        noCheckIn = noCheckIn && (rules.noCheckIn || own == nil || tariff.isTooFarAhead(day))
        noCheckOut = noCheckOut && rules.noCheckOut
        guard isOpen else { return }
        if last.type != roomType { last = (roomType, 0) }
        let sellable = max(last.roomsLeft, min(Int(rooms.ofType), last.roomsLeft + Int(rooms.ofPlan)))
        roomsLeft += sellable - last.roomsLeft
        last.roomsLeft = sellable
    }

    func writeMembers(to json: inout JSONWriter, conversion: Conversion, showsPrice: Bool) {
        json.field("price", orNull: showsPrice ? price.map(conversion.decimal(converting:)) : nil)
        json.field("available", isAvailable)
        json.field("minNights", minNights)
        json.field("maxNights", orNull: maxNights == .max ? nil : maxNights)
        json.field("minNightsThrough", minNightsThrough)
        json.field("noCheckIn", noCheckIn)
        json.field("noCheckOut", noCheckOut)
    }
}
