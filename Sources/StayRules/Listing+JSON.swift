import StayModel
import StaySupport

extension Listing {
    /// Writes the listing as a JSON catalog holds it, calendar included.
    package func write(to json: inout JSONWriter, settings: CatalogSettings) {
        json.object { json in
            json.field("id", id)
            for entry in entries { json.field(entry, settings: settings) }
            for extra in extras { json.field(extra) }
            guard !calendar.isEmpty else { return }
            json.key("calendar")
            json.array(of: calendar) { json, entry in entry.write(to: &json, currency: settings.currency) }
        }
    }
}

extension JSONWriter {
    package mutating func field(_ entry: Listing.Entry, settings: CatalogSettings) {
        let field = settings.schema[tag: entry.tag]
        key(text: field.name)
        field.type.write(entry.value, to: &self, currency: settings.currency)
    }

    package mutating func field(_ extra: Listing.Extra) {
        key(text: extra.name)
        raw(extra.json)
    }
}

extension CalendarEntry {
    package func write(to json: inout JSONWriter, currency: Currency) {
        json.object { json in
            json.field("startDate", start)
            json.field("endDate", end)
            json.field("blocked", rules.blocked ? true : nil)
            json.field("price", rules.price.map(currency.decimal))
            json.field("minNights", rules.minNights)
            json.field("maxNights", rules.maxNights)
            json.field("noCheckIn", rules.noCheckIn ? true : nil)
            json.field("noCheckOut", rules.noCheckOut ? true : nil)
        }
    }
}
