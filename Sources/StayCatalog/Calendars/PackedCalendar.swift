import StayModel
import StayRules

/// Calendar entries at about seven bytes each, for while a whole table of them waits for its listings.
struct PackedCalendar {
    /// Each entry is a byte of flags, then its start, its length and the numbers that it has, seven bits to a byte.
    /// A zero before it says that its target and its counts of rooms come first.
    private var bytes: [UInt8] = []

    var isEmpty: Bool { bytes.isEmpty }

    mutating func removeAll() { bytes.removeAll(keepingCapacity: true) }

    mutating func append(contentsOf other: PackedCalendar) { bytes += other.bytes }

    /// - Parameter target: A place in the list that `unpack` will be given.
    mutating func append(_ entry: CalendarEntry, target: Int? = nil) {
        let rules = entry.rules
        var flags: UInt8 = (rules.blocked ? 1 : 0) | (rules.noCheckIn ? 2 : 0) | (rules.noCheckOut ? 4 : 0)
        flags |= (rules.price == nil ? 0 : 8) | (rules.minNights == nil ? 0 : 16) | (rules.maxNights == nil ? 0 : 32)
        flags |= (rules.minNightsThrough == nil ? 0 : 64) | (entry.weekdays == .all ? 0 : 128)
        if flags == 0 || target != nil || rules.countsRooms {
            bytes.append(0)
            append(number: (target ?? -1) + 1)
            append(number: Int(rules.roomsBooked))
            append(number: Int(rules.roomsAvailable ?? -1) + 1)
        }
        bytes.append(flags)
        append(number: entry.start.number)
        append(number: entry.start.distance(to: entry.end))
        append(number: rules.price)
        append(number: rules.minNights)
        append(number: rules.maxNights)
        append(number: rules.minNightsThrough)
        if entry.weekdays != .all { bytes.append(entry.weekdays.rawValue) }
    }

    private mutating func append(number: Int?) {
        guard var rest = number else { return }
        while rest >= 0x80 {
            bytes.append(UInt8(rest & 0x7F | 0x80))
            rest >>= 7
        }
        bytes.append(UInt8(rest))
    }

    func unpack(into entries: inout DraftCalendar.Entries, targets: [EntryTarget]) {
        guard !isEmpty else { return }
        entries.reserve(bytes.count / 5)
        var rest = bytes.makeIterator()
        func number() -> Int {
            var value = 0
            var shift = 0
            while let byte = rest.next() {
                value |= Int(byte & 0x7F) << shift
                if byte < 0x80 { break }
                shift += 7
            }
            return value
        }
        while var flags = rest.next() {
            var (target, booked, available) = (-1, 0, -1)
            if flags == 0 {
                (target, booked, available) = (number() - 1, number(), number() - 1)
                flags = rest.next() ?? 0
            }
            let start = CalendarDay(number: number())
            let end = start.advanced(by: number())
            var rules = DayRules(
                blocked: flags & 1 != 0, price: flags & 8 != 0 ? number() : nil,
                minNights: flags & 16 != 0 ? number() : nil, maxNights: flags & 32 != 0 ? number() : nil,
                noCheckIn: flags & 2 != 0, noCheckOut: flags & 4 != 0,
                minNightsThrough: flags & 64 != 0 ? number() : nil)
            rules.roomsBooked = Int32(booked)
            rules.roomsAvailable = available < 0 ? nil : Int32(available)
            let weekdays = flags & 128 != 0 ? Weekdays(rawValue: UInt8(number())) : .all
            entries.append(
                CalendarEntry(start: start, end: end, rules: rules, weekdays: weekdays),
                for: target < 0 ? nil : targets[target])
        }
    }
}
