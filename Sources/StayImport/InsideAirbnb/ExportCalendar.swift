import StayFormats
import StayModel
import StayRules
import StaySystem

/// An export's calendar file, which has a row for each listing and day, in any order.
struct ExportCalendar {
    enum Column: String, CaseIterable {
        case listingID = "listing_id"
        case date, available, price
        case minNights = "minimum_nights"
        case maxNights = "maximum_nights"
    }

    /// Each listing's days, in the file's order, with like days that follow each other joined.
    private(set) var entries: [String: [CalendarEntry]] = [:]
    /// Whether any one listing has two prices. Recent exports repeat one stale price for the whole year.
    private(set) var pricesVary = false

    init(path: String, currency: Currency, report: inout ImportReport, progress: InsideAirbnbImport.Progress) throws {
        let file = try ExportFile<Column>(path: path)
        try file.require([.listingID, .date, .available], toBe: "calendar")
        var dates = DateReader(path: path)
        // A listing's rows usually follow each other, so its days are put away only when another's begin.
        var (idCell, id, days): ([UInt8], String?, [CalendarEntry]) = ([], nil, [])
        while try file.next() {
            if report.calendarRows % 4096 == 0 { progress("Reading the calendar", file.progress) }
            report.calendarRows += 1
            if file[.listingID]?.elementsEqual(idCell) != true {
                if let id, !days.isEmpty { entries[id] = days }
                (idCell, id) = (file[.listingID]?.array ?? [], file.id(.listingID))
                days = id.flatMap { entries.removeValue(forKey: $0) } ?? []
            }
            guard id != nil, let cell = file[.date], let day = try dates.day(cell) else {
                report.note(.calendar, "no listing id or no readable date: left out", line: file.line)
                continue
            }
            let rules = Self.rules(in: file, currency: currency, report: &report)
            days.join(CalendarEntry(start: day, end: day.advanced(by: 1), rules: rules))
        }
        if let id, !days.isEmpty { entries[id] = days }
        pricesVary = entries.values.contains { Set($0.compactMap(\.rules.price)).count > 1 }
    }

    /// A day that cannot be read is blocked, since no price or rule for it could be trusted.
    private static func rules(in file: ExportFile<Column>, currency: Currency, report: inout ImportReport) -> DayRules {
        guard !file.isMisshapen(through: .available) else {
            report.note(.calendar, "the cells do not match the header: the day is blocked", line: file.line)
            return DayRules(blocked: true)
        }
        do {
            return try DayRules(
                blocked: !file.flag(.available),
                price: file.amount(.price, in: currency).flatMap { $0 > 0 ? $0 : nil },
                minNights: file.nights(.minNights), maxNights: file.nights(.maxNights))
        } catch {
            report.note(.calendar, "\(error.column.rawValue) cannot be read: the day is blocked", line: file.line)
            return DayRules(blocked: true)
        }
    }
}

/// Reads a calendar's dates. If a spreadsheet has respelled them, all of them together tell day from month.
private struct DateReader {
    let path: String
    private var orders: Set<DateOrder>?

    init(path: String) {
        self.path = path
    }

    mutating func day(_ cell: Bytes) throws -> CalendarDay? {
        guard let day = try CalendarDay(utf8: cell) ?? respelledDay(cell) else { return nil }
        return CalendarDay.supported.contains(day) ? day : nil
    }

    private mutating func respelledDay(_ cell: Bytes) throws -> CalendarDay? {
        guard let date = DateText(cell) else { return nil }
        let possible = try orders ?? survey()
        orders = possible
        let days = Set(possible.compactMap { date.readings[$0] })
        guard days.count > 1 || possible.isEmpty else { return days.first }
        throw ImportError(
            "\(path): the dates do not show whether the day or the month comes first in \(cell.string); "
                + "write them as YYYY-MM-DD")
    }

    private func survey() throws -> Set<DateOrder> {
        let file = try ExportFile<ExportCalendar.Column>(path: path)
        var possible = Set(DateOrder.allCases)
        while try file.next() {
            guard let cell = file[.date], CalendarDay(utf8: cell) == nil, let date = DateText(cell) else { continue }
            possible.formIntersection(date.readings.keys)
        }
        return possible
    }
}

extension [CalendarEntry] {
    /// Appends, or lengthens the last entry if this one only continues it.
    mutating func join(_ entry: CalendarEntry) {
        if let last, last.end == entry.start, last.rules == entry.rules {
            self[count - 1].end = entry.end
        } else {
            append(entry)
        }
    }
}
