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

    @inlinable
    package mutating func remove(_ field: StandardField) { present &= ~(1 &<< UInt64(field.tag)) }

    /// Takes every value that a room type or a rate plan has.
    package mutating func overlay(_ later: Terms) {
        var rest = later.present
        while rest != 0 {
            set(later.numbers[rest.trailingZeroBitCount], forTag: rest.trailingZeroBitCount)
            rest &= rest &- 1
        }
    }

    /// Above zero, as `weekendPrice` is. A hotel that leaves it to its offers has zero.
    @inlinable package var pricePerNight: Money { numbers[StandardField.pricePerNight.tag] }
    @inlinable package var guests: Int { numbers[StandardField.guests.tag] }
    @inlinable package var allowsPets: Bool { self[.petsAllowed] == 1 }
    @inlinable package var rating: Rating? { self[.rating].map(Rating.init(millionths:)) }
    @inlinable package var location: Location? { Location(latitude: self[.latitude], longitude: self[.longitude]) }

    /// The price of a night that the calendar does not price.
    @inlinable
    package func usualPrice(on day: CalendarDay) -> Money {
        adjusted(day.isWeekendNight ? self[.weekendPrice] ?? pricePerNight : pricePerNight)
    }

    @inlinable package var roomCount: Int { self[.roomCount] ?? 1 }
    @inlinable package var isAdjusted: Bool { self[.adjustPercent] ?? 0 != 0 || self[.adjustPerNight] ?? 0 != 0 }

    /// A night's price after `adjustPercent`, rounded half up, and then `adjustPerNight`.
    @inlinable
    package func adjusted(_ price: Money) -> Money {
        guard isAdjusted else { return price }
        let scaled = (price * (1_000_000 + (self[.adjustPercent] ?? 0)) + 500_000) / 1_000_000
        return max(1, scaled + (self[.adjustPerNight] ?? 0))
    }

    /// The average of some nights, rounded half up: to a whole amount where `pricePerNight` is whole, since apps decode
    /// such prices as integers, and otherwise to the minor unit.
    package func average(of sum: Money, nights: Int, wholeUnit: Money) -> Money {
        let step = pricePerNight % wholeUnit == 0 ? wholeUnit : 1
        return (2 * sum + step * nights) / (2 * step * nights) * step
    }

    /// What a response shows as `pricePerNight` when there are no dates.
    package func undatedPrice(wholeUnit: Money) -> Money {
        isAdjusted ? average(of: adjusted(pricePerNight), nights: 1, wholeUnit: wholeUnit) : pricePerNight
    }

}
