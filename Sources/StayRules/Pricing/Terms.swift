import StayModel
import StaySupport

/// A listing's standard numbers, Booleans and days: its own prices and rules, which its calendar may override.
///
/// It reads them where they are stored, with no decoding, and is valid for as long as those bytes are.
@usableFromInline
package struct Terms: BitwiseCopyable, Sendable {
    /// Stored as 64 bits, one for each tag that has a value, and then those values in the order of their tags. They take
    /// four bytes each, or eight if the top bit is set.
    @usableFromInline
    struct Layer: BitwiseCopyable, Sendable {
        @usableFromInline let present: UInt64
        @usableFromInline let values: Bytes

        @inlinable @inline(__always)
        init(_ stored: Bytes) {
            present = stored.count < 8 ? 0 : stored.load(UInt64.self)
            values = stored
        }

        /// - Precondition: It has that bit.
        @inlinable @inline(__always)
        subscript(bit: UInt64) -> Int {
            let earlier = (present & (bit &- 1)).nonzeroBitCount
            return present >> 63 == 0
                ? Int(values.load(Int32.self, at: 8 &+ 4 &* earlier)) : values.load(Int.self, at: 8 &+ 8 &* earlier)
        }
    }

    /// A bit for each tag that has a value.
    @usableFromInline var present: UInt64
    /// The listing's, and those of up to two layers over it.
    @usableFromInline var first, second, third: Layer

    @inlinable @inline(__always)
    package init(stored: Bytes = .empty) {
        first = Layer(stored)
        (second, third) = (Layer(.empty), Layer(.empty))
        present = first.present & (UInt64.max >> 1)
    }

    /// - Parameter numbers: In the order of their tags, which are below 63.
    package static func write(_ numbers: Column<(tag: Int, number: Int)>, to buffer: inout ByteBuffer) {
        let isWide = numbers.contains { Int32(exactly: $0.number) == nil }
        buffer.append(value: numbers.reduce(isWide ? 1 << 63 : 0 as UInt64) { $0 | 1 &<< UInt64($1.tag) })
        for (_, number) in numbers {
            if isWide { buffer.append(value: number) } else { buffer.append(value: Int32(truncatingIfNeeded: number)) }
        }
    }

    /// A number, in its unit's smallest step.
    @inlinable @inline(__always)
    package subscript(field: StandardField) -> Int? { self[tag: field.tag] }

    @inlinable @inline(__always)
    package subscript(tag tag: Int) -> Int? {
        let bit: UInt64 = 1 &<< UInt64(truncatingIfNeeded: tag)
        guard present & bit != 0 else { return nil }
        return (second.present | third.present) & bit == 0 ? first[bit] : laidOver(bit)
    }

    @inlinable
    func laidOver(_ bit: UInt64) -> Int { (third.present & bit == 0 ? second : third)[bit] }

    @inlinable
    package subscript(day field: StandardField) -> CalendarDay? { self[field].map(CalendarDay.init(number:)) }

    @inlinable @inline(__always)
    package func forEachNumber(_ body: (_ tag: Int, _ number: Int) -> Void) {
        present.forEachBit { body($0, self[tag: $0] ?? 0) }
    }

    @inlinable
    package mutating func remove(_ field: StandardField) { present &= ~(1 &<< UInt64(field.tag)) }

    /// Takes every value that a room type has, and then a rate plan.
    @inlinable
    package mutating func overlay(_ later: Terms) {
        if second.present == 0 { second = later.first } else { third = later.first }
        present |= later.present
    }

    /// Takes these values in place of the room type's, of which they are a superset. It comes before the plan's.
    @inlinable
    package mutating func replaceRoomType(with later: Terms) {
        second = later.first
        present |= later.present
    }

    /// Above zero, as `weekendPrice` is. A hotel that leaves it to its offers has zero.
    @inlinable package var pricePerNight: Money { self[.pricePerNight] ?? 0 }
    @inlinable package var guests: Int { self[.guests] ?? 0 }
    @inlinable package var allowsPets: Bool { self[.petsAllowed] == 1 }
    @inlinable package var rating: Rating? { self[.rating].map(Rating.init(millionths:)) }
    @inlinable package var location: Location? { Location(latitude: self[.latitude], longitude: self[.longitude]) }

    @inlinable package var roomCount: Int { self[.roomCount] ?? 1 }
    @inlinable @inline(__always) package var isAdjusted: Bool {
        self[.adjustPercent] ?? 0 != 0 || self[.adjustPerNight] ?? 0 != 0
    }

    /// A night's price after `adjustPercent`, rounded half up, and then `adjustPerNight`.
    @inlinable @inline(__always)
    package func adjusted(_ price: Money) -> Money {
        guard isAdjusted else { return price }
        let scaled = (price * (1_000_000 + (self[.adjustPercent] ?? 0)) + 500_000) / 1_000_000
        return max(1, scaled + (self[.adjustPerNight] ?? 0))
    }

    /// What a calendar's price for a night comes to under these terms.
    @inlinable @inline(__always)
    package func price(under rules: DayRules) -> Money? { rules.price.map { rules.isPlansPrice ? $0 : adjusted($0) } }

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
