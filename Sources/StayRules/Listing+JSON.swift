import StayModel
import StaySupport

extension Listing {
    /// Writes the listing as a JSON catalog holds it, calendar included.
    package func write(to json: inout JSONWriter, settings: CatalogSettings) {
        let currency = currency ?? settings.currency
        json.object { json in
            json.field("id", id)
            for entry in entries { json.field(entry, schema: settings.schema, currency: currency) }
            if !extras.contains(where: { $0.name == "currency" }) { json.field("currency", self.currency?.code) }
            json.field("childPrices", rules: rules.childPrices) { $1.write(to: &$0, amount: currency.decimal) }
            json.field("fees", rules: rules.fees) { $1.write(to: &$0, currency: currency) }
            json.field("promotions", rules: rules.promotions) { $1.write(to: &$0, currency: currency) }
            for extra in extras { json.field(extra) }
            guard !calendar.isEmpty else { return }
            json.key("calendar")
            json.array(of: calendar) { json, entry in entry.write(to: &json, currency: currency) }
        }
    }
}

extension JSONWriter {
    package mutating func field(_ entry: Listing.Entry, schema: Schema, currency: Currency) {
        let field = schema[tag: entry.tag]
        key(text: field.name)
        field.type.write(entry.value, to: &self, currency: currency)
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
        }
    }
}
