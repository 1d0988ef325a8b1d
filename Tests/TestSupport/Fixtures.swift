import StayModel
import StayRules

extension Listing {
    /// A listing at `price` whole units of a two-digit currency, with whatever else `configure` sets.
    package init(
        _ id: ListingID, _ title: String = "", price: Int = 100, _ configure: (inout Listing) -> Void = { _ in }
    ) {
        self.init(id: id, title: title, pricePerNight: price * 100)
        configure(&self)
    }
}

extension CalendarEntry {
    package init(_ start: String, _ end: String, _ rules: DayRules) {
        self.init(start: day(start), end: day(end), rules: rules)
    }
}

/// The day that a test wrote as `YYYY-MM-DD`.
package func day(_ text: String) -> CalendarDay {
    guard let day = CalendarDay(text) else { preconditionFailure("\(text) is not a day") }
    return day
}
