import StayModel
import StaySupport

/// The nights that an iCalendar feed blocks.
///
/// Only dates and statuses are kept, and errors quote nothing, because the rest of a feed names guests.
package struct ICalendar {
    package private(set) var stays: [DateRange] = []
    /// Whether a time in UTC was taken as local for want of a zone.
    package private(set) var assumedUTC = false

    /// - Parameter timeZone: The property's, for times that are stated in UTC or in another zone.
    package init(_ source: any ByteSource, timeZone: TimeZoneRules?) throws(FormatError) {
        var lines = try ContentLines(source)
        var open: [String] = []
        var events = [Event]()
        var event = Event()
        var home = timeZone
        var zones = Zones()
        var sawCalendar = false
        var isCancellation = false
        while let line = lines.next() {
            switch line.name {
            case "BEGIN":
                let component = line.value.uppercased()
                guard open.isEmpty == (component == "VCALENDAR"), component != "VEVENT" || open.count == 1,
                    open.count < FormatLimits.nesting
                else { throw FormatError("this BEGIN is out of place; an END may be missing", line: line.number) }
                open.append(component)
                if component == "VCALENDAR" {
                    sawCalendar = true
                    isCancellation = false
                }
                if component == "VEVENT" { event = Event(line: line.number, isCancelled: isCancellation) }
            case "END":
                guard let component = open.popLast(), component == line.value.uppercased() else {
                    throw FormatError("this END does not match its BEGIN", line: line.number)
                }
                if component == "VEVENT" { events.append(event) }
            case _ where open.last == "VEVENT": try event.read(line, zones: &zones)
            case "X-WR-TIMEZONE": home = home ?? zones[line.value]
            case "METHOD": isCancellation = line.value.uppercased() == "CANCEL"
            case "FREEBUSY": throw FormatError("free/busy lists are not read; export events instead", line: line.number)
            case "DTSTART" where open.count == 1:
                throw FormatError("this date is outside any event; a BEGIN may be missing", line: line.number)
            default: break
            }
        }
        guard sawCalendar else { throw FormatError("it is not an iCalendar file: it has no BEGIN:VCALENDAR") }
        guard open.isEmpty else { throw FormatError("it is cut off: it has no END:VCALENDAR") }
        try addStays(of: events, home: home)
    }

    private mutating func addStays(of events: [Event], home: TimeZoneRules?) throws(FormatError) {
        // A revision replaces earlier ones. Without sequence numbers all count, since some sites reuse one UID.
        let latest = Dictionary(events.map { ($0.uid, $0.sequence) }, uniquingKeysWith: max)
        for event in events where !event.isCancelled && (event.uid == nil || event.sequence == latest[event.uid]) {
            let (start, end) = try event.span()
            let checkIn = start.localDay(in: home, isEnd: false)
            let checkOut = end.localDay(in: home, isEnd: true)
            guard checkIn <= checkOut else { throw FormatError("the event ends before it starts", line: event.line) }
            stays.append(DateRange(checkIn: checkIn, nights: max(1, checkIn.distance(to: checkOut))))
            assumedUTC = assumedUTC || (home == nil && [start, end].contains { $0.isUTC && $0.second != 0 })
        }
    }
}

private struct Event {
    var line = 0
    var isCancelled = false
    var uid: String?
    var sequence = 0
    var start: EventTime?
    var end: EventTime?
    var duration: String?
    var repeats = false

    mutating func read(_ property: ContentLines.Line, zones: inout Zones) throws(FormatError) {
        switch property.name {
        case "UID": uid = property.value.isEmpty ? nil : property.value
        case "SEQUENCE": sequence = Int(property.value) ?? 0
        case "STATUS": isCancelled = isCancelled || ["CANCELLED", "CANCELED"].contains(property.value.uppercased())
        case "DURATION": duration = property.value
        case "RRULE", "RDATE": repeats = true
        case "DTSTART", "DTEND":
            guard let time = EventTime(property.value, zone: property.parameters["TZID"].flatMap { zones[$0] }),
                (property.name == "DTSTART" ? start : end) == nil
            else { throw FormatError("\(property.name) is not a date, or is given twice", line: property.number) }
            if property.name == "DTSTART" { start = time } else { end = time }
        default: break
        }
    }

    func span() throws(FormatError) -> (start: EventTime, end: EventTime) {
        guard !repeats else { throw FormatError("repeating events are not read; enter each stay once", line: line) }
        guard let start else { throw FormatError("the event has no DTSTART", line: line) }
        guard end == nil, let duration else { return (start, end ?? start) }
        guard let end = start.adding(duration: duration) else {
            throw FormatError("the event's DURATION is not a length of time", line: line)
        }
        return (start, end)
    }
}

/// Looks each name up once, and only a few of them: the zone library remembers every name for ever.
private struct Zones {
    private var known: [String: TimeZoneRules?] = [:]

    subscript(name: String) -> TimeZoneRules? {
        mutating get {
            if known[name] == nil, known.count < 32, name.utf8.count < 64 {
                known[name] = .some(TimeZoneRules(named: name))
            }
            return known[name] ?? nil
        }
    }
}
