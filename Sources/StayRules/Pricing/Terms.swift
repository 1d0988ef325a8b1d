import StayModel

/// A listing's standard numbers, Booleans and days: its own prices and rules, which its calendar may override.
///
/// They are held in place, by tag, since a search reads them for every row that it prices.
@usableFromInline
package struct Terms: Sendable {
    @usableFromInline var numbers = InlineArray<48, Int>(repeating: 0)
    /// A bit for each tag that has a value.
    @usableFromInline var present: UInt64 = 0

    @inlinable
    package init() {}

    /// - Precondition: `tag` is below `Schema.firstPartTag`.
    @inlinable
    package mutating func set(_ number: Int, forTag tag: Int) {
        numbers[tag] = number
        present |= 1 &<< UInt64(truncatingIfNeeded: tag)
    }

    /// A number, in its unit's smallest step.
    @inlinable
    package subscript(field: StandardField) -> Int? {
        present &>> UInt64(truncatingIfNeeded: field.tag) & 1 == 0 ? nil : numbers[field.tag]
    }

    @inlinable
    package subscript(day field: StandardField) -> CalendarDay? { self[field].map(CalendarDay.init(number:)) }

    /// Above zero, as `weekendPrice` is.
    @inlinable package var pricePerNight: Money { numbers[StandardField.pricePerNight.tag] }
    @inlinable package var guests: Int { numbers[StandardField.guests.tag] }
    @inlinable package var allowsPets: Bool { self[.petsAllowed] == 1 }
    @inlinable package var rating: Rating? { self[.rating].map(Rating.init(millionths:)) }
    @inlinable package var location: Location? { Location(latitude: self[.latitude], longitude: self[.longitude]) }

    /// The price of a night that the calendar does not price.
    @inlinable
    package func usualPrice(on day: CalendarDay) -> Money {
        day.isWeekendNight ? self[.weekendPrice] ?? pricePerNight : pricePerNight
    }

}
