/// The events and zone definitions of an iCalendar file, once its structure is known to be whole.
struct FeedContents {
    private static let observanceNames: Set = ["DTSTART", "TZOFFSETFROM", "TZOFFSETTO", "RRULE", "RDATE"]

    private(set) var events: [Event] = []
    private(set) var zoneDefinitions: [String: [DefinedZone.Observance]] = [:]
    /// What X-WR-TIMEZONE says the calendar's zone is.
    private(set) var homeNames: [String] = []

    private var open: [String] = []
    private var event = Event()
    private var zoneName = ""
    private var observances: [DefinedZone.Observance] = []
    private var sawCalendar = false
    private var isCancellation = false

    init(_ source: any ByteSource) throws(FormatError) {
        var lines = try ContentLines(source)
        while let line = lines.next() { try read(line) }
        guard sawCalendar else { throw FormatError("it is not an iCalendar file: it has no BEGIN:VCALENDAR") }
        guard open.isEmpty else { throw FormatError("it is cut off: it has no END:VCALENDAR") }
    }

    private var isInObservance: Bool { open.count == 3 && open[1] == "VTIMEZONE" }

    private mutating func read(_ line: ContentLines.Line) throws(FormatError) {
        switch line.name {
        case "BEGIN": try begin(line)
        case "END": try end(line)
        case _ where open.last == "VEVENT": try event.read(line)
        case "X-WR-TIMEZONE": homeNames.append(line.value)
        case "METHOD": isCancellation = line.value.uppercased() == "CANCEL"
        case "FREEBUSY": throw FormatError("free/busy lists are not read; export events instead", line: line.number)
        case "DTSTART" where open.count == 1:
            throw FormatError("this date is outside any event; a BEGIN may be missing", line: line.number)
        // Commas and semicolons are escaped here, and quoted where the name is used.
        case "TZID" where open.last == "VTIMEZONE": zoneName = line.value.filter { $0 != "\\" && $0 != "\"" }
        case let name where isInObservance && Self.observanceNames.contains(name):
            observances[observances.count - 1].append(line)
        default: break
        }
    }

    private mutating func begin(_ line: ContentLines.Line) throws(FormatError) {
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
        if isInObservance { observances.append([]) }
    }

    private mutating func end(_ line: ContentLines.Line) throws(FormatError) {
        guard let component = open.popLast(), component == line.value.uppercased() else {
            throw FormatError("this END does not match its BEGIN", line: line.number)
        }
        if component == "VEVENT" { events.append(event) }
        if component == "VTIMEZONE", open.count == 1 {
            zoneDefinitions[zoneName] = observances
            zoneName = ""
            observances = []
        }
    }
}
