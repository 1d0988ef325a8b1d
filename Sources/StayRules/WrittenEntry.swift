import StayModel
import StaySupport

/// A calendar's entry as a catalog spells it, which is the same for a day's rules and for a rate.
package struct WrittenEntry {
    package private(set) var entry: CalendarEntry
    package let plan: ListingID?
    package private(set) var guests, nights: Int?
    package private(set) var total: Money?
    package private(set) var adjustPercent: FixedPoint?

    package init(_ entry: CalendarEntry, plan: ListingID? = nil) {
        self.entry = entry
        self.plan = plan
    }

    init(_ days: RateEntry, plan: ListingID?) {
        self.init(days.entry(with: DayRules()), plan: plan)
        let rate = days.rate
        guests = rate.guests > 0 ? rate.guests : nil
        switch rate.kind {
        case .season: adjustPercent = FixedPoint(rate.amount - 1_000_000, fractionDigits: 4)
        case .allotment: entry.rules.roomsAvailable = Int32(rate.amount)
        case .price: entry.rules.price = rate.amount
        case .total(let length): (nights, total) = (length, rate.amount)
        }
    }

    package func write(to json: inout JSONWriter, currency: Currency) {
        let rules = entry.rules
        json.object { json in
            json.field("startDate", entry.start)
            json.field("endDate", entry.end)
            if entry.weekdays != .all {
                json.key("weekdays")
                json.array(of: entry.weekdays.names) { json, name in json.value(name) }
            }
            json.field("blocked", rules.blocked ? true : nil)
            json.field("price", rules.price.map(currency.decimal))
            json.field("guests", guests)
            json.field("nights", nights)
            json.field("total", total.map(currency.decimal))
            json.field("adjustPercent", adjustPercent)
            json.field("minNights", rules.minNights)
            json.field("maxNights", rules.maxNights)
            json.field("minNightsThrough", rules.minNightsThrough)
            json.field("noCheckIn", rules.noCheckIn ? true : nil)
            json.field("noCheckOut", rules.noCheckOut ? true : nil)
            json.field("roomsAvailable", rules.roomsAvailable.map { Int($0) })
            json.field("roomsBooked", rules.roomsBooked > 0 ? Int(rules.roomsBooked) : nil)
            json.field("ratePlan", plan)
        }
    }
}
