import StayModel
import StayRules
import StaySupport

/// The first byte of a stored span. After it come the gap if any, the length, and the numbers that it announces.
/// A length of zero stands for the dates of the span before.
@usableFromInline
struct SpanHeader: OptionSet {
    @usableFromInline let rawValue: UInt8

    @inlinable
    init(rawValue: UInt8) {
        self.rawValue = rawValue
    }

    @inlinable static var blocked: SpanHeader { SpanHeader(rawValue: 1) }
    @inlinable static var noCheckIn: SpanHeader { SpanHeader(rawValue: 2) }
    @inlinable static var noCheckOut: SpanHeader { SpanHeader(rawValue: 4) }
    @inlinable static var gap: SpanHeader { SpanHeader(rawValue: 8) }
    @inlinable static var price: SpanHeader { SpanHeader(rawValue: 16) }
    /// Bookings cut a season into many spans, which then share one stored price.
    @inlinable static var samePrice: SpanHeader { SpanHeader(rawValue: 32) }
    @inlinable static var minNights: SpanHeader { SpanHeader(rawValue: 64) }
    @inlinable static var maxNights: SpanHeader { SpanHeader(rawValue: 128) }

    /// No span has both, so this byte says that its weekdays and its `minNightsThrough` come before its header.
    @inlinable static var prefix: SpanHeader { SpanHeader.price.union(.samePrice) }
    /// Beside the weekdays of a prefix: its counts of rooms follow too.
    @inlinable static var countsRooms: UInt8 { 0x80 }
}

/// Where reading may start. A calendar ends with these, and then a byte that counts them.
@usableFromInline
struct SpanMark: BitwiseCopyable {
    /// Where the spans before it end.
    @usableFromInline let day: UInt32
    @usableFromInline let offset: UInt32
}

extension ByteBuffer {
    /// Writes settled spans in about three bytes each.
    mutating func append(spans: Column<CalendarEntry>) {
        guard !spans.isEmpty else { return }
        let (start, interval) = (count, Swift.max(12, spans.count / 255 + 1))
        var marks = InlineArray<255, SpanMark>(repeating: SpanMark(day: 0, offset: 0))
        var (markCount, sinceMark) = (0, 0)
        var day = 0
        // Nil after a mark, since a reader may start there.
        var price: Money?
        for span in spans {
            let sharesDates = span.start.number < day
            if sinceMark >= interval, !sharesDates {
                marks[markCount] = SpanMark(day: UInt32(day), offset: UInt32(count - start))
                (markCount, sinceMark, price) = (markCount + 1, 0, nil)
            }
            sinceMark &+= 1
            let rules = span.rules
            var header: SpanHeader = []
            if rules.blocked { header.insert(.blocked) }
            if rules.noCheckIn { header.insert(.noCheckIn) }
            if rules.noCheckOut { header.insert(.noCheckOut) }
            if span.start.number > day { header.insert(.gap) }
            if rules.price != nil { header.insert(rules.price == price ? .samePrice : .price) }
            if rules.minNights != nil { header.insert(.minNights) }
            if rules.maxNights != nil { header.insert(.maxNights) }
            if span.needsPrefix {
                append(SpanHeader.prefix.rawValue)
                append(span.weekdays.rawValue | (rules.countsRooms ? SpanHeader.countsRooms : 0))
                append(optionalNumber: rules.minNightsThrough)
                if rules.countsRooms {
                    append(number: Int(rules.roomsBooked))
                    append(optionalNumber: rules.roomsAvailable.map { Int($0) })
                }
            }
            append(header.rawValue)
            if header.contains(.gap) { append(number: span.start.number - day) }
            append(number: sharesDates ? 0 : span.start.distance(to: span.end))
            day = span.end.number
            price = rules.price ?? price
            if header.contains(.price), let price { append(number: price) }
            if let nights = rules.minNights { append(number: nights) }
            if let nights = rules.maxNights { append(number: nights) }
        }
        for mark in 0..<markCount { append(value: marks[mark]) }
        append(UInt8(markCount))
    }

    mutating func append(tag: Int, calendar: some Sequence<CalendarEntry>) {
        var schedule = Schedule()
        schedule.settle(calendar)
        append(tag: tag) { $0.append(spans: schedule.spans) }
    }
}

extension CalendarEntry {
    fileprivate var needsPrefix: Bool { weekdays != .all || rules.minNightsThrough != nil || rules.countsRooms }
}

/// The spans of a stored schedule, in order, decoded as they are asked for.
@usableFromInline
package struct SpanReader: Sequence, IteratorProtocol {
    @usableFromInline var reader: ByteReader
    @usableFromInline var start = 0
    @usableFromInline var day = 0
    @usableFromInline var price = 0

    /// - Parameter first: It may leave out the spans that end before this day.
    @inlinable @inline(__always)
    package init(_ calendar: Bytes, from first: CalendarDay = CalendarDay(number: 0)) {
        let markCount = Int(calendar.last ?? 0)
        let end = Swift.max(0, calendar.count &- 1 &- 8 &* markCount)
        reader = ByteReader(calendar.part(0..<end))
        let passed = (0..<markCount).partitionPoint {
            calendar.load(SpanMark.self, at: end &+ 8 &* $0).day > first.number
        }
        guard passed > 0 else { return }
        let mark = calendar.load(SpanMark.self, at: end &+ 8 &* (passed &- 1))
        (day, reader.position) = (Int(mark.day), Int(mark.offset))
    }

    /// Formats 1 and 2 stored no marks.
    package init(unmarked spans: Bytes) {
        reader = ByteReader(spans)
    }

    @inlinable @_transparent
    package mutating func next() -> CalendarEntry? {
        guard !reader.isAtEnd else { return nil }
        var header = SpanHeader(rawValue: reader.byte())
        var weekdays = Weekdays.all
        var rules = DayRules()
        if header == .prefix {
            let days = reader.byte()
            weekdays = Weekdays(rawValue: days & ~SpanHeader.countsRooms)
            rules.minNightsThrough = reader.optionalNumber()
            if days & SpanHeader.countsRooms != 0 {
                rules.roomsBooked = Int32(clamping: reader.number())
                rules.roomsAvailable = reader.optionalNumber().map(Int32.init(clamping:))
            }
            header = SpanHeader(rawValue: reader.byte())
        }
        if header.contains(.gap) { day &+= reader.number() }
        if case let length = reader.number(), length != 0 {
            start = day
            day &+= length
        }
        if header.contains(.price) { price = reader.number() }
        rules.blocked = header.contains(.blocked)
        rules.price = header.isDisjoint(with: [.price, .samePrice]) ? nil : price
        rules.minNights = header.contains(.minNights) ? reader.number() : nil
        rules.maxNights = header.contains(.maxNights) ? reader.number() : nil
        rules.noCheckIn = header.contains(.noCheckIn)
        rules.noCheckOut = header.contains(.noCheckOut)
        return CalendarEntry(
            start: CalendarDay(number: start), end: CalendarDay(number: day), rules: rules, weekdays: weekdays)
    }
}
