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
            json.field("calendar", rules: calendarEntries(of: listing)) { $1.write(to: &$0, currency: currency) }
        }
    }

    /// Its own calendar and rates, and then those of single plans.
    package func calendarEntries(of listing: Listing) -> [WrittenEntry] {
        func entries(_ calendar: [CalendarEntry], _ rates: [RateEntry], plan: ListingID?) -> [WrittenEntry] {
            calendar.map { WrittenEntry($0, plan: plan) } + rates.map { WrittenEntry($0, plan: plan) }
        }
        return entries(calendar, book.rates, plan: nil)
            + listing.ratePlans.enumerated().flatMap { place, plan in
                entries(planCalendars[place] ?? [], book.planRates[place] ?? [], plan: plan.id)
            }
    }
}

extension JSONWriter {
    package mutating func field(_ extra: Listing.Extra) {
        key(text: extra.name)
        raw(extra.json)
    }
}
