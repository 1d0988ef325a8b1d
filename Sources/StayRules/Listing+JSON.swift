import StayModel
import StaySupport

extension Listing {
    /// Writes the listing as a JSON catalog holds it, calendar included.
    package func write(to json: inout JSONWriter, currency: Currency) {
        json.object { json in
            json.field("id", id)
            json.field("title", title)
            json.field("pricePerNight", currency.decimal(terms.pricePerNight))
            json.field("place", place)
            json.field("category", category)
            json.key("amenities")
            json.array(of: amenities) { json, amenity in json.value(amenity) }
            writeDetails(to: &json, currency: currency)
            for extra in extras {
                json.key(text: extra.name)
                json.raw(extra.json)
            }
            guard !calendar.isEmpty else { return }
            json.key("calendar")
            json.array(of: calendar) { json, entry in entry.write(to: &json, currency: currency) }
        }
    }

    /// Writes the members other than the id, the base price, the searched text, the extras and the calendar.
    package func writeDetails(to json: inout JSONWriter, currency: Currency) {
        json.field("guests", guests)
        json.field("bedrooms", bedrooms)
        json.field("rating", rating?.decimal)
        json.field("reviewCount", reviewCount)
        json.field("latitude", location.map { FixedPoint($0.latitude, fractionDigits: 6) })
        json.field("longitude", location.map { FixedPoint($0.longitude, fractionDigits: 6) })
        json.field("weekendPrice", terms.weekendPrice.map(currency.decimal))
        json.field("cleaningFee", terms.cleaningFee.map(currency.decimal))
        json.field("petFee", terms.petFee.map(currency.decimal))
        json.field("guestsIncluded", terms.guestsIncluded)
        json.field("extraGuestFee", terms.extraGuestFee.map(currency.decimal))
        json.field("weeklyDiscountPercent", terms.weeklyDiscount?.decimal)
        json.field("monthlyDiscountPercent", terms.monthlyDiscount?.decimal)
        json.field("petsAllowed", terms.petsAllowed)
        json.field("minNights", terms.minNights)
        json.field("maxNights", terms.maxNights)
        json.field("bookableFrom", terms.bookableFrom)
        json.field("bookableUntil", terms.bookableUntil)
        json.field("advanceNoticeDays", terms.advanceNoticeDays)
        json.field("taxRegion", taxRegion)
        json.field("active", active)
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
