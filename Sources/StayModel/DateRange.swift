/// The nights from `checkIn` up to but not including `checkOut`. There is always at least one.
public struct DateRange: Hashable, BitwiseCopyable, Sendable {
    public let checkIn: CalendarDay
    public let checkOut: CalendarDay

    /// Nil unless `checkOut` is after `checkIn`.
    public init?(checkIn: CalendarDay, checkOut: CalendarDay) {
        guard checkIn < checkOut else { return nil }
        self.checkIn = checkIn
        self.checkOut = checkOut
    }

    /// - Precondition: `nights` is at least 1.
    @inlinable
    public init(checkIn: CalendarDay, nights: Int) {
        precondition(nights > 0, "A stay has at least one night")
        self.checkIn = checkIn
        self.checkOut = checkIn.advanced(by: nights)
    }

    @inlinable
    public var nights: Int { checkIn.distance(to: checkOut) }
}

extension DateRange: Codable {
    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        checkIn = try container.decode(CalendarDay.self, forKey: .checkIn)
        checkOut = try container.decode(CalendarDay.self, forKey: .checkOut)
        guard checkIn < checkOut else {
            throw DecodingError.dataCorruptedError(
                forKey: .checkOut, in: container, debugDescription: "checkOut must be after checkIn")
        }
    }
}
