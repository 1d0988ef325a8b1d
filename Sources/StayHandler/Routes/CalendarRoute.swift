import StayIndex
import StayModel
import StayRules
import StaySearch
import StaySupport

/// `GET /api/listings/{id}/calendar`: each day's price and rules, for a date picker.
enum CalendarRoute {
    private static let defaultDays = 90

    static func respond(to request: Request, id: ListingID, in context: SearchContext) throws -> Response {
        var arguments = Arguments(request.queryString)
        let catalogsToday = context.now.flatMap { context.snapshot.settings.timeZone?.day(at: $0) }
        let days = days(from: &arguments, today: try context.find(id)?.today(at: context.now) ?? catalogsToday)
        let currency = arguments.currency(in: context.snapshot.settings)
        try arguments.throwIfRefused()
        guard let days else { throw Problem.badRequest(arguments.faults) }
        let (listing, conversion) = try context.require(id, in: currency)
        let tariff = listing.tariff(during: days, now: context.now)

        return Response(cacheControl: Caching.never, capacity: 256 + 128 * days.nights) { json in
            json.object { json in
                json.field("id", listing.record.id)
                json.field("from", days.checkIn)
                json.field("to", days.checkOut)
                json.field("currency", conversion.target.code)
                json.key("days")
                json.array(of: days.checkIn..<days.checkOut) { json, day in
                    json.object { write(day, of: tariff, conversion: conversion, to: &$0) }
                }
                json.field(ignoredParameters: arguments.ignored)
            }
        }
    }

    private static func days(from arguments: inout Arguments, today: CalendarDay?) -> DateRange? {
        let from = arguments.value("from", as: .day)
        let to = arguments.value("to", as: .day)
        guard let start = from ?? today, !arguments.hasRefused("from") else {
            arguments.refuse("from", .missing, "from is needed, since the catalog has no timeZone to tell today by.")
            return nil
        }
        let end = to ?? min(start.advanced(by: defaultDays), CalendarDay.supported.upperBound.advanced(by: 1))
        let days = DateRange(checkIn: start, checkOut: end)
        if days == nil { arguments.refuse("to", .contradictory, "to must be after from.") }
        if days?.nights ?? 0 > SearchLimits.maxCalendarDays {
            arguments.refuse("to", .outOfRange, "to must be at most \(SearchLimits.maxCalendarDays) days after from.")
        }
        return days
    }

    private static func write(
        _ day: CalendarDay, of tariff: Tariff, conversion: Conversion, to json: inout JSONWriter
    ) {
        let rules = tariff.schedule[day]
        let night = DateRange(checkIn: day, nights: 1)
        let isOffered = tariff.isWithinBookableDates(night) && !tariff.isTooSoon(day) && !tariff.isWithinTurnover(night)
        json.field("date", day)
        json.field("price", conversion.decimal(converting: tariff.price(on: day)))
        json.field("available", isOffered && !rules.blocked)
        json.field("minNights", rules.minNights ?? tariff.terms[.minNights] ?? 1)
        json.field("maxNights", orNull: rules.maxNights ?? tariff.terms[.maxNights])
        json.field("minNightsThrough", rules.minNightsThrough)
        json.field("noCheckIn", rules.noCheckIn || tariff.isTooFarAhead(day))
        json.field("noCheckOut", rules.noCheckOut)
    }
}
