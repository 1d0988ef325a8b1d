import StayModel
import StaySupport

extension Listing {
    /// Writes the listing as a JSON catalog holds it, calendar included.
    package func write(to json: inout JSONWriter, settings: CatalogSettings) {
        write(to: &json, of: self, settings: settings)
    }

    /// - Parameter listing: The one whose room type or rate plan this is, or itself.
    private func write(to json: inout JSONWriter, of listing: Listing, settings: CatalogSettings) {
        let currency = listing.currency ?? settings.currency
        json.object { json in
            json.field(storedID: id)
            for entry in entries { settings.schema[tag: entry.tag].write(entry.value, to: &json, currency: currency) }
            if !extras.contains(where: { $0.name == "currency" }) { json.field("currency", self.currency?.code) }
            json.field("childPrices", rules: rules.childPrices) { $1.write(to: &$0, amount: currency.decimal) }
            json.field("fees", rules: rules.fees) { $1.write(to: &$0, currency: currency) }
            json.field("taxes", rules: rules.taxes) { $1.write(to: &$0, currency: currency) }
            json.field("promotions", rules: rules.promotions) { $1.write(to: &$0, currency: currency) }
            for extra in extras { json.field(extra) }
            json.field("roomTypes", rules: roomTypes) { $1.write(to: &$0, of: listing, settings: settings) }
            json.field("ratePlans", rules: ratePlans) { $1.write(to: &$0, of: listing, settings: settings) }
            if let coveredRooms {
                json.key("roomTypes")
                json.array(of: coveredRooms) { $0.value(listing.roomTypes[$1].id) }
            }
            json.field("calendar", rules: calendarEntries(of: listing)) {
                $1.entry.write(to: &$0, ratePlan: $1.plan, currency: currency)
            }
        }
    }

    /// Its own calendar and then those of single plans, each entry with the id of its plan.
    package func calendarEntries(of listing: Listing) -> [(entry: CalendarEntry, plan: ListingID?)] {
        calendar.map { ($0, nil) }
            + planCalendars.sorted { $0.key < $1.key }.flatMap { plan, entries in
                entries.map { ($0, listing.ratePlans[plan].id) }
            }
    }
}

extension JSONWriter {
    package mutating func field(_ extra: Listing.Extra) {
        key(text: extra.name)
        raw(extra.json)
    }
}

extension CalendarEntry {
    package func write(to json: inout JSONWriter, ratePlan: ListingID? = nil, currency: Currency) {
        json.object { json in
            json.field("startDate", start)
            json.field("endDate", end)
            if weekdays != .all {
                json.key("weekdays")
                json.array(of: weekdays.names) { json, name in json.value(name) }
            }
            json.field("blocked", rules.blocked ? true : nil)
            json.field("price", rules.price.map(currency.decimal))
            json.field("minNights", rules.minNights)
            json.field("maxNights", rules.maxNights)
            json.field("minNightsThrough", rules.minNightsThrough)
            json.field("noCheckIn", rules.noCheckIn ? true : nil)
            json.field("noCheckOut", rules.noCheckOut ? true : nil)
            json.field("roomsAvailable", rules.roomsAvailable.map { Int($0) })
            json.field("roomsBooked", rules.roomsBooked > 0 ? Int(rules.roomsBooked) : nil)
            json.field("ratePlan", ratePlan)
        }
    }
}
