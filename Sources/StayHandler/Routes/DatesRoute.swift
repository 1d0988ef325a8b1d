import StayModel
import StayRules
import StaySearch
import StaySupport

/// `GET /api/dates`: what one search finds on each of many check-in days.
enum DatesRoute {
    static let nights = Definition(.whole(1...SearchLimits.maxNights), 2, "The length of each stay; 1 by default.") {
        $0.query.filter.nights = $1
    }

    static func respond(to request: Request, in context: SearchContext) throws -> Response {
        var arguments = Arguments(request.queryString, for: .dates, in: context)
        let criteria = arguments.criteria()
        let nights = arguments.query.filter.nights ?? 1
        let days = arguments.days(from: context.today, atMost: SearchLimits.maxGridDays)
        if let days, !CalendarDay.supported.contains(days.checkOut.advanced(by: nights - 1)) {
            arguments.refuse(.to, .outOfRange, "The last stay must end by \(CalendarDay.supported.upperBound).")
        }
        try arguments.finish()
        guard let days else { throw Problem.badRequest(arguments.faults) }
        try context.requireDatesOnOffer()
        let search = try DaySearch(criteria, nights: nights, in: context)
        let currency = search.currency
        return try Response(cacheControl: Caching.revalidated, capacity: 256 + 72 * days.nights) { json in
            try json.object { json in
                json.field("from", days.checkIn)
                json.field("to", days.checkOut)
                json.field("nights", nights)
                json.field("currency", currency.code)
                json.key("days")
                try json.array(of: days.checkIn..<days.checkOut) { json, checkIn in
                    let day = try search.day(checkIn)
                    json.object { json in
                        json.field("checkIn", checkIn)
                        json.field("totalCount", day.count)
                        json.field("minTotal", orNull: day.least.map { currency.decimal($0) })
                    }
                }
                json.field(ignoredParameters: context.notes.value.ignoredParameters)
            }
        }
    }
}
