import StayModel
import StayRules
import StaySupport

/// The first byte of a stored span. After it come the gap if any, the length, and the numbers that it announces.
private struct SpanHeader: OptionSet {
    let rawValue: UInt8

    static let blocked = SpanHeader(rawValue: 1)
    static let noCheckIn = SpanHeader(rawValue: 2)
    static let noCheckOut = SpanHeader(rawValue: 4)
    static let gap = SpanHeader(rawValue: 8)
    static let price = SpanHeader(rawValue: 16)
    /// Bookings cut a season into many spans, which then share one stored price.
    static let samePrice = SpanHeader(rawValue: 32)
    static let minNights = SpanHeader(rawValue: 64)
    static let maxNights = SpanHeader(rawValue: 128)
}

extension ByteBuffer {
    /// Writes a schedule in about three bytes a span.
    mutating func append(_ schedule: Schedule) {
        var day = 0
        var price = 0
        for span in schedule.spans {
            let rules = span.rules
            var header: SpanHeader = []
            if rules.blocked { header.insert(.blocked) }
            if rules.noCheckIn { header.insert(.noCheckIn) }
            if rules.noCheckOut { header.insert(.noCheckOut) }
            if span.start.number > day { header.insert(.gap) }
            if rules.price != nil { header.insert(rules.price == price ? .samePrice : .price) }
            if rules.minNights != nil { header.insert(.minNights) }
            if rules.maxNights != nil { header.insert(.maxNights) }
            append(header.rawValue)
            if header.contains(.gap) { append(number: span.start.number - day) }
            append(number: span.start.distance(to: span.end))
            day = span.end.number
            price = rules.price ?? price
            if header.contains(.price) { append(number: price) }
            if let nights = rules.minNights { append(number: nights) }
            if let nights = rules.maxNights { append(number: nights) }
        }
    }
}

/// The spans of a stored schedule, in order, decoded as they are asked for.
package struct SpanReader: Sequence, IteratorProtocol {
    private var reader: ByteReader
    private var day = 0
    private var price = 0

    package init(_ bytes: Bytes) {
        reader = ByteReader(bytes)
    }

    @inline(__always)
    package mutating func next() -> CalendarEntry? {
        guard !reader.isAtEnd else { return nil }
        let header = SpanHeader(rawValue: reader.byte())
        let start = header.contains(.gap) ? day &+ reader.number() : day
        day = start &+ reader.number()
        if header.contains(.price) { price = reader.number() }
        let rules = DayRules(
            blocked: header.contains(.blocked),
            price: header.isDisjoint(with: [.price, .samePrice]) ? nil : price,
            minNights: header.contains(.minNights) ? reader.number() : nil,
            maxNights: header.contains(.maxNights) ? reader.number() : nil,
            noCheckIn: header.contains(.noCheckIn),
            noCheckOut: header.contains(.noCheckOut))
        return CalendarEntry(start: CalendarDay(number: start), end: CalendarDay(number: day), rules: rules)
    }
}
