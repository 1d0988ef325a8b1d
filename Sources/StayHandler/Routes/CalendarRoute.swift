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
        let days = days(from: &arguments, today: context.today)
        try arguments.throwIfRefused()
        guard let days else { throw Problem.badRequest(arguments.faults) }
        let (segment, record) = try context.require(id)
        let tariff = segment.tariff(of: record, during: days)
        let currency = segment.settings.currency

        return Response(cacheControl: Caching.never, capacity: 256 + 128 * days.nights) { json in
            json.object { json in
                json.field("id", record.id)
                json.field("from", days.checkIn)
                json.field("to", days.checkOut)
                json.field("currency", currency.code)
                json.key("days")
                json.array(of: days.checkIn..<days.checkOut) { json, day in
                    json.object { write(day, of: tariff, currency: currency, today: context.today, to: &$0) }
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
        _ day: CalendarDay, of tariff: Tariff, currency: Currency, today: CalendarDay?, to json: inout JSONWriter
    ) {
        let rules = tariff.schedule[day]
        let isOffered =
            tariff.isWithinBookableDates(DateRange(checkIn: day, nights: 1)) && !tariff.isTooSoon(day, today: today)
        json.field("date", day)
        json.field("price", currency.decimal(tariff.price(on: day)))
        json.field("available", isOffered && !rules.blocked)
        json.field("minNights", rules.minNights ?? tariff.terms[.minNights] ?? 1)
        json.field("maxNights", orNull: rules.maxNights ?? tariff.terms[.maxNights])
        json.field("noCheckIn", rules.noCheckIn)
        json.field("noCheckOut", rules.noCheckOut)
    }
}
